"""Whole commands on mazes: from a picture to its drawn solution, reading, and generating."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from harness import (
    GRIDWAYS,
    agree,
    data,
    duration,
    figure,
    peak_bytes,
    race,
    run,
    scratch,
    table,
    verdict,
)
from PIL import Image

MAZES = 20_000
KINDS = ["backtracker", "wilson", "braid", "scatter"]


def drawn_solution(picture: Path, target: bool) -> list[str]:
    out = scratch("solved.png")
    command = [GRIDWAYS, "maze", "solve", picture, "--draw", out, "--json"]
    [seconds] = race(lambda: run(*command), rounds=3)
    peak, printed = peak_bytes(*command)
    path = np.array(json.loads(printed)["path"])
    is_floor = np.array(Image.open(picture).convert("1"))
    is_legal = is_floor[tuple(path.T)].all() and (abs(np.diff(path, axis=0)).sum(1) == 1).all()
    agree(picture.name, (is_legal, path[0, 0], path[-1, 0]), (True, 0, len(is_floor) - 1))
    agree(picture.name, Image.open(out).size, is_floor.shape[::-1])
    goal = verdict("2 s and 300 MB", seconds < 2 and peak < 300e6) if target else ""
    return [f"`{picture.name}`", duration(seconds), f"{figure(peak / 1e6)} MB", goal]


def reading() -> str:
    """The same maze in each format, with the start as the goal, so that little else is done."""
    picture = data("pictures/perfect4k.png")
    grid = np.array(Image.open(picture).convert("1")).astype(np.uint8)
    drawn = np.pad(np.where(grid, ord("."), ord("#")), ((0, 0), (0, 1)), constant_values=10)
    csv = np.full((len(grid), 2 * len(grid)), ord(","), np.uint8)
    csv[:, ::2], csv[:, -1] = grid + ord("0"), 10
    files = {name: scratch(f"maze.{name}") for name in ("npy", "txt", "csv")}
    np.save(files["npy"], grid)
    drawn.astype(np.uint8).tofile(files["txt"])
    csv.tofile(files["csv"])
    rows = []
    for name, path in {"png": picture, **files}.items():
        command = [GRIDWAYS, "maze", "reach", path, "--from", "1,1", "--to", "1,1"]
        [seconds] = race(partial(run, *command), rounds=3)
        spare = (peak_bytes(*command)[0] - path.stat().st_size) / grid.size
        sizes = json.loads(run(GRIDWAYS, "maze", "regions", path, "--json"))["sizes"]
        agree(name, sizes, [grid.sum()])
        rows.append([f"`.{name}`", duration(seconds), figure(spare)])
    return table(["Reading 4001x4001", "Time", "Bytes a cell beyond the file"], rows)


def generating(kind: str) -> list[str]:
    out = scratch("mazes.jsonl")
    command = [GRIDWAYS, "maze", "generate", "--size", 33, "--count", MAZES, "--kind", kind]
    runners = [partial(run, *command, "--out", out, "--threads", threads) for threads in (1, 2)]
    rates = [MAZES / seconds for seconds in race(*runners, rounds=2)]
    lines = out.read_text().splitlines()
    solved = json.loads(run(GRIDWAYS, "maze", "solve", "--json", stdin=lines[-1]))
    agree(kind, (len(lines), json.loads(lines[-1])["steps"]), (MAZES, solved["steps"]))
    return [kind, *map(figure, rates), verdict("20,000", rates[0] >= 20_000)]


def measure() -> Iterator[str]:
    pictures = [("perfect2k.png", False), ("perfect4k.png", True)]
    rows = [drawn_solution(data(f"pictures/{name}"), target) for name, target in pictures]
    yield table(["From file to drawn solution", "Time", "Peak memory", "Target"], rows)
    yield reading()
    header = ["33x33 mazes a second", "One thread", "Two threads", "Target"]
    yield table(header, map(generating, KINDS))
