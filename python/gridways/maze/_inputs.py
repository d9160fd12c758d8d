"""Grids, queries and attempts, as the library takes them."""

import json
from pathlib import Path
from typing import Any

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
    if keywords.get("costs"):
        grid = masked_as_walls(grid)
    is_file = _files.is_file(grid)
    cells, name = _files.read(grid) if is_file else (array_or_text(grid), None)
    # A list that begins or ends with an empty row was split from a text, and is read as that text.
    is_rows = not is_file and isinstance(cells, bytes) and cells == cells.strip(b"\n")

    def open_image(path: str) -> tuple[bytes, str | None]:
        nonlocal cells
        if name is None:
            raise InputError("this ROS map names its image by a path; give the .yaml file's path")
        cells, image_name = _files.read(Path(name).parent / path)
        return cells, image_name

    source = (cells, name) if isinstance(cells, bytes) else cells
    native = _native.read_maze(source, keywords, verb, queries, open_image, ends, is_rows)
    warn(native.notes())
    return Scene(native, cells if isinstance(cells, bytes) else None)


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
