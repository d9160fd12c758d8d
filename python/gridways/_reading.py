"""The keywords that say how to read a file or a grid."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypedDict

import numpy as np

from ._errors import InputError

Symbol: TypeAlias = str | float
Symbols: TypeAlias = Symbol | Iterable[Symbol]
Pairs: TypeAlias = list[tuple[str, str]]


class TextReading(TypedDict, total=False):
    skip_lines: int | None
    encoding: str | None


class GridReading(TextReading, total=False):
    costs: bool
    wall: Symbols | None
    open: Symbols | None
    start_mark: Symbols | None
    goal_mark: Symbols | None
    cost: Mapping[Any, float] | None
    threshold: int | None
    format: str
    header: str


def as_pairs(keywords: Mapping[str, Any]) -> Pairs:
    """Keywords as the command line's names and values, which the library reads."""
    pairs = []
    for keyword, value in keywords.items():
        name = keyword.replace("_", "-")
        if keyword == "costs":
            pairs += [(name, "")] if value else []
        elif isinstance(value, Mapping):
            pairs += [(name, f"{symbol}={cost}") for symbol, cost in value.items()]
        elif keyword == "cost" and value is not None:
            raise InputError('cost is a dict of symbols and their costs, such as {"W": 4}')
        elif np.iterable(value) and not isinstance(value, str):
            pairs += [(name, str(item)) for item in value]
        elif value is not None:
            pairs.append((name, str(value)))
    return pairs
