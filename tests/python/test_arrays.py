import multiprocessing
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from conftest import (
    CONFLICT,
    EMPTY,
    MULTIPLE,
    SMALLEST,
    SOLUTION,
    UNIQUE,
    UNSOLVABLE,
    cells_of,
    command,
    text_of,
)

import bitdoku

TEXTS = [UNIQUE, MULTIPLE, UNSOLVABLE, CONFLICT]
CELLS = np.array([cells_of(text) for text in TEXTS])
GRIDS = CELLS.reshape(-1, 9, 9)
FORMS = {
    "list": TEXTS,
    "tuple of bytes": tuple(text.encode() for text in TEXTS),
    "spaced": [" ".join(text) for text in TEXTS],
    "array of str": np.array(TEXTS),
    "lists": CELLS.tolist(),
    "nested lists": GRIDS.tolist(),
    "grids": GRIDS,
    "fortran": np.asfortranarray(CELLS),
    "reversed view": CELLS[::-1].copy()[::-1],
    "masked": np.ma.array(np.where(CELLS == 0, 7, CELLS), mask=CELLS == 0),
    "minus one": np.where(CELLS == 0, -1, CELLS),
    **{kind: CELLS.astype(kind) for kind in ("u1", "i1", "u2", ">i4", "u8")},
    "series": pd.Series(TEXTS, index=[9, 7, 5, 3]),
    "series of objects": pd.Series(TEXTS, dtype=object),
    "categories": pd.Series(TEXTS, dtype="category"),
    "series of lists": pd.Series(GRIDS.tolist()),
    "series of grids": pd.Series(list(GRIDS)),
    "frame": pd.DataFrame(CELLS),
    "arrow slice": pa.array(["x", *TEXTS])[1:],
    "arrow chunks": pa.chunked_array([TEXTS[:1], [], TEXTS[1:]]),
    "arrow views": pa.array(TEXTS, pa.string_view()),
    "arrow lists": pa.array([[[1]], *GRIDS.tolist()])[1:],
    "arrow tensors": pa.FixedShapeTensorArray.from_numpy_ndarray(GRIDS),
    "arrow nulls": pa.array([[cell or None for cell in row] for row in CELLS.tolist()]),
    "arrow letters": pa.array([np.reshape(list(text), (9, 9)).tolist() for text in TEXTS]),
    "arrow rows": pa.array([[text[at : at + 9] for at in range(0, 81, 9)] for text in TEXTS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_input_gives_the_same_answers(form):
    solved = bitdoku.solve(FORMS[form])
    assert solved.status.tolist() == ["unique", "multiple", "unsolvable", "conflict"]
    assert solved.strings().tolist() == [SOLUTION, SMALLEST, "", ""]


@pytest.mark.parametrize(
    ("puzzles", "shape"),
    [
        (UNIQUE, (81,)),
        (CELLS[0], (81,)),
        (GRIDS[0].tolist(), (9, 9)),
        (GRIDS[:1], (1, 9, 9)),
        ([], (0, 81)),
        (GRIDS[:0], (0, 9, 9)),
        (pa.array([], pa.string()), (0, 81)),
    ],
)
def test_results_have_the_shape_of_the_input(puzzles, shape):
    batch = shape[:1] if shape[0] < 9 else ()
    solved = bitdoku.solve(puzzles)
    assert solved.solution.shape == shape
    assert solved.status.shape == solved.strings().shape == batch
    assert bitdoku.count(puzzles).count.shape == batch
    assert bitdoku.analyze(puzzles, "minlex").minlex.shape == shape
    assert len(bitdoku.validate(puzzles).finding) == 0


def with_cell(value, kind):
    cells = np.tile(CELLS[0].astype(kind), (5000, 1))
    cells[4321, 10] = value
    return cells


@pytest.mark.parametrize(
    ("puzzles", "error", "words"),
    [
        (CELLS[:, :80], bitdoku.Error, r"shape \(4, 80\)"),
        (GRIDS[None], bitdoku.Error, r"shape \(1, 4, 9, 9\)"),
        (CELLS.astype(float), TypeError, "integers"),
        (5, TypeError, "a string, a list or an array"),
        ([UNIQUE, 5], TypeError, r"puzzles\[1\]"),
        ([UNIQUE, UNIQUE.encode()], TypeError, r"puzzles\[1\] is .*bytes"),
        ([None, UNIQUE.encode(), UNIQUE], TypeError, r"puzzles\[2\] is .*str"),
        ([[1, 2], [3]], bitdoku.Error, "2 cells instead of 81"),
        ([UNIQUE, UNIQUE[1:]], bitdoku.Error, r"puzzles\[1\]: .*80"),
        ([UNIQUE, "é" + UNIQUE[1:], UNIQUE], bitdoku.Error, r"puzzles\[1\]"),
        ([None, UNIQUE], bitdoku.Error, r"puzzles\[0\]: the puzzle is missing"),
        (pd.Series([UNIQUE, None]), bitdoku.Error, r"puzzles\[1\]: the puzzle is missing"),
        (pa.array([[[0] * 8, [0] * 10, *[[0] * 9] * 7]]), bitdoku.Error, "rows"),
        (pa.array([[0.5] * 81]), bitdoku.Error, "whole number"),
        (with_cell(10, "u1"), bitdoku.Error, r"puzzles\[4321\]: .*r2c2"),
        (with_cell(255, "u1"), bitdoku.Error, "r2c2"),
        (with_cell(-2, "i1"), bitdoku.Error, "r2c2"),
        (with_cell(256 + 8, "i2"), bitdoku.Error, "r2c2"),
        (with_cell(2**32 + 8, "i8"), bitdoku.Error, "r2c2"),
    ],
)
def test_a_wrong_shape_or_value_is_named(puzzles, error, words):
    with pytest.raises(error, match=words):
        bitdoku.solve(puzzles)


@pytest.mark.parametrize("odd", ["é" * 81, "€", "🙂", "\ud800", "", "\0", None, float("nan")])
def test_an_odd_string_costs_only_its_own_row(odd):
    solved = bitdoku.solve([odd, UNIQUE, odd, np.str_(MULTIPLE), odd], strict=False)
    assert solved.status.tolist() == ["malformed", "unique", "malformed", "multiple", "malformed"]
    assert solved.strings().tolist() == ["", SOLUTION, "", SMALLEST, ""]


def test_options_reach_the_command():
    assert bitdoku.solve(["x", UNIQUE], strict=False).status.tolist() == ["malformed", "unique"]
    assert bitdoku.solve(MULTIPLE, first=True, engine="dlx").status == "solved"
    assert bitdoku.count(EMPTY, limit=0, timeout=0.01).status == "undecided"
    with pytest.raises(bitdoku.Error, match="threads"):
        bitdoku.solve(UNIQUE, threads=0)


def test_count():
    counted = bitdoku.count([*TEXTS, EMPTY, "x"], limit=30, strict=False)
    assert counted.count.tolist() == [1, 25, 0, 0, 30, -1]
    assert counted.exact.tolist() == [True] * 4 + [False] * 2


def test_validate_finds_what_was_planted(dataset):
    puzzles, solutions = dataset.puzzle.copy(), dataset.solution.copy()
    puzzles[3], solutions[3] = cells_of(MULTIPLE), cells_of(SMALLEST)
    solutions[9000, 0] = 0
    puzzles[19999, 0] = 77
    found = bitdoku.validate(puzzles, solutions)
    assert found.index.tolist() == [3, 9000, 19999]
    assert found.finding.tolist() == ["multiple", "solution-incomplete", "malformed"]
    assert bitdoku.validate(puzzles, allow=["multiple"]).index.tolist() == [19999]
    with pytest.raises(bitdoku.Error, match="20000 puzzles but 5 solutions"):
        bitdoku.validate(puzzles, solutions[:5])


def test_generate_and_shuffle_agree_with_the_command_and_with_analyze():
    made = bitdoku.generate(5, seed=7, symmetry="rotate180", clues=(30, 34))
    flags = ["--seed", 7, "--symmetry", "rotate180", "--clues", "30-34", "--to", "line"]
    assert command("generate", "-n", 5, *flags).stdout.split() == list(map(text_of, made.puzzle))
    described = bitdoku.analyze(made.puzzle, ["clues", "status", "minlex"])
    assert (described.clues == np.count_nonzero(made.puzzle, axis=1)).all()
    assert (described.status == "unique").all()

    copies = bitdoku.shuffle(made.puzzle, made.solution, copies=3, seed=2)
    assert copies.index.tolist() == np.repeat(range(5), 3).tolist()
    assert len(np.unique(copies.puzzle, axis=0)) == 15
    assert (bitdoku.analyze(copies.puzzle, "minlex").minlex == described.minlex[copies.index]).all()
    assert (bitdoku.solve(copies.puzzle).solution == copies.solution).all()


def solve_to_cells(puzzles):
    return bitdoku.solve(puzzles).solution


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("pool", [ThreadPoolExecutor, multiprocessing.get_context("fork").Pool])
def test_threads_and_forked_processes_can_all_call(dataset, pool):
    with pool(3) as workers:
        parts = list(workers.map(solve_to_cells, np.split(dataset.puzzle, 8)))
    assert (np.concatenate(parts) == dataset.solution).all()


@pytest.mark.parametrize(
    "endless",
    [
        lambda: bitdoku.count([EMPTY] * 4, limit=0),
        lambda: bitdoku.count(EMPTY, limit=0, engine="dlx"),
        lambda: bitdoku.generate(clues=17, attempts=10**15),
    ],
)
def test_ctrl_c_stops_an_endless_search_and_its_threads(endless):
    # The timer's thread runs only if the GIL is released.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    used = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - used < 0.1
    assert bitdoku.solve(UNIQUE).strings() == SOLUTION


def test_the_bytes_of_a_string_are_characters_and_never_cells():
    for text in (bytes(cells_of(UNIQUE)), "", UNIQUE[1:]):
        assert bitdoku.solve(text, strict=False).status == "malformed"


def test_one_bad_grid_in_a_list_costs_only_its_row():
    cells = cells_of(UNIQUE)
    found = bitdoku.validate([cells, cells[:80], None, cells])
    assert (found.index.tolist(), found.finding.tolist()) == ([1, 2], ["malformed"] * 2)
    solved = bitdoku.solve([None, np.reshape(cells, (9, 9)), [[1, 2], [3]]], strict=False)
    assert solved.status.tolist() == ["malformed", "unique", "malformed"]
    assert solved.solution[1].tolist() == np.reshape(cells_of(SOLUTION), (9, 9)).tolist()
