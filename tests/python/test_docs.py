"""Runs the examples in docs/: `pycon` blocks as doctests, and `sh` blocks in a shell."""

import doctest
import re
import subprocess
import sys
import types
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(), re.S | re.M)
    assert found
    return "\n".join(found)


@pytest.mark.parametrize("page", ["python.md", "machine-learning.md"])
def test_python_examples(page, monkeypatch):
    module = types.ModuleType("page")  # so that a worker can find the page's functions
    monkeypatch.setitem(sys.modules, "page", module)
    examples = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, "", "", 0)
    examples.globs = vars(module)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", ["python.md", "cluster.md", "rating.md", "machine-learning.md"])
def test_shell_examples(page):
    Path("datasets").symlink_to(DOCS.parent / "datasets")
    subprocess.run(["bash", "-euo", "pipefail", "-c", blocks(page, "sh")], check=True, timeout=240)


def test_the_readme_examples():
    Path("datasets").symlink_to(DOCS.parent / "datasets")
    lines = blocks("../README.md", "sh").splitlines()
    commands = "\n".join(line for line in lines if line.startswith("bitdoku "))
    subprocess.run(["bash", "-euc", commands], check=True, timeout=240)
    names = {}
    exec(blocks("../README.md", "python"), names)
    assert names["solutions"].shape == (1000, 81)
    assert names["solutions"].all()


def test_the_slurm_array_gives_the_whole_output():
    script = f"""
        bitdoku generate -n 500 --clues 40 --to line -o puzzles.txt
        for SLURM_ARRAY_TASK_ID in {{1..16}}; do
            SLURM_CPUS_PER_TASK=1
            {blocks("cluster.md", "slurm")}
        done
        cat part-*.csv | cmp - <(bitdoku solve puzzles.txt)
    """
    subprocess.run(["bash", "-euc", script], check=True, timeout=240)
