"""Writes a target's first inputs, from the examples and the tests: seeds.py TARGET FOLDER"""

import ast
import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parent.parent
# The sources whose strings suit each target: its parser's words, and its tests' inputs.
FORMAT = "gridways/src/format"
NOTATION = "gridways-tiles/src/notation/*.rs"
SOURCES = {
    "attempts": [f"{FORMAT}/paths/*.rs", f"{FORMAT}/prose/*.rs"],
    "betza": ["gridways-walks/src/model/betza.rs", "gridways-walks/src/model/piece.rs"],
    "boards": [NOTATION, f"{FORMAT}/tiles/boards.rs"],
    "grids": [f"{FORMAT}/maze/**/*.rs"],
    "judge": [f"{FORMAT}/tiles/*.rs"],
    "levels": [f"{FORMAT}/maze/level/*.rs"],
    "links": [f"{FORMAT}/links.rs", f"{FORMAT}/maze/tests/rules.rs"],
    "moves": [NOTATION, f"{FORMAT}/tiles/attempts.rs"],
    "numbers": [f"{FORMAT}/number.rs", "gridways-walks/src/model/place.rs"],
    "pictures": [f"{FORMAT}/maze/tests/drawn.rs"],
    "rasters": [f"{FORMAT}/raster/*.rs"],
    "ros": [f"{FORMAT}/maze/ros.rs"],
    "scenarios": [f"{FORMAT}/queries/*.rs"],
    "tables": [],
}


def strings(source: Path) -> Iterator[str]:
    for raw, quoted in re.findall(r'(?s)r#"(.*?)"#|("(?:[^"\\\n]|\\.)*")', source.read_text()):
        escaped = re.sub(r"\\u\{(\w+)\}", lambda found: f"\\U{found[1]:0>8}", quoted)
        try:
            yield raw or ast.literal_eval(escaped)
        except SyntaxError:
            continue


def case_inputs() -> Iterator[str]:
    for path in (ROOT / "crates/gridways-cli/tests/cases").glob("*.toml"):
        for case in tomllib.loads(path.read_text()).values():
            yield case.get("stdin", "")
            yield from shlex.split(case["run"])


def arrays() -> Iterator[bytes]:
    for dtype in ("|u1", "|b1", ">i2", "<f2", "<f4", "<f8", "<U1"):
        header = f"{{'descr': '{dtype}', 'fortran_order': True, 'shape': (2, 2), }}\n".encode()
        yield b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header + bytes(32)


def main(target: str, folder: Path) -> None:
    sources = [path for pattern in SOURCES[target] for path in (ROOT / "crates").glob(pattern)]
    texts = [*case_inputs(), *(text for source in sources for text in strings(source))]
    examples = [path.read_bytes() for path in (ROOT / "examples").iterdir() if path.is_file()]
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate([*examples, *arrays(), *map(str.encode, sorted(set(texts)))]):
        (folder / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
