"""Every verb, as a whole process, at a usual size and at ten times that size."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import GRIDWAYS, duration, figure, peak_bytes, run, scratch, table

Make = Callable[[int], list[object]]


def saved(name: str, *command: object) -> Path:
    path = scratch(name)
    path.write_text(run(GRIDWAYS, *command, env=cache()))
    return path


def cache() -> dict[str, str]:
    return {"GRIDWAYS_CACHE": str(scratch("growth-cache"))}


def side(usual: int, times: int) -> int:
    """The odd side of a square with `times` the cells."""
    return round(usual * times**0.5) | 1


def maze_file(times: int) -> Path:
    return scratch(f"growth-{times}.txt")


def on_maze(verb: str, *options: object) -> Make:
    return lambda times: ["maze", verb, maze_file(times), *options]


def maze_check(times: int) -> list[object]:
    attempt = saved("attempt.json", "maze", "solve", maze_file(times), "--json")
    return ["maze", "check", maze_file(times), "--solution", attempt]


def boards(size: object, count: int = 1) -> Path:
    return saved("boards.txt", "tiles", "generate", "--size", size, "--count", count)


def tiles_judge(times: int) -> list[object]:
    path, board = scratch("cases.txt"), boards(side(499, times)).read_text().replace("/", "\n")
    path.write_text(f"{side(499, times)}\n{board}{board}")
    return ["tiles", "judge", path]


def tiles_check(times: int) -> list[object]:
    board = boards(side(70, times))
    return ["tiles", "check", board, "--solution", saved("moves.txt", "tiles", "solve", board)]


def on_board(verb: str, usual: int, *options: object) -> Make:
    def make(times: int) -> list[object]:
        last = side(usual, times) - 1
        return ["walks", verb, "--board", last + 1, "--to", f"{last},{last}", *options]

    return make


def for_steps(verb: str, usual: int, *options: object) -> Make:
    return lambda times: ["walks", verb, "--steps", usual * times, *options]


# The verb, what grows, how many times the work that its answer needs, and its command.
WORK: list[tuple[str, str, str, Make]] = [
    ("maze generate", "10^6 cells", "10", lambda n: ["maze", "generate", "--size", side(1001, n)]),
    ("maze reach", "10^6 cells", "10", on_maze("reach")),
    ("maze regions", "10^6 cells", "10", on_maze("regions")),
    ("maze solve", "10^6 cells", "10", on_maze("solve")),
    ("maze solve --fewest-turns", "10^6 cells", "10", on_maze("solve", "--fewest-turns")),
    ("maze count", "10^6 cells", "10", on_maze("count")),
    ("maze distances", "10^6 cells", "10", on_maze("distances")),
    ("maze check", "10^6 cells", "10", maze_check),
    ("tiles generate", "499² cells", "10", lambda n: ["tiles", "generate", "--size", side(499, n)]),
    ("tiles judge", "499² cells", "10", tiles_judge),
    ("tiles reach", "499² cells", "10", lambda n: ["tiles", "reach", boards(side(499, n))]),
    ("tiles solve", "70² cells", "32", lambda n: ["tiles", "solve", boards(side(70, n))]),
    ("tiles check", "70² cells", "32", tiles_check),
    ("tiles count", "1,000 boards", "10", lambda n: ["tiles", "count", boards(3, 1000 * n)]),
    ("walks reach", "301² cells", "10", on_board("reach", 301, "--steps", "1e18")),
    ("walks solve", "301² cells", "10", on_board("solve", 301)),
    (
        "walks distances",
        "301² cells",
        "10",
        lambda n: ["walks", "distances", "--board", side(301, n)],
    ),
    ("walks count", "301² cells", "10 to 32", on_board("count", 301)),
    ("walks recurrence", "11² cells", "1,000", on_board("recurrence", 11)),
    ("walks series", "1,000 steps", "100", for_steps("series", 1000)),
    ("walks chance", "10,000 steps", "10", for_steps("chance", 10_000)),
    ("walks sample", "1,000 steps", "100", for_steps("sample", 1000)),
]


def cost(command: list[object]) -> tuple[float, int]:
    """The better time of two runs, and the peak memory."""
    runs = []
    for _ in range(2):
        began = time.perf_counter()
        peak = peak_bytes(GRIDWAYS, *command, env=cache())[0]
        runs.append((time.perf_counter() - began, peak))
    return min(runs)


def measure() -> Iterator[str]:
    for times in (1, 10):
        options = ["--kind", "braid", "--size", side(1001, times), "--out", maze_file(times)]
        run(GRIDWAYS, "maze", "generate", *options)
    rows = []
    for verb, size, needed, make in WORK:
        (usual, usual_peak), (tenfold, tenfold_peak) = (cost(make(times)) for times in (1, 10))
        seconds = f"{duration(usual)} to {duration(tenfold)}"
        peaks = f"{figure(usual_peak / 2**20)} to {figure(tenfold_peak / 2**20)} MiB"
        rows.append([f"`{verb}`", size, seconds, figure(tenfold / usual), needed, peaks])
    yield table(["Verb", "Ten times", "Time", "Factor", "The work's factor", "Peak memory"], rows)
