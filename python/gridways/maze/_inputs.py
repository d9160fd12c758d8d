"""Grids, queries and attempts, as the library takes them."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from .. import _files, _native
from .._answers import warn
from .._arrays import array_or_text, frame_text, integer_rows, masked_as_walls
from .._errors import InputError
from .._keywords import Keywords
from ._answers import Solution
from ._scene import Scene

_JSON = json.JSONEncoder(ensure_ascii=False, default=lambda array: array.tolist())


def read_grid(
    grid: Any,
    keywords: Keywords,
    verb: str | None,
    queries: _native.Queries | None = None,
    ends: tuple[tuple[int, int], tuple[int, int]] | None = None,
) -> Scene:
    """`verb` names the only question that will be asked, or is None for a maze that is kept."""
    if _is_on(keywords.get("costs")) or _is_on(keywords.get("heights")):
        grid = masked_as_walls(grid)
    is_file = _files.is_file(grid)
    cells, name = _files.read(grid) if is_file else (array_or_text(grid), None)
    # A list that begins or ends with an empty row was split from a text, and is read as that text.
    is_rows = not is_file and isinstance(cells, bytes) and cells == cells.strip(b"\n")

    def open_linked(path: str, is_image: bool) -> tuple[bytes, str | None]:
        nonlocal cells
        if name is None:
            what, own = (
                ("ROS map names its image", ".yaml")
                if is_image
                else ("level names another file", "level")
            )
            raise InputError(f"this {what} by a path; give the {own} file's path")
        file = _files.read(Path(name).parent / path)
        cells = file[0] if is_image else cells
        return file

    source = (cells, name) if isinstance(cells, bytes) else cells
    native = _native.read_maze(source, keywords, verb, queries, open_linked, ends, is_rows)
    warn(native.notes())
    # No drawing goes over a table of costs, and a large one needs the memory.
    return Scene(native, cells if isinstance(cells, bytes) and not native.has_costs() else None)


def _is_on(switch_or_table: Any) -> bool:
    return isinstance(switch_or_table, int | np.generic) and bool(switch_or_table)


def read_queries(queries: Any) -> _native.Queries:
    # A data frame with named columns is read as a file, since the names say which column is x.
    if any(isinstance(name, str) for name in getattr(queries, "columns", ())):
        return _native.Queries((frame_text(queries), None))
    if _files.is_file(queries):
        return _native.Queries(_files.read(queries))
    advice = "queries are rows of four whole numbers, or pairs of cells: an Nx4 or Nx2x2 array"
    return _native.Queries(integer_rows(queries, [(4,), (2, 2)], advice))


def spell_path(solution: Any) -> str:
    """An attempt as the JSON that the command line checks."""
    if isinstance(solution, Solution):
        names = ("status", "steps", "path", "moves", "points")
        solution = {name: getattr(solution, name) for name in names}
    try:
        return _JSON.encode(solution)
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise InputError(
            'a solution is moves such as "DR", or a list of cells such as [(0, 0), (0, 1)]'
        ) from None
