"""Nested lists and unusual arrays, as arrays or text that the library reads."""

import csv
import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _files
from ._errors import InputError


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
