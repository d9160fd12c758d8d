"""A maze as plain data, for a pickle or for a worker, and what a worker does with it."""

import functools
import os
import threading
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from .. import _native
from .._keywords import Keywords
from .._types import Int64Array

PICKLE_VERSION = 3

T = TypeVar("T")
Pair: TypeAlias = tuple[int, int]
# A cell, whether it is open, and its cost, which a closed cell gets back when it is opened.
State: TypeAlias = tuple[Pair, bool, float | None]


class Saved(NamedTuple):
    """A maze as plain data. The pickles of earlier versions lack the last fields."""

    text: bytes
    # The options that read the text back, and the rules.
    options: tuple[tuple[str, str], ...]
    start: Pair | None
    goals: tuple[Pair, ...]
    closed_doors: tuple[State, ...] = ()
    # A ROS map's frame, which later versions keep in `rules`, and the agent's size.
    agent: tuple[Any, Any] = (None, None)
    # The errors for a question that gives no start or no goal, and whether `reach` is exempt.
    refusals: tuple[str | None, str | None, bool] = (None, None, False)
    # The options that say what the numbers of a patch mean.
    legend: tuple[tuple[str, str], ...] | None = None
    # The shape, the walker, the frame and the rest of what the text cannot hold.
    rules: tuple[Any, ...] | None = None


# A lock for each process, since a forked child could inherit a lock that is held.
_loading: dict[int, threading.Lock] = {}


def save(maze: _native.Maze) -> Saved:
    return Saved._make(map(_hashable, _native.save_maze(maze)))


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list | tuple) else value


def upgraded(version: int, saved: tuple[Any, ...], has_default_moves: bool) -> Saved:
    """Converts a pickle of version 1 or 2, which stores `moves` even if it was left unset."""
    if version == 1:
        text, (moves, cut_corners, costs), start, goals = saved
        format = {b"[": "numbers", b"+": "thin-walls"}.get(text[:1], "drawn")
        rules = [("format", format), ("moves", str(moves)), ("cut-corners", cut_corners)]
        saved = (text, [*rules, ("costs", "")] if costs else rules, start, goals)
    options = tuple(it for it in saved[1] if not (has_default_moves and it == ("moves", "4")))
    return Saved(*saved)._replace(options=options)


def pack(maze: _native.Maze) -> Saved:
    """As `save`, compressed to be sent to a worker."""
    saved = save(maze)
    return saved._replace(text=zlib.compress(saved.text, 1))


@functools.lru_cache(maxsize=2)
def _load_once(packed: Saved) -> _native.Maze:
    return _native.load_maze(packed._replace(text=zlib.decompress(packed.text)))


def ask(batch: Callable[..., T], packed: Saved, rows: Int64Array, keywords: Keywords) -> T:
    """Runs on a worker, which keeps its latest mazes so that it prepares or indexes each once."""
    with _loading.setdefault(os.getpid(), threading.Lock()):
        maze = _load_once(packed)
    # An array that came over a network may be misaligned.
    return batch((maze, np.require(rows, requirements="A")), keywords)
