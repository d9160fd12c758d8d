"""Mazes and game maps.

A grid is nested lists, a 2-D array, text, the bytes of a file or a path, and means what it does on
the command line: 0 is a wall, 1 is open and 9 is a goal. A cell is `(row, col)` from zero.

The functions read a grid and ask one question. To ask many, keep a `Maze`. To ask one question of
many mazes, use the functions that end in `_each`.
"""

from .._answers import Distances
from ._answers import Chokepoints, Count, Reached, Regions, Solution, Trace, Verdict
from ._functions import (
    cells_within,
    check,
    check_each,
    chokepoints,
    clearance,
    count,
    count_each,
    distances,
    reach,
    reach_each,
    regions,
    solve,
    solve_each,
    solve_many,
    trace,
)
from ._generate import DataSet, Generated, generate
from ._maze import Maze, Planner

__all__ = [
    "Chokepoints",
    "Count",
    "DataSet",
    "Distances",
    "Generated",
    "Maze",
    "Planner",
    "Reached",
    "Regions",
    "Solution",
    "Trace",
    "Verdict",
    "cells_within",
    "check",
    "check_each",
    "chokepoints",
    "clearance",
    "count",
    "count_each",
    "distances",
    "generate",
    "reach",
    "reach_each",
    "regions",
    "solve",
    "solve_each",
    "solve_many",
    "trace",
]
