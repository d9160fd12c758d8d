"""Showing the work, setting questions and grading answers."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from gridways import InputError, maze, tiles

EASY = "1 2 3/4 5 6/0 7 8"


def test_letters_are_checked_and_drawn():
    found = maze.solve("S#\n.E", path="letters")
    assert (found.moves, found.path.tolist()) == ("DR", [[0, 0], [1, 0], [1, 1]])
    assert found.text() == "S#\n*E\n"
    for answer in (found, "DR", "down, right", ["↓", "→"], {"moves": "↓→"}):
        assert maze.check("S#\n.E", answer).optimal


def test_a_trace_is_drawn_with_its_own_ends(tmp_path):
    trace = maze.trace("....", (0, 1), (0, 3), method="backtrack")
    assert trace.text().split() == ["1", "S", "2", "E"]
    trace.draw(tmp_path / "search.gif")
    assert b"NETSCAPE" in (tmp_path / "search.gif").read_bytes()


def test_a_lenient_grader_opens_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("reference.txt", "LL"):
        Path(name).write_text("RR")
    assert maze.check("S.E", "reference.txt") and tiles.check(EASY, "reference.txt")
    for answer in ("reference.txt", "LL", Path("reference.txt"), "missing.txt"):
        assert not maze.check("S.E", answer, lenient=True)
        assert not maze.check_each(["S.E"], [answer], lenient=True)[0]
        assert not tiles.check(EASY, answer, lenient=True)
        assert not tiles.check_many([EASY], [answer], lenient=True)[0]
    assert not maze.check_each(["S.E"], "reference.txt", lenient=True)[0]
    assert maze.check_each(["S.E"], Path("reference.txt"), lenient=True)[0]


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "I do not know",
        "RR\nLL\nRL",
        "\0",
        "\ud800",
        b"\xff",
        None,
        3,
        [None],
        object(),
        "{",
        "R" + "9" * 30,
    ],
    ids=lambda it: type(it).__name__,
)
def test_any_junk_is_one_invalid_verdict(answer):
    answers = ["RR", answer, "→→"]
    for verdicts in (
        maze.check_each(["S.E"] * 3, answers, lenient=True),
        tiles.check_many([EASY] * 3, answers, lenient=True),
    ):
        assert [verdict.valid for verdict in verdicts] == [True, False, True]
        assert verdicts[1].reason


def test_a_strict_grader_names_the_solution_at_fault():
    with pytest.raises(InputError, match="solution 2: move 1"):
        tiles.check_many([EASY] * 2, ["RR", "no"])
    with pytest.raises(InputError, match="the mazes number 2 and the solutions 1"):
        maze.check_each(["S.E"] * 2, ["RR"], lenient=True)


def test_every_form_of_many_mazes_gives_the_labels(tmp_path):
    made = maze.generate(9, ends="random", length=(6, 12), unreachable=0.3, count=50)
    tasks = [{"grid": it.grid.tolist(), "from": it.start, "to": it.to} for it in made]
    (tmp_path / "m.jsonl").write_text("\n".join(map(json.dumps, tasks)))
    assert made.reachable.sum() == 35
    for mazes in (made, list(made), tasks, tmp_path / "m.jsonl"):
        solutions = maze.solve_each(mazes)
        assert [found.steps for found in solutions] == [it.steps for it in made]
        assert np.array_equal(maze.reach_each(mazes), made.reachable)
        assert [it.count for it in maze.count_each(mazes)] == made.reachable.tolist()
        assert all(verdict.optimal for verdict in maze.check_each(mazes, solutions))
        assert pickle.loads(pickle.dumps(solutions[7])).text() == maze.solve(made[7]).text()
    with pytest.raises(InputError, match="maze 2: "):
        maze.solve_each(["S.E", "S?E"])


def test_lengths_take_each_way_of_writing_a_range():
    ranges = [(4, 6), [4, 6], range(4, 7), "4..6"]
    sets = [tiles.generate(3, length=length, count=40) for length in ranges]
    assert all(made == sets[0] for made in sets) and set(sets[0].length) == {4, 5, 6}
    for wrong in (range(4, 9, 2), range(0), (6, 4), "4-6", (1, 2, 3), -1):
        with pytest.raises(InputError):
            maze.generate(length=wrong)


def test_the_matrix_starts_at_the_origin():
    made = maze.generate(9, format="numbers")
    assert set(made.grid.flat) == {0, 1, 9} and maze.solve(made.grid).steps == made.steps


def test_a_distinct_set_is_the_same_on_an_executor():
    with ThreadPoolExecutor(2) as pool:
        made = maze.generate(7, distinct=True, count=80, executor=pool)
    assert made == maze.generate(7, distinct=True, count=80)
    assert len(np.unique(made.grid, axis=0)) == 80


def test_lengths_label_any_array():
    made = tiles.generate(3, length=(0, 31), unsolvable=0.2, count=100)
    boards = made.board
    for form in (
        made,
        boards.reshape(100, 9),
        np.asfortranarray(boards, ">i8"),
        boards / 1,
        list(made),
        boards.tolist(),
    ):
        assert np.array_equal(tiles.lengths(form), made.length)
    assert tiles.lengths([EASY, "2 1/3 0"]).tolist() == [2, -1]
    assert tiles.lengths(boards[:0]).shape == (0,)
    for wrong in (1, -1, 256, 0.5):
        with pytest.raises(InputError, match="board 2"):
            tiles.lengths(np.array([[1, 2, 3, 0], [1, 2, 3, wrong]]))


def test_a_contest_input_has_the_answers_of_its_labels():
    options = {"size": 3, "unsolvable": 0.5, "count": 20}
    solvable = tiles.generate(**options).solvable.tolist()
    assert tiles.judge(tiles.generate(**options, judge=True)) == solvable and sum(solvable) == 10


def test_check_finds_the_optimum_and_heuristics_differ():
    verdict = tiles.check(EASY, "RLRR", optimal=True)
    assert (verdict.valid, verdict.optimal, verdict.optimal_length) == (True, False, 2)
    names = ("misplaced", "manhattan", "linear-conflict")
    work = [tiles.solve("0 1 2/3 4 5/6 7 8", method="astar", heuristic=it).expanded for it in names]
    assert work[0] > work[1] > work[2]


def test_random_goals_stay_with_their_boards():
    made = tiles.generate(3, goal="random", length=(3, 9), count=12)
    assert len(np.unique(made.goal, axis=0)) == 12 and tiles.generate(3).goal is None
    assert np.array_equal(tiles.lengths(made), made.length)
    one = pickle.loads(pickle.dumps(made))[5]
    assert one == made[5] and one.text()
    assert tiles.solve(one).length == tiles.solve(one.board, goal=one.goal).length == one.length


def test_answers_are_taken_out_of_prose():
    texts = ["So: **RR**.", "Answer: R", "\\boxed{U U U}", "There is no solution.", "RR or LL"]
    codes = [None, "wrong-end", "illegal-step", "false-claim", "unreadable"]
    for verdicts in (
        maze.check_each(["S.E"] * 5, texts, extract=True),
        tiles.check_many([EASY] * 5, texts, extract=True),
    ):
        assert [verdict.code for verdict in verdicts] == codes
        assert verdicts[1].legal_steps == 1
