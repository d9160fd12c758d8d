"""What the questions about mazes do. Each takes the `locals()` of its caller as `arguments`."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias, TypeVar

import numpy as np

from .. import _files, _native
from .._answers import Distances, log_note
from .._attempts import attempt_text, attempts_of, is_lenient
from .._errors import InputError
from .._executors import in_chunks, joined
from .._keywords import Keywords, given, take
from .._options import Body, Limits, MazeReading
from .._types import BoolArray, FloatArray, Grid
from . import _workers
from ._answers import Chokepoints, Count, Reached, Regions, Solution, Trace, Verdict
from ._generate import DataSet, Generated
from ._inputs import read_grid, read_queries, spell_path
from ._kept import KeptMaze
from ._scene import Scene, SceneOfMany, body_in

A = TypeVar("A", Solution, Count, Trace, Chokepoints)
T = TypeVar("T")
Source: TypeAlias = Grid | KeptMaze | Generated

REACH = _native.Verb("maze", "reach")
REGIONS = _native.Verb("maze", "regions")
SOLVE = _native.Verb("maze", "solve")
TRACE = _native.Verb("maze", "trace")
COUNT = _native.Verb("maze", "count")
DISTANCES = _native.Verb("maze", "distances")
CELLS_WITHIN = _native.Verb("maze", "cells-within")
CHOKEPOINTS = _native.Verb("maze", "chokepoints")
CLEARANCE = _native.Verb("maze", "clearance")
PREPARE = _native.Verb("maze", "prepare")
CHECK = _native.Verb("maze", "check")

_DISTANCES_FIELDS = DISTANCES.fields
# The reader is told the ends too, since they can show that a grid is ambiguous.
_ALSO_FOR_READER = Limits.__optional_keys__ | {"start", "to", "snap"}
# A query takes microseconds, so a worker gets at least this many at a time.
_MIN_CHUNK = 256


def _for_reader(keywords: Keywords) -> Keywords:
    """Takes the reader's options out of `keywords`."""
    reading = take(keywords, MazeReading)
    if "inflate" in reading:
        # The costs begin to fall at the agent's radius.
        reading.update(take(keywords, Body))
    for name in keywords.keys() & _ALSO_FOR_READER:
        reading[name] = keywords[name]
    return reading


def _read(
    verb: _native.Verb, grid: Source, reading: Keywords, queries: _native.Queries | None = None
) -> Scene:
    if isinstance(grid, KeptMaze):
        if rules := reading.keys() - _ALSO_FOR_READER:
            raise InputError(f"a Maze has its own rules; give {min(rules)} where it is built")
        return grid._scene
    if isinstance(grid, DataSet):
        raise InputError(
            "this is a data set; give one of its mazes, or ask them all with reach_each, "
            "solve_each, count_each or check_each"
        )
    if isinstance(grid, Generated):
        return read_grid(
            grid.grid, grid._shape() | reading, verb.name, queries, (grid.start, grid.to)
        )
    return read_grid(grid, reading, verb.name, queries)


def _question(
    verb: _native.Verb, grid: Source, arguments: Keywords, queries: _native.Queries | None = None
) -> tuple[Scene, Keywords]:
    """The maze, and the options that are left for the question."""
    keywords = given(arguments)
    if verb is SOLVE and isinstance(grid, KeptMaze):
        keywords.setdefault("index", grid._index)
    return _read(verb, grid, _for_reader(keywords), queries).for_body(keywords), keywords


def _ask(verb: _native.Verb, grid: Source, arguments: Keywords) -> tuple[Scene, tuple[Any, ...]]:
    scene, keywords = _question(verb, grid, arguments)
    return scene, verb.ask(scene.native, keywords)


def reach(grid: Source, arguments: Keywords) -> bool:
    _, (reachable, note, *_) = _ask(REACH, grid, arguments)
    log_note(note)
    return bool(reachable)


def regions(grid: Source, arguments: Keywords) -> Regions:
    scene, fields = _ask(REGIONS, grid, arguments)
    return Regions(scene, arguments["connectivity"], *fields)


def one(verb: _native.Verb, answer: type[A], grid: Source, arguments: Keywords) -> A:
    scene, fields = _ask(verb, grid, arguments)
    return answer(scene, *fields)


def distances(grid: Source, arguments: Keywords) -> Distances:
    scene, fields = _ask(DISTANCES, grid, arguments)
    it = dict(zip(_DISTANCES_FIELDS, fields, strict=True))
    tables = {"flow": it["flow"], "nearest_source": it["nearest_source"]}
    return Distances._of(it["distances"], scene._paint_heat, (0, 0), it["note"], **tables)


