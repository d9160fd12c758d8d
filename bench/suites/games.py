"""What a game loop feels: the slowest call, edits, and small levels beside tcod."""

import json
from collections.abc import Iterator

import numpy as np
import tcod
from harness import (
    PROGRAMS,
    VERSUS,
    agree,
    data,
    duration,
    figure,
    race,
    run,
    table,
    verdict,
    versus,
)

from gridways import maze

MAPS = {
    "Aftershock": ("maps/Aftershock.map", "plain"),
    "Aftershock, any-angle": ("maps/Aftershock.map", "any-angle"),
    "TheFrozenSea": ("maps/TheFrozenSea.map", "plain"),
    "8room_000": ("maps/8room_000.map", "plain"),
    "maze512-1-0": ("maps/maze512-1-0.map", "plain"),
    "random512-10-0": ("maps/random512-10-0.map", "plain"),
    "terrain by the cell": ("maps/Aftershock.map", "cells"),
    "open terrain in patches": ("maps/Aftershock.map", "open"),
    "battleground": ("terrain/battleground.map", "symbols"),
}
REPLAYS = {
    "the 1024x1024 replay": ("switch_sc1_Aurora_TheFrozenSea", 300),
    "the replay on arena2": ("dao_arena2", None),
}


def stalls() -> str:
    rows = []
    for name, (path, kind) in MAPS.items():
        times = json.loads(run(PROGRAMS / "games", data(path), kind))
        calls = (
            f"{duration(times[key])}, {duration(times[f'{key}_slowest'])}"
            for key in ("fresh", "kept")
        )
        is_smooth = times["kept_slowest"] <= 2 * times["fresh_slowest"] + 1e-3
        is_cheap = times["edits"] < times["preparation"]
        goals = f"{verdict('twice plus 1 ms', is_smooth)}; {verdict('less', is_cheap)}"
        rows.append([name, *calls, duration(times["preparation"]), duration(times["edits"]), goals])
    header = ["Map", "Fresh: mean, slowest", "Kept: mean, slowest", "Preparation"]
    return table([*header, "200 edits and a query", "Target"], rows)


def replays() -> Iterator[list[str]]:
    for work, (name, target) in REPLAYS.items():
        times = json.loads(run(PROGRAMS / "games", data(f"dynamic/{name}.scen"), "replay"))
        work = f"{work} (slowest call {duration(times['slowest'])}); A*"
        yield versus(work, times["ours"], times["peer"], target)


def small_levels() -> Iterator[list[str]]:
    """20 levels of 80x50 with costs from 1 to 5 and a fifth of the cells walled, and 4 moves."""
    random = np.random.default_rng(1)
    levels = (random.integers(1, 6, (20, 50, 80)) * (random.random((20, 50, 80)) > 0.2)).astype(
        np.int8
    )
    units = []
    for level in levels:
        labels = maze.regions(level > 0).labels
        assert labels is not None
        cells = np.argwhere(labels == np.bincount(labels[labels > 0]).argmax())
        units.append([(int(row), int(col)) for row, col in random.choice(cells, 51)])
    work = list(zip(levels, units, strict=True))

    def our_paths() -> list[float | None]:
        return [maze.solve(level, cells[0], cells[1], costs=True).cost for level, cells in work]

    def their_paths() -> list[list[tuple[int, int]]]:
        return [
            tcod.path.AStar(level, diagonal=0).get_path(*cells[0], *cells[1])
            for level, cells in work
        ]

    def our_fields() -> list[list[object]]:
        fields = ((maze.distances(level, cells[0], costs=True), cells) for level, cells in work)
        return [[field.path(cell) for cell in cells[1:]] for field, cells in fields]

    def their_fields() -> list[list[object]]:
        paths: list[list[object]] = []
        for level, cells in work:
            field = tcod.path.Dijkstra(level, diagonal=0)
            field.set_goal(*cells[0])
            paths.append([field.get_path(*cell) for cell in cells[1:]])
        return paths

    paid = [
        sum(int(level[cell]) for cell in path)
        for level, path in zip(levels, their_paths(), strict=True)
    ]
    agree("paths on small levels", our_paths(), paid)
    for name, ours, theirs, target in (
        ("one path", our_paths, their_paths, 1.2),
        ("a field and 50 paths", our_fields, their_fields, 3),
    ):
        mine, peer = (seconds / len(work) for seconds in race(ours, theirs, rounds=20))
        yield versus(f"80x50 from the array, {name}; tcod", mine, peer, target)


def patches() -> str:
    random, rows = np.random.default_rng(1), []
    for name, costs in (("walls", False), ("costs", True)):
        cells = random.integers(1, 10, (512, 512)) if costs else random.random((512, 512)) > 0.1
        kept, pieces = maze.Maze(cells, costs=costs), cells.reshape(1024, 16, 16)
        kept.prepare()

        def lay(kept: maze.Maze = kept, pieces: np.ndarray = pieces) -> None:
            for number in random.integers(len(pieces), size=100):
                kept.patch((number % 400, number // 3), pieces[number])

        def build(cells: np.ndarray = cells, costs: bool = costs) -> None:
            for _ in range(100):
                maze.Maze(cells, costs=costs)

        patch, whole = (seconds / 100 for seconds in race(lay, build))
        share = patch / whole
        goal = verdict("a third", share <= 1 / 3)
        rows.append([name, duration(patch), duration(whole), figure(share), goal])
    return table(["Cells", "A 16x16 patch", "Building 512x512", "Share", "Target"], rows)


def measure() -> list[str]:
    return [stalls(), table(VERSUS, [*replays(), *small_levels()]), patches()]
