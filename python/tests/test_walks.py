import math
from fractions import Fraction

import numpy as np
import pytest

import gridways
from gridways import maze, walks


def test_a_count_past_the_limit_on_converting_ints():
    count = walks.count(board=(2, 2), piece="king", steps=20_000)
    assert count == 3**20_000
    assert "bits" in repr(maze.count(np.ones((200, 200)), to=(199, 199)))


@pytest.mark.parametrize(
    "board",
    [
        (3, 3),
        [3, 3],
        np.array([3, 3]),
        3,
        "3x3",
        np.ones((3, 3)),
        ["..."] * 3,
        maze.Maze("...\n" * 3),
    ],
)
def test_ways_to_write_a_board(board):
    assert walks.count(board=board, piece="wazir", to=(2, 2)) == 6


def test_pieces_blocks_and_places():
    steps = [(0, 1), (1, 0)]
    assert walks.count(board=(5, 7), offsets=steps, to=(4, 6)) == math.comb(10, 4)
    assert walks.count(board=(3, 3), offsets="0,1 1,0", to=(2, 2), block=(1, 1)) == 2
    assert walks.count(board=(3, 3), offsets=iter(steps), to=(2, 2), block=["b2", (0, 1)]) == 1
    assert walks.count(board=[[0, 1], [0, 0]], wall=1, offsets=steps, to=(1, 1)) == 1
    assert walks.count(board=(1, 5), offsets=[(0, 1)], ride=True, to=(0, 4), steps="any") == 8
    assert walks.count("any", board=(3, 3), steps=1, at_most=True) == 9 + 16
    assert walks.solve(board="infinite", to=(-2, -1)).path.tolist() == [[0, 0], [-2, -1]]


