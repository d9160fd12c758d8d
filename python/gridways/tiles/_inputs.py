"""Boards and goals, as the library takes them."""

import math
import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _files, _native
from .._arrays import array_or_text
from .._errors import InputError
from .._reading import TextReading
from .._types import Limits
from ._answers import DataSet, Generated, NativeGoal, Solution

Text: TypeAlias = tuple[int, str | None]
_PLAIN: Text = (0, None)
_MAX_TILES = 2**32


class Options(TextReading, Limits, total=False):
    """How to read a file of boards, and the limits."""


def split(options: Options) -> tuple[Text, Limits]:
    """`skip_lines` and `encoding`, and the rest."""
    text = (options.pop("skip_lines", None) or 0, options.pop("encoding", None))
    if not isinstance(text[0], int) or text[0] < 0:
        raise InputError("skip_lines is a number of lines, from 0")
    return text, options


def has_own_goal(value: Any) -> bool:
    """Whether `value` is, or lists, a board that was generated for another goal than "last"."""
    if isinstance(value, (list, tuple)):
        return any(isinstance(item, Generated) and item._goal != "last" for item in value)
    return isinstance(value, (Generated, DataSet)) and value._goal != "last"


def board_of(value: Any, text: Text = _PLAIN) -> _native.Board:
    if isinstance(value, Generated) and has_own_goal(value):
        return board_of(value.board, text).with_goal(value._goal)
    if text != _PLAIN:
        boards = boards_of(value, text)
        if len(boards) != 1:
            raise InputError(f"there are {len(boards)} boards here; give just one")
        return boards[0]
    if _files.is_file(value):
        return _native.Board(*_files.read(value))
    tiles = array_or_text(value)
    if isinstance(tiles, bytes):
        return _native.Board(tiles)
    if tiles.ndim not in (1, 2):
        raise InputError(f"a board is rows of tiles, not an array of the shape {tiles.shape}")
    is_whole = tiles.size > 0 and tiles.dtype.kind in "iu"
    if tiles.ndim == 2 and is_whole and tiles.min() >= 0 and tiles.max() < _MAX_TILES:
        return _native.Board.from_array(tiles.astype(np.uint32))
    return _native.Board(str(tiles.tolist()).encode())


def boards_of(values: Any, text: Text = _PLAIN) -> list[_native.Board]:
    if _files.is_file(values):
        return _native.Board.read_all(*_files.read(values), text)
    if text != _PLAIN:
        raise InputError("skip_lines and encoding are only for files and text; leave them out")
    if not np.iterable(values):
        raise InputError("give a list or an array of boards, or a file of them")
    boards = []
    for number, value in enumerate(values, 1):
        try:
            boards.append(board_of(value))
        except InputError as error:
            raise type(error)(f"board {number}: {error}") from None
    return boards


def goal_of(value: Any) -> NativeGoal:
    is_text = isinstance(value, str) and (value.isalpha() or not os.path.isfile(value))
    return value if is_text or value is None else board_of(value)


def stack_of(values: Any) -> NDArray[Any] | None:
    """A compact copy of an array of boards. None for other input, which is read board by board."""
    if not hasattr(values, "__array__") and not isinstance(values, (list, tuple)):
        return None
    if hasattr(values, "columns") or np.ma.is_masked(values):
        return None
    try:
        tiles = np.asarray(values)
    except ValueError:
        return None
    if tiles.ndim == 2 and (side := math.isqrt(tiles.shape[1])) ** 2 == tiles.shape[1]:
        tiles = tiles.reshape(len(tiles), side, side)
    if tiles.ndim != 3 or tiles.size == 0 or tiles.dtype.kind not in "iuf":
        return None
    least, most = tiles.min(), tiles.max()
    if not (least >= 0 and most < _MAX_TILES):
        return None
    stack: NDArray[Any] = np.array(tiles, np.uint8 if most < 256 else np.uint32, order="C")
    return stack if tiles.dtype.kind != "f" or np.array_equal(stack, tiles) else None


def spell_moves(solution: Any) -> str:
    """A `Solution` or a list of moves as text."""
    if isinstance(solution, Solution):
        return solution.status if solution.moves is None else solution.moves
    if isinstance(solution, (list, tuple)) and all(isinstance(move, str) for move in solution):
        return " ".join(solution)
    raise InputError('moves are letters, such as "RRD" or ["R", "R", "D"]')
