"""The answers about a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._answers import Answer, Canvas, Drawable
from .._types import Status

Letters: TypeAlias = Literal["blank", "tile"]
TableSet: TypeAlias = Literal["small", "large"]
NativeGoal: TypeAlias = _native.Board | str


@dataclass(slots=True, eq=False, repr=False)
class _OnBoard(Answer, Drawable):
    _board: _native.Board
    _goal: NativeGoal
    _letters: Letters


@dataclass(slots=True, eq=False, repr=False)
class Solution(_OnBoard):
    """The moves, one letter each, and whether they are proved fewest. What does not apply is None.

    A search that was stopped gives the best moves that it knew, and the bound that it proved.
    """

    status: Status
    length: int | None
    moves: str | None
    optimal: bool | None
    lower_bound: int | None
    expanded: int | None = field(compare=False, repr=False)
    note: str | None

    def _paint(self, canvas: Canvas) -> bytes:
        return self._board.draw(canvas, self._goal, self._letters, self.moves)


@dataclass(slots=True, eq=False, repr=False)
class Count(_OnBoard):
    """How many shortest solutions there are, and with `list=True` the solutions."""

    status: Status
    length: int | None
    count: int | None
    solutions: list[str] | None
    note: str | None

    def _paint(self, canvas: Canvas) -> bytes:
        moves = self.solutions[0] if self.solutions else None
        return self._board.draw(canvas, self._goal, self._letters, moves)


@dataclass(slots=True, eq=False, repr=False)
class Verdict(Answer):
    """Whether the moves solve the board; it is true if they do. `reason` says why not."""

    valid: bool
    length: int | None
    bad_step: int | None
    reason: str | None

    def __bool__(self) -> bool:
        return self.valid


@dataclass(slots=True, eq=False, repr=False)
class _Boards(Answer):
    _goal: NativeGoal
    board: NDArray[np.uint32]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.board, dtype) if copy else np.asarray(self.board, dtype)


@dataclass(slots=True, eq=False, repr=False)
class Generated(_Boards, Drawable):
    """A board that can reach its goal. The functions take it as a board."""

    def _paint(self, canvas: Canvas) -> bytes:
        return _native.Board.from_array(self.board).draw(canvas, self._goal, "blank", None)


@dataclass(slots=True, eq=False, repr=False)
class DataSet(_Boards):
    """Many boards: `board` has one more axis in front. Its items are `Generated`."""

    def __len__(self) -> int:
        return len(self.board)

    def __getitem__(self, number: int) -> Generated:
        return Generated(self._goal, self.board[number])

    def __iter__(self) -> Iterator[Generated]:
        return map(self.__getitem__, range(len(self)))
