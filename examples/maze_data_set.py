"""Makes a data set of mazes with their solutions, and grades answers to them."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gridways import maze

Task = dict[str, Any]
LETTERS = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}


def write_data_set(file: Path, count: int) -> None:
    """One maze a line, as the command line reads them too. A fifth have no solution."""
    mazes = maze.generate(
        (15, 15),
        kind="wilson",
        ends="random",
        length=(15, 40),
        unreachable=0.2,
        distinct=True,
        seed=1,
        count=count,
    )
    with file.open("w") as out:
        for made, found in zip(mazes, maze.solve_each(mazes, path="letters"), strict=True):
            task = {"grid": made.grid.tolist(), "from": made.start, "to": made.to}
            print(json.dumps({**task, "answer": found.moves or found.status}), file=out)


def grade(file: Path, answers: list[str]) -> Counter[str]:
    # Lenient, so that prose is one wrong answer, and a file's name is only text.
    verdicts = maze.check_each(file, answers, lenient=True)
    return Counter("optimal" if it.optimal else "legal" if it.valid else "wrong" for it in verdicts)


def follow_the_wall(task: Task) -> str:
    """Keeps a hand on the left wall, which finds the goal but seldom the short way."""
    grid, (row, col), (down, right) = task["grid"], task["from"], (1, 0)
    moves = ""
    while [row, col] != task["to"]:
        # By now it has been along every passage in both directions.
        if len(moves) > 2 * len(grid) * len(grid[0]):
            return "unreachable"
        down, right = -right, down
        while not grid[row + down][col + right]:
            down, right = right, -down
        row, col, moves = row + down, col + right, moves + LETTERS[down, right]
    return moves


def main() -> None:
    file = Path("mazes.jsonl")
    write_data_set(file, 200)
    tasks = [json.loads(line) for line in file.read_text().splitlines()]
    print(f"wrote {len(tasks)} mazes to {file}")
    solvers: dict[str, Callable[[Task], str]] = {
        "the solutions": lambda task: task["answer"],
        "a wall follower": follow_the_wall,
        "always unreachable": lambda task: "unreachable",
        "the name of the reference": lambda task: str(file),
    }
    for name, solver in solvers.items():
        grades = grade(file, [solver(task) for task in tasks])
        print(f"{name}: {', '.join(f'{count} {word}' for word, count in grades.most_common())}")


if __name__ == "__main__":
    main()