def clearance(grid: Source, arguments: Keywords) -> FloatArray:
    table: FloatArray = _ask(CLEARANCE, grid, arguments)[1][0]
    return table


def cells_within(grid: Source, arguments: Keywords) -> Reached:
    return Reached(*_ask(CELLS_WITHIN, grid, arguments)[1])


def check(grid: Source, arguments: Keywords) -> Verdict:
    scene, keywords = _question(CHECK, grid, arguments)
    attempt = attempt_text(arguments["solution"], is_lenient(arguments), spell_path)
    return Verdict(*CHECK.ask_all(scene.native, keywords, [attempt])[0])


def _batch(
    verb: _native.Verb, batch: Callable[..., T], grid: Source, arguments: Keywords
) -> tuple[Scene, list[T]]:
    """The maze, and what `batch` gives for each chunk of the queries."""
    queries, executor = read_queries(arguments["queries"]), arguments["executor"]
    scene, keywords = _question(verb, grid, arguments, queries)
    # The queries are checked before they are split, so that an error names the right one.
    with_other_moves, rows = queries.on(scene.native)
    native = with_other_moves or scene.native
    if executor is None:
        return scene, [batch((native, rows), keywords)]
    packed = _workers.pack(native)

    def task(part: slice, each: Keywords) -> Callable[[], T]:
        return partial(_workers.ask, batch, packed, rows[part], each)

    return scene, in_chunks(executor, len(rows), _MIN_CHUNK, task, keywords, len(packed.text))


def reach_many(grid: Source, arguments: Keywords) -> BoolArray:
    _, chunks = _batch(REACH, partial(REACH.stack, names=["reachable"]), grid, arguments)
    return joined([reachable for [reachable] in chunks])


def many(verb: _native.Verb, answer: type[A], grid: Source, arguments: Keywords) -> list[A]:
    scene, chunks = _batch(verb, verb.ask_all, grid, arguments)
    return [answer(scene, *fields) for chunk in chunks for fields in chunk]


def _read_each(
    verb: _native.Verb, mazes: Any, arguments: Keywords
) -> tuple[_native.Mazes, Keywords]:
    """The mazes, and the options that are left for the question."""
    keywords = given(arguments)
    reading = _for_reader(keywords)
    # With edge cases, the grids differ in size.
    if isinstance(mazes, DataSet) and mazes.grid.ndim == 3:
        reading = mazes[0]._shape() | reading if mazes else reading
        grids, ends = np.asarray(mazes.grid, np.uint8), np.hstack([mazes.start, mazes.to])
        return _native.Mazes.of_stack(grids, ends.astype(np.int64), reading, verb.name), keywords
    if _files.is_file(mazes):
        if in_file := _native.Mazes.of_file(_files.read(mazes), reading, verb.name):
            return in_file, keywords
        mazes = [mazes]
    if not np.iterable(mazes):
        raise InputError("give a data set or a list of mazes, or a file of them")
    natives = []
    for number, grid in enumerate(mazes, 1):
        try:
            source = _as_json(grid) if isinstance(grid, Mapping) else grid
            natives.append(_read(verb, source, reading).native)
        except InputError as error:
            error.args = (f"maze {number}: {error}",)
            raise
    return _native.Mazes(natives), keywords


def _as_json(fields: Mapping[str, Any]) -> bytes:
    try:
        return json.dumps(dict(fields), default=lambda array: array.tolist()).encode()
    except (AttributeError, TypeError, ValueError):
        raise InputError('this dict is no maze; give "grid", "from" and "to" as lists') from None


def reach_each(mazes: Any, arguments: Keywords) -> BoolArray:
    return REACH.stack(*_read_each(REACH, mazes, arguments), ["reachable"])[0]


def each(verb: _native.Verb, answer: type[A], mazes: Any, arguments: Keywords) -> list[A]:
    read, keywords = _read_each(verb, mazes, arguments)
    body, answers = body_in(keywords), enumerate(verb.ask_all(read, keywords))
    return [answer(SceneOfMany(read, number, body), *fields) for number, fields in answers]


def check_each(mazes: Any, arguments: Keywords) -> list[Verdict]:
    read, keywords = _read_each(CHECK, mazes, arguments)
    attempts = attempts_of(arguments["solutions"], is_lenient(arguments), spell_path)
    return [Verdict(*fields) for fields in CHECK.ask_all(read, keywords, attempts)]
