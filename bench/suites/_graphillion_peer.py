"""Counts a board's corner-to-corner paths or closed tours with Graphillion.

It runs as a process of its own, since Graphillion never gives its memory back.
"""

import json
import sys
import time

from graphillion import GraphSet


def main() -> None:
    question = json.load(sys.stdin)
    rows = enumerate(question["rows"])
    cells = [(row, col) for row, line in rows for col, symbol in enumerate(line) if symbol != "#"]
    number = {cell: place for place, cell in enumerate(cells, 1)}
    edges = [
        (number[row, col], number[row + down, col + right])
        for row, col in cells
        for down, right in question["moves"]
        if (row + down, col + right) in number
    ]
    began = time.perf_counter()
    if question["closed"]:
        GraphSet.set_universe(edges)
        count = GraphSet.cycles(is_hamilton=True).len()
    else:
        GraphSet.set_universe(edges, traversal="as-is")
        count = GraphSet.paths(1, len(cells)).len()
    print(json.dumps({"count": str(count), "seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    main()
