"""What the suites share: places, timing, and tables."""

import os
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "target" / "release"
GRIDWAYS = PROGRAMS / "gridways"
VERSUS = ["Work", "gridways", "Peer", "Ratio", "Target"]


def data(name: str) -> Path:
    """A file of the public benchmark sets."""
    if "GRIDWAYS_DATA" not in os.environ:
        raise SystemExit("set GRIDWAYS_DATA to the folder of public data; see CONTRIBUTING.md")
    return Path(os.environ["GRIDWAYS_DATA"]) / name


def scratch(name: str) -> Path:
    """A place for generated input and for output."""
    folder = ROOT / "target" / "bench"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / name


def run(*command: object, stdin: str = "", env: Mapping[str, str] | None = None) -> str:
    """Runs a command that must succeed, and returns what it printed."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words, input=stdin, capture_output=True, text=True, env={**os.environ, **(env or {})}
    )
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(words)} ended with {done.returncode}: {done.stderr}")
    return done.stdout


def peak_bytes(*command: object, env: Mapping[str, str] | None = None) -> tuple[int, str]:
    """The peak resident memory of a command, by GNU time, and what it printed."""
    report = scratch("peak.txt")
    printed = run("/usr/bin/time", "-f", "%M", "-o", report, *command, env=env)
    return int(report.read_text()) * 1024, printed


def race(*runners: Callable[[], object], rounds: int = 5) -> list[float]:
    """The best time of each runner. They take turns, so a slow spell hits them all."""
    best = [float("inf")] * len(runners)
    for _ in range(rounds):
        for place, runner in enumerate(runners):
            began = time.perf_counter()
            runner()
            best[place] = min(best[place], time.perf_counter() - began)
    return best


def agree(work: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"{work}: the answers differ: {ours!s:.200} and {theirs!s:.200}")


def duration(seconds: float) -> str:
    for unit, scale in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= scale:
            return f"{figure(seconds / scale)} {unit}"
    return f"{figure(seconds * 1e9)} ns"


def figure(value: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**short**'}"


def versus(work: str, ours: float, theirs: float, target: float | None = None) -> list[str]:
    """A row under VERSUS, from two times."""
    ratio = theirs / ours
    goal = "" if target is None else verdict(f"{target:,g}x", ratio >= target)
    return [work, duration(ours), duration(theirs), f"{figure(ratio)}x", goal]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def without_targets(text: str) -> str:
    """The tables in `text` without their Target columns, which the manual leaves to this folder."""
    lines, column = [], None
    for line in text.split("\n"):
        cells = line.split("|")
        if not line.startswith("|"):
            column = None
        elif " Target " in cells:
            column = cells.index(" Target ")
        if column is not None:
            del cells[column]
        lines.append("|".join(cells))
    return "\n".join(lines)
