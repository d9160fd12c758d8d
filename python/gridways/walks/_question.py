"""A question about walks is a dictionary of its keywords, whose `board` may be a `Maze`."""

import json
import re
from numbers import Integral
from typing import Any

from .. import _files, _native
from .._arrays import frame_text
from .._errors import InputError
from .._keywords import Keywords, given, take
from .._options import GridReading, Limits
from ..maze import Maze

_SIDE = r"([\d_]+(\.\.[\d_]*)?|n)"
_NAMED_BOARD = re.compile(rf"\s*([\d_]+|{_SIDE}\s*[x×*]\s*{_SIDE}|infinite)\s*", re.IGNORECASE)


def question(arguments: Keywords) -> Keywords:
    """The options that were given. A board that is a grid is read into a `Maze`."""
    asked = given(arguments)
    if _is_grid(asked.get("board")):
        # The reader is told the ends, since they can show that it took the floor for the wall.
        ends = {name: asked[name] for name in ("start", "to") if name in asked}
        board = Maze.__new__(Maze)
        board._read(asked["board"], take(asked, GridReading) | ends, "walks")
        asked["board"] = board
    return asked


def split(asked: Keywords) -> tuple[_native.Maze | None, Keywords]:
    """The question as the native module takes it: its maze, if it has one, and the rest."""
    board = asked.get("board")
    return (board._native, {**asked, "board": None}) if isinstance(board, Maze) else (None, asked)


def kept(asked: Keywords) -> Keywords:
    """What an answer keeps to draw itself: no limits, since a progress bar cannot be pickled."""
    dropped = {"count", *Limits.__optional_keys__, *GridReading.__optional_keys__}
    return {name: value for name, value in asked.items() if name not in dropped}


def queries_file(queries: Any) -> tuple[bytes, str | None]:
    """The bytes and the name of a file of `queries`. A list becomes one line for each query."""
    if any(isinstance(name, str) for name in getattr(queries, "columns", ())):
        return frame_text(queries), None
    if _files.is_file(queries):
        return _files.read(queries)
    try:
        rows = queries.to_numpy() if hasattr(queries, "to_numpy") else queries
        lines = [_query_line(list(row)) for row in rows]
    except (TypeError, ValueError):
        raise InputError("queries are pairs of cells or squares, or rows of four numbers") from None
    return ("\n".join(lines) or "from,to").encode(), None


def _query_line(row: list[Any]) -> str:
    ends = [row[:2], row[2:]] if len(row) == 4 else row
    start, to = (end if isinstance(end, str) else ",".join(map(str, end)) for end in ends)
    return json.dumps({"from": start, "to": to})


def _is_grid(board: Any) -> bool:
    if board is None or isinstance(board, (Maze, Integral)):
        return False
    if isinstance(board, str):
        return not _NAMED_BOARD.fullmatch(board)
    is_pair = isinstance(board, (tuple, list)) or getattr(board, "shape", None) == (2,)
    return not (is_pair and all(isinstance(side, Integral) for side in board))
