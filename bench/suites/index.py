"""The index on every Moving AI map, and on generated maps of one and ten times the area."""

import json
from statistics import geometric_mean
from typing import Any

from harness import PROGRAMS, VERSUS, agree, data, duration, figure, run, table, verdict, versus

STRUCTURED = ["den520d", "brc202d", "Aftershock", "maze512-8-0", "32room_000"]
RANDOM = "random512-10-0"
KINDS = {"rooms": "rooms", "braid": "braided maze", "scatter": "10% walls"}
SIDES = {361: 50, 1141: 16}  # and how many queries are timed
COLUMNS = ["Map", "Size", "Build", "Index", "Peak memory", "Query", "A*", "Ratio"]

Race = dict[str, Any]


def race(name: str, *arguments: object) -> Race:
    result: Race = json.loads(run(PROGRAMS / "index", *arguments))
    agree(f"wrong lengths on {name}", result["wrong"], 0)
    return result


def megabytes(count: int) -> str:
    return f"{figure(count / 1e6)} MB"


def row(name: str, result: Race) -> list[str]:
    memory = [megabytes(result["bytes"]), megabytes(result["peak"])]
    times = versus(name, result["ours"], result["theirs"])[1:4]
    return [name, result["size"], duration(result["building"]), *memory, *times]


def targets(maps: dict[str, Race]) -> list[list[str]]:
    sides = ("ours", "theirs")
    ours, theirs = (geometric_mean(maps[name][side] for name in STRUCTURED) for side in sides)
    squares = [result for result in maps.values() if result["size"] == "512x512"]
    slowest, peak = (max(result[key] for result in squares) for key in ("building", "peak"))
    return [
        versus("query, structured maps", ours, theirs, 1500),
        versus(f"query, {RANDOM}", maps[RANDOM]["ours"], maps[RANDOM]["theirs"], 15),
        ["slowest build at 512x512", duration(slowest), "", "", verdict("3 s", slowest <= 3)],
        ["most memory at 512x512", megabytes(peak), "", "", verdict("64 MB", peak <= 64e6)],
    ]


def measure() -> list[str]:
    maps = {
        path.stem: race(path.stem, 100 if path.stem in [*STRUCTURED, RANDOM] else 25, path)
        for path in sorted(data("maps").glob("*.map"), key=lambda path: path.stem.lower())
    }
    growth = [
        row(name, race(name, sample, kind, side))
        for kind, name in KINDS.items()
        for side, sample in SIDES.items()
    ]
    return [
        table(VERSUS, targets(maps)),
        table(COLUMNS, (row(name, result) for name, result in maps.items())),
        "Generated maps, and the same kinds at ten times the area:",
        table(COLUMNS, growth),
    ]
