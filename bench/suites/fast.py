"""`tiles solve --method fast`: lengths beside DeepCubeA's, and random boards up to 500x500."""

import csv
import json
import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

from harness import GRIDWAYS, agree, data, duration, peak_bytes, run, scratch, table, verdict

SOLVE = (GRIDWAYS, "tiles", "solve", "--method", "fast", "--threads", 1)
# The side, and how far above DeepCubeA's mean length ours may be, in per cent.
DEEPCUBEA = [(5, 4), (6, 12), (7, 20)]


def replay(board: str, moves: str) -> list[int]:
    """The tiles after the moves, without the help of gridways."""
    tiles = [int(tile) for tile in board.replace("/", " ").split()]
    side = math.isqrt(len(tiles))
    blank = tiles.index(0)
    for move in moves:
        row = blank // side + (move == "D") - (move == "U")
        col = blank % side + (move == "R") - (move == "L")
        if not (0 <= row < side and 0 <= col < side):
            raise SystemExit(f"a move leaves the board {board}")
        tiles[blank], blank = tiles[row * side + col], row * side + col
        tiles[blank] = 0
    return tiles


def solve_each(boards: Sequence[str], *options: object) -> tuple[float, list[float]]:
    """The mean length, and each board's time. A process a board, two at a time."""

    def solve(board: str) -> tuple[int, float]:
        began = time.perf_counter()
        moves = run(*SOLVE, *options, stdin=board).strip()
        seconds = time.perf_counter() - began
        tiles = replay(board, moves)
        agree(board, tiles, [*range(1, len(tiles)), 0])
        return len(moves), seconds

    with ThreadPoolExecutor(2) as pool:
        lengths, times = zip(*pool.map(solve, boards), strict=True)
    return mean(lengths), list(times)


def random_boards(side: int, count: int) -> list[str]:
    return run(GRIDWAYS, "tiles", "generate", "--size", side, "--count", count).splitlines()


def deepcubea(side: int, margin: int) -> list[str]:
    with data(f"tiles/deepcubea{side * side - 1}.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    ours, times = solve_each([row["tiles"] for row in rows])
    theirs = mean(int(row["deepcubea_length"]) for row in rows)
    excess = 100 * (ours / theirs - 1)
    return [
        f"{len(rows)} of {side}x{side}",
        f"{ours:.1f}",
        f"{theirs:.1f}",
        f"{excess:+.1f}%",
        duration(mean(times)),
        duration(max(times)),
        verdict(f"+{margin}% in 1 s", excess <= margin and max(times) <= 1),
    ]


def middle(side: int, seconds: int | None = None) -> list[str]:
    options = ("--time-limit", seconds) if seconds else ()
    length, times = solve_each(random_boards(side, 4), *options)
    work = f"4 of {side}x{side}" + (f", `--time-limit {seconds}`" if seconds else "")
    target = verdict("2.3 n³", length <= 2.3 * side**3) if side == 50 else ""
    return [work, f"{length:,.0f}", f"{length / side**3:.2f} n³", duration(mean(times)), "", target]


def large(side: int) -> list[str]:
    """One board, whose solution goes to a file and is replayed by `check`."""
    board, moves = scratch("fast-board.txt"), scratch("fast-moves.txt")
    board.write_text(random_boards(side, 1)[0])
    began = time.perf_counter()
    peak, _ = peak_bytes(*SOLVE, board, "--out", moves)
    seconds = time.perf_counter() - began
    checked = json.loads(run(GRIDWAYS, "tiles", "check", board, "--solution", moves, "--json"))
    agree(f"{side}x{side}", checked, {"valid": True, "length": moves.stat().st_size - 1})
    moves.unlink()
    return [
        f"{side}x{side}",
        f"{checked['length']:,}",
        f"{checked['length'] / side**3:.2f} n³",
        duration(seconds),
        f"{peak / 2**20:.0f} MiB",
        verdict("30 s and 1 GiB", seconds <= 30 and peak <= 2**30) if side == 500 else "",
    ]


def measure() -> Iterator[str]:
    header = ["Boards", "Mean length", "DeepCubeA", "Excess", "Mean time", "Slowest", "Target"]
    yield table(header, (deepcubea(*row) for row in DEEPCUBEA))
    rows = [middle(10), middle(10, 4), middle(16), middle(50), large(232), large(500)]
    yield table(["Random boards", "Moves", "For side n", "Time a board", "Memory", "Target"], rows)
