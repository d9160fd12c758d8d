"""Nested lists and unusual arrays, as arrays or text that the library reads."""

import csv
import io
from collections.abc import Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _files
from ._errors import InputError
from ._types import FloatArray, Int64Array


def array_or_text(value: Any) -> NDArray[Any] | bytes:
    """An array of numbers or characters. Anything else becomes text, for the library to read."""
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise InputError("masked cells are walls only with costs=True; otherwise use filled(0)")
    if any(str(name).startswith("Unnamed: 0") for name in getattr(value, "columns", ())):
        return frame_text(value)
    try:
        array = np.asarray(value)
    except ValueError:
        return _text(value)
    kind = array.dtype.kind
    if kind in "biuf" and array.itemsize <= 8:
        return array
    if kind == "c" and array.imag.any():
        raise InputError("this array has imaginary parts; give real numbers")
    if kind in "cf":
        return array.real.astype(np.float64)
    if kind in "SU" and array.ndim == 2 and array.dtype.str[1:] in ("S1", "U1"):
        return array
    if array.ndim not in (1, 2):
        raise InputError(f"this {type(value).__name__} is no grid; give rows, text or a path")
    return _text(array.tolist())


def table(value: Any) -> NDArray[np.float64] | tuple[bytes, str | None]:
    """Called by the native module, for an option with a number for each cell (inf if masked)."""
    if _files.is_file(value):
        return _files.read(value)
    try:
        values = np.ma.asarray(value, dtype=np.float64).filled(np.inf)
        if values.ndim == 2:
            return np.require(values, requirements=["A", "E"])
    except (TypeError, ValueError):
        pass
    raise InputError(f"this {type(value).__name__} is no table; give a number for each cell")


def integer_rows(value: Any, shapes: list[tuple[int, ...]], advice: str) -> Int64Array:
    """Items of one of these `shapes`, each as a row of the first shape. `advice` is the error."""
    try:
        array = np.asarray(value if hasattr(value, "__len__") else list(value))
    except (TypeError, ValueError):
        raise InputError(advice) from None
    if array.shape == (0,):
        return np.empty((0, *shapes[0]), np.int64)
    if array.shape[1:] not in shapes or array.dtype.kind not in "iuf":
        raise InputError(advice)
    with np.errstate(invalid="ignore"):
        rows = array.astype(np.int64, copy=False)
    if array.dtype.kind == "f" and not np.array_equal(rows, array):
        raise InputError(advice)
    return np.require(rows.reshape(-1, *shapes[0]), requirements="A")


def edits(cells: Any, values: Any) -> tuple[Int64Array, FloatArray]:
    """Called by the native module: rows of `row, col`, and a number for each (0 if masked)."""
    cells = list(cells) if isinstance(cells, Set) else cells
    rows = integer_rows(cells, [(2,)], "give a cell as (row, col), or many as an Nx2 array")
    advice = f"give one value for all the cells, or one for each of the {len(rows)}"
    try:
        numbers = np.ma.asarray(values)
    except ValueError:
        raise InputError(advice) from None
    if numbers.dtype.kind not in "biuf" or numbers.shape not in ((), (len(rows),)):
        raise InputError(advice)
    return rows, np.broadcast_to(np.ma.filled(numbers.astype(np.float64), 0), len(rows))


def patch_array(value: Any, has_costs: bool) -> NDArray[Any]:
    """The cells of a patch, from an array, nested lists or drawn rows."""
    if type(value) is np.ndarray and value.dtype.kind in "biuf" and value.itemsize <= 8:
        return value
    rows = value.splitlines() if isinstance(value, str) else value
    if isinstance(rows, list | tuple) and all(isinstance(row, str) for row in rows):
        rows = [list(row) for row in rows]
    array = array_or_text(masked_as_walls(rows) if has_costs else rows)
    if isinstance(array, bytes):
        raise InputError("a patch is rows of one length, with a number or a character in each cell")
    return array


def masked_as_walls(costs: Any) -> Any:
    """Infinity is always a wall, whereas a 0 could be taken for a cell that costs nothing."""
    if np.ma.is_masked(costs) and costs.dtype.kind in "biuf":
        return (costs if costs.dtype.kind == "f" else costs.astype(np.float64)).filled(np.inf)
    return costs


def frame_text(frame: Any) -> bytes:
    """A data frame as CSV, without its index."""
    text = io.StringIO()
    csv.writer(text).writerows([list(frame.columns), *np.asarray(frame).tolist()])
    return text.getvalue().encode(errors="replace")


def _text(rows: Any) -> bytes:
    if all(isinstance(row, (str, bytes)) for row in rows):
        return "\n".join(_word(row).rstrip("\r\n") for row in rows).encode(errors="replace")
    cells = [
        row if np.iterable(row) and not isinstance(row, (str, bytes)) else [row] for row in rows
    ]
    is_drawn = any(
        isinstance(item, str) and not item[-1:].isdigit() for row in cells for item in row
    )

    def cell(item: object) -> str:
        # A data frame of drawn cells holds an empty cell as None or NaN.
        word = "" if is_drawn and (item is None or item != item) else _word(item)
        return word if word.isalnum() else f'"{word}"'

    # Write nested brackets, so that the reader takes no row for a title or a size line.
    lines = (f"[{', '.join(map(cell, row))}]" for row in cells)
    return ("[" + ",\n".join(lines) + "]").encode(errors="replace")


def _word(item: object) -> str:
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    if isinstance(item, int) and item.bit_length() > 128:
        raise InputError("a number in this grid is too large; give a smaller one")
    return str(item)
