"""Building the large tables, and the searches that need them."""

import json
import time
from collections.abc import Iterator
from typing import Any

from harness import (
    GRIDWAYS,
    VERSUS,
    agree,
    duration,
    figure,
    peak_bytes,
    race,
    table,
    verdict,
    versus,
)
from korf import Cache, Hundred, published

MIB = 1 << 20
THREADS = 2


def build(cache: Cache, size: str, most_seconds: int, most_gib: int | None = None) -> list[str]:
    command = ["tiles", "tables", "build", "--size", size, "--tables", "large", "--json"]
    began = time.perf_counter()
    peak, printed = peak_bytes(GRIDWAYS, *command, "--threads", THREADS, env=cache.env)
    seconds = time.perf_counter() - began
    target, met = f"{most_seconds} s", seconds <= most_seconds
    if most_gib is not None:
        target, met = f"{target} and {most_gib} GiB", met and peak <= most_gib << 30
    sizes = [f"{figure(count / MIB)} MiB" for count in (peak, json.loads(printed)["bytes"])]
    return [size, duration(seconds), *sizes, verdict(target, met)]


def korfs_hundred(cache: Cache) -> list[list[str]]:
    hundred = Hundred()
    whole, _, slidy = race(
        lambda: hundred.solve(cache),
        lambda: hundred.search("optimal", cache),
        lambda: hundred.search("slidy", cache),
        rounds=3,
    )
    searches = [min(hundred.searches[program]) for program in ("optimal", "slidy")]
    return [
        versus("Korf's 100, one thread, whole process", whole, slidy, 30),
        versus("Korf's 100, one thread, search alone", *searches, 50),
    ]


def solve(cache: Cache, row: dict[str, str], goal: str) -> tuple[float, dict[str, Any]]:
    """The seconds and the answer for one board, which is replayed and held to its length."""
    puzzle = ["--board", row["tiles"], "--goal", goal]
    began = time.perf_counter()
    [answer] = cache.tiles("solve", *puzzle, "--method", "optimal", "--threads", THREADS)
    seconds = time.perf_counter() - began
    [replay] = cache.tiles("check", *puzzle, "--solution", answer["moves"])
    agree(f"board {row['id']}", (replay["length"], answer["optimal"]), (int(row["optimal"]), True))
    return seconds, answer


def hardest(cache: Cache) -> list[str]:
    times = sorted(solve(cache, row, "last")[0] for row in published("hardest15"))
    spread = [duration(times[place]) for place in (0, len(times) // 2, -1)]
    return [f"the {len(times)} boards of 80 moves", *spread, verdict("60 s each", times[-1] <= 60)]


def korf_and_felner(cache: Cache) -> Iterator[list[str]]:
    for row in published("korf_felner50"):
        if row["id"] in ("25", "38", "40"):
            seconds, answer = solve(cache, row, "first")
            ours, theirs = answer["expanded"], int(row["clausecker_zpdb6666_expanded"])
            counts = [f"{ours:,}", f"{theirs:,}", f"{figure(theirs / ours)}x"]
            goal = verdict("2x", 2 * ours <= theirs)
            yield [row["id"], row["optimal"], duration(seconds), *counts, goal]


def measure() -> Iterator[str]:
    cache = Cache("large-tables")
    builds = [build(cache, "4x4", 180, most_gib=4), build(cache, "5x5", 90)]
    yield table(["Building, two threads", "Time", "Peak memory", "File", "Target"], builds)
    yield table(VERSUS, korfs_hundred(cache))
    yield table(["4x4, two threads", "Quickest", "Median", "Slowest", "Target"], [hardest(cache)])
    header = [
        "5x5 board, two threads",
        "Moves",
        "Time",
        "Expanded",
        "Clausecker",
        "Ratio",
        "Target",
    ]
    yield table(header, korf_and_felner(cache))
    cache.empty()
