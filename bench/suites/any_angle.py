"""Any-angle paths on the Moving AI maps, and a robot's path from its map's file."""

import json
from collections.abc import Iterator
from statistics import geometric_mean

import numpy as np
import pyastar2d
import yaml
from harness import PROGRAMS, VERSUS, agree, data, duration, figure, race, run, table, versus
from PIL import Image
from scipy.ndimage import distance_transform_edt

from gridways import maze

from .paths import STRUCTURED

RADIUS = 0.22
# From one end of the warehouse to the other.
START, GOAL = (100, 100), (1600, 900)


def robot() -> list[str]:
    file = data("ros/warehouse.yaml")

    def ours() -> int | None:
        return maze.solve(file, START, GOAL, radius=f"{RADIUS}m", unknown="wall", threads=1).steps

    def theirs() -> int:
        fields = yaml.safe_load(file.read_text())
        levels = np.asarray(Image.open(file.parent / fields["image"]))
        is_free = np.pad(levels > 255 * (1 - fields["free_thresh"]), 1)
        fits = distance_transform_edt(is_free)[1:-1, 1:-1] > RADIUS / fields["resolution"]
        weights = np.where(fits, np.float32(1), np.float32(np.inf))
        return len(pyastar2d.astar_path(weights, START, GOAL)) - 1

    agree("the warehouse", ours(), theirs())
    mine, peer = race(ours, theirs)
    return versus("the warehouse from file to path; Pillow, SciPy and pyastar2d", mine, peer, 5)


def measure() -> Iterator[str]:
    paths = sorted(data("maps").glob("*.map"))
    maps = {path.stem: json.loads(run(PROGRAMS / "any_angle", path)) for path in paths}

    def mean(work: str, ours: str, theirs: str, target: float) -> list[str]:
        mine, peer = (geometric_mean(maps[it][key] for it in STRUCTURED) for key in (ours, theirs))
        return versus(work, mine, peer, target)

    def row(name: str, times: dict[str, float]) -> list[object]:
        ratios = (times["astar"] / times[key] for key in ("fresh", "prepared", "polyanya"))
        shown = [f"{figure(ratio)}x" for ratio in ratios]
        took = [duration(times[key]) for key in ("astar", "preparation")]
        return [name, *took, *shown, times["differing"]]

    means = [
        mean("one query, no preparation; A*", "fresh", "astar", 30),
        mean("many queries; A*", "prepared", "astar", 120),
        mean("many queries; the `polyanya` crate", "prepared", "polyanya", 2),
    ]
    yield table(VERSUS, [*means, robot()])
    header = ["Map", "A*", "Our preparation", "One query", "Many", "`polyanya`", "Its misses"]
    yield table(header, (row(name, times) for name, times in maps.items()))
