import pickle

import numpy as np
import pytest

import gridways
from gridways import tiles

HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]


@pytest.mark.parametrize(
    "board",
    [
        "8 6 7/2 5 4/3 _ 1",
        "8 6 7\n2 5 4\n3 0 1\n",
        HARDEST,
        np.array(HARDEST, ">i2"),
        np.asfortranarray(HARDEST),
        np.array(HARDEST, float),
        np.ravel(HARDEST),
        (8, 6, 7, 2, 5, 4, 3, 0, 1),
        [[8, 6, 7], [2, 5, 4], [3, "_", 1]],
    ],
)
def test_ways_to_write_a_board(board):
    assert tiles.solve(board).length == 31


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([[1, 1], [2, 0]], "tile 1"),
        ([[1, -2], [3, 0]], "-2"),
        ([[1, 2**32 + 2], [3, 0]], "4294967298"),
        ([[1, 2.5], [3, 0]], r"2\.5"),
        ([[1, 2, 3], [4, 0]], "row"),
        (np.zeros((2, 2, 2), int), "shape"),
        (None, "NoneType"),
    ],
)
def test_a_bad_board_names_the_cause(board, cause):
    with pytest.raises(gridways.InputError, match=cause):
        tiles.solve(board)
    with pytest.raises(gridways.InputError, match="board 2"):
        tiles.solve_many([HARDEST, board])


def test_goals_and_letters():
    assert tiles.solve("1 0/2 3", goal="first").moves == "L"
    assert tiles.solve("1 0/2 3", goal=[[0, 1], [2, 3]], letters="tile").moves == "R"
    assert tiles.reach([[1, 0, 2]], [[1, 2, 0]], method="search")
    assert tiles.solve("2 1/3 0").status == "unreachable"


def test_every_listed_solution_passes_the_check():
    count = tiles.count(HARDEST, list=True)
    assert len(set(count.solutions)) == count.count == 40
    assert all(tiles.check(HARDEST, moves).length == 31 for moves in count.solutions)
    assert [it.count for it in tiles.count_many([HARDEST, "2 1/3 0"])] == [40, 0]


def test_check_names_the_first_bad_move():
    assert tiles.check(HARDEST, tiles.solve(HARDEST, letters="tile"))
    assert tiles.check("2 1/3 0", tiles.solve("2 1/3 0"))
    assert tiles.check("1 2/0 3", ["R"])
    assert tiles.check("1 2/3 0", "")
    verdict = tiles.check("1 2/0 3", "RR")
    assert (bool(verdict), verdict.bad_step) == (False, 2)
    assert "tile" in tiles.check("1 2/0 3", "L").reason


def test_generated_boards_have_the_length_asked_for(tmp_path):
    made = tiles.generate((3, 4), length=25, count=6, seed=2, goal="snail")
    np.savetxt(tmp_path / "board.txt", made[0], fmt="%d")
    assert tiles.solve(tmp_path / "board.txt", "snail").length == 25
    for boards in (made, made.board, made.board.tolist()):
        assert [found.length for found in tiles.solve_many(boards, "snail")] == [25] * 6
    assert tiles.generate(goal="1 2 3/4 5 0").board.shape == (2, 3)


def test_a_stopped_search_gives_what_it_knows():
    board = tiles.generate((5, 5))
    found = tiles.solve(board, method="idastar", time_limit=0.05)
    assert found.status == "stopped"
    assert found.lower_bound > 0


def test_tables_are_built_listed_and_cleared(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDWAYS_CACHE", str(tmp_path))
    built = tiles.tables.build((3, 4))
    assert built.file.parent == tmp_path
    assert tiles.tables.list() == [built]
    assert tiles.tables.clear("3x4") == [built]
    assert not built.file.exists()


HARD = "8 6 7/2 5 4/3 0 1"


@pytest.mark.parametrize(
    "goal", ["fringe", "1 2 3/4 * */7 * *", [[1, 2, 3], [4, "*", "*"], [7, "*", "*"]]], ids=str
)
def test_a_partial_goal_in_any_form(goal):
    found = tiles.solve(HARD, goal)
    assert (found.length, found.optimal) == (26, True)
    assert tiles.check(HARD, found, goal=goal)
    assert tiles.lengths([[[8, 6, 7], [2, 5, 4], [3, 0, 1]]], goal).tolist() == [26]


def test_tiles_repeat_only_for_a_partial_goal():
    board, goal = np.array([[3, 0, 2], [2, 2, 1], [1, 3, 1]]), [[1, 1, 1], [2, 2, 2], [3, 3, 0]]
    found = tiles.solve(board, goal)
    assert found.length == tiles.lengths(board[None], goal)[0] == 19
    assert pickle.loads(pickle.dumps(found)).text() == found.text()
    with pytest.raises(gridways.InputError, match="repeated"):
        tiles.solve(board)


def test_boards_come_in_pairs_or_as_scrambles():
    pairs = ["1 2/3 0", "1 2/0 3", [[0, 1], [1, 2]], "1 */* *"]
    assert tiles.lengths(pairs, "next").tolist() == [1, 1]
    assert [found.moves for found in tiles.solve_many("1 2/3 0\n1 0/3 2", "next")] == ["U"]
    assert tiles.solve("3x3 R2", "first").moves == "LL"


def test_a_solution_keeps_its_metric():
    found = tiles.solve("0 1 2/4 5 3/7 8 6", metric="mtm")
    assert found.moves == "R2D2"
    assert "2 D2" in found.text()
    assert tiles.check("0 1 2/4 5 3/7 8 6", found, optimal=True).optimal_length == 2


def test_a_verdict_explains_and_draws_the_moves():
    verdict = tiles.check("1 2 3/4 5 6/0 7 8", [7, 7, 7, 8], explain=True)
    assert (verdict.moves, verdict.lost) == ("RLRR", [0, 2, 0, 0])
    assert verdict.explanation == ["move 2, L, lost 2; R loses nothing"]
    assert "2 L" in verdict.text()
