import json
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridways
from gridways import maze

OPEN = np.ones((3, 4), int)


def scattered(seed):
    rng = np.random.default_rng(seed)
    return rng.random((40, 50)) < 0.75, rng.integers(0, (40, 50, 40, 50), (200, 4))


@pytest.mark.parametrize("to", [(2, 3), [2, 3], np.array([2, 3], np.uint8), "2,3", [(2, 3)]])
def test_ways_to_write_a_cell(to):
    assert maze.solve(OPEN, to=to).steps == 5


def test_any_one_of_several_goals_will_do():
    for goals in ([(2, 3), (0, 2)], np.array([[2, 3], [0, 2]]), {(2, 3), (0, 2)}):
        assert maze.solve(OPEN, to=goals).path[-1].tolist() == [0, 2]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"to": (3, 0)}, "off the 3x4"),
        ({"to": (-1, 0)}, "not a cell"),
        ({"to": (2**40, 0)}, "not a cell"),
        ({"to": (1.5, 0)}, "not a cell"),
        ({"to": (1, 1, 1)}, "not a cell"),
        ({"to": 7}, "not a cell"),
        ({"to": []}, "empty"),
        ({}, "no goal"),
        ({"to": (1, 1), "method": "magic"}, "unknown method"),
        ({"to": (1, 1), "method": "bfs", "moves": 8}, "bfs"),
        ({"to": (1, 1), "moves": 5}, "4, 8 or 16"),
        ({"to": (1, 1), "threads": -1}, "threads"),
        ({"to": (1, 1), "time_limit": -1}, "seconds"),
        ({"to": (1, 1), "memory_limit": "plenty"}, "plenty"),
        ({"to": (1, 1), "progress": 3}, "progress"),
    ],
)
def test_a_bad_question_names_the_cause(options, cause):
    with pytest.raises(gridways.InputError, match=cause):
        maze.solve(OPEN, **options)


def test_an_unknown_keyword_is_not_passed_over():
    with pytest.raises(TypeError, match="fewest_turn"):
        maze.solve(OPEN, to=(1, 1), fewest_turn=True)
    with pytest.raises(gridways.InputError, match="its own rules"):
        maze.solve(maze.Maze(OPEN), to=(1, 1), moves=8)


def test_each_option_of_solve_has_its_effect():
    assert maze.solve(OPEN, to=(2, 3), moves=8).cost == pytest.approx(1 + 2 * math.sqrt(2))
    assert len(maze.solve(OPEN, to=(2, 3), fewest_turns=True, path="waypoints").path) == 3
    assert maze.solve(OPEN, to=(2, 3), path="none").path is None
    assert maze.solve([[1, 0.5, 9]], to=(0, 2), costs=True).cost == 9.5
    near = maze.solve("S.#E", nearest=True)
    assert (near.status, near.path.tolist()) == ("unreachable", [[0, 0], [0, 1]])
    assert "wall" in maze.solve("S.#E", to=(0, 2)).note


def test_counts_and_samples():
    count = maze.count(OPEN, to=(2, 3), sample=20, seed=3)
    assert (count.count, count.cost) == (math.comb(5, 2), 5)
    assert all(maze.check(OPEN, path, to=(2, 3)).optimal for path in count.samples)
    assert count != maze.count(OPEN, to=(2, 3), sample=20, seed=4)
    assert maze.count(OPEN, to=(2, 3), mod=7).count == 3
    assert maze.count("S#E").count == 0


def test_distances_are_an_array():
    field = maze.distances("S.#.", start=[(0, 1), (0, 3)])
    assert field.tolist() == field.distances.tolist() == [[1, 0, math.inf, 0]]
    assert type(-field) is np.ndarray
    assert type(field.min()) is np.float64


def test_large_answers_are_not_copied():
    grid = scattered(0)[0]
    assert not maze.regions(grid).labels.flags.owndata
    assert maze.regions(grid, labels=False).labels is None
    assert len(maze.regions(np.indices((64, 64)).sum(axis=0) % 2)) == 2048
    assert len(maze.regions(np.indices((64, 64)).sum(axis=0) % 2, connectivity=8)) == 1


