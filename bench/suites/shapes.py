"""Hexagons, links and the other rules for steps, against the `pathfinding` crate."""

import json
from statistics import geometric_mean

from harness import PROGRAMS, VERSUS, data, duration, run, table, versus

from suites.paths import STRUCTURED

MIXES = ["wrap,diagonals", "one-way", "heights", "hex,wrap,costs,links", "diagonals,costs,one-way"]
Times = dict[str, float]


def on_each_map(rules: str) -> list[Times]:
    maps = (data(f"maps/{name}.map") for name in STRUCTURED)
    return [json.loads(run(PROGRAMS / "shapes", path, rules)) for path in maps]


def row(work: str, maps: list[Times], ours: str, target: float | None = None) -> list[str]:
    mine, theirs = (geometric_mean(times[key] for times in maps) for key in (ours, "peer"))
    slowest = max(times[f"{ours}_slowest"] for times in maps)
    return [*versus(work, mine, theirs, target), duration(slowest)]


def measure() -> list[str]:
    hexagons, links = on_each_map("hex"), on_each_map("links")
    rows = [
        row("hexagons, one query; A*", hexagons, "fresh", 10),
        row("hexagons, many queries; A*", hexagons, "prepared", 50),
        row("hexagons with the index; A*", hexagons, "index", 300),
        row("100 links, one query; breadth-first search", links, "fresh"),
        row("100 links, many queries; breadth-first search", links, "prepared", 30),
    ]
    for rules in MIXES:
        name, maps = rules.replace(",", ", "), on_each_map(rules)
        rows.append(row(f"{name}: one query; Dijkstra", maps, "fresh", 3))
        rows.append(row(f"{name}: many queries; Dijkstra", maps, "prepared", 3))
    return [table([*VERSUS, "Slowest call"], rows)]
