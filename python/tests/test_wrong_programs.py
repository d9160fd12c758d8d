"""The tests that docs/teaching.md generates pass a right program, and fail the usual wrong ones."""

from functools import partial

import numpy as np
import pytest

from gridways import maze, tiles

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def search(grid, steps=STEPS, least_index=0, checks_start=True, checks_goal_first=True):
    if checks_start and grid[0][0] == 0:
        return False
    if checks_goal_first and grid[0][0] == 9:
        return True
    seen, stack = {(0, 0)}, [(0, 0)]
    while stack:
        row, col = stack.pop()
        for down, right in steps:
            cell = (row + down, col + right)
            is_inside = least_index <= cell[0] < len(grid) and least_index <= cell[1] < len(grid[0])
            if is_inside and cell not in seen and grid[cell[0]][cell[1]]:
                if grid[cell[0]][cell[1]] == 9:
                    return True
                seen.add(cell)
                stack.append(cell)
    return False


def maze_failures(program, **options):
    made = maze.generate(9, format="numbers", unreachable=0.3, count=40, **options)
    return sum(program(test.grid.tolist()) != test.reachable for test in made)


def test_a_right_search_passes():
    assert maze_failures(search, edge_cases=True) == 0


@pytest.mark.parametrize(
    "mistake",
    [
        {"least_index": -1},
        {"checks_start": False},
        {"checks_goal_first": False},
        {"steps": STEPS[:2]},
        {"steps": [*STEPS, (1, 1), (1, -1), (-1, 1), (-1, -1)]},
    ],
    ids=str,
)
def test_a_wrong_search_fails(mistake):
    assert maze_failures(partial(search, **mistake), edge_cases=True) > 0


def test_random_mazes_alone_miss_a_start_on_a_wall():
    assert maze_failures(partial(search, checks_start=False)) == 0


def parity(board, counts_blank_row=True):
    order = board[board != 0]
    inversions = np.triu(order[:, None] > order).sum()
    blank_row = np.argwhere(board == 0)[0, 0] * (len(board) % 2 == 0 and counts_blank_row)
    return (inversions + blank_row) % 2


def judge_failures(program, goal):
    failures = 0
    for size in (3, 4):
        text = tiles.generate(
            size, goal=goal, unsolvable=0.5, edge_cases=True, count=20, judge=True
        )
        cases = np.array(text.split(), int).reshape(20, -1)[:, 1:].reshape(20, 2, size, size)
        answers = zip(cases, tiles.judge(text), strict=True)
        failures += sum(program(*case) != answer for case, answer in answers)
    return failures


def test_a_right_judge_passes():
    assert judge_failures(lambda one, other: parity(one) == parity(other), "random") == 0


def test_a_judge_that_ignores_the_second_board_fails_only_on_random_goals():
    def program(board, _):
        return parity(board) == parity(np.roll(np.arange(board.size), -1).reshape(board.shape))

    assert judge_failures(program, "last") == 0 < judge_failures(program, "random")


def test_a_judge_that_counts_only_inversions_fails():
    assert judge_failures(lambda one, other: parity(one, False) == parity(other, False), "last") > 0
