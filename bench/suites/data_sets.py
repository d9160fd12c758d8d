"""Data sets: labelling puzzles, generating mazes beside maze-dataset, and grading answers."""

import json
import sys
from collections.abc import Iterator
from functools import partial

import numpy as np
from harness import (
    GRIDWAYS,
    VERSUS,
    agree,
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
from maze_dataset import LatticeMazeGenerators, MazeDataset, MazeDatasetConfig

from gridways import maze, tiles

BOARDS = 1_000_000
MAZES = 100_000
PEER_MAZES = 300
STEPS = (20, 80)
# In a process of its own, whose peak memory is then that of loading the boards and labelling them.
LABEL = """
import sys, time
import numpy as np
from gridways import tiles
boards, began = np.load(sys.argv[1]), time.process_time()
lengths = tiles.lengths(boards)
print(time.process_time() - began)
np.save(sys.argv[2], lengths)
"""


def labelling() -> str:
    made = tiles.generate(4, length=(1, 16), count=BOARDS)
    boards, labels = scratch("boards.npy"), scratch("lengths.npy")
    np.save(boards, made.board.astype(np.uint8))
    peak, printed = peak_bytes(sys.executable, "-c", LABEL, boards, labels)
    seconds, lengths = float(printed), np.load(labels)
    agree("lengths", lengths.tolist(), made.length.tolist())
    solved = [found.length for found in tiles.solve_many(made.board[:5000])]
    agree("solve_many", lengths[:5000].tolist(), solved)
    goal = verdict("5 s and 100 MiB", seconds < 5 and peak < 100 << 20)
    work = f"a million 15-puzzles, {lengths.mean():.1f} moves from home on average"
    row = [work, duration(seconds), f"{figure(peak / 2**20)} MiB", goal]
    return table(["`tiles.lengths`", "CPU time", "Peak memory", "Target"], [row])


def generating(steps: tuple[int, int] | None) -> list[str]:
    """The time for each maze that is kept. The peer's 10x10 rooms are 21x21 cells."""
    config = MazeDatasetConfig(
        name="peer", grid_n=10, n_mazes=PEER_MAZES, maze_ctor=LatticeMazeGenerators.gen_dfs
    )
    least, most = steps or (0, 21 * 21)
    kept = []

    def theirs() -> None:
        mazes = MazeDataset.generate(config).mazes
        kept[:] = [made for made in mazes if least <= 2 * (len(made.solution) - 1) <= most]

    ours = partial(maze.generate, 21, ends="random", length=steps, count=MAZES // 4, threads=1)
    seconds = race(ours, theirs, rounds=3)
    made = ours()
    agree("labels", [found.steps for found in maze.solve_each(made)], made.steps.tolist())
    agree("range", bool(least <= made.steps.min() and made.steps.max() <= most), True)
    for peer in kept:
        start, goal = (2 * peer.solution[[0, -1]] + 1).tolist()
        grid = peer.as_pixels(show_endpoints=False, show_solution=False).any(axis=2)
        agree("the peer's", maze.solve(grid, start, goal).steps, 2 * (len(peer.solution) - 1))
    work = "a 21x21 maze with random ends" + (f", of {least} to {most} steps" if steps else "")
    return versus(work, seconds[0] / len(made), seconds[1] / len(kept), 200 if steps else None)


def grading() -> str:
    file, answers = scratch("questions.jsonl"), scratch("answers.txt")
    run(GRIDWAYS, "maze", "generate", "--ends", "random", "--count", MAZES, "--out", file)
    check = [GRIDWAYS, "maze", "check", file, "--solution", answers]
    rows = []

    def add(work: str, seconds: float) -> None:
        rows.append([work, duration(seconds), verdict("2 s", seconds < 2)])

    for form, writing, reading in [
        ("cells", [], []),
        ("JSON", ["--json"], []),
        ("JSON, `--lenient`", ["--json"], ["--lenient"]),
        ("letters", ["--path", "letters"], []),
    ]:
        answers.write_text(run(GRIDWAYS, "maze", "solve", file, *writing))
        agree(form, run(*check, *reading), "optimal\n" * MAZES)
        add(f"`maze check`, {form}", *race(partial(run, *check, *reading), rounds=2))
    made, letters = maze.generate(21, ends="random", count=MAZES), answers.read_text().split()
    agree("the file", json.loads(file.read_text().splitlines()[-1])["steps"], made.steps[-1])
    letters[::10] = ["I do not know"] * (MAZES // 10)
    grade = partial(maze.check_each, made, letters, lenient=True)
    agree("check_each", sum(it.optimal for it in grade()), MAZES - MAZES // 10)
    add("Python's `check_each`, letters and a tenth prose", *race(grade, rounds=2))
    return table(["Grading 100,000 mazes of 21x21", "Time", "Target"], rows)


def measure() -> Iterator[str]:
    yield labelling()
    yield table(VERSUS, map(generating, [STEPS, None]))
    yield grading()
