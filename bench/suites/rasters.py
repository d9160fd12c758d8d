"""Fields over rasters, against scikit-image and GRASS."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import tifffile
from harness import (
    GRIDWAYS,
    VERSUS,
    agree,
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
from numpy.typing import NDArray
from skimage.graph import MCP_Geometric

from gridways import maze

RULES = {"costs": True, "moves": 8, "cut_corners": "always", "step_cost": "mean"}
CELL_METRES = 30


def waves(side: int, kind: type[np.floating] = np.float64) -> NDArray[np.floating]:
    """Smooth values from 1 to 5."""
    along = np.arange(side, dtype=kind)
    return 3 + 2 * np.outer(np.sin(along / 97), np.cos(along / 131))


def save_geotiff(name: str, values: NDArray[np.floating]) -> Path:
    """In UTM zone 33 north, with the bottom left corner at 0,0."""
    top = float(CELL_METRES * len(values))
    tags = [
        (33550, "d", 3, (CELL_METRES, CELL_METRES, 0)),
        (33922, "d", 6, (0, 0, 0, 0, top, 0)),
        (34735, "H", 16, (1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 32633)),
    ]
    tifffile.imwrite(scratch(name), values, rowsperstrip=16, extratags=tags)
    return scratch(name)


def fields() -> Iterator[list[str]]:
    noise = np.random.default_rng(1).uniform(1, 5, (3000, 3000))
    for name, costs, targets in (("smooth", waves(3000), (10, 15)), ("random", noise, (None,) * 2)):
        start = (1500, 1500)
        ours = [partial(maze.distances, costs, start, threads=count, **RULES) for count in (1, 2)]
        found = []

        def theirs(costs: object = costs, found: list[object] = found) -> None:
            found.append(MCP_Geometric(costs).find_costs([(1500, 1500)])[0])

        *times, peer = race(*ours, theirs, rounds=2)
        agree("the field", np.allclose(ours[1](), found[0], rtol=1e-9), True)
        for threads, seconds, target in zip(("one thread", "two"), times, targets, strict=True):
            yield versus(f"3000x3000 {name} floats, {threads}; scikit-image", seconds, peer, target)


def hiking() -> Iterator[list[str]]:
    along = np.arange(4000)
    hills = 300 * waves(4000) + 25 * np.outer(np.sin(along / 7), np.cos(along / 11))
    heights, start = save_geotiff("hills.tif", hills.astype(np.float32)), "60015,60015"
    ours, theirs, project = scratch("ours.tif"), scratch("theirs.tif"), scratch("grass")
    options = ["--heights", "--slope", "naismith", "--moves", 16, "--cut-corners", "always"]
    script = (
        f"r.in.gdal -o input={heights} output=heights && g.region raster=heights"
        " && r.mapcalc 'friction = 0'"
        " && r.walk -k elevation=heights friction=friction output=time memory=8000"
        f" start_coordinates={start}"
        f" && r.out.gdal --overwrite -c -m input=time output={theirs} type=Float64"
    )

    def grass() -> None:
        shutil.rmtree(project, ignore_errors=True)
        run("grass", "-c", "EPSG:32633", project, "--exec", "sh", "-c", script)

    command = (GRIDWAYS, "maze", "distances", heights, *options, "--from-xy", start, "--out", ours)
    [mine], [peer] = race(partial(run, *command), rounds=3), race(grass, rounds=1)
    yield versus("4000x4000, GeoTIFF to GeoTIFF, two threads; `r.walk -k`", mine, peer, 15)
    one, other = tifffile.imread(ours), tifffile.imread(theirs)
    error = float(np.max(np.abs(one - other) / np.maximum(other, 1)))
    yield [
        "their greatest relative difference",
        f"{error:.1e}",
        "",
        "",
        verdict("1e-5", error <= 1e-5),
    ]


def memory() -> str:
    costs, rows = save_geotiff("large.tif", waves(10_000, np.float32)), []
    command = (GRIDWAYS, "maze", "distances", costs, "--costs", "--moves", 8, "--from", "5000,5000")
    peaks: list[int] = []
    [seconds] = race(
        lambda: peaks.append(peak_bytes(*command, "--out", scratch("ours.tif"))[0]), rounds=1
    )
    each = peaks[0] / 1e8
    rows.append(["`float32` costs", duration(seconds), figure(each), verdict("16", each <= 16)])
    return table(["10,000x10,000, GeoTIFF to GeoTIFF", "Time", "Bytes a cell", "Target"], rows)


def measure() -> list[str]:
    return [table(VERSUS, [*fields(), *hiking()]), memory()]
