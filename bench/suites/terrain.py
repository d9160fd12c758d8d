"""Paths and fields on terrain, against the `pathfinding` crate and scikit-image."""

import json
import sys
from collections.abc import Iterator
from statistics import geometric_mean

import numpy as np
from harness import (
    PROGRAMS,
    VERSUS,
    agree,
    data,
    duration,
    figure,
    peak_bytes,
    race,
    run,
    scratch,
    table,
    verdict,
    versus,
)
from skimage.graph import MCP_Geometric

from gridways import maze

MAPS = {
    "by the cell": ("maps/Aftershock.map", "cells"),
    "in patches": ("maps/Aftershock.map", "patches"),
    "open, in patches": ("maps/Aftershock.map", "open"),
    "battleground": ("terrain/battleground.map", "symbols"),
}
RULES = {"costs": True, "moves": 8, "cut_corners": "always", "step_cost": "mean", "threads": 1}
Times = dict[str, float]


def on_each_map(work: str) -> dict[str, Times]:
    return {
        name: json.loads(run(PROGRAMS / "terrain", data(path), kind, work))
        for name, (path, kind) in MAPS.items()
    }


def mean(work: str, maps: dict[str, Times], keys: str, target: float | None = None) -> list[str]:
    ours, theirs = (geometric_mean(times[key] for times in maps.values()) for key in keys.split())
    return versus(work, ours, theirs, target)


def field() -> Iterator[list[str]]:
    waves = np.sin(np.arange(4000) / 97), np.cos(np.arange(4000) / 131)
    costs, start = 3 + 2 * np.outer(*waves), (2000, 2000)
    runners = (
        lambda: maze.distances(costs, start, **RULES),
        lambda: MCP_Geometric(costs).find_costs([start])[0],
    )
    agree("the field", np.allclose(*(runner() for runner in runners), rtol=1e-9), True)
    yield versus("a field over 4000x4000 floats; scikit-image", *race(*runners, rounds=2), 6)
    np.save(scratch("smooth.npy"), costs)
    load = f"import numpy; from gridways import maze; a = numpy.load('{scratch('smooth.npy')}')"
    idle, busy = (
        peak_bytes(sys.executable, "-c", code)[0]
        for code in (load, f"{load}; maze.distances(a, {start}, **{RULES})")
    )
    added = (busy - idle) / 1e6
    yield ["its memory", f"{figure(added)} MB", "", "", verdict("400 MB", added <= 400)]


def every_map(queries: dict[str, Times], index: dict[str, Times]) -> str:
    def cells(times: Times, indexed: Times) -> Iterator[str]:
        yield duration(times["peer"])
        for ours, theirs in (("fresh", "peer"), ("prepared", "peer"), ("edited", "edited_peer")):
            mean, slowest = duration(times[ours]), duration(times[f"{ours}_slowest"])
            yield f"{mean} ({figure(times[theirs] / times[ours])}x), {slowest}"
        yield duration(times["preparation"])
        yield f"{figure(indexed['peer'] / indexed['ours'])}x"
        yield duration(indexed["building"])
        yield f"{figure(indexed['peak'] / 1e6)} MB"
        is_met = times["preparation"] <= 1 and indexed["building"] <= 15
        yield verdict("1 s, 15 s, 256 MB", is_met and indexed["peak"] <= 256e6)

    header = [
        "Map",
        "Peer",
        "One query",
        "Many",
        "Edited",
        "Preparation",
        "Index",
        "Build",
        "Peak",
        "Target",
    ]
    return table(header, ([name, *cells(queries[name], index[name])] for name in MAPS))


def worst() -> str:
    rows = []
    for row in json.loads(run(PROGRAMS / "terrain", "worst")):
        share = row["auto"] / row["dijkstra"]
        times = duration(row["auto"]), duration(row["dijkstra"]), figure(share)
        rows.append([row["name"], row["moves"], *times, verdict("1.3", share <= 1.3)])
    return table(["Costs", "Moves", "Default", "`--method dijkstra`", "Share", "Target"], rows)


def measure() -> list[str]:
    queries, index = on_each_map("queries"), on_each_map("index")
    rows = [
        mean("terrain, one query", queries, "fresh peer"),
        mean("terrain, many queries", queries, "prepared peer", 50),
        mean("the same with an edit before each", queries, "edited edited_peer", 30),
        mean("terrain with the index", index, "ours peer", 200),
        mean("the cells within 12 movement points", queries, "range range_peer", 3),
        *field(),
    ]
    return [table(VERSUS, rows), every_map(queries, index), worst()]
