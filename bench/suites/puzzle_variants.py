"""Multi-tile moves and partial goals, against slidy."""

import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from harness import (
    GRIDWAYS,
    PROGRAMS,
    VERSUS,
    agree,
    duration,
    race,
    run,
    scratch,
    table,
    verdict,
    versus,
)
from korf import Cache

BOARDS = 100
# slidy brings the blank to the last cell after every stage, so these goals do too.
GOALS = {
    "last": "last",
    "first-row": "1 2 3 4/* * * */* * * */* * * 0",
    "fringe": "1 2 3 4/5 * * */9 * * */13 * * 0",
}


def random_boards(size: str) -> Path:
    file = scratch(f"random-{size}.txt")
    file.write_text(
        run(GRIDWAYS, "tiles", "generate", "--size", size, "--seed", 1, "--count", BOARDS)
    )
    return file


def against_slidy(work: str, goal: str, metric: str, rounds: int) -> list[str]:
    """Both sides are whole processes on one thread, and build their tables."""
    file, cache = random_boards("4x4"), Cache("puzzle-variants")
    lengths: dict[str, list[int]] = {}

    def ours() -> None:
        cache.empty()
        options = ["--goal", GOALS[goal], "--metric", metric, "--threads", 1]
        lengths["ours"] = [answer["length"] for answer in cache.tiles("solve", file, *options)]

    def theirs() -> None:
        lengths["theirs"] = json.loads(run(PROGRAMS / "slidy", file, goal, metric))["lengths"]

    times = race(ours, theirs, rounds=rounds)
    agree(work, lengths["ours"], lengths["theirs"])
    return versus(work, times[0], times[1], 10)


def first_rows_of_5x5() -> list[str]:
    """A whole process for each board, with the tables in the cache."""
    cache, times = Cache("puzzle-variants"), []
    cache.tiles("tables", "build", "--size", "5x5", "--goal", "first-row")
    for board in random_boards("5x5").read_text().splitlines():
        began = time.perf_counter()
        [answer] = cache.tiles("solve", "--board", board, "--goal", "first-row", "--threads", 1)
        times.append(time.perf_counter() - began)
        agree(f"the first row of {board}", answer["optimal"], True)
    mean = statistics.mean(times)
    figures = [duration(it) for it in (statistics.median(times), mean, max(times))]
    return [f"{BOARDS} random boards", *figures, verdict("10 ms", mean < 0.01)]


def measure() -> Iterator[str]:
    rows = [
        against_slidy("multi-tile moves", "last", "mtm", rounds=1),
        against_slidy("the first row", "first-row", "stm", rounds=5),
        against_slidy("the fringe", "fringe", "stm", rounds=1),
    ]
    yield table(VERSUS, rows)
    header = ["The first row of 5x5", "Median", "Mean", "Slowest", "Target"]
    yield table(header, [first_rows_of_5x5()])
