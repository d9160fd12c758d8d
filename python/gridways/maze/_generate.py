"""Random mazes."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._answers import Answer, Canvas, Drawable
from .._executors import in_chunks, joined
from .._types import Lengths, Limits, Number, Size, Unpack
from ._maze import Maze

Kind: TypeAlias = Literal["backtracker", "wilson", "braid", "scatter"]
EndRule: TypeAlias = Literal["corners", "random"]
Notation: TypeAlias = Literal["drawn", "numbers"]
_MIN_CHUNK = 16


@dataclass(slots=True, eq=False, repr=False)
class Generated(Answer, Drawable):
    """A maze of 0 and 1, with the length of its solution. The functions take it as a grid.

    An unreachable one has no `steps`.
    """

    grid: NDArray[np.uint8]
    start: tuple[int, int]
    to: tuple[int, int]
    steps: int | None

    @property
    def reachable(self) -> bool:
        """Whether the goal can be reached."""
        return self.steps is not None

    def _marked(self, maze: Maze) -> Maze:
        maze._native.set_marks(self.start, [self.to])
        return maze

    def _paint(self, canvas: Canvas) -> bytes:
        return self._marked(Maze(self.grid))._paint(canvas)


@dataclass(slots=True, eq=False, repr=False)
class DataSet(Answer):
    """Many mazes: the fields of `Generated` with one more axis in front. Its items are mazes.

    An unreachable one has -1 `steps` here.
    """

    grid: NDArray[np.uint8]
    start: NDArray[np.int64]
    to: NDArray[np.int64]
    steps: NDArray[np.int64]

    @property
    def reachable(self) -> NDArray[np.bool_]:
        """For each maze, whether its goal can be reached."""
        return self.steps >= 0

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, number: int) -> Generated:
        start, to = tuple(self.start[number].tolist()), tuple(self.to[number].tolist())
        steps = int(self.steps[number])
        return Generated(self.grid[number], start, to, steps if steps >= 0 else None)

    def __iter__(self) -> Iterator[Generated]:
        return map(self.__getitem__, range(len(self)))


@overload
def generate(
    size: Size = ...,
    *,
    kind: Kind = ...,
    seed: Number = ...,
    density: float | None = ...,
    ends: EndRule = ...,
    length: Lengths | None = ...,
    unreachable: float | None = ...,
    distinct: bool = ...,
    format: Notation = ...,
    count: None = ...,
    executor: Executor | None = ...,
    **limits: Unpack[Limits],
) -> Generated: ...
@overload
def generate(
    size: Size = ...,
    *,
    kind: Kind = ...,
    seed: Number = ...,
    density: float | None = ...,
    ends: EndRule = ...,
    length: Lengths | None = ...,
    unreachable: float | None = ...,
    distinct: bool = ...,
    format: Notation = ...,
    count: Number,
    executor: Executor | None = ...,
    **limits: Unpack[Limits],
) -> DataSet: ...
def generate(
    size: Size = (21, 21),
    *,
    kind: Kind = "backtracker",
    seed: Number = 0,
    density: float | None = None,
    ends: EndRule = "corners",
    length: Lengths | None = None,
    unreachable: float | None = None,
    distinct: bool = False,
    format: Notation = "drawn",
    count: Number | None = None,
    executor: Executor | None = None,
    **limits: Unpack[Limits],
) -> Generated | DataSet:
    """A random maze, or with `count` a data set. The size includes the walls.

    A maze depends only on the options and its place in the set, not on who makes it. `density`
    is the share of walls for the kind "scatter". `length` bounds the steps of the shortest path: a
    pair with both ends included, a `range` or a number. `unreachable` is the share of mazes whose
    way is cut. With `format="numbers"` the goal is a 9 in the grid, and the start is (0, 0).

    >>> generate((9, 15), kind="wilson", seed=7, count=100).grid.shape
    (100, 9, 15)
    """

    def task(part: slice, each: Limits) -> Callable[[], Any]:
        making, setting = (
            (size, kind, seed, density),
            (ends, length, unreachable, bool(distinct), format),
        )
        numbers = (part.start, part.stop - part.start)
        return partial(_native.maze_generate, *numbers, making, setting, each)

    total = 1 if count is None else _native.whole_number(count, "count")
    # A part of a distinct series costs all that comes before it, so one worker makes the whole.
    chunks = in_chunks(executor, total, total if distinct else _MIN_CHUNK, task, limits)
    grids, facts = map(joined, zip(*chunks, strict=True))
    made = DataSet(grids, facts[:, 0:2], facts[:, 2:4], facts[:, 4])
    return made[0] if count is None else made
