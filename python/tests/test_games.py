"""What a game loop needs: patches, edits of many cells, and questions that change nothing."""

import pickle

import numpy as np
import pytest

import gridways
from gridways import maze

RANDOM = np.random.default_rng(4)
LEGENDS = [
    ([0, 1], {}),
    ([0, 1], {"wall": 1}),
    ([0, 5], {"wall": 5}),
    ([0, 2, 7], {"open": [0, 2], "wall": "other"}),
    ([0, 1, 2.5, 4], {"costs": True}),
    ([-9999, 0, 3], {"costs": True, "wall": -9999, "cost": {0: 0}}),
    (list("#.~"), {"cost": {"~": 3}}),
]


def costs_of(field):
    return [field.cost(cell) for cell in np.ndindex(field.shape)]


@pytest.mark.parametrize(("symbols", "legend"), LEGENDS)
def test_a_patch_means_what_the_grid_did(symbols, legend):
    grid = RANDOM.choice(symbols, (9, 70))
    field = maze.Maze(grid, **legend)
    for patch in [RANDOM.choice(symbols, (3, 66)), *(np.full((2, 2), it) for it in symbols)]:
        field = pickle.loads(pickle.dumps(field))
        field.patch((4, 3), patch)
        grid[4 : 4 + len(patch), 3 : 3 + len(patch[0])] = patch
        assert costs_of(field) == costs_of(maze.Maze(grid, **legend))


def test_a_patch_is_drawn_rows_or_a_maze():
    field = maze.Maze("S...\n...E")
    field.patch((0, 1), ["#.", ".#"])
    field.patch((1, 2), maze.Maze([[0]], wall=1))
    field.patch((1, 2), ".E")
    assert field.text() == "S#..\n...E\n"


@pytest.mark.parametrize(
    ("corner", "patch", "message"),
    [
        ((0, 1), [[1, 1, 1]], "past the edge"),
        ((0, 0), [[1, 7]], "the patch.*unknown symbol 7"),
        ((0, 0), [[0]], "unknown symbol 0"),
        ((0, 0), [[1, 9]], "new start or goal at 0,1"),
        ((0, 0), [[1], [1, 1]], "rows of one length"),
    ],
)
def test_a_refused_patch_changes_nothing(corner, patch, message):
    field = maze.Maze([[1, 5, 1], [1, 1, 1]], wall=5)
    with pytest.raises(gridways.InputError, match=message):
        field.patch(corner, patch)
    assert costs_of(field) == [1, None, 1, 1, 1, 1]


def test_many_cells_take_one_value_or_one_each():
    field = maze.Maze(np.ones((2, 3)), costs=True)
    before = field.solve((0, 0), (0, 2))
    drawn = before.text()
    field.set_cost(np.argwhere(np.eye(2)), [2, 3.5])
    field.set_cost([(0, 2), (1, 2)], 4)
    field.set_open([(0, 1), (1, 0)], [False, True])
    field.set_open([], False)
    assert costs_of(field) == [2, None, 4, 1, 3.5, 4]
    assert before.text() == drawn
    for cells, values in [([(0, 0), (5, 5)], 9), ([(0, 0), (0, 1)], [9]), ([(0, 0), (-1, 0)], 9)]:
        with pytest.raises(gridways.InputError):
            field.set_cost(cells, values)
    assert field.cost((0, 0)) == 2


def test_manual_preparation_comes_in_slices():
    field = maze.Maze(RANDOM.integers(1, 9, (64, 64)), costs=True, prepare="manual")
    cost, slices = field.solve((0, 0), (63, 63)).cost, 1
    while not field.prepare(nodes=2000):
        assert field.solve((0, 0), (63, 63)).cost == cost
        slices += 1
    assert slices > 5
    assert field.prepare(nodes=0)
    assert "prepare='manual'" in repr(pickle.loads(pickle.dumps(field)))


def test_one_question_changes_nothing_for_the_next():
    room = maze.Maze("S.E\n...\n##.")
    assert room.solve(avoid=(0, 1)).steps == 4
    assert not room.reach(avoid=[(0, 1), (1, 1)])
    assert room.solve(max_cost=1).status == "unreachable"
    assert room.solve((2, 0), snap=1).path[0].tolist() == [1, 0]
    assert room.reach_many([[0, 0, 2, 2]], avoid=(1, 2)).tolist() == [False]
    assert room.solve(avoid=[]).steps == 2


def test_snapped_ends_may_lie_on_zeros():
    assert maze.solve([[0, 1, 1, 0]], (0, 0), (0, 3), snap=1).steps == 1


def test_chokepoints_are_listed_and_drawn():
    found = maze.Maze("S.#..\n.....\n..#.E").chokepoints()
    assert found.cells.tolist() == [[1, 1], [1, 2], [1, 3]]
    assert pickle.loads(pickle.dumps(found)).text() == "S.#..\n.***.\n..#.E\n"


def test_a_planner_that_is_busy_says_so():
    planner = maze.Planner(maze.Maze(RANDOM.uniform(1, 9, (1500, 1500)), costs=True))
    planner.start((0, 0), (1499, 1499))
    with pytest.raises(gridways.StateError, match="Planner of its own"):
        planner.advance(10**9, progress=lambda *_: planner.start((0, 0), (1, 1)))
    planner.start((0, 0), (0, 1))
    assert planner.advance(100).steps == 1
