"""The knight's walks, beside a plain stencil, PARI/GP and FLINT."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path

import flint
import numpy as np
from harness import (
    GRIDWAYS,
    PROGRAMS,
    VERSUS,
    agree,
    duration,
    figure,
    peak_bytes,
    race,
    run,
    scratch,
    table,
    versus,
)
from scipy import sparse

PRIME = 998_244_353
FAR = 10**18
COUNT = [GRIDWAYS, "walks", "count"]
FAR_FLAGS = ["--to", "7,7", "--steps", FAR, "--mod", PRIME]
LEAPS = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2]


def knight_matrix(rows: int, cols: int) -> sparse.csr_array:
    shifts = (
        sparse.kron(sparse.eye_array(rows, k=down), sparse.eye_array(cols, k=right))
        for down, right in LEAPS
    )
    matrix = sparse.csr_array(sum(shifts), dtype=np.int64)
    matrix.eliminate_zeros()
    return matrix


def matrix_power() -> Callable[[], int]:
    matrix = flint.nmod_mat(knight_matrix(10, 9).toarray().tolist(), PRIME)
    return lambda: int((matrix**FAR)[0, 7 * 9 + 7])


def recurrence(rows: int, cols: int) -> Callable[[], int]:
    """SciPy steps one colour at a time; FLINT fits the even terms and powers x."""
    light = np.indices((rows, cols)).sum(axis=0).ravel() % 2 == 0
    out = knight_matrix(rows, cols)[~light][:, light]
    back = sparse.csr_array(out.T)
    target = int(light[: 7 * cols + 7].sum())

    def far_term() -> int:
        counts, terms = np.eye(1, out.shape[1], dtype=np.int64)[0], []
        for _ in range(2 * len(counts)):
            terms.append(int(counts[target]))
            counts = back @ (out @ counts) % PRIME
        fitted = flint.fmpz_mod_poly_ctx(PRIME).minpoly(terms)
        modulus = flint.nmod_poly([int(value) for value in fitted.coeffs()], PRIME)
        weights = flint.nmod_poly([0, 1], PRIME).pow_mod(FAR // 2, modulus).coeffs()
        return sum(int(weight) * term for weight, term in zip(weights, terms, strict=False)) % PRIME

    return far_term


def scattered_board(side: int) -> Path:
    """One cell in ten is blocked, but not the start or the target."""
    symbols = np.where(np.random.default_rng(1).random((side, side + 1)) < 0.1, b"#", b".")
    symbols[[500, 507], [500, 507]] = b"."
    symbols[:, -1] = b"\n"
    path = scratch(f"scattered{side}.txt")
    path.write_bytes(symbols.tobytes())
    return path


def stencil_flags(board: Path, steps: int) -> list[object]:
    ends = ["--from", "500,500", "--to", "507,507"]
    return ["--board", board, *ends, "--steps", steps, "--mod", "1e9+7"]


def count(flags: list[object]) -> str:
    """Not through `subprocess`, whose own bookkeeping is a good part of the shortest run."""
    reader, writer = os.pipe()
    words = [str(word) for word in [*COUNT, *flags]]
    child = os.posix_spawn(words[0], words, {}, file_actions=[(os.POSIX_SPAWN_DUP2, writer, 1)])
    os.close(writer)
    with open(reader, "rb") as pipe:
        printed = pipe.read()
    agree("the exit status", os.waitpid(child, 0)[1], 0)
    return printed.decode()


def contest(
    work: str, flags: list[object], peer: Callable[[], object], target: float, rounds: int
) -> list[str]:
    agree(work, count(flags).strip(), str(peer()).strip())
    return versus(work, *race(lambda: count(flags), peer, rounds=rounds), target)


def library_calls() -> list[list[str]]:
    timing, rows = json.loads(run(PROGRAMS / "walks", "call")), []
    for name, peer, target in [
        ("matrix power", matrix_power(), 30),
        ("recurrence", recurrence(10, 9), None),
    ]:
        work = f"the same as a library call; FLINT's {name}"
        agree(work, timing["answer"]["count"], str(peer()))
        rows.append(versus(work, timing["seconds"], race(peer, rounds=20)[0], target))
    return rows


def growth(work: str, small: list[object], large: list[object]) -> list[str]:
    def cost(flags: list[object]) -> tuple[float, int]:
        began = time.perf_counter()
        peak = peak_bytes(*COUNT, *flags)[0]
        return time.perf_counter() - began, peak

    before, after = min(cost(small) for _ in range(3)), cost(large)
    memory = " to ".join(figure(peak / 2**20) for _, peak in (before, after))
    seconds = f"{duration(before[0])} to {duration(after[0])}"
    return [work, seconds, f"{figure(after[0] / before[0])}x", f"{memory} MiB"]


def measure() -> list[str]:
    board, script = scattered_board(1000), Path(__file__).with_suffix(".gp").read_text()
    exact = ["--to", "7,7", "--steps", 10**6]
    wide = ["--board", "100x100", *FAR_FLAGS]
    contests = [
        contest(
            "1000x1000, 10% blocked, k = 1000, mod 1e9+7; a plain stencil",
            stencil_flags(board, 1000),
            lambda: run(PROGRAMS / "walks", "stencil", board),
            3,
            7,
        ),
        contest(
            "10x9, exact, k = 10^6, printed; PARI/GP",
            exact,
            lambda: run("gp", "-q", "-f", "-s", "1G", stdin=script),
            1.5,
            3,
        ),
        contest(
            "10x9, k = 10^18, mod 998244353; FLINT's matrix power", FAR_FLAGS, matrix_power(), 5, 20
        ),
        *library_calls(),
        contest(
            "100x100, k = 10^18, mod 998244353; SciPy and FLINT", wide, recurrence(100, 100), 15, 3
        ),
    ]
    growths = [
        growth("10x9, exact: k = 10^6 to 10^7", exact, ["--to", "7,7", "--steps", 10**7]),
        growth(
            "exact, k = 10^5: 10x9 to 30x30",
            ["--to", "7,7", "--steps", 10**5],
            ["--board", "30x30", "--to", "7,7", "--steps", 10**5],
        ),
        growth(
            "1000x1000, modular: k = 1,000 to 10,000",
            stencil_flags(board, 1000),
            stencil_flags(board, 10_000),
        ),
        growth(
            "k = 1,000, modular, any start and target: 1000x1000 to 3162x3162",
            ["--board", "1000x1000", "--from", "any", "--steps", 1000, "--mod", PRIME],
            ["--board", "3162x3162", "--from", "any", "--steps", 1000, "--mod", PRIME],
        ),
        growth(
            "100x100, modular: k = 10^17 to 10^18",
            ["--board", "100x100", "--to", "7,7", "--steps", FAR // 10, "--mod", PRIME],
            wide,
        ),
        growth("k = 10^18, modular: 100x100 to 316x316", wide, ["--board", "316x316", *FAR_FLAGS]),
    ]
    return [table(VERSUS, contests), table(["Ten times", "Time", "Factor", "Peak memory"], growths)]
