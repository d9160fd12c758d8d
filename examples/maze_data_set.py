"""Makes a data set of mazes with their solutions, and grades attempts at them."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gridways import maze

Task = dict[str, Any]
Attempt = list[tuple[int, int]]


def write_data_set(file: Path, count: int) -> None:
    """One maze a line. The command line reads such a line as a maze too."""
    with file.open("w") as out:
        for made in maze.generate((15, 15), kind="wilson", seed=1, count=count):
            path = maze.solve(made).path
            assert path is not None, "a generated maze can always be solved"
            task = {"grid": made.grid.tolist(), "from": made.start, "to": made.to}
            print(json.dumps({**task, "steps": made.steps, "path": path.tolist()}), file=out)


def grade(task: Task, attempt: Attempt) -> str:
    verdict = maze.check(task["grid"], attempt, start=task["from"], to=task["to"])
    return "optimal" if verdict.optimal else "legal" if verdict.valid else "wrong"


def follow_the_wall(task: Task) -> Attempt:
    """Keeps a hand on the left wall, which finds the exit but seldom the short way."""
    walls = maze.Maze(task["grid"])
    (row, col), (down, right) = task["from"], (1, 0)
    path = [(row, col)]
    while [row, col] != task["to"]:
        down, right = -right, down
        while row + down < 0 or not walls.is_open((row + down, col + right)):
            down, right = right, -down
        row, col = row + down, col + right
        path.append((row, col))
    return path


def go_straight_down(task: Task) -> Attempt:
    return [(row, task["from"][1]) for row in range(len(task["grid"]))]


def main() -> None:
    file = Path("mazes.jsonl")
    write_data_set(file, 200)
    tasks = [json.loads(line) for line in file.read_text().splitlines()]
    print(f"wrote {len(tasks)} mazes to {file}")
    solvers: dict[str, Callable[[Task], Attempt]] = {
        "the solutions": lambda task: task["path"],
        "a wall follower": follow_the_wall,
        "straight down": go_straight_down,
    }
    for name, solver in solvers.items():
        grades = Counter(grade(task, solver(task)) for task in tasks)
        print(f"{name}: {', '.join(f'{count} {word}' for word, count in grades.most_common())}")


if __name__ == "__main__":
    main()
