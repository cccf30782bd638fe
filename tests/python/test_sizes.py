"""Other sizes and rules in arrays, and NumPy's own files."""

import numpy as np
import pytest
from conftest import UNIQUE, command

import bitdoku


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (4, 4)])
def test_any_size_goes_in_and_comes_back_in_its_shape(box):
    side = box[0] * box[1]
    made = bitdoku.generate(3, box=box, seed=1)
    grids = made.puzzle.reshape(-1, side, side)
    solved = bitdoku.solve(grids, box=box)
    assert np.array_equal(solved.solution, made.solution.reshape(grids.shape))
    assert (np.sort(solved.solution) == np.arange(1, side + 1)).all()
    copies = bitdoku.shuffle(made.puzzle, box=box, seed=1).puzzle
    assert not np.array_equal(copies, made.puzzle)
    assert bitdoku.dedupe(np.concatenate([made.puzzle, copies]), box=box).max() < 3


def test_rules_for_all_puzzles_or_for_each():
    empty = np.zeros((2, 16), np.uint8)
    assert bitdoku.count(empty, limit=0).count.tolist() == [288, 288]
    assert bitdoku.count(empty, rules="diagonals", limit=0).count.tolist() == [48, 48]
    cage = {"cages": [{"sum": 1, "cells": ["r1c1"]}]}
    assert bitdoku.count(empty, rules=[cage, None], limit=0).count.tolist() == [72, 288]
    with pytest.raises(bitdoku.Error, match="sparkle"):
        bitdoku.solve(UNIQUE, rules="sparkle")


@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
@pytest.mark.parametrize("dtype", ["u1", "<i8"])
def test_npy_is_read_and_written(dataset, shape, dtype):
    np.save("in.npy", dataset.puzzle.reshape(shape).astype(dtype))
    assert command("solve", "in.npy", "-o", "out.npy").returncode == 0
    assert np.array_equal(np.load("out.npy"), dataset.solution)


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_npz_holds_puzzles_and_solutions(dataset, save):
    solutions = dataset.solution[:5].copy()
    solutions[3] = solutions[2]
    save("in.npz", solutions=solutions, puzzles=dataset.puzzle[:5])
    found = command("validate", "in.npz", "--columns", "record", "--clean", "good.npz")
    assert set(found.stdout.split()) == {"record", "4"}
    assert np.array_equal(np.load("good.npz")["solution"], solutions[[0, 1, 2, 4]])


def test_a_cut_npy_is_refused(dataset):
    np.save("in.npy", dataset.puzzle)
    with open("in.npy", "r+b") as file:
        file.truncate(1000)
    assert command("solve", "in.npy").returncode == 2
