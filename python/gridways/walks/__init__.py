"""A piece on a board. By default a knight starts on (0, 0) of the 10x9 xiangqi board.

A place is `(row, col)`, a square such as "b3", or "any". Every function takes these keywords:

board: a size such as (8, 8) or "8x8"; "infinite"; or any grid or `Maze`, whose walls are blocked.
block: a cell or a list of cells to block.
piece: a name such as "king" or "horse", or Betza notation such as "WN".
offsets: in place of a piece, its moves, such as [(0, 1), (1, 0)].
ride: lets one move repeat a leap, until an edge or a blocked cell stops it.

`count`, `reach`, `solve`, `sample` and `list` also take these:

self_avoiding: no cell is visited twice; without `steps`, walks of every length.
tour: every open cell is visited once.
closed: a tour ends with a move back to its start.
undirected: a walk and its reverse count once.
"""

from .._answers import Distances
from ._answers import Counts, Recurrence, Solution
from ._list import list as list
from ._verbs import chance, count, distances, reach, recurrence, sample, series, solve

# `list` is left out, so that `import *` does not hide the built-in one.
__all__ = [
    "Counts",
    "Distances",
    "Recurrence",
    "Solution",
    "chance",
    "count",
    "distances",
    "reach",
    "recurrence",
    "sample",
    "series",
    "solve",
]
