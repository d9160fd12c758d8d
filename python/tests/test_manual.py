"""The stubs, the examples and the manual's Python all hold."""

import doctest
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def beside_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_the_stubs_match_the_module():
    allowlist = Path(__file__).with_name("stubtest-allowlist.txt")
    command = [sys.executable, "-m", "mypy.stubtest", "gridways", "--allowlist", allowlist]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))],
    ids=lambda it: it.name,
)
def test_the_samples_of_a_page(page):
    names = {}
    for kind, sample in BLOCK.findall(page.read_text("utf-8")):
        if kind == "python":
            Path("sample.py").write_text(sample, "utf-8")
            subprocess.run([sys.executable, "sample.py"], check=True)
        else:
            test = doctest.DocTestParser().get_doctest(sample, names, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs


def test_the_grader_tells_attempts_apart(capsys):
    runpy.run_path("examples/maze_data_set.py", run_name="__main__")
    assert capsys.readouterr().out.splitlines()[-4:] == [
        "the solutions: 200 optimal",
        "a wall follower: 152 legal, 48 optimal",
        "always unreachable: 160 wrong, 40 optimal",
        "the name of the reference: 200 wrong",
    ]


def test_an_agent_that_follows_the_rewards_arrives(capsys):
    runpy.run_path("examples/reward_map.py", run_name="__main__")
    assert re.search(r"arrives in (\d+) steps; the shortest path has \1\b", capsys.readouterr().out)
    assert Path("reward_map.png").exists()
