"""Building and auditing datasets in memory. The other side is native/datasets.cpp."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import bitdoku._core as _core
from bitdoku._arrays import CELLS, SIDE, Puzzles, read_argument, read_in_shape
from bitdoku._call import Call, Rules, chunk_of, joined, make_call, per_puzzle, positive
from bitdoku._files import Files
from bitdoku._foreign import from_tensor
from bitdoku._results import Columns
from bitdoku._seeds import Seed, Seeded, seed_of, with_seed
from bitdoku._shapes import Box

Step: TypeAlias = dict[str, Any]


class Parts(list[NDArray[np.int64]]):
    """The indices in each part. The same call with this `seed` makes them again."""

    seed: int


def overlap(
    first: Puzzles,
    second: Puzzles,
    *,
    box: Box = None,
    by: str = "isomorph",
    timeout: float | None = None,
    threads: int | None = None,
) -> Columns:
    """Find the puzzles of `second` that are in `first`: their index, and their first_index."""
    call = make_call(None, columns=("record", "first_record"), timeout=timeout, threads=threads)
    given = read_argument("first", first, box)
    call.inputs["first"] = chunk_of(given)
    call.inputs["second"] = chunk_of(read_in_shape("second", second, given.shape))
    table = _core.overlap(call._replace(shape=given.shape), by)
    return Columns(index=table["record"] - 1, first_index=table["first_record"] - 1)


def dedupe(
    puzzles: Puzzles,
    *,
    box: Box = None,
    rules: Rules = None,
    by: str = "isomorph",
    timeout: float | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """The index of the first puzzle of each class, in order."""
    given = read_argument("puzzles", puzzles, box)
    call = make_call(given, rules=rules, columns=("record",), timeout=timeout, threads=threads)
    return np.delete(np.arange(given.rows), _core.duplicates(call, by)["record"] - 1)


def split(
    puzzles: Puzzles,
    ratios: Sequence[float] | None = None,
    *,
    box: Box = None,
    rules: Rules = None,
    sizes: Sequence[int | str] | None = None,
    stratify: Any = None,
    by: str = "isomorph",
    seed: Seed = 0,
    timeout: float | None = None,
    threads: int | None = None,
) -> Parts:
    """The indices of parts that share no class: by `ratios` (default 90, 10), or of exact `sizes`.

    One size may be "rest". `stratify` is a column of analyze, or a label for each puzzle.
    """
    if ratios is not None and sizes is not None:
        raise _core.Error("give ratios or sizes, not both")
    shares = [positive("ratios", ratio) for ratio in ((90, 10) if ratios is None else ratios)]
    given = read_argument("puzzles", puzzles, box)
    call = make_call(given, rules=rules, columns=("part",), timeout=timeout, threads=threads)
    if not (stratify is None or isinstance(stratify, str)):
        _add_labels(call, stratify)
        stratify = "label"  # as the core names an array's one field
    drawn = seed_of(seed)
    listed = None if sizes is None else joined(sizes) or ""
    part = _core.split(call, by, drawn, shares, listed, stratify or "")["part"]
    count = len(shares if listed is None else listed.split(","))
    parts = Parts(np.flatnonzero(part == number + 1) for number in range(count))
    parts.seed = drawn
    return parts


def _add_labels(call: Call, labels: Any) -> None:
    chunk = call.inputs["puzzles"]
    texts = read_argument("stratify", [str(label) for label in from_tensor(labels)])
    if texts.rows != chunk.rows:
        raise _core.Error(f"there are {chunk.rows} puzzles but {texts.rows} labels")
    call.inputs["puzzles"] = chunk._replace(fields=[texts.column])


def minimize(
    puzzles: Puzzles,
    *,
    box: Box = None,
    rules: Rules = None,
    seed: Seed = 0,
    strict: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
) -> Seeded:
    """Remove givens until each is needed: puzzle, solution, clues, and the original's status."""
    given = read_argument("puzzles", puzzles, box)
    columns = ("puzzle", "solution", "clues", "status")
    call = make_call(
        given, rules=rules, columns=columns, strict=strict, timeout=timeout, threads=threads
    )
    drawn = seed_of(seed)
    return with_seed(per_puzzle(given, _core.minimize(call, drawn)), drawn)


def explain(
    puzzles: Puzzles,
    *,
    scale: str = "rating",
    boards: bool = False,
    strict: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
) -> Any:
    """The steps that solve each puzzle, as a list of dicts; None for one that is not unique.

    `scale` is "rating" or "er". With `boards`, a step also has the `board` and the `candidates`
    from before it.
    """
    given = read_argument("puzzles", puzzles)
    call = make_call(given, columns=("puzzle",), strict=strict, timeout=timeout, threads=threads)
    explained = [json.loads(text) if text else None for text in _core.explain(call, str(scale))]
    if boards:
        for puzzle, steps in zip(_core.analyze(call)["puzzle"], explained, strict=True):
            _add_boards(puzzle, steps or [], given.grid_shape)
    return explained[0] if given.is_single else explained


def _add_boards(puzzle: NDArray[np.uint8], steps: list[Step], shape: tuple[int, ...]) -> None:
    board = np.zeros((SIDE, SIDE), np.uint8)
    candidates = np.ones((SIDE, SIDE, SIDE), bool)

    def place(row: int, column: int, digit: int) -> None:
        board[row, column] = digit
        top, left = row - row % 3, column - column % 3
        marks = candidates[..., digit - 1]
        marks[row] = marks[:, column] = marks[top : top + 3, left : left + 3] = False
        candidates[row, column] = False

    def position(candidate: Step) -> tuple[int, int]:
        return int(candidate["cell"][1]) - 1, int(candidate["cell"][3]) - 1

    for cell in range(CELLS):
        if puzzle[cell]:
            place(*divmod(cell, SIDE), puzzle[cell])
    for step in steps:
        step["board"] = board.reshape(shape).copy()
        step["candidates"] = candidates.reshape(*shape, SIDE).copy()
        for placed in step["placed"]:
            place(*position(placed), placed["digit"])
        for removed in step["removed"]:
            candidates[position(removed)][removed["digit"] - 1] = False


def stats(
    puzzles: Puzzles,
    *,
    box: Box = None,
    rules: Rules = None,
    count_by: Sequence[str] = (),
    timeout: float | None = None,
    threads: int | None = None,
) -> dict[str, Any]:
    """A dataset card, as `bitdoku stats --to json` writes it."""
    given = read_argument("puzzles", puzzles, box)
    call = make_call(given, rules=rules, strict=False, timeout=timeout, threads=threads)
    names = [count_by] if isinstance(count_by, str) else list(count_by)
    card: dict[str, Any] = json.loads(_core.stats(call, names))
    return card


def sniff(path: str | os.PathLike[str]) -> dict[str, Any]:
    """How a file is read, as `bitdoku sniff --to json` says it."""
    decision: dict[str, Any] = json.loads(_core.sniff(path, Files()))[0]
    return decision
