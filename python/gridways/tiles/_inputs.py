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

# This number stands for `*` in the library.
_MAX_TILES = 2**32 - 1
_PLAIN_READER = _native.BoardReader({})


def has_own_goal(value: Any) -> bool:
    """Whether `value` is, or lists, a board that was generated for another goal than "last"."""
    if isinstance(value, (list, tuple)):
        return any(isinstance(item, Generated) and has_own_goal(item) for item in value)
    if not isinstance(value, (Generated, DataSet)):
        return False
    return not isinstance(value._goal, str) or value._goal != "last"


def _reader(keywords: Keywords) -> _native.BoardReader:
    reading: Keywords = {name: keywords[name] for name in ("goal", "letters") if name in keywords}
    return _native.BoardReader(reading) if reading else _PLAIN_READER


def board_of(value: Any, keywords: Keywords) -> _native.Board:
    """Takes from `keywords` the options for reading a file, if `value` is one."""
    if _files.is_file(value) and keywords.keys() & TextReading.__optional_keys__:
        boards = boards_of(value, keywords)
        if len(boards) != 1:
            raise InputError(f"there are {len(boards)} boards here; give just one")
        return boards[0]
    return _read(value, _reader(keywords))


def _read(value: Any, reader: _native.BoardReader) -> _native.Board:
    if isinstance(value, Generated) and has_own_goal(value):
        return _native.with_goal(_read(value.board, reader), {"goal": value._native_goal()})
    if _files.is_file(value):
        return reader.read(*_files.read(value))
    tiles = array_or_text(value)
    if isinstance(tiles, bytes):
        return reader.read(tiles, None)
    if tiles.ndim not in (1, 2):
        raise InputError(f"a board is rows of tiles, not an array of the shape {tiles.shape}")
    is_whole = tiles.size > 0 and tiles.dtype.kind in "iu"
    if tiles.ndim == 2 and is_whole and tiles.min() >= 0 and tiles.max() < _MAX_TILES:
        return reader.read_array(tiles.astype(np.uint32))
    return reader.read(str(tiles.tolist()).encode(), None)


def boards_of(values: Any, keywords: Keywords) -> list[_native.Board]:
    """As `board_of`, for many boards."""
    reader = _reader(keywords)
    if _files.is_file(values):
        return reader.read_all(_files.read(values), take(keywords, TextReading))
    if not np.iterable(values):
        raise InputError("give a list or an array of boards, or a file of them")
    boards, each = [], reader.for_list_item()
    for number, value in enumerate(values, 1):
        try:
            boards.append(_read(value, each))
        except InputError as error:
            error.args = (f"board {number}: {error}",)
            raise
    return reader.pair_up(boards) if keywords.get("goal") == "next" else boards


def goal_of(value: Any) -> _native.Board | str:
    is_text = isinstance(value, str) and (value.isalpha() or not os.path.isfile(value))
    return value if is_text else _read(value, _native.BoardReader.for_goal())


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
    """A `Solution`, a list of moves or a list of tiles, as text."""
    if isinstance(solution, Solution):
        return solution.status if solution.moves is None else solution.moves
    moves = solution.tolist() if isinstance(solution, np.ndarray) else solution
    if isinstance(moves, (list, tuple)) and all(_is_move(move) for move in moves):
        return " ".join(map(str, moves))
    raise InputError('moves are letters, such as "RRD" or ["R", "R", "D"], or numbers of tiles')


def _is_move(item: object) -> bool:
    if isinstance(item, (int, np.integer)) and not isinstance(item, bool):
        return 0 <= int(item) < _MAX_TILES
    return isinstance(item, str)
