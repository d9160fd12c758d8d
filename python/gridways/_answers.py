"""What all answers share: equality, repr, pickling and drawing."""

import dataclasses
import logging
import os
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError
from ._types import Cell, FilePath, Int32Array, Path, StepArray

PICKLE_VERSION = 1
# A larger SVG is slow in a notebook, so the PNG is shown in its place.
_MAX_SVG_BYTES = 200_000
_MAX_ITEMS_SHOWN = 8
_MAX_BITS_SHOWN = 256

# Where to draw: (a medium such as "png", None) returns the bytes, and (None, a path) writes a file.
Canvas: TypeAlias = tuple[str | None, FilePath | None]
T = TypeVar("T", bound="Table")
S = TypeVar("S", bound="Stacked[Any]")
Item = TypeVar("Item")

_log = logging.getLogger("gridways")


def log_note(note: str | None) -> None:
    """Logs the note of a `bool` or an `int`, which has no attribute to hold it."""
    if note is not None:
        _log.info("%s", note)


def warn(notes: list[str]) -> None:
    """Logs what a reader skipped, at a level that is shown by default."""
    for note in notes:
        _log.warning("%s", note)


def check_version(version: object, latest: int = PICKLE_VERSION) -> None:
    if version not in range(1, latest + 1):
        raise InputError(f"this pickle has version {version}; upgrade gridways to read it")


class Drawable:
    """Draws itself in Jupyter, as text, or into a file."""

    __slots__ = ()

    def _paint(self, canvas: Canvas) -> bytes:
        raise NotImplementedError

    def draw(self, out: FilePath) -> None:
        """Writes a picture, whole or not at all. The name ends in .svg, .png, .gif or .txt."""
        self._paint((None, os.fspath(out)))

    def text(self) -> str:
        """The drawing as plain text."""
        return self._paint(("text", None)).decode()

    def _repr_png_(self) -> bytes | None:
        try:
            return self._paint(("png", None))
        except InputError:
            return None

    def _repr_svg_(self) -> str | None:
        try:
            svg = self._paint(("svg", None))
        except InputError:
            return None
        return svg.decode() if len(svg) <= _MAX_SVG_BYTES else None


