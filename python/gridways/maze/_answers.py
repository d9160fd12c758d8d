"""The answers about a maze."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._answers import Answer, Canvas, Drawable
from .._types import Path, Status
from ._scene import Scene


@dataclass(slots=True, eq=False, repr=False)
class _OnMaze(Answer, Drawable):
    _maze: Scene


@dataclass(slots=True, eq=False, repr=False)
class Solution(_OnMaze):
    """A shortest path, as rows of `[row, col]` with both ends. What does not apply is None.

    With `path="letters"`, `moves` has U, D, L or R for each step. An any-angle path is in `points`.
    On a ROS map, `metres` and `path_xy` are in the map's frame.
    """

    status: Status
    cost: float | None
    steps: int | None
    turns: int | None
    path: Path | None
    note: str | None
    points: NDArray[np.float64] | None = None
    metres: float | None = None
    path_xy: NDArray[np.float64] | None = None
    moves: str | None = None

    def _paint(self, canvas: Canvas) -> bytes:
        if self.points is not None:
            return self._maze._paint_polyline(canvas, self.points)
        return self._maze._paint(canvas, path=self.path)


@dataclass(slots=True, eq=False, repr=False)
class Trace(_OnMaze):
    """The cells that a search touched, as rows of `[row, col]` in order of their first visit."""

    reachable: bool
    touched: int
    cells: Path
    # The start, then the goals.
    _marks: Path

    def _paint(self, canvas: Canvas) -> bytes:
        return self._maze._restored().draw_trace(canvas, self.cells.tolist(), self._marks.tolist())


@dataclass(slots=True, eq=False, repr=False)
class Count(_OnMaze):
    """How many shortest paths there are, their cost, and the samples that were asked for."""

    status: Status
    cost: float | None
    count: int | None
    samples: list[Path] | None
    note: str | None

    def _paint(self, canvas: Canvas) -> bytes:
        return self._maze._paint(canvas, path=self.samples[0] if self.samples else None)


@dataclass(slots=True, eq=False, repr=False)
class Regions(_OnMaze):
    """The connected regions, numbered from 1 in reading order. A wall has the label 0."""

    _connectivity: int | None
    regions: int
    sizes: NDArray[np.uint32]
    labels: NDArray[np.uint32] | None

    def __len__(self) -> int:
        return self.regions

    def _paint(self, canvas: Canvas) -> bytes:
        return self._maze._paint_regions(canvas, self._connectivity)


@dataclass(slots=True, eq=False, repr=False)
class Reached(Answer):
    """The cells within reach as rows of `[row, col]`, with each one's cost.

    `next` is the neighbour one step nearer the source, and at a source the cell itself.
    """

    cells: Path
    costs: NDArray[np.float64]
    next: Path

    def __len__(self) -> int:
        return len(self.cells)


@dataclass(slots=True, eq=False, repr=False)
class Verdict(Answer):
    """Whether a path is legal and shortest. It is true if the path is legal.

    `bad_step` is the place in the path of the first cell that it cannot step to.
    """

    valid: bool
    optimal: bool
    cost: float | None
    optimal_cost: float | None
    bad_step: int | None
    reason: str | None
    note: str | None

    def __bool__(self) -> bool:
        return self.valid
