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
        ({"steps": 5, "piece": "king", "offsets": [(0, 1)]}, "not both"),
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
