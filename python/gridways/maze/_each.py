"""One question about each of many mazes, on all cores and in order."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _files, _native
from .._attempts import attempts_of
from .._errors import InputError
from .._reading import as_pairs
from .._types import Cell, Cells, Limits, Number, Unpack
from ._agent import Sized, body_pairs
from ._answers import Count, Solution, Verdict
from ._generate import DataSet
from ._inputs import spell_path
from ._maze import Anchor, PathForm, ReachMethod, SolveMethod
from ._once import READING, Reading, _read
from ._scene import SceneOfMany


class Options(Reading, Sized, total=False):
    """The keywords of `Maze`, and the limits."""


def reach_each(
    mazes: Any,
    start: Cell | None = None,
    to: Cells | None = None,
    *,
    method: ReachMethod = "auto",
    **options: Unpack[Options],
) -> NDArray[np.bool_]:
    """`reach` for each maze; see `solve_each`.

    >>> reach_each(["S.E", "S#E"]).tolist()
    [True, False]
    """
    many, limits = _read_all(mazes, options)
    return np.array(_native.maze_reach_each(many, (start, to), method, limits), dtype=bool)


def solve_each(
    mazes: Any,
    start: Cell | None = None,
    to: Cells | None = None,
    *,
    method: SolveMethod = "auto",
    path: PathForm = "cells",
    nearest: bool = False,
    fewest_turns: bool = False,
    any_angle: bool = False,
    anchor: Anchor | None = None,
    **options: Unpack[Options],
) -> list[Solution]:
    """`solve` for each maze of a `DataSet`, a list or a JSON Lines file, in order, on all cores.

    Each maze has its own ends, unless `start` and `to` give them for all.

    >>> [found.moves for found in solve_each(["S.E", "E\\nS"], path="letters")]
    ['RR', 'U']
    """
    many, limits = _read_all(mazes, options)
    solving = (method, path, nearest, fewest_turns, False, (bool(any_angle), anchor))
    answers = _native.maze_solve_each(many, (start, to), solving, limits)
    return [Solution(SceneOfMany(many, number), *it) for number, it in enumerate(answers)]


def count_each(
    mazes: Any,
    start: Cell | None = None,
    to: Cells | None = None,
    *,
    mod: Number | None = None,
    sample: Number | None = None,
    seed: Number | None = None,
    **options: Unpack[Options],
) -> list[Count]:
    """`count` for each maze; see `solve_each`."""
    many, limits = _read_all(mazes, options)
    answers = _native.maze_count_each(many, (start, to), (mod, sample, seed), limits)
    return [Count(SceneOfMany(many, number), *it) for number, it in enumerate(answers)]


def check_each(
    mazes: Any,
    solutions: Any,
    start: Cell | None = None,
    to: Cells | None = None,
    *,
    any_angle: bool = False,
    anchor: Anchor | None = None,
    lenient: bool = False,
    **options: Unpack[Options],
) -> list[Verdict]:
    """`check` for each maze and the solution in its place; see `solve_each`.

    `solutions` is a list, or a file or text with one a line. With `lenient`, no string is taken for
    the name of a file: give that file as a `pathlib.Path`.

    >>> [bool(it) for it in check_each(["S.E", "S.E"], ["→→", "I do not know"], lenient=True)]
    [True, False]
    """
    many, limits = _read_all(mazes, options)
    attempts, angle = attempts_of(solutions, lenient, spell_path), (bool(any_angle), anchor)
    answers = _native.maze_check_each(many, attempts, (start, to), angle, bool(lenient), limits)
    return [Verdict(*fields) for fields in answers]


def _read_all(mazes: Any, options: Any) -> tuple[_native.Mazes, Limits]:
    reading: Any = {name: options.pop(name) for name in READING if name in options}
    body: Any = {name: options.pop(name) for name in ("radius", "footprint") if name in options}
    pairs = as_pairs(reading) + body_pairs(body.get("radius"), body.get("footprint"))
    if isinstance(mazes, DataSet):
        ends = np.hstack([mazes.start, mazes.to]).astype(np.int64)
        return _native.Mazes.of_stack(np.asarray(mazes.grid, np.uint8), ends, pairs), options
    if _files.is_file(mazes):
        if many := _native.Mazes.of_file(*_files.read(mazes), pairs, options):
            return many, options
        mazes = [mazes]
    if not np.iterable(mazes):
        raise InputError("give a data set or a list of mazes, or a file of them")
    natives = []
    for number, grid in enumerate(mazes, 1):
        try:
            source = _as_json(grid) if isinstance(grid, Mapping) else grid
            maze = _read(source, reading | options)[0]
            natives.append(maze._asker(body.copy()).native)
        except InputError as error:
            error.args = (f"maze {number}: {error}",)
            raise
    return _native.Mazes(natives), options


def _as_json(fields: Mapping[str, Any]) -> bytes:
    try:
        return json.dumps(dict(fields), default=lambda array: array.tolist()).encode()
    except (AttributeError, TypeError, ValueError):
        raise InputError('this dict is no maze; give "grid", "from" and "to" as lists') from None
