"""What the suites on optimal solutions share: Korf's 100 boards, the peer and a cache."""

import csv
import json
import shutil
from pathlib import Path
from typing import Any

from harness import GRIDWAYS, PROGRAMS, agree, data, run, scratch


def published(name: str) -> list[dict[str, str]]:
    with data(f"tiles/{name}.tsv").open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


class Cache:
    """A folder for tables that starts empty."""

    def __init__(self, name: str) -> None:
        self.folder = scratch(name)
        self.env = {"GRIDWAYS_CACHE": str(self.folder)}
        self.empty()

    def empty(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def tiles(self, *arguments: object) -> list[dict[str, Any]]:
        """The answers of a `gridways tiles` command."""
        printed = run(GRIDWAYS, "tiles", *arguments, "--json", env=self.env)
        return [json.loads(line) for line in printed.splitlines()]


class Hundred:
    """Korf's 100 boards. Every run is held to their published lengths."""

    def __init__(self) -> None:
        rows = published("korf100")
        self.lengths = [int(row["optimal"]) for row in rows]
        self.file: Path = scratch("korf100.txt")
        self.file.write_text("".join(f"{row['tiles']}\n" for row in rows))
        self.searches: dict[str, list[float]] = {"optimal": [], "slidy": []}

    def solve(self, cache: Cache, threads: int = 1) -> None:
        answers = cache.tiles("solve", self.file, "--goal", "first", "--threads", threads)
        agree("Korf's 100", [answer["length"] for answer in answers], self.lengths)

    def search(self, program: str, cache: Cache) -> None:
        """Runs a program that times its own search, and notes that time."""
        report = json.loads(run(PROGRAMS / program, self.file, "first", "stm", env=cache.env))
        agree(f"Korf's 100 by {program}", report["lengths"], self.lengths)
        self.searches[program].append(report["seconds"])
