"""Random boards."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any, Literal, overload

from .. import _native
from .._executors import in_chunks, joined
from .._types import Grid, Lengths, Limits, Number, Size, Unpack
from ._answers import DataSet, Generated, TableSet
from ._inputs import goal_of

_MIN_CHUNK = 4


@overload
def generate(
    size: Size | None = ...,
    *,
    seed: Number = ...,
    length: Lengths | None = ...,
    goal: Grid = ...,
    tables: TableSet | None = ...,
    unsolvable: float | None = ...,
    distinct: bool = ...,
    judge: Literal[False] = ...,
    count: None = ...,
    executor: Executor | None = ...,
    **limits: Unpack[Limits],
) -> Generated: ...
@overload
def generate(
    size: Size | None = ...,
    *,
    seed: Number = ...,
    length: Lengths | None = ...,
    goal: Grid = ...,
    tables: TableSet | None = ...,
    unsolvable: float | None = ...,
    distinct: bool = ...,
    judge: Literal[False] = ...,
    count: Number,
    executor: Executor | None = ...,
    **limits: Unpack[Limits],
) -> DataSet: ...
@overload
def generate(
    size: Size | None = ...,
    *,
    seed: Number = ...,
    length: Lengths | None = ...,
    goal: Grid = ...,
    tables: TableSet | None = ...,
    unsolvable: float | None = ...,
    distinct: bool = ...,
    judge: Literal[True],
    count: Number | None = ...,
    executor: Executor | None = ...,
    **limits: Unpack[Limits],
) -> str: ...
def generate(
    size: Size | None = None,
    *,
    seed: Number = 0,
    length: Lengths | None = None,
    goal: Grid = "last",
    tables: TableSet | None = None,
    unsolvable: float | None = None,
    distinct: bool = False,
    judge: bool = False,
    count: Number | None = None,
    executor: Executor | None = None,
    **limits: Unpack[Limits],
) -> Generated | DataSet | str:
    """A uniform solvable board, or with `count` a data set. The size defaults to 4x4.

    With `length`, on up to 16 cells, each board's shortest solution has that many moves: a number,
    a pair with both ends included, or a `range`. `unsolvable` is the share of boards that cannot
    reach the goal. With `judge`, the answer is the text that `judge` reads. A board depends only on
    the options and its place in the set, not on who makes it.

    >>> generate((3, 3), length=20, count=5).board.shape
    (5, 3, 3)
    """
    target = goal_of(goal)

    def task(part: slice, each: Limits) -> Callable[[], Any]:
        making = (size, seed, length, target, tables)
        numbers, setting = (part.start, part.stop - part.start), (unsolvable, bool(distinct))
        return partial(_native.tiles_generate, *numbers, making, setting, each)

    total = 1 if count is None else _native.whole_number(count, "count")
    # A part of a distinct series costs all that comes before it, so one worker makes the whole.
    chunks = in_chunks(executor, total, total if distinct else _MIN_CHUNK, task, limits)
    boards, solvable, lengths = map(joined, zip(*chunks, strict=True))
    if judge:
        return _native.tiles_cases(boards, target)
    made = DataSet(target, boards, solvable, None if length is None else lengths)
    return made[0] if count is None else made
