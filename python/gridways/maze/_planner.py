"""A search that goes on from frame to frame."""

from typing import Literal

from .. import _native
from .._types import Cell, Limits, Unpack
from ._answers import Solution
from ._maze import Maze, PathForm


class Planner:
    """Searches a little at a time, and follows the maze's edits in between.

    >>> planner = Planner(Maze([[1] * 99] * 99))
    >>> planner.start((0, 0), (0, 98))
    >>> planner.advance(20).status, planner.advance(10_000).steps
    ('stopped', 98)
    """

    __slots__ = ("_maze", "_native")

    def __init__(
        self,
        maze: Maze,
        *,
        method: Literal["auto", "dijkstra", "astar"] = "auto",
        path: PathForm = "cells",
    ) -> None:
        self._maze, self._native = maze, _native.Planner(method, path)

    def start(self, start: Cell, to: Cell) -> None:
        """Begins a new search."""
        self._native.start(start, to)

    def advance(self, nodes: int, **limits: Unpack[Limits]) -> Solution:
        """Expands about so many more nodes.

        Until the search ends the status is "stopped", and the path leads to the cell that seems
        nearest the goal so far.
        """
        return Solution(self._maze._scene, *self._native.advance(self._maze._native, nodes, limits))
