"""Runs the suites in suites/ and prints their tables; --write puts the figures in the manual."""

import argparse
import importlib
import re
from pathlib import Path

from harness import ROOT, without_targets

PAGE = ROOT / "docs" / "performance.md"
SUITES = sorted(path.stem for path in (Path(__file__).parent / "suites").glob("[a-z]*.py"))


def write_section(suite: str, text: str) -> None:
    """Replaces what stands between the suite's two markers on the page."""
    section = re.compile(rf"(<!-- {suite} -->\n).*?(<!-- end -->)", re.DOTALL)
    page, count = section.subn(lambda found: f"{found[1]}{text}\n{found[2]}", PAGE.read_text())
    if count != 1:
        raise SystemExit(f"{PAGE} needs one pair of markers: <!-- {suite} --> and <!-- end -->")
    PAGE.write_text(page)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    parser.add_argument("--no-build", action="store_true", help="measure what is already built")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"no suite {', '.join(sorted(unknown))}; there are {', '.join(SUITES)}")
    for suite in arguments.suites or SUITES:
        text = "\n\n".join(importlib.import_module(f"suites.{suite}").measure())
        print(f"## {suite}\n\n{text}\n", flush=True)
        if arguments.write:
            write_section(suite, without_targets(text))


if __name__ == "__main__":
    main()
