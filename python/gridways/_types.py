"""The types of arguments and answers."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from typing_extensions import Unpack
else:
    try:
        from typing import Unpack
    except ImportError:  # Python 3.10, where only a type checker has a use for it.
        from typing import Optional as Unpack

__all__ = ["Unpack"]

FilePath: TypeAlias = str | os.PathLike[str]
File: TypeAlias = FilePath | bytes
Number: TypeAlias = SupportsIndex | float | str
Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[Any] | str
Cells: TypeAlias = Cell | Iterable[Cell]
# One value for each of many cells.
Values: TypeAlias = Sequence[float] | NDArray[Any]
Size: TypeAlias = Sequence[SupportsIndex] | int | str
# A number, a pair with both ends included, a `range`, or text such as "10..20".
Lengths: TypeAlias = Number | Sequence[Number | None]
Point: TypeAlias = Sequence[float] | NDArray[Any]
Points: TypeAlias = Point | Iterable[Point]
Offsets: TypeAlias = Iterable[Sequence[int]] | str
Symbols: TypeAlias = str | float | Iterable[str | float]
SymbolValues: TypeAlias = Mapping[Any, float | str | Sequence[str]]
# Row, column, row, column and perhaps a cost; or many such.
Links: TypeAlias = str | Sequence[float] | Iterable[Sequence[float] | str] | NDArray[Any]
# A number or text such as "0.7m", or a pair of them.
Quantities: TypeAlias = float | str | Sequence[float | str]

BoolArray: TypeAlias = NDArray[np.bool_]
FloatArray: TypeAlias = NDArray[np.float64]
Int32Array: TypeAlias = NDArray[np.int32]
Int64Array: TypeAlias = NDArray[np.int64]
ObjectArray: TypeAlias = NDArray[np.object_]
# Steps of `int8`, or on a maze with links of `int32`.
StepArray: TypeAlias = NDArray[np.signedinteger[Any]]
Uint8Array: TypeAlias = NDArray[np.uint8]
Uint32Array: TypeAlias = NDArray[np.uint32]
# Rows of `[row, col]`.
Path: TypeAlias = Int64Array


class HasArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Grid: TypeAlias = File | HasArray | Sequence[Any]


class Bar(Protocol):
    """The part of a tqdm bar that `progress` uses."""

    n: Any
    total: Any

    def update(self, n: Any, /) -> object: ...


Progress: TypeAlias = Bar | Callable[[int, int | None], object]
