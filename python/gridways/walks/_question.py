"""The keywords that every question about walks takes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import Any, TypeAlias

from .._errors import InputError
from .._reading import GridReading
from .._types import Cells, Grid, Limits, Size
from ..maze import Maze

Question: TypeAlias = dict[str, Any]
_READING = tuple(GridReading.__annotations__)
_NAMED_BOARD = re.compile(r"\s*([\d_]+\s*([x×*]\s*[\d_]+)?|infinite)\s*", re.IGNORECASE)


class Options(GridReading, Limits, total=False):
    board: Size | Grid | Maze | None
    block: Cells | None
    piece: str | None
    offsets: Iterable[Sequence[int]] | str | None
    ride: bool


def question(options: Options, **more: object) -> Question:
    """All keywords in one dictionary, with a grid read and an iterator listed."""
    asked: Question = {**options, **more}
    if not options:
        return asked
    if asked.get("piece") is not None and asked.get("offsets") is not None:
        raise InputError("give a piece or its offsets, not both")
    reading = {name: asked.pop(name) for name in _READING if name in asked}
    if _is_grid(asked.get("board")):
        asked["board"] = Maze(asked["board"], **reading)
    elif given := [name for name, value in reading.items() if value is not None]:
        raise InputError(f"{given[0]} is only for a board that is a grid to read; leave it out")
    for name in ("block", "offsets"):
        if isinstance(asked.get(name), Iterator):
            asked[name] = list(asked[name])
    return asked


def kept(asked: Question) -> Question:
    """What an answer keeps to draw itself. A progress bar would not pickle."""
    return {name: value for name, value in asked.items() if name not in Limits.__annotations__}


def _is_grid(board: Any) -> bool:
    if board is None or isinstance(board, (Maze, Integral)):
        return False
    if isinstance(board, str):
        return not _NAMED_BOARD.fullmatch(board)
    is_pair = isinstance(board, (tuple, list)) or getattr(board, "shape", None) == (2,)
    return not (is_pair and all(isinstance(side, Integral) for side in board))
