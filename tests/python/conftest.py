import os
import signal
import subprocess
import sys

import pytest

import bitdoku

UNIQUE = "....9.2...8........2945...35.19.3......521.........4.....28..5.4......6.....6.127"
SOLUTION = "365897241784132596129456873571943682846521739293678415617289354432715968958364127"
MULTIPLE = "....9.2...8........2945...35..9.3......521.........4.....28..5.4......6.....6.127"
SMALLEST = "345697281687132549129458673576943812894521736213876495761289354432715968958364127"
UNSOLVABLE = "....9.2...8........2945...35.19.3......521...3.....4.....28..5.4......6.....6.127"
CONFLICT = "5.......5" + "." * 72
EMPTY = "." * 81

PROGRAM = [sys.executable, "-m", "bitdoku"]

# A shell's background job inherits a Ctrl-C that is ignored, and tests of it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


def cells_of(text):
    return [int(cell) for cell in text.replace(".", "0")]


def text_of(cells):
    return "".join(map(str, cells.flat)).replace("0", ".")


def command(*arguments, program=PROGRAM):
    words = [*program, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, check=False)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)


@pytest.fixture(scope="session")
def dataset():
    """20,000 different puzzles, with their solutions."""
    seeds = bitdoku.generate(20, seed=1, clues=(36, 40))
    return bitdoku.shuffle(seeds.puzzle, seeds.solution, copies=1000)
