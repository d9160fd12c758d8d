"""The answers about walks."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import _native
from .._answers import Answer, Canvas, Drawable, Table
from .._types import Path, Status
from ._question import Question


@dataclass(slots=True, eq=False, repr=False)
class Solution(Answer, Drawable):
    """One walk, as rows of `[row, col]` with both ends. What does not apply is None.

    `moves` is the walk as U, D, L and R, if `path="letters"` was asked for.
    """

    _question: Question
    status: Status
    steps: int | None
    path: Path | None
    note: str | None
    moves: str | None = None

    def _paint(self, canvas: Canvas) -> bytes:
        cells = [] if self.path is None else self.path.tolist()
        return _native.walks_draw(self._question, cells, canvas)


@dataclass(slots=True, eq=False, repr=False)
class Recurrence(Answer):
    """The least L with a(k) = c1·a(k-1) + ... + cL·a(k-L) for all k ≥ L, where a(k) counts walks.

    `initial` is a(0) to a(L-1). `numerator` and `denominator` are those of the generating
    function, from the constant up; `generating_function` is its text, for SymPy or PARI/GP.
    """

    order: int
    coefficients: list[int]
    initial: list[int]
    numerator: list[int]
    denominator: list[int]
    formula: str = field(repr=False)
    generating_function: str = field(repr=False)
    note: str | None


class Counts(Table):
    """The number of walks to each cell, as an array of Python's own exact `int`."""

    @property
    def counts(self) -> np.ndarray[Any, np.dtype[np.object_]]:
        """The same values as a plain array."""
        return np.asarray(self)


def paint_table(question: Question, values: np.ndarray[Any, Any], canvas: Canvas) -> bytes:
    return _native.walks_draw_table(question, values.dtype == object, canvas)
