"""Every way of handing over a grid means what it would in a file."""

import numpy as np
import pytest

import gridways
from gridways import maze

ROWS = [[1, 1, 0, 1], [0, 1, 0, 1], [1, 1, 9, 0]]
PATH = [[0, 0], [0, 1], [1, 1], [2, 1], [2, 2]]
LABELS = [[1, 1, 0, 2], [0, 1, 0, 2], [1, 1, 1, 0]]
NUMERIC = [np.dtype(code) for code in np.typecodes["AllInteger"] + np.typecodes["AllFloat"]]


def assert_is_the_maze(grid):
    assert maze.solve(grid).path.tolist() == PATH
    assert maze.regions(grid).labels.tolist() == LABELS


def layouts(array):
    yield array
    yield np.asfortranarray(array)
    yield array[::-1, ::-1].copy()[::-1, ::-1]
    yield np.repeat(np.repeat(array, 3, axis=0), 2, axis=1)[::3, ::2]
    yield array.astype(array.dtype.newbyteorder())
    yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", NUMERIC, ids=str)
def test_any_dtype_in_any_layout(dtype):
    for array in layouts(np.array(ROWS, dtype)):
        before = array.copy()
        assert_is_the_maze(array)
        assert np.array_equal(array, before)


def test_masks_and_walls_of_one():
    is_open = np.array(ROWS) != 0
    for mask in (*layouts(is_open), is_open.astype(np.uint8) * 255, is_open.tolist()):
        assert maze.regions(mask).labels.tolist() == LABELS
    assert maze.regions(~is_open, wall=1).labels.tolist() == LABELS
    assert maze.regions(np.broadcast_to(1, (5, 7))).sizes.tolist() == [35]


@pytest.mark.parametrize(
    "grid",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        np.array(ROWS, object),
        [[str(value) for value in row] for row in ROWS],
        "1 1 0 1\n0 1 0 1\n1 1 9 0",
        str(ROWS),
        "1,1,0,1\r\n0,1,0,1\r\n1,1,9,0\r\n".encode("utf-16"),
        ["S.#.", "#.#.", "..E#"],
        ["S.#.\n", "#.#.\n", "..E#\n"],
        [list("S.#."), list("#.#."), list("..E#")],
    ],
)
def test_lists_and_text(grid):
    assert_is_the_maze(grid)


def test_paths_to_files(tmp_path):
    np.save(tmp_path / "maze.npy", ROWS)
    np.savetxt(tmp_path / "maze", ROWS)
    for name in ("maze.npy", "maze"):
        assert_is_the_maze(tmp_path / name)
        assert_is_the_maze(str(tmp_path / name))


def test_a_bad_file_is_named(tmp_path):
    (tmp_path / "maze.csv").write_text("1,1,1\n1,1,1\n1,1\n1,1,1\n")
    with pytest.raises(gridways.InputError, match=r"maze\.csv, line 3"):
        maze.reach(tmp_path / "maze.csv")
    with pytest.raises(FileNotFoundError, match="no such file"):
        maze.reach("no-such-maze.txt")
    with pytest.raises(gridways.InputError, match="folder"):
        maze.reach(tmp_path)


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([[1, 1, 1], [1, 1], [1, 1, 9]], "2 cells"),
        ([[1, 5], [1, 9]], "5"),
        ([[1, 0.5]], "0.5"),
        ([[1, -1]], "-1"),
        ([[1, 257]], "257"),
        ([[1, float("nan")]], "NaN"),
        ([[1, None]], "NaN"),
        ([[1, 1j]], "imaginary"),
        ([[1, 10**5000]], "too large"),
        (np.ma.masked_equal([[1, 0]], 0), "masked"),
        (np.ones((2, 2, 3)), "two dimensions"),
        (np.ones(4), "two dimensions"),
        (np.ones((0, 3)), "empty"),
        ("", "empty"),
        (None, "no grid"),
        ({1: 2}, "no grid"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_grid_is_a_value_error_that_names_the_cause(grid, cause):
    with pytest.raises(gridways.InputError, match=cause) as raised:
        maze.reach(grid)
    assert isinstance(raised.value, ValueError)


def test_a_grid_past_the_limit_is_refused_without_a_copy():
    with pytest.raises(gridways.TooLargeError, match=r"2\^31"):
        maze.reach(np.broadcast_to(np.uint8(1), (10**6, 10**6)))


def test_the_legend_reads_any_alphabet_in_any_form():
    rows = ["A-%-", "%-%-", "--B%"]
    legend = {"wall": "%", "open": "-", "start_mark": "A", "goal_mark": "B"}
    for grid in (rows, "\n".join(rows), np.array([list(row) for row in rows])):
        assert maze.solve(grid, **legend).path.tolist() == PATH
        with pytest.raises(gridways.InputError, match="start_mark") as raised:
            maze.solve(grid)
        assert raised.value.code == "unknown-symbol"
    tiles = [[7, 7, 42, 7], [43, 7, 42, 7], [7, 7, 7, 44]]
    for grid in (tiles, np.array(tiles), str(tiles)):
        assert maze.regions(grid, open=7, wall="other").labels.tolist() == LABELS


def test_an_encoding_and_skipped_lines():
    text = "1 1 1 1\nS.Ж.\nЖ.Ж.\n..EЖ".encode("koi8-r")
    assert maze.solve(text, encoding="koi8-r", skip_lines=1, wall="Ж").path.tolist() == PATH


def test_a_missing_drawn_cell_is_a_space():
    assert_is_the_maze([["S", None, "#", np.nan], ["#", None, "#", None], [None, None, "E", "#"]])


def test_what_is_dropped_is_noted():
    (note,) = maze.Maze("my maze\n1,1\n0,9").notes
    assert "line 1" in note