def test_numbers_as_people_type_them():
    exact = walks.count(to=(7, 7), steps=1000) % (10**9 + 7)
    for steps, mod in (
        (1000, 10**9 + 7),
        ("1e3", "1e9+7"),
        (1e3, 1e9 + 7),
        (np.int16(1000), 1e9 + 7),
    ):
        assert walks.count(to=(7, 7), steps=steps, mod=mod) == exact


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"steps": -1}, "steps"),
        ({"steps": 2.5}, "steps"),
        ({"steps": 2**64}, "steps"),
        ({"steps": 10**5000}, "too long"),
        ({"steps": 5, "mod": 1e18 + 9}, "rounded"),
        ({"steps": 5, "mod": 0}, "modulus"),
        ({"steps": 10**18}, "`mod`"),
        ({"steps": 5, "to": (10, 0)}, "off the"),
        ({"steps": 5, "piece": "dragon"}, "dragon"),
        ({"steps": 5, "piece": "king", "offsets": [(0, 1)]}, "do not go together"),
        ({"steps": 5, "board": (0, 3)}, "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_question_names_the_cause(options, cause):
    with pytest.raises(gridways.InputError, match=cause):
        walks.count(**options)


def test_a_table_of_counts_is_exact():
    table = walks.count(to="each", steps=100)
    assert table[7, 7] == table.counts[7, 7] == walks.count(to=(7, 7), steps=100) > 2**64
    assert table.sum() == walks.count(steps=100)
    assert walks.count(board="infinite", to="each", steps=2).origin == (-4, -4)


def test_the_recurrence_gives_the_series():
    found = walks.recurrence(board=(4, 5), to=(3, 3))
    terms = walks.series(board=(4, 5), to=(3, 3), steps=60)
    assert min(found.coefficients) < 0
    assert terms[: found.order] == found.initial
    assert terms[60] == sum(c * terms[59 - place] for place, c in enumerate(found.coefficients))


def test_a_chance_is_a_fraction():
    chance = walks.chance(board="8x8", steps=50)
    assert type(chance) is Fraction
    assert chance == Fraction(walks.count(board="8x8", steps=50), 8**50)


def test_samples_are_walks_of_the_knight():
    drawn = walks.sample(to=(7, 7), steps=10, count=5, seed=1)
    assert len({walk.path.tobytes() for walk in drawn}) == 5
    for walk in drawn:
        assert walk.path[[0, -1]].tolist() == [[0, 0], [7, 7]]
        assert np.abs(np.diff(walk.path, axis=0).prod(axis=1)).tolist() == [2] * 10
    assert walks.sample(to=(7, 7), steps=9).status == "unreachable"


RAT = [[1, 0, 0, 0], [1, 1, 0, 1], [1, 1, 0, 0], [0, 1, 1, 9]]


def test_the_rats_paths_are_listed_counted_and_sampled():
    asked = {"board": RAT, "piece": "wazir", "self_avoiding": True}
    paths = walks.list(**asked, path="letters")
    assert [walk.moves for walk in paths] == ["DDRDRR", "DRDDRR"]
    assert walks.list(**asked, path="letters", count=1) == paths[:1]
    assert walks.list(**asked, count=0) == []
    assert walks.list(**asked, to=(3, 3), steps=5) == []
    assert walks.count(**asked) == 2
    drawn = walks.sample(**asked, path="letters", count=40)
    assert {walk.moves for walk in drawn} == {"DDRDRR", "DRDDRR"}


def test_tours():
    tour = walks.solve(board=(8, 8), tour=True, closed=True)
    assert (tour.steps, len({tuple(cell) for cell in tour.path})) == (64, 64)
    assert "63" in tour.text()
    assert not walks.reach(board=(4, 50), tour=True, closed=True)
    assert walks.count(board=(5, 5), tour=True, closed=False) == 304
    with pytest.raises(gridways.InputError, match="distances does not take `self_avoiding`"):
        walks.distances(steps=3, self_avoiding=True)


def test_a_list_that_outgrows_the_memory_limit_stops():
    with pytest.raises(gridways.StoppedError):
        walks.list(steps=30, memory_limit=2**20)


def test_a_star_import_keeps_the_built_in_list():
    names = {}
    exec("from gridways.walks import *", names)
    assert "list" not in names and "count" in names


def test_a_series_of_tables():
    tables = walks.series(board="infinite", to="each", steps=2)
    assert [table.sum() for table in tables] == [1, 8, 64]
    assert tables[2].origin == (-4, -4)


def test_series_and_recurrences_in_the_boards_length():
    tours = {"piece": "wazir", "tour": True, "closed": True, "undirected": True}
    assert walks.series(board="5..7x4", **tours) == [14, 37, 92]
    found = walks.recurrence(board="Nx4", **tours)
    assert (found.first, found.initial, found.coefficients) == (1, [0, 1, 2, 6], [2, 2, -2, 1])
    assert walks.count(board=4, wrap="both", **tours) == 1344
    assert walks.count(board=4, piece="wazir", cycles=True) == 213


def test_a_random_walk_gives_a_fraction_or_a_float():
    assert walks.expect(board=(1, 4), piece="wazir", to="last") == Fraction(9)
    assert walks.expect(board=3, to=(1, 1)) == math.inf
    assert walks.chance(board=3, steps=2, to=(0, 0), legal=True) == Fraction(1, 2)
    assert walks.chance(board=3, steps=10**18, to=(0, 0), legal=True) == 0.25


@pytest.mark.parametrize(
    "queries",
    [
        [("a8", "h1"), ("a8", "c7")],
        [((0, 0), "last"), [0, 0, 1, 2]],
        np.array([[0, 0, 7, 7], [0, 0, 1, 2]]),
        np.array([[[0.0, 0], [7, 7]], [[0, 0], [1, 2]]]),
        "a8 h1\na8 c7\n",
    ],
)
def test_ways_to_write_queries(queries):
    assert [walk.steps for walk in walks.solve_many(queries, board=8)] == [6, 1]
    assert walks.count_many(queries, board=np.ones((8, 8))) == [108, 1]
    assert walks.reach_many(queries, board=8, steps=1) == [False, True]
    assert walks.chance_many(queries, board=8, steps=1) == [0, Fraction(1, 8)]
    assert walks.expect_many(queries, board=8)[1] == walks.expect((0, 0), (1, 2), board=8)


def test_bad_queries_are_refused():
    assert walks.count_many([], board=8) == []
    assert walks.solve_many([("a1", "b3")], board=3)[0].text().split()[1] == "1"
    for queries, cause in [([("a1", "z9")], "off the"), ([("foo", "bar")], "foo"), ([1], "pairs")]:
        with pytest.raises(gridways.InputError, match=cause):
            walks.count_many(queries, board=8)
