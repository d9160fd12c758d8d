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
NativeGoal: TypeAlias = _native.Board | str | None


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
    """Whether the moves solve the board; it is true if they do. `reason` says why not.

    With `optimal=True`, it also says whether no solution is shorter, and what the least length is.
    """

    valid: bool
    length: int | None
    bad_step: int | None
    reason: str | None
    optimal: bool | None = None
    optimal_length: int | None = None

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
    """A board, which the functions take as one. It has a `length` if one was asked for."""

    solvable: bool = field(default=True, repr=False)
    length: int | None = None

    def __setstate__(self, state: tuple[int, dict[str, object]]) -> None:
        # A board that was pickled without this label can be solved.
        Answer.__setstate__(self, (state[0], {"solvable": True, **state[1]}))

    def _paint(self, canvas: Canvas) -> bytes:
        return _native.Board.from_array(self.board).draw(canvas, self._goal, "blank", None)


@dataclass(slots=True, eq=False, repr=False)
class DataSet(_Boards):
    """Many boards: the fields of `Generated` with one more axis in front. Its items are boards.

    An unsolvable one has the `length` -1 here.
    """

    solvable: NDArray[np.bool_] = field(default=None, repr=False)  # type: ignore[arg-type]
    length: NDArray[np.int64] | None = None

    def __post_init__(self) -> None:
        # Boards that were stored without this label can all be solved.
        if self.solvable is None:
            self.solvable = np.ones(len(self.board), bool)

    def __setstate__(self, state: tuple[int, dict[str, object]]) -> None:
        Answer.__setstate__(self, state)
        self.__post_init__()

    def __len__(self) -> int:
        return len(self.board)

    def __getitem__(self, number: int) -> Generated:
        solvable = bool(np.all(self.solvable[number]))
        length = self.length[number].tolist() if solvable and self.length is not None else None
        return Generated(self._goal, self.board[number], solvable, length)

    def __iter__(self) -> Iterator[Generated]:
        return map(self.__getitem__, range(len(self)))
