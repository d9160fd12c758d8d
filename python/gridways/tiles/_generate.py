"""Random boards."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any, overload

from .. import _native
from .._executors import in_chunks, joined
from .._types import Grid, Limits, Number, Size, Unpack
from ._answers import DataSet, Generated, TableSet
from ._inputs import goal_of

_MIN_CHUNK = 4


@overload
def generate(
    size: Size | None = ...,
    *,
    seed: Number = ...,
    length: Number | None = ...,
    goal: Grid = ...,
    tables: TableSet | None = ...,
    count: None = ...,
    executor: Executor | None = ...,
    **limits: Unpack[Limits],
) -> Generated: ...
@overload
def generate(
    size: Size | None = ...,
    *,
    seed: Number = ...,
    length: Number | None = ...,
    goal: Grid = ...,
    tables: TableSet | None = ...,
    count: Number,
    executor: Executor | None = ...,
    **limits: Unpack[Limits],
) -> DataSet: ...
def generate(
    size: Size | None = None,
    *,
    seed: Number = 0,
    length: Number | None = None,
    goal: Grid = "last",
    tables: TableSet | None = None,
    count: Number | None = None,
    executor: Executor | None = None,
    **limits: Unpack[Limits],
) -> Generated | DataSet:
    """A uniform solvable board, or with `count` a data set. The size defaults to 4x4.

    With `length`, on up to 16 cells, each board's shortest solution has that many moves. A board
    depends only on the options and its place in the set, not on who makes it.

    >>> generate((3, 3), length=20, count=5).board.shape
    (5, 3, 3)
    """
    target = goal_of(goal)

    def task(part: slice, each: Limits) -> Callable[[], Any]:
        making = (size, seed, length, target, tables)
        return partial(_native.tiles_generate, part.start, part.stop - part.start, making, each)

    total = 1 if count is None else _native.whole_number(count, "count")
    made = DataSet(target, joined(in_chunks(executor, total, _MIN_CHUNK, task, limits)))
    return made[0] if count is None else made
