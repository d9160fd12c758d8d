"""Boards and goals, as the library takes them."""

import math
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _files, _native
from .._arrays import array_or_text
from .._errors import InputError
from .._keywords import Keywords, take
from .._options import TextReading
from ._answers import DataSet, Generated, Solution

_MAX_TILES = 2**32


def has_own_goal(value: Any) -> bool:
    """Whether `value` is, or lists, a board that was generated for another goal than "last"."""
    if isinstance(value, (list, tuple)):
        return any(isinstance(item, Generated) and item._goal != "last" for item in value)
    return isinstance(value, (Generated, DataSet)) and value._goal != "last"


def board_of(value: Any, keywords: Keywords) -> _native.Board:
    """Takes from `keywords` the options for reading a file, if `value` is one."""
    if isinstance(value, Generated) and has_own_goal(value):
        return _native.with_goal(board_of(value.board, keywords), {"goal": value._goal})
    if _files.is_file(value) and keywords.keys() & TextReading.__optional_keys__:
        boards = boards_of(value, keywords)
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


def boards_of(values: Any, keywords: Keywords) -> list[_native.Board]:
    """As `board_of`, for many boards."""
    if _files.is_file(values):
        return _native.read_boards(_files.read(values), take(keywords, TextReading))
    if not np.iterable(values):
        raise InputError("give a list or an array of boards, or a file of them")
    boards = []
    for number, value in enumerate(values, 1):
        try:
            boards.append(board_of(value, {}))
        except InputError as error:
            error.args = (f"board {number}: {error}",)
            raise
    return boards


def goal_of(value: Any) -> _native.Board | str:
    is_text = isinstance(value, str) and (value.isalpha() or not os.path.isfile(value))
    return value if is_text else board_of(value, {})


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
