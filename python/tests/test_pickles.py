"""Stored pickles still open, and a maze's pickle keeps what was given and what was not."""

import pickle

import numpy as np
import pytest
import version_2

import gridways
from gridways import _native, maze, tiles

SCENARIO = "version 1\n0\topen.map\t3\t3\t0\t0\t2\t2\t2.82843\n"
OPEN = ["..."] * 3


@pytest.fixture
def stored():
    return pickle.loads(version_2.STORED.read_bytes())


def twin(value):
    return pickle.loads(pickle.dumps(value))


def test_answers_of_version_2_keep_their_fields_and_drawings(stored):
    for old, new in zip(stored[1], version_2.answers(), strict=True):
        for loaded in (old, twin(old)):
            assert type(loaded) is type(new)
            assert np.all(loaded == new)
            # An old pickle of a verdict does not hold the board.
            if hasattr(new, "text") and not isinstance(new, tiles.Verdict):
                assert loaded.text() == new.text()


def test_mazes_of_version_2_keep_their_cells_and_rules(stored):
    for name, new in version_2.mazes().items():
        old = stored[0][name]
        assert (repr(old), old.shape, old.goals) == (repr(new), new.shape, new.goals)
        assert old.regions() == new.regions()
        source = np.argwhere(new.regions().labels)[0]
        assert np.array_equal(old.distances(source), new.distances(source))
    mazes = stored[0]
    assert mazes["frame"].cell_at(0.6, 0.6) == version_2.mazes()["frame"].cell_at(0.6, 0.6)
    mazes["closed door"].set_open((0, 1), True)
    assert mazes["closed door"].cost((0, 1)) == 7
    assert mazes["default moves"].solve(any_angle=True, index=False).status == "found"
    with pytest.raises(gridways.InputError, match="moves"):
        mazes["four moves"].solve(any_angle=True)


def test_a_board_opens_with_a_version_or_without(stored):
    text, _, version = stored[2]["board"].__getnewargs__()
    assert (tiles.solve(text).moves, version) == ("R", 2)
    assert stored[2]["tables"].size == (4, 3)
    with_goal = twin(tiles.solve("1 0/2 3\nGoal:\n0 1/2 3"))._board
    assert tiles.solve(with_goal.__getnewargs__()[0]).moves == "L"
    with pytest.raises(gridways.InputError, match="upgrade"):
        _native.Board(text, None, 4)


def test_a_pickle_keeps_whether_the_moves_were_given():
    default, four = twin(maze.Maze(OPEN)), twin(maze.Maze(OPEN, moves=4))
    assert [room.solve_many(SCENARIO)[0].steps for room in (default, four)] == [2, 4]
    assert default.solve(to=(1, 2), any_angle=True).cost == pytest.approx(5**0.5)
    with pytest.raises(gridways.InputError, match="moves"):
        four.solve(to=(1, 2), any_angle=True)


@pytest.mark.parametrize(
    "grid", ["#.E", "S..", [[0, 1, 9]], [[1, 1]], "#.#\n#.#\n#.#", [[0, 0], [0, 1]]], ids=repr
)
def test_a_pickle_invents_no_end(grid):
    def outcome(question):
        try:
            return question()
        except gridways.InputError as error:
            return str(error)

    original = maze.Maze(grid)
    for verb in ("reach", "solve"):
        assert outcome(getattr(twin(original), verb)) == outcome(getattr(original, verb))


def test_a_pickle_keeps_free_cells_apart_from_walls():
    original = maze.Maze([[1, 0, np.inf, 0, 2]], costs=True, cost={0: 0})
    original.set_open((0, 3), False)
    loaded = twin(original)
    assert [loaded.cost((0, col)) for col in range(5)] == [1, 0, None, None, 2]
    loaded.set_open((0, 3), True)
    assert loaded.cost((0, 3)) == 0
