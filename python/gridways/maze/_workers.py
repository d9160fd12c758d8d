"""A maze as plain data, and what a worker does with it."""

import functools
import os
import threading
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._reading import as_pairs

T = TypeVar("T")
Pair: TypeAlias = tuple[int, int]
# A cell, whether it is open, and the cost that it has or remembers.
State: TypeAlias = tuple[Pair, bool, float | None]


class Saved(NamedTuple):
    text: bytes
    # Those that read the text back, and the rules.
    options: tuple[tuple[str, str], ...]
    start: Pair
    goals: tuple[Pair, ...]
    closed_doors: tuple[State, ...] = ()
    # Its frame and its body.
    agent: tuple[Any, Any] = (None, None)


# By process, since a forked child would inherit a lock that none of its threads can release.
_loading: dict[int, threading.Lock] = {}


def save(maze: _native.Maze) -> Saved:
    (text, format), (start, goals) = maze.save(), maze.marks()
    options = (("format", format), *maze.rules())
    return Saved(text, options, start, tuple(goals), tuple(maze.closed_doors()), maze.agent())


def from_version_1(saved: Any) -> Saved:
    text, (moves, cut_corners, costs), start, goals = saved
    format = {b"[": "numbers", b"+": "thin-walls"}.get(text[:1], "drawn")
    rules = {"format": format, "moves": moves, "cut_corners": cut_corners, "costs": costs}
    return Saved(text, tuple(as_pairs(rules)), start, goals)


def load(saved: Saved) -> _native.Maze:
    # Every saved maze names its moves, but any-angle paths refuse 4 moves that were asked for.
    options = [option for option in saved.options if option != ("moves", "4")]
    maze = _native.Maze(saved.text, None, options, {})
    maze.set_marks(saved.start, saved.goals)
    maze.restore(saved.closed_doors)
    return maze.with_agent(saved.agent) if any(saved.agent) else maze


def pack(maze: _native.Maze) -> Saved:
    """As `save`, compressed for the journey to a worker."""
    saved = save(maze)
    return saved._replace(text=zlib.compress(saved.text, 1))


@functools.lru_cache(maxsize=2)
def _load_once(packed: Saved) -> _native.Maze:
    return load(packed._replace(text=zlib.decompress(packed.text)))


def ask(verb: Callable[..., T], packed: Saved, rows: NDArray[np.int64], *arguments: Any) -> T:
    """Runs on a worker, which keeps its latest mazes so that it prepares or indexes each once."""
    with _loading.setdefault(os.getpid(), threading.Lock()):
        maze = _load_once(packed)
    # An array that came over a network may lie at any address.
    return verb(maze, np.require(rows, requirements="A"), *arguments)
