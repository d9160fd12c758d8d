"""Self-avoiding walks and knight's tours, beside Graphillion and a search in C."""

import json
import random
import sys
import time
from pathlib import Path

from harness import (
    GRIDWAYS,
    ROOT,
    VERSUS,
    agree,
    data,
    duration,
    figure,
    peak_bytes,
    race,
    run,
    scratch,
    table,
    verdict,
    versus,
)

COUNT = [GRIDWAYS, "walks", "count"]
CYCLES = ["--tour", "--closed", "--undirected"]
STEPS = [(0, 1), (1, 0)]
LEAPS = [(1, -2), (1, 2), (2, -1), (2, 1)]
PEER = Path(__file__).with_name("_graphillion_peer.py")


def corner_paths(board: object, side: int) -> list[object]:
    return [
        "--board",
        board,
        "--piece",
        "wazir",
        "--to",
        f"{side - 1},{side - 1}",
        "--self-avoiding",
    ]


def contest(
    work: str, flags: list[object], rows: list[str], moves: list[tuple[int, int]], target: float
) -> list[str]:
    question = json.dumps({"rows": rows, "moves": moves, "closed": "--closed" in flags})
    theirs = json.loads(run(sys.executable, PEER, stdin=question, env={"OMP_NUM_THREADS": "1"}))
    command = [*COUNT, *flags, "--threads", 1]
    agree(work, run(*command).strip(), theirs["count"])
    return versus(work, race(lambda: run(*command))[0], theirs["seconds"], target)


def with_holes(seed: int) -> list[str]:
    """Eight holes in 13x13, none of them at an end or next to one."""
    inner = [cell for cell in range(169) if 1 < cell // 13 + cell % 13 < 23]
    holes = random.Random(seed).sample(inner, 8)
    rows = [
        "".join("#" if 13 * row + col in holes else "." for col in range(13)) for row in range(13)
    ]
    board = scratch("holes13.txt")
    board.write_text("\n".join(rows))
    work = f"the same on 13x13 with eight random holes, seed {seed}"
    return contest(work, corner_paths(board, 13), rows, STEPS, 50)


def on_the_plane(steps: int) -> list[object]:
    return [*COUNT, "--board", "infinite", "--piece", "wazir", "--self-avoiding", "--steps", steps]


def search_in_c() -> list[str]:
    peer, work = scratch("self-avoiding"), "self-avoiding walks of 18 steps; a search in C"
    run("cc", "-O3", "-o", peer, ROOT / "bench" / "c" / "self_avoiding.c")
    command = [*on_the_plane(18), "--threads", 1]
    agree(work, run(*command), run(peer, 18))
    return versus(work, *race(lambda: run(*command), lambda: run(peer, 18), rounds=9), 2)


def series_and_last_term() -> list[str]:
    """The target is that the series takes at most 1.5 times as long."""
    flags = ["--piece", "wazir", *CYCLES, "--threads", 1]
    series = [GRIDWAYS, "walks", "series", "--board", "8x1..200", *flags]
    last = [*COUNT, "--board", "8x200", *flags]
    work = "the wazir's closed tours of 8x1..200; gridways on 8x200 alone"
    agree(work, run(*series).split()[-1], run(*last).strip())
    return versus(work, *race(lambda: run(*series), lambda: run(*last), rounds=9), 0.667)


def alone(work: str, command: list[object], ending: str, seconds: float, mib: float) -> list[str]:
    began = time.perf_counter()
    peak, printed = peak_bytes(*command, "--threads", 2)
    taken, held = time.perf_counter() - began, peak / 2**20
    agree(work, printed.split()[-1], ending)
    goal = verdict(f"{seconds:g} s, {mib:,g} MiB", taken <= seconds and held <= mib)
    return [work, duration(taken), f"{figure(held)} MiB", goal]


def measure() -> list[str]:
    holes = data("walks/holes14.txt")
    contests = [
        contest("corner to corner, 12x12", corner_paths("12x12", 12), ["." * 12] * 12, STEPS, 50),
        contest(
            "the same on `holes14.txt`",
            corner_paths(holes, 14),
            holes.read_text().split(),
            STEPS,
            25,
        ),
        *map(with_holes, [1, 2, 3]),
        contest(
            "closed knight's tours of 7x6", ["--board", "7x6", *CYCLES], ["." * 6] * 7, LEAPS, 50
        ),
        search_in_c(),
        series_and_last_term(),
    ]
    paths_of_16 = "2266745568862672746374567396713098934866324885408319028"
    tour = [GRIDWAYS, "walks", "solve", "--board", "1000x1000", "--tour", "--closed"]
    large = [
        alone("corner to corner, 16x16", [*COUNT, *corner_paths("16x16", 16)], paths_of_16, 6, 244),
        alone(
            "closed knight's tours of 8x7",
            [*COUNT, "--board", "8x7", *CYCLES],
            "34524432316",
            300,
            8192,
        ),
        alone("self-avoiding walks of 30 steps", on_the_plane(30), "16741957935348", 60, 8192),
        alone("a closed tour of 1000x1000, printed", tour, "0,0", 1, 8192),
    ]
    return [table(VERSUS, contests), table(["Work", "Time", "Peak memory", "Target"], large)]