def test_check_takes_any_form_of_attempt_and_names_the_first_bad_step():
    found = maze.solve("S..E", path="waypoints")
    cells = [(0, 0), (0, 1), (0, 2), (0, 3)]
    for attempt in (found, cells, np.array(cells), json.dumps({"path": cells})):
        assert maze.check("S..E", attempt).optimal
    verdict = maze.check("S..E", [(0, 0), (0, 1), (-1, 1)])
    assert (bool(verdict), verdict.bad_step) == (False, 2)
    assert not maze.check("S..E", [])
    assert maze.check("S.#E", maze.solve("S.#E"))


def test_a_batch_and_many_threads_agree_with_single_questions():
    grid, queries = scattered(1)
    prepared = maze.Maze(grid, moves=8)
    singly = [prepared.solve(row[:2], row[2:]) for row in queries]
    assert {found.status for found in singly} == {"found", "unreachable"}
    assert prepared.solve_many(queries) == prepared.solve_many(queries.reshape(-1, 2, 2)) == singly
    assert prepared.reach_many(queries).tolist() == [it.status == "found" for it in singly]
    assert [it.cost for it in prepared.count_many(queries)] == [it.cost for it in singly]
    indexed = maze.Maze(grid, moves=8, index=True)
    with ThreadPoolExecutor(4) as pool:
        costs = list(pool.map(lambda row: indexed.solve(row[:2], row[2:]).cost, queries))
    assert costs == [found.cost for found in singly]
    assert prepared.solve_many([]) == []


@pytest.mark.parametrize(
    ("queries", "cause"),
    [
        ([[0, 0, 1, 1], [0, 0, 9, 9]], "query 2"),
        ([[0, 0, 1, 1], [0, -1, 1, 1]], "query 2"),
        ([[0, 0, 1]], "four"),
        ([[0, 0, 1, 1.5]], "whole"),
        ("0,0,1,1\n0,0,1\n", "line 2"),
    ],
)
def test_a_bad_query_is_named(queries, cause):
    with pytest.raises(gridways.InputError, match=cause):
        maze.solve_many(OPEN, queries)


def test_a_scenario_implies_eight_moves():
    scenario = "version 1\n0\topen.map\t4\t3\t0\t0\t2\t2\t2.82843\n"
    assert maze.solve_many(OPEN, scenario)[0].steps == 2
    assert maze.solve_many(OPEN, scenario, moves=4)[0].steps == 4
    assert maze.Maze(OPEN).solve_many(scenario)[0].steps == 2


def test_later_answers_follow_an_edit():
    room = maze.Maze(OPEN, index=True)
    assert room.solve((0, 0), (0, 2)).steps == 2
    room.set_open((0, 1), False)
    assert (room.is_open((0, 1)), room.solve((0, 0), (0, 2)).steps) == (False, 4)
    terrain = maze.Maze([[1, 1]], costs=True)
    terrain.set_cost((0, 1), 2.25)
    assert terrain.solve(to=(0, 1)).cost == 2.25


@pytest.mark.parametrize("kind", ["backtracker", "wilson", "braid", "scatter"])
def test_a_data_set_holds_the_lengths_of_its_solutions(kind):
    made = maze.generate((11, 15), kind=kind, seed=5, count=30)
    assert (made.grid.shape, made.start.shape, made.steps.shape) == ((30, 11, 15), (30, 2), (30,))
    assert [maze.solve(item).steps for item in made] == made.steps.tolist()
    assert made[0] == maze.generate("11x15", kind=kind, seed=5)
    assert len(maze.generate(kind=kind, count=0)) == 0


def test_a_data_set_can_be_sliced():
    made = maze.generate(9, ends="random", unreachable=0.5, count=6)
    assert list(made[2:5]) == list(made)[2:5]
    assert [item.reachable for item in made[made.reachable]] == [True] * 3


def test_a_long_list_of_cells_and_an_iterator_are_taken_whole():
    cells = np.argwhere(np.ones((300, 300)))
    assert not maze.distances(np.ones((300, 300)), cells).any()
    assert maze.solve(OPEN, to=iter([(2, 3), (0, 2)])).steps == 2
