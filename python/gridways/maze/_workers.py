"""A maze as plain data, and what a worker does with it."""

import functools
import threading
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from .. import _native

T = TypeVar("T")
Pair: TypeAlias = tuple[int, int]
# The cells as text; the moves, corner rule and whether there are costs; the start; the goals.
Saved: TypeAlias = tuple[bytes, tuple[int, str, bool], Pair, tuple[Pair, ...]]

_loading = threading.Lock()


def save(maze: _native.Maze) -> Saved:
    start, goals = maze.marks()
    return maze.save(), maze.rules(), start, tuple(goals)


def load(saved: Saved) -> _native.Maze:
    text, (moves, cut_corners, costs), start, goals = saved
    maze = _native.Maze(text, None, (0, costs, "auto", "auto"), (moves, cut_corners), {})
    maze.set_marks(start, goals)
    return maze


_load_once = functools.lru_cache(maxsize=2)(load)


def ask(verb: Callable[..., T], saved: Saved, *arguments: Any) -> T:
    """Runs on a worker, which keeps its latest mazes so that it prepares or indexes each once."""
    with _loading:
        maze = _load_once(saved)
    return verb(maze, *arguments)
