"""The answers in `answers-2.pickle`, which this file wrote with the package of commit 1d3b3d5."""

import pickle
from pathlib import Path

from gridways import _native, maze, tiles, walks

ROOM = "S..\n.#.\n..E"
THIN = "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+"
DOORS = ["S....", ".....", ".##..", "E....", "....."]
ROBOT = Path(__file__).parents[2] / "examples" / "robot.yaml"
STORED = Path(__file__).with_name("answers-2.pickle")


def mazes():
    hall = maze.Maze([[1, 7, 1], [1, 0, 2.5]], costs=True, step_cost="mean", moves=8, diagonal=1.25)
    hall.set_open((0, 1), False)
    return {
        "default moves": maze.Maze(ROOM, index=True),
        "four moves": maze.Maze(ROOM, moves=4),
        "eight moves": maze.Maze(ROOM, moves=8, cut_corners="one"),
        "closed door": hall,
        "thin walls": maze.Maze(THIN),
        "body": maze.Maze(DOORS, footprint=2),
        "frame": maze.Maze(ROBOT, radius="0.2m"),
    }


def answers():
    return [
        maze.solve(ROOM, path="letters"),
        maze.solve(THIN),
        maze.solve(DOORS, footprint=2),
        maze.solve(DOORS, any_angle=True),
        maze.solve(ROBOT, start_xy=(0.6, 0.6), to_xy=(4.4, 0.6), radius=2),
        maze.solve_each([ROOM, DOORS])[1],
        maze.trace(ROOM, (0, 1), [(2, 0), (2, 1)], method="bfs"),
        maze.count(ROOM, sample=2, seed=1),
        maze.regions(".#\n#.", connectivity=8),
        maze.distances([[1, 2], [3, 0]], costs=True),
        maze.cells_within(ROOM, max_cost=1),
        maze.check(ROOM, "DR"),
        maze.generate((5, 7)),
        maze.generate((5, 7), count=3, ends="random"),
        tiles.solve("1 0/2 3", goal=[[0, 1], [2, 3]], letters="tile"),
        tiles.solve("1 2/0 3"),
        tiles.count("1 2/0 3", list=True),
        tiles.check("1 2/0 3", "RLR", optimal=True),
        tiles.generate((2, 3), goal="first", length=4),
        tiles.generate((2, 3), count=4, unsolvable=0.5, length=3),
        walks.solve("a1", "b3", board="4x4", block=["c2"], piece="knight"),
        walks.solve(to=(1, 1), board=[[0, 1], [0, 0]], wall=1, piece="wazir", path="letters"),
        walks.sample(to=(2, 2), board=3, offsets=[(0, 1), (1, 0)], steps=4, seed=3),
        walks.list(board=(2, 3), piece="wazir", to=(1, 2), self_avoiding=True, count=1)[0],
        walks.count(to="each", steps=2, board="infinite", mod=5, at_most=True),
        walks.series(board=(2, 3), to="each", steps=2)[1],
        walks.distances(board=maze.Maze(ROOM), piece="king"),
        walks.recurrence(board=(3, 3)),
    ]


if __name__ == "__main__":
    others = {"board": _native.Board(b"1 2 3/4 0 5"), "tables": tiles.tables.build((3, 4))}
    others["tables"].file = None
    STORED.write_bytes(pickle.dumps((mazes(), answers(), others), protocol=4))
