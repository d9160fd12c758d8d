"""Walkers that carry a state, against the `pathfinding` crate's A* over the same states."""

import json

from harness import PROGRAMS, VERSUS, duration, run, table, versus


def measure() -> list[str]:
    rows = (
        [*versus(row["name"], row["ours"], row["peer"], 5), duration(row["slowest"])]
        for rule in ("turns", "straight", "slide", "break-walls", "keys")
        for row in json.loads(run(PROGRAMS / "walkers", rule))
    )
    return [table([*VERSUS, "Slowest call"], rows)]
