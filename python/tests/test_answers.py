"""What all answers do: pickle, show themselves and draw themselves."""

import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import gridways
from gridways import maze, tiles, walks

ROOM = "S..\n.#.\n..E"
THIN = "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+"
STORED = Path(__file__).parent / "answers-1.pickle"


def drawable():
    return [
        maze.solve(ROOM, moves=8, cut_corners="one"),
        maze.solve(THIN),
        maze.solve([[1, 0.25], [7, 3]], to=(1, 1), costs=True),
        maze.count(ROOM, sample=1),
        maze.regions("..#."),
        maze.distances(ROOM),
        maze.generate((5, 7)),
        tiles.solve("1 0/2 3", goal="0 1/2 3", letters="tile"),
        tiles.count("1 2/0 3", list=True),
        tiles.generate((2, 3)),
        walks.solve(to=(1, 2), board=["...", ".#."], progress=lambda done, total: None),
        walks.count(to="each", steps=3, board="infinite"),
        walks.distances(board=(3, 3), block=iter([(1, 1)])),
    ]


def others():
    return [
        maze.check(ROOM, [(0, 0)]),
        maze.generate((5, 7), count=2),
        tiles.check("1 2/0 3", "R"),
        tiles.generate((2, 3), count=2),
        walks.recurrence(board=(3, 3)),
    ]


def assert_same(one, other):
    assert type(one) is type(other)
    assert np.all(one == other)
    # An old pickle of a verdict does not hold the board.
    if hasattr(one, "text") and not isinstance(one, tiles.Verdict):
        assert one.text() == other.text()


def test_answers_pickle_and_copy():
    for answer in drawable() + others():
        assert_same(pickle.loads(pickle.dumps(answer)), answer)
        assert np.all(copy.deepcopy(answer) == answer)


def test_pickles_of_version_1_still_open():
    for stored, answer in zip(
        pickle.loads(STORED.read_bytes()), drawable() + others(), strict=True
    ):
        assert_same(stored, answer)


def test_a_pickle_of_a_later_version_is_refused():
    with pytest.raises(gridways.InputError, match="upgrade"):
        maze.solve(ROOM).__setstate__((2, {}))


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (2, 1), (1, 9), (9, 1), (2, 2), (7, 5)])
@pytest.mark.parametrize("costs", [False, True])
def test_a_maze_pickles_with_its_rules_marks_and_edits(shape, costs):
    rng = np.random.default_rng(shape)
    for _ in range(30):
        grid = rng.choice([0, 1, 1, 9], shape)
        original = maze.Maze(grid, moves=8, cut_corners="always", costs=costs)
        original.set_open(rng.integers(shape), False)
        restored = pickle.loads(pickle.dumps(original))
        assert repr(restored) == repr(original)
        assert (restored.start, restored.goals) == (original.start, original.goals)
        assert restored.regions() == original.regions()
        assert np.array_equal(restored.distances((0, 0)), original.distances((0, 0)))


def test_errors_pickle():
    with pytest.raises(gridways.MissingFileError) as raised:
        maze.reach("no-such-maze.txt")
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_a_repr_is_short():
    assert repr(maze.Maze(ROOM, moves=8)) == "Maze(<3x3>, moves=8, cut_corners='never')"
    assert repr(maze.solve("S" + "." * 98 + "E")).endswith("turns=0, path=<100x2 array>)")
    assert len(repr(tiles.solve(tiles.generate(12)))) < 250


def test_answers_draw_themselves(tmp_path):
    for answer in [*drawable(), maze.Maze(ROOM)]:
        assert answer._repr_png_().startswith(b"\x89PNG")
        assert ElementTree.fromstring(answer._repr_svg_()).tag.endswith("svg")
        answer.draw(tmp_path / "answer.gif")
        assert (tmp_path / "answer.gif").read_bytes().startswith(b"GIF")
    assert maze.solve("S.\n#E").text() == "S*\n#E\n"
    assert maze.distances(ROOM)[1:]._repr_png_() is None
    with pytest.raises(gridways.InputError, match=r"\.svg"):
        maze.Maze(ROOM).draw(tmp_path / "answer.doc")
    with pytest.raises(OSError, match="missing"):
        maze.Maze(ROOM).draw(tmp_path / "missing" / "answer.png")