class Answer:
    """The base of dataclasses whose fields may be arrays or huge numbers."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]
    _NOT_SHOWN: ClassVar[tuple[str, ...]] = ()
    _NOT_COMPARED: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def _public(cls) -> list[str]:
        return [field.name for field in dataclasses.fields(cls) if not field.name.startswith("_")]

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        names = [name for name in self._public() if name not in self._NOT_COMPARED]
        return all(_same(getattr(self, name), getattr(other, name)) for name in names)

    def __repr__(self) -> str:
        values = ((it, getattr(self, it)) for it in self._public() if it not in self._NOT_SHOWN)
        shown = ", ".join(f"{name}={_brief(value)}" for name, value in values if value is not None)
        return f"{type(self).__name__}({shown})"

    def __getstate__(self) -> tuple[int, dict[str, object]]:
        return PICKLE_VERSION, {name: getattr(self, name) for name in self.__dataclass_fields__}

    def __setstate__(self, state: tuple[int, dict[str, object]]) -> None:
        check_version(state[0])
        for name in self.__dataclass_fields__:
            setattr(self, name, state[1].get(name))
        self._upgrade(state[1])

    def _upgrade(self, stored: dict[str, Any]) -> None:
        """Fills in what the pickle of an earlier release lacks."""


class Stacked(Answer, Generic[Item]):
    """Many answers, with an array for each field. A missing whole number is -1 in its array."""

    __slots__ = ()
    _ITEM: ClassVar[Any]
    # The fields that have one value for all the items.
    _SHARED: ClassVar[tuple[str, ...]] = ()

    def __len__(self) -> int:
        return len(getattr(self, self._public()[0]))

    @overload
    def __getitem__(self, which: int) -> Item: ...
    @overload
    def __getitem__(self: S, which: slice | NDArray[Any]) -> S: ...
    def __getitem__(self, which: Any) -> Any:
        is_one = isinstance(which, int | np.integer)
        fields = {}
        for name in self.__dataclass_fields__:
            value = getattr(self, name)
            if isinstance(value, np.ndarray):
                value = _unstacked(value[which]) if is_one else value[which]
            fields[name] = value
        return self._ITEM(**fields) if is_one else type(self)(**fields)

    def __iter__(self) -> Iterator[Item]:
        return (self[number] for number in range(len(self)))


def _unstacked(value: Any) -> Any:
    """An entry of a stacked array as a field: -1 and NaN become None, and a pair a tuple."""
    if isinstance(value, np.generic):
        number = value.item()
        return None if number != number or (type(number) is int and number < 0) else number
    return tuple(value.tolist()) if getattr(value, "shape", None) == (2,) else value


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.array_equal(one, other)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other)


def _brief(value: object) -> str:
    if isinstance(value, np.ndarray):
        if value.ndim == 1 or value.size <= 2 * _MAX_ITEMS_SHOWN:
            return _brief(value[: _MAX_ITEMS_SHOWN + 1].tolist())
        return f"<{'x'.join(map(str, value.shape))} array>"
    if isinstance(value, list):
        more = ["..."] if len(value) > _MAX_ITEMS_SHOWN else []
        return f"[{', '.join([*map(_brief, value[:_MAX_ITEMS_SHOWN]), *more])}]"
    if isinstance(value, int) and value.bit_length() > _MAX_BITS_SHOWN:
        return f"<int of {value.bit_length()} bits>"
    if isinstance(value, str) and len(value) > 100:
        return repr(value[:100] + "...")
    return repr(value)


class Table(np.ndarray[Any, Any], Drawable):
    """An array with a value for each cell of a board, which draws itself as a heat map.

    Arithmetic on it gives plain arrays. `origin` is the cell at its top left, which is (0, 0) on
    all but the infinite board.
    """

    origin: tuple[int, int] = (0, 0)
    note: str | None = None
    _painter: Callable[[Any, Canvas], bytes] | None = None
    _flow: StepArray | None = None
    _nearest_source: Int32Array | None = None

    @classmethod
    def _of(
        cls: type[T],
        values: np.ndarray[Any, Any],
        painter: Callable[[Any, Canvas], bytes] | None,
        origin: tuple[int, int],
        note: str | None,
        version: int = PICKLE_VERSION,
        flow: StepArray | None = None,
        nearest_source: Int32Array | None = None,
    ) -> T:
        check_version(version)
        table = values.view(cls)
        table._painter, table.origin, table.note, table._flow = painter, origin, note, flow
        table._nearest_source = nearest_source
        return table

    def _paint(self, canvas: Canvas) -> bytes:
        if self._painter is None:
            raise InputError("a slice or a copy of a table has no board; draw the table itself")
        return self._painter(np.asarray(self), canvas)

    def __array_wrap__(self, array: Any, context: Any = None, scalar: bool = False, /) -> Any:
        return array[()] if array.ndim == 0 else array.view(np.ndarray)

    def __reduce_ex__(self, protocol: Any, /) -> Any:
        facts = (self.origin, self.note, PICKLE_VERSION, self._flow, self._nearest_source)
        return self._of, (np.asarray(self), self._painter, *facts)


class Distances(Table):
    """The distance to each cell, as floats; a wall or a cell out of reach has `inf`."""

    @property
    def distances(self) -> np.ndarray[Any, np.dtype[np.float64]]:
        """The same values as a plain array."""
        return np.asarray(self)

    @property
    def flow(self) -> StepArray:
        """In a maze, each cell's step towards its source: rows down and columns right."""
        if self._flow is None:
            raise InputError(
                "only the table that maze.distances gives has a flow, not a copy of it"
            )
        if self._flow.size == 0:
            raise InputError(
                "a walker's next step depends on its heading, its keys or the like, so this field "
                "has no flow; use solve for a path"
            )
        return self._flow

    @property
    def nearest_source(self) -> Int32Array | None:
        """In a maze, if it was asked for: the number of each cell's nearest source, or -1."""
        return self._nearest_source

    def path(self, cell: Cell) -> Path | None:
        """In a maze, a shortest path from this cell to its source. None if it is out of reach."""
        flow, start = self.flow, _native.cell_on(self.shape, cell)
        return None if self.item(start) == np.inf else _native.follow_flow(flow, start)
