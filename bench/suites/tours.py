"""Self-avoiding walks and knight's tours, beside Graphillion."""

import json
import sys
import time
from pathlib import Path

from harness import (
    GRIDWAYS,
    VERSUS,
    agree,
    data,
    duration,
    figure,
    peak_bytes,
    race,
    run,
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
        contest(
            "closed knight's tours of 7x6", ["--board", "7x6", *CYCLES], ["." * 6] * 7, LEAPS, 50
        ),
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
        alone("a closed tour of 1000x1000, printed", tour, "0,0", 1, 8192),
    ]
    return [table(VERSUS, contests), table(["Work", "Time", "Peak memory", "Target"], large)]
