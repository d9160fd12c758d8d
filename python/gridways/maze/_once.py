"""One question about a grid: each function builds a `Maze` and asks it."""

from concurrent.futures import Executor
from typing import Any, TypeAlias

from .. import _files, _native
from .._answers import Distances
from .._errors import InputError
from .._reading import GridReading
from .._types import Cell, Cells, Grid, Limits, Number, Unpack
from ._agent import Placed
from ._answers import Count, Reached, Regions, Solution, Trace, Verdict
from ._generate import DataSet, Generated
from ._maze import (
    Anchor,
    CutCorners,
    Maze,
    PathForm,
    ReachMethod,
    SolveMethod,
    StepCost,
    TraceMethod,
    Unknown,
)

Source: TypeAlias = Grid | Maze | Generated


class Reading(GridReading, total=False):
    moves: int | None
    cut_corners: CutCorners | None
    diagonal: float | None
    step_cost: StepCost | None
    unknown: Unknown | None


class Options(Reading, Placed, total=False):
    """The keywords of `Maze`, those of its questions, and the limits."""


READING = tuple(Reading.__annotations__)
_ASKING = Placed.__annotations__.keys() - Limits.__annotations__.keys()


def _read(grid: Source, options: Options) -> tuple[Maze, Any]:
    limits = {name: value for name, value in options.items() if name not in READING}
    building: Any = {name: value for name, value in options.items() if name not in _ASKING}
    if isinstance(grid, DataSet):
        raise InputError(
            "this is a data set; give one of its mazes, or ask them all with reach_each, "
            "solve_each, count_each or check_each"
        )
    if isinstance(grid, Generated):
        return grid._marked(Maze(grid.grid, **building)), limits
    if not isinstance(grid, Maze):
        return Maze(grid, **building), limits
    if given := [name for name in READING if name in options]:
        raise InputError(f"a Maze has its own rules; give {given[0]} where it is built")
    return grid, limits


def reach(
    grid: Source,
    start: Cell | None = None,
    to: Cells | None = None,
    *,
    method: ReachMethod = "auto",
    **options: Unpack[Options],
) -> bool:
    """Whether a goal can be reached. It takes the keywords of `Maze` too.

    >>> reach([[1, 0], [0, 9]]), reach([[1, 0], [0, 9]], moves=8, cut_corners="always")
    (False, True)
    """
    maze, limits = _read(grid, options)
    return maze.reach(start, to, method=method, **limits)


def regions(
    grid: Source,
    *,
    connectivity: int | None = None,
    labels: bool = True,
    **options: Unpack[Options],
) -> Regions:
    """The connected regions: `labels`, `sizes` and `len()`.

    >>> regions([[1, 0, 1], [0, 0, 1]])
    Regions(regions=2, sizes=[1, 2], labels=[[1, 0, 2], [0, 0, 2]])
    """
    maze, limits = _read(grid, options)
    return maze.regions(connectivity=connectivity, labels=labels, **limits)


def solve(
    grid: Source,
    start: Cell | None = None,
    to: Cells | None = None,
    *,
    method: SolveMethod = "auto",
    path: PathForm = "cells",
    nearest: bool = False,
    fewest_turns: bool = False,
    index: bool | None = None,
    any_angle: bool = False,
    anchor: Anchor | None = None,
    **options: Unpack[Options],
) -> Solution:
    """A shortest path; see `Maze.solve`.

    >>> solve(["S.", "#E"])
    Solution(status='found', cost=2.0, steps=2, turns=1, path=[[0, 0], [0, 1], [1, 1]])
    """
    maze, limits = _read(grid, options)
    return maze.solve(
        start,
        to,
        method=method,
        path=path,
        nearest=nearest,
        fewest_turns=fewest_turns,
        index=index,
        any_angle=any_angle,
        anchor=anchor,
        **limits,
    )


def solve_many(
    grid: Source,
    queries: Any,
    *,
    method: SolveMethod = "auto",
    path: PathForm = "cells",
    nearest: bool = False,
    fewest_turns: bool = False,
    index: bool | None = None,
    any_angle: bool = False,
    anchor: Anchor | None = None,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> list[Solution]:
    """A shortest path for each query; see `Maze.solve_many`. A .scen file implies 8 moves."""
    moves_are_open = options.get("moves") is None and not isinstance(grid, Maze)
    if moves_are_open and _files.is_file(queries):
        options["moves"] = _native.implied_moves(*_files.read(queries))
    maze, limits = _read(grid, options)
    return maze.solve_many(
        queries,
        method=method,
        path=path,
        nearest=nearest,
        fewest_turns=fewest_turns,
        index=index,
        any_angle=any_angle,
        anchor=anchor,
        executor=executor,
        **limits,
    )


def trace(
    grid: Source,
    start: Cell | None = None,
    to: Cells | None = None,
    *,
    method: TraceMethod = "astar",
    **options: Unpack[Options],
) -> Trace:
    """The cells that a search works on, in order; see `Maze.trace`.

    >>> trace(".S.E", method="backtrack")
    Trace(reachable=True, touched=4, cells=[[0, 1], [0, 0], [0, 2], [0, 3]])
    """
    maze, limits = _read(grid, options)
    return maze.trace(start, to, method=method, **limits)


def count(
    grid: Source,
    start: Cell | None = None,
    to: Cells | None = None,
    *,
    mod: Number | None = None,
    sample: Number | None = None,
    seed: Number | None = None,
    **options: Unpack[Options],
) -> Count:
    """The exact number of shortest paths; see `Maze.count`.

    >>> count([[1] * 50] * 50, to=(49, 49)).count
    25477612258980856902730428600
    """
    maze, limits = _read(grid, options)
    return maze.count(start, to, mod=mod, sample=sample, seed=seed, **limits)


def distances(
    grid: Source,
    start: Cells | None = None,
    *,
    max_cost: float | None = None,
    reverse: bool = False,
    initial: Grid | None = None,
    **options: Unpack[Options],
) -> Distances:
    """The cost of a shortest path to each cell; see `Maze.distances`.

    >>> distances([[1, 0], [1, 2.5]], costs=True).tolist()
    [[0.0, inf], [1.0, 3.5]]
    """
    maze, limits = _read(grid, options)
    return maze.distances(start, max_cost=max_cost, reverse=reverse, initial=initial, **limits)


def cells_within(
    grid: Source,
    start: Cells | None = None,
    *,
    max_cost: float | None = None,
    reverse: bool = False,
    initial: Grid | None = None,
    **options: Unpack[Options],
) -> Reached:
    """The cells within reach, as a list; see `Maze.cells_within`."""
    maze, limits = _read(grid, options)
    return maze.cells_within(start, max_cost=max_cost, reverse=reverse, initial=initial, **limits)


def check(
    grid: Source,
    solution: Any,
    start: Cell | None = None,
    to: Cells | None = None,
    *,
    any_angle: bool = False,
    anchor: Anchor | None = None,
    lenient: bool = False,
    **options: Unpack[Options],
) -> Verdict:
    """Whether somebody's path is legal and shortest; see `Maze.check`.

    >>> verdict = check("S.E", [(0, 0), (0, 1), (0, 0), (0, 1), (0, 2)])
    >>> verdict.valid, verdict.optimal
    (True, False)
    """
    maze, limits = _read(grid, options)
    return maze.check(
        solution, start, to, any_angle=any_angle, anchor=anchor, lenient=lenient, **limits
    )
