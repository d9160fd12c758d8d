"""An ambiguous grid is refused, and the error says which keywords choose each reading."""

import pickle

import numpy as np
import pytest

from gridways import InputError, maze, walks

# 1 is the wall here, as in PathFinding.js.
FLOOR_OF_0 = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
ENDS = ((0, 0), (2, 0))
LAKE = "type octile\nheight 1\nwidth 3\nmap\nW.W\n"
ONE_SHOT = {
    "reach": lambda grid, start, to, **more: maze.reach(grid, start, to, **more),
    "solve": lambda grid, start, to, **more: maze.solve(grid, start, to, **more),
    "count": lambda grid, start, to, **more: maze.count(grid, start, to, **more),
    "trace": lambda grid, start, to, **more: maze.trace(grid, start, to, **more),
    "check": lambda grid, start, to, **more: maze.check(grid, "R", start, to, **more),
    "distances": lambda grid, start, to, **more: maze.distances(grid, start, **more),
    "cells_within": lambda grid, start, to, **more: maze.cells_within(grid, start, **more),
    "solve_many": lambda grid, start, to, **more: maze.solve_many(grid, [(start, to)], **more),
    "reach_each": lambda grid, start, to, **more: maze.reach_each([grid], start, to, **more),
    "solve_each": lambda grid, start, to, **more: maze.solve_each([grid], start, to, **more),
}


def refusal(function, *arguments, **keywords):
    with pytest.raises(InputError) as raised:
        function(*arguments, **keywords)
    return raised.value


@pytest.mark.parametrize("ask", ONE_SHOT.values(), ids=ONE_SHOT)
def test_a_question_whose_ends_lie_on_0_or_on_water_is_refused(ask):
    error = refusal(ask, FLOOR_OF_0, *ENDS)
    assert "pass wall=1" in str(error)
    assert [reading.keywords for reading in error.readings] == [{"wall": 1}, {"wall": 0}]
    assert ask(FLOOR_OF_0, *ENDS, **error.readings[0].keywords) is not None
    assert refusal(ask, LAKE, (0, 0), (0, 2)).readings


def test_each_reading_leads_to_its_answer_and_survives_a_pickle():
    error = pickle.loads(pickle.dumps(refusal(maze.solve, FLOOR_OF_0, *ENDS)))
    steps = {
        it.meaning: maze.solve(FLOOR_OF_0, *ENDS, **it.keywords).steps for it in error.readings
    }
    assert steps == {"1 is the wall and 0 the floor": 6, "0 is the wall": None}
    assert refusal(maze.solve, "S.E", to=(5, 5)).readings == ()


def test_a_file_of_many_mazes_is_refused_too():
    lines = f'{{"grid": {FLOOR_OF_0}}}\n' * 2
    assert refusal(maze.reach_each, lines, *ENDS).readings


def test_a_kept_maze_answers_unreachable():
    assert maze.Maze(FLOOR_OF_0).solve(*ENDS).status == "unreachable"
    assert maze.solve(maze.Maze(FLOOR_OF_0), *ENDS).status == "unreachable"
    assert not maze.Maze(LAKE).reach((0, 0), (0, 2))


@pytest.mark.parametrize(
    "grid",
    [
        [[1, 0, 1], [1, np.inf, 1]],
        np.ma.masked_equal([[1, 0, 1], [1, 5, 1]], 5),
        np.ma.masked_equal(np.float32([[1, 0, 1], [1, -9999, 1]]), -9999),
    ],
)
def test_a_cost_of_0_beside_another_kind_of_wall_is_refused(grid):
    error = refusal(maze.solve, grid, to=(0, 2), costs=True)
    assert "pass cost={0: 0}" in str(error)
    costs = [maze.solve(grid, to=(0, 2), costs=True, **it.keywords).cost for it in error.readings]
    assert costs == [None, 1]
    assert not maze.Maze(grid, costs=True, cost={0: 0}).is_open((1, 1))


def test_a_masked_cell_beside_inf_is_a_wall():
    grid = np.ma.masked_equal([[1, 5, 1], [1, np.inf, 1], [1, 0.5, 1]], 5)
    assert maze.solve(grid, to=(0, 2), costs=True).cost == 5.5


@pytest.mark.parametrize("no_data", [1e20, np.float32(1e20), "1e20"])
def test_no_data_is_compared_in_the_arrays_own_type(no_data):
    grid = np.float32([[1, 1e20, 1]])
    assert not maze.reach(grid, to=(0, 2), costs=True, wall=no_data)


@pytest.mark.parametrize(
    ("rows", "shape", "steps"),
    [
        (["S#E", "   "], (2, 3), 4),
        (["S#E", "", "###"], (3, 3), 4),
        ([" S# ", " ## ", " E# "], (3, 4), 4),
        (["", "S#E", "# #", ""], (2, 3), None),
    ],
)
def test_blank_rows_and_columns_of_a_list_are_floor(rows, shape, steps):
    assert (maze.Maze(rows).shape, maze.solve(rows).steps) == (shape, steps)


def test_a_cell_in_a_message_is_spelled_as_a_tuple():
    colours = {"#": (0, 0, 0), ".": (255, 255, 255), "r": (255, 0, 0), "b": (0, 0, 255)}
    rows = ["#.#######", "#...r...#", "#.#####.#", "#.......#", "#.#####.#", "#...b...#"]
    cells = np.uint8([[colours[cell] for cell in row] for row in [*rows, "#######.#"]])
    picture = b"P6 45 35 255 " + cells.repeat(5, axis=0).repeat(5, axis=1).tobytes()
    error = refusal(maze.solve, picture)
    assert "pass start=(0, 7) to=(34, 37)" in str(error)
    assert error.readings[-1].keywords == {"start": (0, 7), "to": (34, 37)}
    assert maze.solve(picture, **error.readings[-1].keywords).status == "found"


def test_a_walk_between_two_zeros_is_refused_unless_the_maze_is_kept():
    grid, walk = [[0, 0, 1], [1, 0, 0]], {"start": (0, 0), "to": (1, 2), "piece": "wazir"}
    with pytest.raises(InputError, match="wall=1"):
        walks.count(board=grid, **walk)
    assert walks.count(board=grid, wall=1, **walk) == 1
    assert walks.count(board=maze.Maze(grid), **walk) == 0
