"""Shapes, rasters and the walker's rules, with arrays in place of files."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from gridways import InputError, maze

EXAMPLES = Path(__file__).parents[2] / "examples"
OPEN = np.ones((4, 6), int)
RAMP = np.tile(np.arange(6.0), (4, 1))


@pytest.mark.parametrize(
    ("grid", "rules", "cost"),
    [
        (OPEN, {"hex": "odd-r"}, 7),
        (OPEN, {"wrap": "both"}, 2),
        (OPEN, {"link": [(0, 1, 3, 4, 0.5)]}, 2.5),
        (OPEN, {"one_way_links": np.array([[3, 4, 0, 1]])}, 8),
        (["SP#PE"], {"portal": "P"}, 3),
        (["S<E", "..."], {"one_way": {"<": "L"}}, 3),
        (OPEN, {"exits": np.full((4, 6), 8)}, None),
        (RAMP, {"heights": True, "max_climb": 0.5}, None),
        (OPEN, {"heights": RAMP, "costs": 2 * OPEN, "max_climb": 1}, 16),
        (RAMP, {"heights": True, "slope": "naismith", "cell_size": 10}, 8 * 7.2 + 5 * 6),
        (OPEN, {"moves": 16}, 2 * 5**0.5 + 2**0.5),
        (OPEN, {"turn_cost": 10, "facing": "up"}, 28),
        (OPEN, {"straight": (4, 5)}, None),
        (["S#E"], {"break_walls": 1}, 2),
        (["aSAE"], {"key": {"a": "A"}}, 4),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_a_rule_holds_in_a_function_a_maze_and_a_pickle(grid, rules, cost):
    kept = maze.Maze(grid, **rules)
    for found in (
        maze.solve(grid, to="last", **rules),
        kept.solve(to="last"),
        pickle.loads(pickle.dumps(kept)).solve(to="last"),
    ):
        assert found.cost == (cost and pytest.approx(cost))
        assert kept.check(found, to="last").optimal
        assert pickle.loads(pickle.dumps(found)).text() == found.text()


def test_links_come_and_go():
    hall = maze.Maze(np.ones((1, 300), int))
    hall.add_link((0, 1), (0, 298), 2.5, one_way=True)
    assert hall.links == [((0, 1), (0, 298), 2.5, True)]
    assert hall.distances((0, 0)).path((0, 299)).tolist() == [[0, 299], [0, 298], [0, 1], [0, 0]]
    assert hall.solve("last", (0, 0)).cost == 299
    hall.remove_link((0, 1), (0, 298))
    assert hall.solve((0, 0), "last").cost == 299
    with pytest.raises(InputError, match="no link"):
        hall.remove_link((0, 1), (0, 298))


def test_a_field_and_a_path_are_saved_in_the_frame_of_their_map(tmp_path):
    hills = maze.Maze(EXAMPLES / "hills.asc", heights=True, slope="tobler", moves=8)
    field, path = hills.distances((30, 5)), hills.solve((30, 5), (0, 0))
    for name in ("time.tif", "time.asc"):
        hills.save(tmp_path / name, field)
        again = maze.Maze(tmp_path / name, costs=True)
        assert again.cell_at(500275, 4100475) == (30, 5) and not again.is_open((13, 13))
        assert again.cost((0, 0)) == pytest.approx(path.cost)
    hills.save(tmp_path / "path.geojson", path)
    [line] = json.loads((tmp_path / "path.geojson").read_text())["features"]
    assert line["geometry"]["coordinates"][0] == [500275, 4100475]


def test_sources_clearance_and_costmaps():
    field = maze.distances([[1, 1, 1, 1, 0, 1]], sources=[[7, 0, 7, 0, 0, 0]], nearest_source=True)
    assert field.nearest_source.tolist() == [[0, 0, 1, 1, -1, -1]]
    assert maze.clearance(np.ones((3, 3), bool))[1].tolist() == [1, 2, 1]
    costmap = np.array([[0, 126, 0], [0, 254, 255]], np.uint8)
    assert maze.solve(costmap, (0, 0), (0, 2), format="costmap").cost == 3


def test_a_level_is_read_by_a_property():
    level = EXAMPLES / "level.tmx"
    assert maze.solve(level, to="last", layer="Things", wall="collides").steps == 10
    with pytest.raises(InputError) as refusal:
        maze.Maze(level)
    assert [it.keywords for it in refusal.value.readings] == [
        {"layer": "Ground"},
        {"layer": "Things"},
    ]
