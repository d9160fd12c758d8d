"""The Python package against OpenCV, cc3d, SciPy, tcod and scikit-image, on one thread."""

import math
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean

import cc3d
import cv2
import numpy as np
import scipy.ndimage
import tcod.path
from harness import VERSUS, agree, data, duration, race, table, verdict, versus
from numpy.typing import NDArray
from skimage.graph import MCP_Geometric

from gridways import maze
from suites.regions import grids

STRUCTURED = ["den520d", "brc202d", "Aftershock", "maze512-8-0", "32room_000"]
QUERIES = 30
# A diagonal is √2 to seven digits, and the longest path still fits tcod's 32 bits.
STRAIGHT, DIAGONAL = 2378, 3363
Mask = NDArray[np.uint8]
Pair = tuple[int, int]


def label_regions() -> Iterator[list[str]]:
    cv2.setNumThreads(1)
    for name, grid in grids():
        peers: dict[str, Callable[[Mask], NDArray[np.integer]]] = {
            "OpenCV": lambda a: cv2.connectedComponents(a, connectivity=4)[1],
            "cc3d": lambda a: cc3d.connected_components(a, connectivity=4, binary_image=True),
            "SciPy": lambda a: scipy.ndimage.label(a)[0],
        }
        labels = maze.regions(grid).labels
        agree(name, np.array_equal(labels, peers["SciPy"](grid)), True)
        agree(name, {int(label(grid).max()) for label in peers.values()}, {int(labels.max())})
        runners = [lambda a: maze.regions(a, threads=1).labels, *peers.values()]
        ours, *theirs = race(*(partial(runner, grid) for runner in runners), rounds=3)
        best, peer = min(zip(theirs, peers, strict=True))
        yield versus(f"`regions`, {name} ({peer})", ours, best, 2)


def scenario(name: str) -> tuple[Mask, list[tuple[Pair, Pair]]]:
    lines = data(f"maps/{name}.map").read_text().split()[7:]
    mask = np.array([[cell in ".GS" for cell in line] for line in lines], np.uint8)
    rows = [line.split() for line in data(f"maps/{name}.map.scen").read_text().splitlines()[1:]]
    queries = [((int(r[5]), int(r[4])), (int(r[7]), int(r[6]))) for r in rows if r]
    gap = len(queries) // QUERIES
    return mask, queries[gap // 2 :: gap]


def tcod_graph(mask: Mask) -> tcod.path.CustomGraph:
    """Eight moves that cut no corner, with the octile estimate."""
    graph, padded = tcod.path.CustomGraph(mask.shape), np.pad(mask, 1)
    rows, cols = mask.shape
    for down in (-1, 0, 1):
        for right in (-1, 0, 1):
            if down and right:
                beside = (
                    padded[1 + down :, 1:][:rows, :cols] & padded[1:, 1 + right :][:rows, :cols]
                )
                graph.add_edge((down, right), DIAGONAL, cost=mask, condition=beside)
            elif down or right:
                graph.add_edge((down, right), STRAIGHT, cost=mask)
    graph.set_heuristic(cardinal=STRAIGHT, diagonal=DIAGONAL)
    return graph


def time_paths(name: str) -> list[float]:
    mask, queries = scenario(name)
    prepared, finder = maze.Maze(mask, moves=8), tcod.path.Pathfinder(tcod_graph(mask))

    def by_gridways() -> list[NDArray[np.integer]]:
        return [prepared.solve(start, to, threads=1).path for start, to in queries]

    def by_tcod() -> list[NDArray[np.integer]]:
        paths = []
        for start, to in queries:
            finder.clear()
            finder.add_root(start)
            paths.append(finder.path_to(to))
        return paths

    for pair in zip(by_gridways(), by_tcod(), strict=True):
        ours, theirs = (np.hypot(*np.diff(path, axis=0).T).sum() for path in pair)
        agree(name, math.isclose(ours, theirs, abs_tol=0.01), True)
    return [seconds / len(queries) for seconds in race(by_gridways, by_tcod, rounds=3)]


def time_field(name: str, moves: int) -> list[float]:
    """Both peers cut every corner when they take diagonals, so we do too."""
    mask, queries = scenario(name)
    start, costs = queries[-1][0], np.where(mask, 1.0, np.inf)
    rules = {"moves": 8, "cut_corners": "always"} if moves == 8 else {}

    def by_gridways() -> NDArray[np.float64]:
        return maze.distances(mask, start, threads=1, **rules)

    def by_tcod() -> NDArray[np.int32]:
        field = tcod.path.maxarray(mask.shape, dtype=np.int32)
        field[start] = 0
        return tcod.path.dijkstra2d(field, mask, STRAIGHT, DIAGONAL * (moves == 8), out=field)

    def by_skimage() -> NDArray[np.float64]:
        return MCP_Geometric(costs, fully_connected=moves == 8).find_costs([start])[0]

    ours = by_gridways()
    agree(name, np.allclose(ours, by_skimage()), True)
    agree(name, np.allclose(ours[ours < np.inf], by_tcod()[ours < np.inf] / STRAIGHT), True)
    mine, *theirs = race(by_gridways, by_tcod, by_skimage, rounds=3)
    return [mine, min(theirs)]


def on_maps(work: str, time: Callable[[str], list[float]], target: int) -> list[str]:
    ours, theirs = map(geometric_mean, zip(*map(time, STRUCTURED), strict=True))
    return versus(work, ours, theirs, target)


def idle_calls() -> Iterator[list[str]]:
    room = maze.Maze([[1, 1], [1, 1]])
    calls = {
        "`Maze.solve` from a cell to itself": lambda: room.solve((0, 0), (0, 0)),
        "`Maze.reach` from a cell to itself": lambda: room.reach((0, 0), (0, 0)),
    }
    for name, call in calls.items():
        seconds = min(timeit.repeat(call, number=10_000, repeat=7)) / 10_000
        yield [name, duration(seconds), verdict("under 2 µs", seconds < 2e-6)]


def measure() -> Iterator[str]:
    rows = [
        *label_regions(),
        on_maps("`Maze.solve` in a loop (tcod)", time_paths, 50),
        on_maps("`distances`, 4 moves (the better peer)", partial(time_field, moves=4), 3),
        on_maps("`distances`, 8 moves (the better peer)", partial(time_field, moves=8), 3),
    ]
    yield table(VERSUS, rows)
    yield table(["A call that does no work", "Time", "Target"], idle_calls())
