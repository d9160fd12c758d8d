"""Paths on terrain, against the `pathfinding` crate."""

import json
from collections.abc import Iterator
from statistics import geometric_mean

from harness import (
    PROGRAMS,
    VERSUS,
    data,
    duration,
    figure,
    run,
    table,
    verdict,
    versus,
)

MAPS = {
    "by the cell": ("maps/Aftershock.map", "cells"),
    "in patches": ("maps/Aftershock.map", "patches"),
    "open, in patches": ("maps/Aftershock.map", "open"),
    "battleground": ("terrain/battleground.map", "symbols"),
}
Times = dict[str, float]


def on_each_map(work: str) -> dict[str, Times]:
    return {
        name: json.loads(run(PROGRAMS / "terrain", data(path), kind, work))
        for name, (path, kind) in MAPS.items()
    }


def mean(work: str, maps: dict[str, Times], keys: str, target: float | None = None) -> list[str]:
    ours, theirs = (geometric_mean(times[key] for times in maps.values()) for key in keys.split())
    return versus(work, ours, theirs, target)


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
    ]
    return [table(VERSUS, rows), every_map(queries, index), worst()]
