"""The optimal solver's pattern databases, in the folder that the command line uses.

That is `$GRIDWAYS_CACHE`, or else the platform's folder for caches. Small tables are built on
first use. Large ones are built only on request, and are used once they are there.
"""

import builtins
from dataclasses import dataclass
from pathlib import Path

from .. import _native
from .._answers import Answer
from .._types import Grid, Limits, Size, Unpack
from ._answers import TableSet
from ._inputs import goal_of

__all__ = ["TableInfo", "build", "clear", "list"]


@dataclass(slots=True, eq=False, repr=False)
class TableInfo(Answer):
    """One set of tables. It serves each goal whose blank a turn or a mirror brings to `blank`."""

    size: tuple[int, int]
    blank: tuple[int, int]
    tables: TableSet
    bytes: int
    file: Path | None
    damaged: bool


def list(
    size: Size | None = None, *, goal: Grid | None = None, tables: TableSet | None = None
) -> builtins.list[TableInfo]:
    """The tables that match what is given. Each file is read through, to check it."""
    return [TableInfo(*fields) for fields in _native.tables_list(_which(size, goal, tables))]


def build(
    size: Size | None = None,
    *,
    goal: Grid | None = None,
    tables: TableSet | None = None,
    **limits: Unpack[Limits],
) -> TableInfo:
    """Makes sure of a set of tables: by default the small ones for 4x4, with the blank last.

    >>> build((3, 4)).tables
    'small'
    """
    return TableInfo(*_native.tables_build(_which(size, goal, tables), limits))


def clear(
    size: Size | None = None, *, goal: Grid | None = None, tables: TableSet | None = None
) -> builtins.list[TableInfo]:
    """Removes the tables that match what is given, and lists them."""
    return [TableInfo(*fields) for fields in _native.tables_clear(_which(size, goal, tables))]


def _which(size: object, goal: object, tables: object) -> tuple[object, object, object]:
    return size, None if goal is None else goal_of(goal), tables
