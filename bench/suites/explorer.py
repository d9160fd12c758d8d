"""The explorer in headless Chromium: from an edit to its answer, and frames on a big map."""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import GRIDWAYS, ROOT, agree, duration, run, scratch, table, verdict

TARGET_MS = 50
KINDS = ["backtracker", "braid", "scatter"]


def maze(kind: str, side: int) -> Path:
    path = scratch(f"explorer-{kind}-{side}.txt")
    run(
        GRIDWAYS,
        "maze",
        "generate",
        "--kind",
        kind,
        "--size",
        f"{side}x{side}",
        "--seed",
        1,
        "--out",
        path,
    )
    return path


def in_browser(work: str, files: list[Path]) -> list[dict[str, Any]]:
    script = ROOT / "bench" / "explorer.js"
    results: list[dict[str, Any]] = json.loads(
        run("node", script, work, *files, env={"GRIDWAYS_BIN": str(GRIDWAYS)})
    )
    return results


def spread(times: list[float]) -> list[str]:
    slow = statistics.quantiles(times, n=10)[-1]
    return [duration(statistics.median(times) / 1000), duration(slow / 1000)]


def check(file: Path, shown: dict[str, Any]) -> None:
    """The page's last answer is the command line's for the edited maze."""
    solution = json.loads(run(GRIDWAYS, "maze", "solve", f"{file}.edited", "--json"))
    regions = json.loads(run(GRIDWAYS, "maze", "regions", f"{file}.edited", "--json"))
    found = solution["status"] == "found"
    expected = f"Cheese in {solution['steps']:,} steps" if found else "No way to the cheese"
    agree(file.name, (shown["verdict"], shown["regions"]), (expected, f"{regions['regions']:,}"))


def measure() -> Iterator[str]:
    if not (ROOT / "node_modules").is_dir():
        run("npm", "ci", "--prefix", ROOT)
    files = [maze(kind, 256) for kind in KINDS]
    rows = []
    for kind, file, shown in zip(KINDS, files, in_browser("edits", files), strict=True):
        check(file, shown)
        goal = verdict(f"{TARGET_MS} ms", statistics.median(shown["times"]) < TARGET_MS)
        rows.append([f"edit to redrawn answer, 256x256 {kind}", *spread(shown["times"]), goal])
    [shown] = in_browser("frames", [maze("backtracker", 1024)])
    rows.append(
        ["frame to frame while zooming and panning, 1024x1024", *spread(shown["times"]), ""]
    )
    yield table(["Work", "Median", "90th percentile", "Target"], rows)
