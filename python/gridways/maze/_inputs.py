"""Queries and attempts, as the library takes them."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _files
from .._arrays import frame_text
from .._errors import InputError
from ._answers import Solution

_JSON = json.JSONEncoder(ensure_ascii=False, default=lambda array: array.tolist())


def query_file(queries: Any) -> tuple[bytes, str | None] | None:
    """A file of queries. A data frame with named columns is one, since the names say which is x."""
    if any(isinstance(name, str) for name in getattr(queries, "columns", ())):
        return frame_text(queries), None
    return _files.read(queries) if _files.is_file(queries) else None


def query_rows(queries: Any) -> NDArray[np.int64]:
    """Rows of `row, col, row, col`."""
    wrong = "queries are rows of four whole numbers, or pairs of cells: an Nx4 or Nx2x2 array"
    try:
        array = np.asarray(queries if hasattr(queries, "__len__") else list(queries))
    except (TypeError, ValueError):
        raise InputError(wrong) from None
    if array.shape == (0,):
        return np.empty((0, 4), np.int64)
    if array.shape[1:] not in ((4,), (2, 2)) or array.dtype.kind not in "iuf":
        raise InputError(wrong)
    with np.errstate(invalid="ignore"):
        rows = array.astype(np.int64, copy=False)
    if array.dtype.kind == "f" and not np.array_equal(rows, array):
        raise InputError(wrong)
    return np.require(rows.reshape(-1, 4), requirements="A")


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


def initial_values(initial: Any) -> NDArray[np.float64] | tuple[bytes, str | None] | None:
    """A field's starting values, or their file. A masked cell is no source."""
    if initial is None or _files.is_file(initial):
        return None if initial is None else _files.read(initial)
    try:
        values = np.ma.asarray(initial, dtype=np.float64).filled(np.inf)
        if values.ndim == 2:
            return np.require(values, requirements=["A", "E"])
    except (TypeError, ValueError):
        pass
    raise InputError(
        "initial is a table with a number for each cell, and inf where it is no source"
    )
