"""The types of arguments and answers."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict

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
Size: TypeAlias = Sequence[SupportsIndex] | int | str
# A number, a pair with both ends included, a `range`, or text such as "10..20".
Lengths: TypeAlias = Number | Sequence[Number | None]
Status: TypeAlias = Literal["found", "unreachable", "stopped"]
Path: TypeAlias = NDArray[np.int64]


class HasArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Grid: TypeAlias = File | HasArray | Sequence[Any]


class Bar(Protocol):
    """What is used of a tqdm bar."""

    n: Any
    total: Any

    def update(self, n: Any, /) -> object: ...


class Limits(TypedDict, total=False):
    threads: int | None
    time_limit: float | None
    memory_limit: int | str | None
    progress: Bar | Callable[[int, int | None], object] | None
