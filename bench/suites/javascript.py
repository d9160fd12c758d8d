"""The npm package in Node, against PathFinding.js, l1-path-finder and easystarjs."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from harness import ROOT, VERSUS, data, duration, run, table, verdict, versus

FOLDER = ROOT / "bench" / "js"
STRUCTURED = [
    f"maps/{name}.map" for name in ("den520d", "brc202d", "Aftershock", "maze512-8-0", "32room_000")
]
TERRAIN = ["terrain/battleground.map", "terrain/divideandconquer.map"]
TARGET_KB = 200
Times = dict[str, float]


def on_each(maps: list[str], work: str) -> list[Times]:
    return [json.loads(run("node", FOLDER / "race.js", work, data(name))) for name in maps]


def mean(maps: list[Times], key: str) -> float:
    return geometric_mean(times[key] for times in maps)


def row(work: str, maps: list[Times], keys: str, target: float | None = None) -> list[str]:
    ours, theirs = (mean(maps, key) for key in keys.split())
    return versus(work, ours, theirs, target)


def loaded_by(file: Path) -> set[Path]:
    """A module, and the modules and the WebAssembly that it loads."""
    if file.suffix != ".js":
        return {file}
    code = re.sub(r"/\*.*?\*/", "", file.read_text(), flags=re.DOTALL)
    names = re.findall(r'(?:from |new URL\()"(\.[^"]+)"', code)
    return {file}.union(*(loaded_by((file.parent / name).resolve()) for name in names))


def download(entry: str, file: str, target: int | None = None) -> list[str]:
    files = loaded_by(FOLDER / "node_modules" / "gridways" / "src" / file)
    sizes = {path: len(gzip.compress(path.read_bytes())) / 1000 for path in files}
    total, wasm = sum(sizes.values()), sum(sizes[path] for path in files if path.suffix == ".wasm")
    goal = verdict(f"{target} KB", total <= target) if target else ""
    return [f"`{entry}`", f"{wasm:,.0f} KB", f"{total:,.0f} KB", goal]


def measure() -> Iterator[str]:
    tarballs = list((ROOT / "target" / "js").glob("gridways-*.tgz"))
    if not tarballs:
        raise SystemExit("there is no package to measure; run scripts/build-js first")
    run("npm", "ci", "--prefix", FOLDER)
    run("npm", "install", "--no-save", "--prefix", FOLDER, *tarballs)
    eight, four = on_each(STRUCTURED, "eight"), on_each(STRUCTURED, "four")
    terrain = on_each(TERRAIN, "terrain")
    yield table(
        VERSUS,
        [
            row("8 moves, beside PathFinding.js's A*", eight, "ours peer", 300),
            row("8 moves, beside its jump point search", eight, "ours jps", 300),
            row("4 moves, beside `l1-path-finder`", four, "ours peer", 2),
            row("the same with `index: true`", four, "indexed peer", 2),
            row("terrain, beside `easystarjs`", terrain, "ours peer", 15),
        ],
    )
    ready = [
        ("8 moves", eight, "ours_ready"),
        ("4 moves", four, "ours_ready"),
        ("4 moves with `index: true`", four, "indexed_ready"),
        ("terrain", terrain, "ours_ready"),
    ]
    yield table(
        ["Getting ready, once", "gridways", "Peer"],
        [
            [work, duration(mean(maps, key)), duration(mean(maps, "peer_ready"))]
            for work, maps, key in ready
        ],
    )
    yield table(
        ["Gzipped", "WebAssembly", "With its JavaScript", "Target"],
        [download("gridways/maze", "maze.js", TARGET_KB), download("gridways", "index.js")],
    )
