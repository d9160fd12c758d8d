"""The ten easiest of Korf and Felner's 5x5 boards, with the large and the huge tables."""

import time
from collections.abc import Iterator

from harness import agree, duration, figure, scratch, table, verdict
from korf import Cache, published

THREADS = 2
TARGET = 3


def solve(cache: Cache, tables: str) -> tuple[float, int]:
    """The seconds of one process that solves all ten with cached tables, and its nodes."""
    rows = sorted(published("korf_felner50"), key=lambda row: int(row["korf_felner_nodes"]))[:10]
    file = scratch("korf-felner.txt")
    file.write_text("".join(f"{row['tiles']}\n" for row in rows))
    options = ["--goal", "first", "--tables", tables, "--threads", THREADS]
    cache.tiles("tables", "build", "--size", "5x5", *options)
    began = time.perf_counter()
    answers = cache.tiles("solve", file, "--method", "optimal", *options)
    seconds = time.perf_counter() - began
    agree(tables, [answer["length"] for answer in answers], [int(row["optimal"]) for row in rows])
    return seconds, sum(answer["expanded"] for answer in answers)


def measure() -> Iterator[str]:
    cache = Cache("huge-tables")
    (large, large_nodes), (huge, huge_nodes) = solve(cache, "large"), solve(cache, "huge")
    cache.empty()
    target = verdict(f"{TARGET}x", large >= TARGET * huge)
    rows = [
        ["large", duration(large), f"{large_nodes:,}", "1x", ""],
        ["huge", duration(huge), f"{huge_nodes:,}", f"{figure(large / huge)}x", target],
    ]
    yield table(["Ten 5x5 boards, two threads", "Time", "Expanded", "Speed", "Target"], rows)
