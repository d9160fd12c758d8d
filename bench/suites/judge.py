"""`tiles judge` beside the usual contest program, each a whole process on one thread."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import GRIDWAYS, ROOT, VERSUS, agree, peak_bytes, race, run, scratch, table, versus


def write_cases(count: int, side: int) -> Path:
    random = np.random.default_rng(side)
    path = scratch(f"judge-{count}x{side}.txt")
    with path.open("w") as file:
        for _ in range(count):
            file.write(f"{side}\n")
            for _ in range(2):
                rows = random.permutation(side * side).reshape(side, side).tolist()
                file.writelines(" ".join(map(str, row)) + "\n" for row in rows)
    return path


def judge(cases: Path, *command: object) -> bytes:
    """Both read standard input, as they would in a contest."""
    with cases.open("rb") as file:
        words = [str(word) for word in command]
        return subprocess.run(words, stdin=file, capture_output=True, check=True).stdout


def compare(peer: Path, count: int, side: int, target: float | None) -> list[str]:
    cases = write_cases(count, side)
    work = f"{count:,} cases of n = {side} ({cases.stat().st_size / 1e6:.0f} MB)"
    ours = (GRIDWAYS, "tiles", "judge", "--threads", 1)
    agree(work, judge(cases, *ours), judge(cases, peer))
    times = race(lambda: judge(cases, *ours), lambda: judge(cases, peer), rounds=3)
    peak, _ = peak_bytes(*ours, cases)
    return [*versus(work, *times, target), f"{peak / 2**20:.0f} MiB"]


def measure() -> Iterator[str]:
    peer = scratch("contest-judge")
    run("cc", "-O2", "-o", peer, ROOT / "bench" / "c" / "judge.c")
    works = [(20, 499, 8), (2, 499, None), (100_000, 3, None)]
    yield table([*VERSUS, "Memory"], (compare(peer, *work) for work in works))
