"""Connected regions against OpenCV: time, threads, memory and growth."""

import json
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from harness import (
    GRIDWAYS,
    PROGRAMS,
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

SIDE = 4096
TEN_TIMES = 12953
ROUNDS = 4
Grid = NDArray[np.uint8]


def noise(side: int, share_open: float) -> Grid:
    levels = np.random.default_rng(1).integers(1000, size=(side, side), dtype=np.uint16)
    return (levels < round(1000 * share_open)).astype(np.uint8)


def grids() -> Iterator[tuple[str, Grid]]:
    yield "random, 59.3% open", noise(SIDE, 0.593)
    yield "random, 90% open", noise(SIDE, 0.9)
    text = run(GRIDWAYS, "maze", "generate", "--size", SIDE).encode()
    drawn = np.frombuffer(text, np.uint8).reshape(SIDE, SIDE + 1)[:, :SIDE]
    yield "perfect maze", (drawn != ord("#")).astype(np.uint8)
    yield "binary-tree maze", binary_tree(SIDE // 2 - 1)


def binary_tree(rooms: int) -> Grid:
    """Each room opens to the south or to the east, which leaves the most labels to join."""
    south = np.random.default_rng(1).integers(2, size=(rooms, rooms), dtype=np.uint8)
    south[:, -1], south[-1] = 1, 0
    grid = np.zeros((2 * rooms + 1,) * 2, np.uint8)
    grid[1::2, 1::2], grid[2::2, 1::2], grid[1::2, 2::2] = 1, south, 1 - south
    grid[:, -1] = 0
    return grid


def saved(grid: Grid) -> Path:
    path = scratch("regions.npy")
    np.save(path, grid)
    return path


def library(path: Path, threads: int, wanted: str) -> float:
    """The seconds from the array's bytes to the answer."""
    return float(json.loads(run(PROGRAMS / "regions", path, threads, wanted, 4))["seconds"])


def opencv(grid: Grid) -> float:
    began = time.perf_counter()
    kept = cv2.connectedComponents(grid, connectivity=4)
    seconds = time.perf_counter() - began
    del kept
    return seconds


def check(name: str, grid: Grid, path: Path) -> None:
    """Both number the regions in reading order, so the labels are equal cell for cell."""
    out = scratch("labels.npy")
    found = json.loads(run(GRIDWAYS, "maze", "regions", path, "--out", out, "--json"))
    _, labels = cv2.connectedComponents(grid, connectivity=4)
    agree(name, np.array_equal(np.load(out), labels), True)
    agree(name, found["sizes"], np.bincount(labels.ravel())[1:].tolist())
    out.unlink()


def best_times(grid: Grid, path: Path) -> list[float]:
    """OpenCV, the whole process, labels without AVX-512, then each on 1 and 2 threads."""
    rounds = [
        [
            opencv(grid),
            *race(lambda: run(GRIDWAYS, "maze", "regions", path, "--threads", 1), rounds=1),
            library(path, 1, "no-avx512"),
            *(library(path, n, wanted) for wanted in ("labels", "sizes") for n in (1, 2)),
        ]
        for _ in range(ROUNDS)
    ]
    return [min(times) for times in zip(*rounds, strict=True)]


def spare_bytes(grid: Grid, path: Path) -> list[float]:
    """The peak memory of `reach` and of `regions` beyond the file, in bytes a cell."""
    middle = len(grid) // 2
    rows, cols = np.nonzero(grid[middle : middle + 2])
    start, goal = (f"{middle + rows[at]},{cols[at]}" for at in (0, -1))
    verbs = [["reach", "--from", start, "--to", goal], ["regions"]]
    peaks = [peak_bytes(GRIDWAYS, "maze", *verb, path)[0] for verb in verbs]
    return [(peak - path.stat().st_size) / grid.size for peak in peaks]


def growth() -> str:
    rows = []
    for side in (SIDE, TEN_TIMES):
        grid = noise(side, 0.593)
        path = saved(grid)
        times = [duration(library(path, 1, wanted)) for wanted in ("labels", "sizes")]
        rows.append([f"{side}x{side}", *times, *map(figure, spare_bytes(grid, path))])
        path.unlink()
    header = ["Random, 59.3% open", "Labels", "Sizes", "Bytes a cell: `reach`", "`regions`"]
    return table(header, rows)


def measure() -> Iterator[str]:
    cv2.setNumThreads(1)
    times, threads, memory = [], [], []
    for name, grid in grids():
        path = saved(grid)
        check(name, grid, path)
        peer, process, narrow, labels, labels_on_two, sizes, sizes_on_two = best_times(grid, path)
        times += [
            versus(f"{name}: labels", labels, peer, 2),
            versus(f"{name}: labels, AVX-512 off", narrow, peer, 3),
            versus(f"{name}: sizes alone", sizes, peer, 3),
            versus(f"{name}: whole process", process, peer, 1.5),
        ]
        threads += [
            versus(f"{name}: labels", labels_on_two, labels, 1.6),
            versus(f"{name}: sizes alone", sizes_on_two, sizes, 1.6),
        ]
        spare = spare_bytes(grid, path)
        memory.append([name, *map(figure, spare), verdict("under 2", max(spare) < 2)])
    yield table(VERSUS, times)
    yield table(["Work", "Two threads", "One thread", "Ratio", "Target"], threads)
    yield table(["Bytes a cell beyond the file", "`reach`", "`regions`", "Target"], memory)
    yield growth()
