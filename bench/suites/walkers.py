"""Walkers that carry a state, against the `pathfinding` crate's A* over the same states."""

import json

from harness import PROGRAMS, VERSUS, duration, run, table, versus


def measure() -> list[str]:
    rows = (
        [*versus(row["name"], row["ours"], row["peer"], 5), duration(row["slowest"])]
        for row in json.loads(run(PROGRAMS / "walkers"))
    )
    return [table([*VERSUS, "Slowest call"], rows)]
