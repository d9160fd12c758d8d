"""Boards and goals, as the library takes them."""

import os
from typing import Any

import numpy as np

from .. import _files, _native
from .._arrays import array_or_text
from .._errors import InputError
from ._answers import NativeGoal

_MOST_TILES = 2**32


def board_of(value: Any) -> _native.Board:
    if _files.is_file(value):
        return _native.Board(*_files.read(value))
    tiles = array_or_text(value)
    if isinstance(tiles, bytes):
        return _native.Board(tiles)
    if tiles.ndim not in (1, 2):
        raise InputError(f"a board is rows of tiles, not an array of the shape {tiles.shape}")
    is_whole = tiles.size > 0 and tiles.dtype.kind in "iu"
    if tiles.ndim == 2 and is_whole and tiles.min() >= 0 and tiles.max() < _MOST_TILES:
        return _native.Board.from_array(tiles.astype(np.uint32))
    return _native.Board(str(tiles.tolist()).encode())


def boards_of(values: Any) -> list[_native.Board]:
    if _files.is_file(values):
        return _native.Board.read_all(*_files.read(values))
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
    return value if is_text else board_of(value)
