"""Sliding-tile puzzles.

A board is text such as "1 2 3/4 5 6/7 0 8", nested lists, an array, a flat list for a square, or
a path; 0 is the blank. It may also be a scramble, such as "4x4 U2L3D". `goal` is "last" (1, 2, ...,
blank), "first", "snail", "first-row", "fringe", "next" or a board, in which "*" is any tile. The
letters UDLR say where the blank goes, or with `letters="tile"` where the tile does. With
`metric="mtm"`, several tiles that slide together are one move.
"""

from . import tables
from ._answers import Count, DataSet, Generated, Solution, Verdict
from ._functions import (
    check,
    check_many,
    count,
    count_many,
    generate,
    judge,
    lengths,
    reach,
    solve,
    solve_many,
)

__all__ = [
    "Count",
    "DataSet",
    "Generated",
    "Solution",
    "Verdict",
    "check",
    "check_many",
    "count",
    "count_many",
    "generate",
    "judge",
    "lengths",
    "reach",
    "solve",
    "solve_many",
    "tables",
]
