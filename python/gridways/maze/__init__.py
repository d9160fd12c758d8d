"""Mazes and game maps.

A grid is nested lists, a 2-D array, text, the bytes of a file or a path, and means what it does on
the command line: 0 is a wall, 1 is open and 9 is a goal. A cell is `(row, col)` from zero.

The functions read a grid and ask one question. To ask many, keep a `Maze`.
"""

from .._answers import Distances
from ._answers import Count, Reached, Regions, Solution, Verdict
from ._generate import DataSet, Generated, generate
from ._maze import Maze
from ._once import cells_within, check, count, distances, reach, regions, solve, solve_many
from ._planner import Planner

__all__ = [
    "Count",
    "DataSet",
    "Distances",
    "Generated",
    "Maze",
    "Planner",
    "Reached",
    "Regions",
    "Solution",
    "Verdict",
    "cells_within",
    "check",
    "count",
    "distances",
    "generate",
    "reach",
    "regions",
    "solve",
    "solve_many",
]
