"""Shortest paths on the Moving AI maps, against the `pathfinding` crate's A*."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from harness import (
    GRIDWAYS,
    PROGRAMS,
    VERSUS,
    data,
    duration,
    figure,
    peak_bytes,
    run,
    scratch,
    table,
    verdict,
    versus,
)

STRUCTURED = ["den520d", "brc202d", "Aftershock", "maze512-8-0", "32room_000"]
RANDOM = "random512-10-0"
DENSE = "random512-40-0"
MAZE = "maze512-1-0"
SIDES = (512, 1620)
Times = dict[str, float]


def race_on(name: str, mode: str) -> Times:
    times: Times = json.loads(run(PROGRAMS / "paths", data(f"maps/{name}.map"), mode))
    return times


def row(work: str, maps: list[Times], ours: str, target: float | None = None) -> list[str]:
    mine, theirs = (geometric_mean(times[key] for times in maps) for key in (ours, "peer"))
    return versus(work, mine, theirs, target)


def targets(plain: dict[str, Times]) -> str:
    structured = [plain[name] for name in STRUCTURED]
    four = [race_on(name, "four") for name in STRUCTURED]
    slowest = max(plain[name]["preparation"] for name in STRUCTURED)
    rows = [
        row("one query, no preparation, structured", structured, "fresh", 100),
        row("many queries, structured", structured, "prepared", 250),
        row(f"many queries, {RANDOM}", [plain[RANDOM]], "prepared", 30),
        row(f"many queries, {DENSE}", [plain[DENSE]], "prepared", 30),
        row(f"many queries, {MAZE}", [plain[MAZE]], "prepared", 100),
        [
            "longest preparation, structured",
            duration(slowest),
            "",
            "",
            verdict("50 ms", slowest <= 0.05),
        ],
        row("4 moves, one query", four, "fresh", 10),
        row("4 moves, many queries", four, "prepared", 10),
    ]
    return table(VERSUS, rows)


def every_map(plain: dict[str, Times]) -> str:
    def cells(times: Times) -> Iterator[str]:
        yield duration(times["peer"])
        for key in ("fresh", "prepared"):
            mean, slowest = duration(times[key]), duration(times[f"{key}_slowest"])
            yield f"{mean} ({figure(times['peer'] / times[key])}x), {slowest}"
        yield duration(times["preparation"])

    header = ["Map", "Peer", "One query", "Many queries", "Preparation"]
    return table(header, ([name, *cells(times)] for name, times in plain.items()))


def make_map(kind: str, side: int) -> Path:
    """Rooms of 32 with a door in each wall, or a tenth of the cells walled; and 20 queries."""
    random = np.random.default_rng(1)
    walls = random.random((side, side)) < (0.1 if kind == "scattered" else 0)
    if kind == "rooms":
        walls[32::32, :] = walls[:, 32::32] = True
        for line in range(32, side, 32):
            for first in range(0, side, 32):
                doors = first + 1 + random.integers(min(31, side - first - 1), size=2)
                walls[line, doors[0]] = walls[doors[1], line] = False
    ends = (np.random.default_rng(2).random((20, 4)) * side).astype(int)
    ends[0] = 1, 1, side - 2, side - 2
    walls[ends[:, 1], ends[:, 0]] = walls[ends[:, 3], ends[:, 2]] = False
    path = scratch(f"{kind}{side}.map")
    lines = b"".join(line.tobytes() + b"\n" for line in np.where(walls, b"@", b"."))
    path.write_bytes(f"type octile\nheight {side}\nwidth {side}\nmap\n".encode() + lines)
    queries = (f"0 {path.name} {side} {side} {' '.join(map(str, end))} 0\n" for end in ends)
    Path(f"{path}.scen").write_text("version 1\n" + "".join(queries))
    return path


def costs_on(kind: str, side: int) -> dict[str, tuple[float, int | None]]:
    """The seconds and the peak memory of each kind of work."""
    path = make_map(kind, side)
    peak, printed = peak_bytes(PROGRAMS / "paths", path, "alone")
    times = json.loads(printed)
    costs: dict[str, tuple[float, int | None]] = {
        "one query": (times["fresh"], None),
        "preparation": (times["preparation"], None),
        "many queries": (times["prepared"], peak),
    }
    goal = ["--to", f"{side - 2},{side - 2}"]
    for work, words in {
        "solve --fewest-turns": goal,
        "count": goal,
        "distances": ["--out", str(scratch("field.npy"))],
    }.items():
        began = time.perf_counter()
        peak, _ = peak_bytes(
            GRIDWAYS, "maze", *work.split(), path, "--moves=8", "--from=1,1", *words
        )
        costs[f"`{work}`"] = time.perf_counter() - began, peak
    return costs


def growth() -> str:
    def show(seconds: float, peak: int | None) -> str:
        return duration(seconds) + (f", {figure(peak / 1e6)} MB" if peak else "")

    rows = []
    for kind in ("rooms", "scattered"):
        small, large = (costs_on(kind, side) for side in SIDES)
        for work in small:
            ratio = figure(large[work][0] / small[work][0])
            rows.append([f"{kind}: {work}", show(*small[work]), show(*large[work]), f"{ratio}x"])
    return table(["Work", *(f"{side}x{side}" for side in SIDES), "Time grows"], rows)


def measure() -> list[str]:
    names = sorted((path.stem for path in data("maps").glob("*.map")), key=str.lower)
    plain = {name: race_on(name, "plain") for name in names}
    return [targets(plain), every_map(plain), growth()]
