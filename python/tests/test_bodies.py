"""Agents with a size, straight lines, and robots' maps."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import gridways
from gridways import maze

ROBOT = Path(__file__).parents[2] / "examples" / "robot.yaml"
DOORS = [".....", ".....", ".##..", ".....", "....."]
TRIP = {"start_xy": (0.6, 0.6), "to_xy": (4.4, 0.6)}


def test_a_size_belongs_to_a_maze_or_to_a_question():
    assert maze.solve(DOORS, to=(3, 0), footprint=(2, 2)).steps == 9
    assert maze.Maze(DOORS, footprint="2x2").solve(to=(3, 0)).steps == 9
    doors = maze.Maze(DOORS)
    wide = doors.regions(footprint=2)
    drawn = wide.text()
    assert [doors.solve(to=(3, 0), footprint=size).steps for size in (None, 2)] == [3, 9]
    doors.set_open((2, 4), False)
    assert [doors.reach(to=(3, 0), footprint=size) for size in (None, 2)] == [True, False]
    assert wide.text() == drawn != doors.regions(footprint=2).text()
    assert "too tight" in doors.solve(to=(3, 0), radius=1).note


def test_a_polyline_is_found_checked_and_drawn():
    walls = ["..#..", "..#..", "....."]
    found = maze.solve(walls, to=(0, 4), any_angle=True)
    assert found.points.tolist() == [[0, 0], [1.5, 1.5], [1.5, 2.5], [0, 4]]
    assert (found.path, found.text()) == (None, "S.#.E\n.*#.*\n.***.\n")
    for attempt in (found, found.points):
        assert maze.check(walls, attempt, to=(0, 4), any_angle=True).optimal
    with pytest.raises(gridways.InputError, match="any_angle"):
        maze.check(walls, found, to=(0, 4))
    assert maze.solve(walls, to=(0, 4), any_angle=True, anchor="corner").points[0, 0] == -0.5


def test_a_robots_map_keeps_its_frame_and_body_in_a_pickle_and_on_a_worker():
    robot = maze.Maze(ROBOT, radius="0.2m")
    found = robot.solve(**TRIP, any_angle=True)
    assert found.path_xy[[0, -1]].tolist() == [[0.65, 0.65], [4.45, 0.65]]
    assert found.metres == pytest.approx(found.cost / 10)
    assert found == maze.solve(ROBOT, **TRIP, radius=2, any_angle=True)
    twin = pickle.loads(pickle.dumps(robot))
    assert (twin.solve(**TRIP, any_angle=True), repr(twin)) == (found, repr(robot))
    assert twin.solve(**TRIP, radius=0) == maze.solve(ROBOT, **TRIP)
    queries = np.array([[robot.cell_at(*point) for point in TRIP.values()]] * 2)
    with ThreadPoolExecutor(1) as pool:
        assert maze.solve_many(ROBOT, queries, radius=2, any_angle=True, executor=pool)[1] == found


def test_unknown_space_and_bad_input(tmp_path):
    assert [len(maze.regions(ROBOT, unknown=meaning)) for meaning in ("wall", "open")] == [1, 3]
    (tmp_path / "m.yaml").write_bytes(ROBOT.read_bytes())
    for grid, options, cause in [
        (tmp_path / "m.yaml", {}, "robot.pgm"),
        (ROBOT.read_bytes(), {}, "path"),
        (ROBOT, {"to_xy": (9, 9)}, "off the map"),
        (ROBOT, {"to_xy": "here"}, "to_xy"),
        (ROBOT, {"radius": 1, "footprint": 2}, "do not go together"),
        (DOORS, {"to_xy": (1, 1)}, "metres"),
    ]:
        with pytest.raises(gridways.InputError, match=cause):
            maze.reach(grid, **options)
