"""A maze as plain data, and what a worker does with it."""

import functools
import threading
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from .. import _native
from .._reading import as_pairs

T = TypeVar("T")
Pair: TypeAlias = tuple[int, int]
# The cells as text; the options that read it back, with the rules; the start; the goals.
Saved: TypeAlias = tuple[bytes, tuple[tuple[str, str], ...], Pair, tuple[Pair, ...]]

_loading = threading.Lock()


def save(maze: _native.Maze) -> Saved:
    text, format = maze.save()
    return text, _options(format, *maze.rules()), *_marks(maze)


def from_version_1(saved: Any) -> Saved:
    text, rules, start, goals = saved
    format = {b"[": "numbers", b"+": "thin-walls"}.get(text[:1], "drawn")
    return text, _options(format, *rules), start, goals


def load(saved: Saved) -> _native.Maze:
    text, options, start, goals = saved
    maze = _native.Maze(text, None, list(options), {})
    maze.set_marks(start, goals)
    return maze


def _options(format: str, moves: int, cut_corners: str, costs: bool) -> tuple[tuple[str, str], ...]:
    rules = {"moves": moves, "cut_corners": cut_corners, "costs": costs}
    return tuple(as_pairs({"format": format, **rules}))


def _marks(maze: _native.Maze) -> tuple[Pair, tuple[Pair, ...]]:
    start, goals = maze.marks()
    return start, tuple(goals)


_load_once = functools.lru_cache(maxsize=2)(load)


def ask(verb: Callable[..., T], saved: Saved, *arguments: Any) -> T:
    """Runs on a worker, which keeps its latest mazes so that it prepares or indexes each once."""
    with _loading:
        maze = _load_once(saved)
    return verb(maze, *arguments)
