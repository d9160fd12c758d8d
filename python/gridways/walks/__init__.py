"""A piece on a board. By default a knight starts on (0, 0) of the 10x9 xiangqi board.

A place is `(row, col)`, a square such as "b3", or "any". A board is a size such as (8, 8) or "8x8",
"infinite", or any grid or `Maze`. `help(walks.count)` lists the keywords that the functions share.
"""

from .._answers import Distances
from ._answers import Counts, Recurrence, Solution
from ._functions import (
    chance,
    chance_many,
    count,
    count_many,
    distances,
    expect,
    expect_many,
    reach,
    reach_many,
    recurrence,
    sample,
    series,
    solve,
    solve_many,
)
from ._functions import list as list

# `list` is left out, so that `import *` does not hide the built-in one.
__all__ = [
    "Counts",
    "Distances",
    "Recurrence",
    "Solution",
    "chance",
    "chance_many",
    "count",
    "count_many",
    "distances",
    "expect",
    "expect_many",
    "reach",
    "reach_many",
    "recurrence",
    "sample",
    "series",
    "solve",
    "solve_many",
]
