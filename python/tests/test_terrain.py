"""Costs, fields and edits."""

import copy
import pickle

import numpy as np
import pytest

import gridways
from gridways import maze

HILLS = np.random.default_rng(2).uniform(1, 1000, (12, 15))


def test_costs_by_symbol_and_the_rules_of_a_step():
    assert maze.solve("S~E", cost={"~": 3}).cost == 4
    assert maze.solve([[1, 3, 7]], to=(0, 2), costs=True, step_cost="mean").cost == 7
    assert maze.solve("S.\n.E", moves=8, diagonal=1.5).cost == 1.5
    assert maze.solve([[1 / 3, 1e9]], (0, 1), (0, 0), costs=True).cost == pytest.approx(1 / 3)


@pytest.mark.parametrize("grid", [[[1, np.nan, 1]], np.ma.masked_equal([[1, 5, 1]], 5)])
def test_nan_and_a_masked_cell_are_walls(grid):
    assert not maze.reach(grid, to=(0, 2), costs=True)


def test_a_negative_cost_and_a_wrong_table_are_errors():
    with pytest.raises(gridways.InputError, match="-2"):
        maze.Maze([[1, -2]], costs=True)
    with pytest.raises(gridways.InputError, match="1x2"):
        maze.distances(HILLS, costs=True, initial=[[0, 1]])


def test_a_reverse_field_gives_each_cell_its_way_home():
    hills = maze.Maze(HILLS, costs=True, moves=8)
    field = hills.distances((3, 4), reverse=True)
    for cell in np.ndindex(HILLS.shape):
        assert field[cell] == pytest.approx(hills.solve(cell, (3, 4)).cost)
        assert hills.check(field.path(cell), cell, (3, 4)).optimal


def test_a_flow_that_was_changed_into_a_circle_is_an_error():
    field = maze.distances([[1, 1, 1]], (0, 0))
    field.flow[0, 1] = (0, 1)
    with pytest.raises(gridways.InputError, match="leads to no source"):
        field.path((0, 2))


def test_a_capped_field_lists_what_it_reaches():
    hills = maze.Maze(HILLS, costs=True)
    whole, near = hills.distances((6, 6)), hills.cells_within((6, 6), max_cost=1500)
    assert sorted(near.cells.tolist()) == np.argwhere(whole <= 1500).tolist()
    assert np.array_equal(np.isinf(hills.distances((6, 6), max_cost=1500)), whole > 1500)


@pytest.mark.parametrize("duplicate", [copy.copy, lambda map: pickle.loads(pickle.dumps(map))])
def test_a_copy_keeps_its_rules_and_a_closed_doors_cost(duplicate):
    hall = maze.Maze([[1, 7, 1], [1, 0, 0]], costs=True, step_cost="mean", moves=8, diagonal=1.25)
    hall.set_open((0, 1), False)
    twin = duplicate(hall)
    twin.set_open((0, 1), True)
    assert (twin.cost((0, 1)), hall.cost((0, 1)), repr(twin)) == (7, None, repr(hall))


def test_regions_are_drawn_on_the_maze_that_was_asked():
    room = maze.Maze(np.ones((3, 3)))
    regions = room.regions()
    before = regions.text()
    room.set_open((1, 1), False)
    assert regions.text() == before != room.regions().text()


def test_a_dict_of_sources_is_refused():
    with pytest.raises(gridways.InputError, match="initial"):
        maze.distances(HILLS, {(0, 0): 5}, costs=True)
