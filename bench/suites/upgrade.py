"""Hard boards from an empty cache, where the solver moves to larger tables by itself."""

from collections.abc import Iterator
from functools import partial

from harness import agree, duration, figure, race, scratch, table, verdict
from korf import Cache, published

TRANSPOSED = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"
MOST_RATIO = 1.6


def compare(work: str, boards: list[str], length: int, metric: str, tables: str) -> list[str]:
    """The default, beside the set of tables that it ends up with. Both build their tables."""
    file, cache = scratch("hard-boards.txt"), Cache("upgrade")
    file.write_text("".join(f"{board}\n" for board in boards))

    def solve(*options: str) -> None:
        cache.empty()
        answers = cache.tiles("solve", file, "--metric", metric, "--threads", 1, *options)
        agree(work, [answer["length"] for answer in answers], [length] * len(boards))

    default, chosen = race(solve, partial(solve, "--tables", tables), rounds=1)
    cache.empty()
    ratio = default / chosen
    target = verdict(f"{MOST_RATIO}x", ratio <= MOST_RATIO)
    return [work, duration(default), f"{duration(chosen)} ({tables})", f"{figure(ratio)}x", target]


def measure() -> Iterator[str]:
    hardest = [row["tiles"] for row in published("hardest15")[:4]]
    rows = [
        compare("four boards of 80 moves", hardest, 80, "stm", "large"),
        compare("the transposed board, 72 moves", [TRANSPOSED], 72, "stm", "large"),
        compare("the transposed board, 43 multi-tile moves", [TRANSPOSED], 43, "mtm", "huge"),
    ]
    yield table(["From an empty cache", "Default", "With `--tables`", "Ratio", "Target"], rows)
