"""Korf's 100 boards with the small tables, against slidy."""

from collections.abc import Iterator

from harness import VERSUS, race, table, versus
from korf import Cache, Hundred


def measure() -> Iterator[str]:
    hundred, cache = Hundred(), Cache("small-tables")

    def from_nothing() -> None:
        cache.empty()
        hundred.solve(cache)

    cold, warm, slidy = race(
        from_nothing, lambda: hundred.solve(cache), lambda: hundred.search("slidy", cache), rounds=2
    )
    rows = [
        versus("Korf's 100, from an empty cache", cold, slidy, 3),
        versus("Korf's 100, tables in the cache", warm, slidy, 8),
    ]
    yield table(VERSUS, rows)
