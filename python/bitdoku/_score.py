"""Judging a model's answers and moves. The other side is native/training.cpp."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import bitdoku._core as _core
from bitdoku._arrays import CELLS, SIDE, Given, Puzzles, read_argument
from bitdoku._call import Rules, make_call, per_puzzle
from bitdoku._foreign import from_tensor
from bitdoku._results import Columns
from bitdoku._shapes import Box

_SCORE_COLUMNS = ("outcome", "cell_accuracy", "blank_accuracy")


class Rate(NamedTuple):
    """A share from 0 to 1, and its 95% confidence interval."""

    value: float
    low: float
    high: float


class Scores(Columns):
    _rates: list[tuple[str, float, float, float]]

    @property
    def summary(self) -> dict[str, Rate]:
        """The share of each outcome, and the mean of each accuracy."""
        return {name: Rate(*numbers) for name, *numbers in self._rates}


def score(
    puzzles: Puzzles,
    answers: Puzzles,
    *,
    box: Box = None,
    rules: Rules = None,
    grids: bool = False,
    strict: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
) -> Scores:
    """Score an answer to each puzzle: outcome, cell_accuracy and blank_accuracy.

    An answer is cells, or any text. With `grids`, `answer` is the grid that was found in it.
    """
    given = read_argument("puzzles", puzzles, box)
    columns = (*_SCORE_COLUMNS, "answer") if grids else _SCORE_COLUMNS
    call = make_call(
        given,
        answers,
        rules=rules,
        columns=columns,
        strict=strict,
        timeout=timeout,
        threads=threads,
    )
    table, rates = _core.score(call)
    scores = Scores(per_puzzle(given, table))
    scores._rates = rates
    return scores


def check_moves(states: Puzzles, cells: Any, digits: Any, *, threads: int | None = None) -> Columns:
    """Judge a move on each board, or many on one: legal, right, deducible and technique.

    A cell is a number from 0 to 80, or a row and a column from 0 to 8.
    """
    given = read_argument("states", states)
    digits = _numbers("digits", digits)
    cells = _numbers("cells", cells)
    if cells.shape == (*digits.shape, 2):
        is_on_board = ((cells >= 0) & (cells < SIDE)).all(axis=-1)
        cells = np.where(is_on_board, cells[..., 0] * SIDE + cells[..., 1], -1)
    if given.is_single and digits.ndim == 1:
        given = _repeated(given, len(digits))
    if not cells.shape == digits.shape == (() if given.is_single else (given.rows,)):
        raise _core.Error(
            f"there are {given.rows} states, but cells has the shape {cells.shape} "
            f"and digits {digits.shape}"
        )
    call = make_call(given, threads=threads)
    return per_puzzle(given, _core.check_moves(call, cells.ravel(), digits.ravel()))


def _numbers(name: str, given: Any) -> NDArray[np.int64]:
    numbers = np.asarray(from_tensor(given))
    if numbers.size and numbers.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {numbers.dtype}")
    return numbers.astype(np.int64)


def _repeated(state: Given, count: int) -> Given:
    board = _core.analyze(make_call(state, columns=("puzzle",)))["puzzle"]
    return read_argument("states", np.broadcast_to(board, (count, CELLS)))
