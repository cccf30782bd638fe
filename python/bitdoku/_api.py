"""The public functions. Each runs the operation of its name on arrays."""

from __future__ import annotations

import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

import bitdoku._core as _core
from bitdoku._arrays import Puzzles, read_argument
from bitdoku._call import Rules, joined, make_call, per_puzzle, whole, with_index
from bitdoku._files import Files
from bitdoku._results import Columns, Solved
from bitdoku._seeds import Seed, Seeded, seed_of, with_seed
from bitdoku._shapes import Box, shape_of_box

_MOST_PUZZLES = 10**15


def solve(
    puzzles: Puzzles,
    *,
    box: Box = None,
    rules: Rules = None,
    first: bool = False,
    strict: bool = True,
    timeout: float | None = None,
    engine: str | None = None,
    threads: int | None = None,
) -> Solved:
    """Solve each puzzle and prove it unique; with `first`, stop at any one solution.

    Without `strict`, what is no puzzle gets the status "malformed" instead of raising Error.
    """
    given = read_argument("puzzles", puzzles, box)
    shape = () if given.is_single else (given.rows,)
    solved = Solved(np.empty(shape + given.grid_shape, np.uint8), np.empty(shape, np.uint8))
    call = make_call(
        given, rules=rules, strict=strict, timeout=timeout, engine=engine, threads=threads
    )
    _core.solve(call, bool(first), solved.solution, solved.code)
    return solved


def count(
    puzzles: Puzzles,
    *,
    box: Box = None,
    rules: Rules = None,
    limit: int | None = None,
    strict: bool = True,
    timeout: float | None = None,
    engine: str | None = None,
    threads: int | None = None,
) -> Columns:
    """Count solutions up to `limit` (default 10000; 0 is no limit): count, exact and status."""
    given = read_argument("puzzles", puzzles, box)
    columns = ("count", "exact", "status")
    call = make_call(
        given,
        rules=rules,
        columns=columns,
        strict=strict,
        timeout=timeout,
        engine=engine,
        threads=threads,
    )
    return per_puzzle(given, _core.count(call, None if limit is None else whole("limit", limit)))


def validate(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    box: Box = None,
    rules: Rules = None,
    allow: str | Sequence[str] | None = None,
    require: str | Sequence[str] | None = None,
    ratings: ArrayLike | None = None,
    rating_tolerance: float = 0,
    timeout: float | None = None,
    threads: int | None = None,
) -> Columns:
    """Check puzzles and their stored solutions. A row for each finding: index, finding, detail.

    `ratings` has a claimed Sudoku Explainer rating for each puzzle, to be checked too.
    """
    given = read_argument("puzzles", puzzles, box)
    claimed = [] if ratings is None else _numbers("ratings", ratings, given.rows)
    columns = ("record", "finding", "detail")
    call = make_call(
        given,
        solutions,
        rules=rules,
        columns=columns,
        strict=False,
        timeout=timeout,
        threads=threads,
    )
    found = _core.validate(call, joined(allow), joined(require), claimed, str(rating_tolerance))
    return with_index(given, found)


def _numbers(name: str, values: ArrayLike, rows: int) -> list[float]:
    try:
        numbers = np.asarray(values, np.float64).ravel()
    except (TypeError, ValueError) as error:
        raise _core.Error(f"{name}: {error}") from None
    if len(numbers) != rows:
        raise _core.Error(f"there are {rows} puzzles but {len(numbers)} {name}")
    return list(map(float, numbers))


def analyze(
    puzzles: Puzzles,
    columns: str | Sequence[str] = ("status", "clues", "symmetry", "minimal"),
    *,
    box: Box = None,
    rules: Rules = None,
    strict: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
) -> Columns:
    """Describe each puzzle, computing only the columns asked for."""
    given = read_argument("puzzles", puzzles, box)
    listed = joined(columns)
    names = [name.strip() for name in listed.split(",")] if listed else []
    call = make_call(
        given, rules=rules, columns=names, strict=strict, timeout=timeout, threads=threads
    )
    return per_puzzle(given, _core.analyze(call))


def generate(
    n: int = 1,
    *,
    box: Box = None,
    variant: str | None = None,
    seed: Seed = 0,
    symmetry: str | None = None,
    clues: int | tuple[int, int] | None = None,
    rating: int | str | tuple[int | str, int | str] | None = None,
    er: float | str | tuple[float, float] | None = None,
    grade: str | tuple[str, str] | None = None,
    pattern: str | ArrayLike | None = None,
    attempts: int | None = None,
    threads: int | None = None,
) -> Seeded:
    """Make `n` puzzles with one solution each: puzzle and solution. A range includes both ends.

    If `er` or `grade` is given, er, ep, ed and grade are among the columns too. With a
    `variant`, so is `rules`, which the other functions take.
    """
    is_rated = er is not None or grade is not None
    columns = ("puzzle", "solution", "er", "ep", "ed", "grade") if is_rated else ()
    if pattern is not None and not isinstance(pattern, str):
        pattern = "".join("x" if is_given else "." for is_given in np.greater(pattern, 0).flat)
    call = make_call(None, columns=columns, threads=threads)
    drawn = seed_of(seed)
    made = _core.generate(
        call if box is None else call._replace(shape=shape_of_box(box)),
        whole("n", n, 0, _MOST_PUZZLES),
        drawn,
        joined(symmetry),
        joined(clues, "-"),
        joined(rating, "-"),
        joined(er, "-"),
        joined(grade, "-"),
        None if attempts is None else whole("attempts", attempts, 1),
        pattern,
        joined(variant),
    )
    return with_seed(Columns(made), drawn)


def shuffle(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    box: Box = None,
    copies: int = 1,
    seed: Seed = 0,
    threads: int | None = None,
) -> Seeded:
    """Make `copies` random isomorphs of each puzzle: index (of the original), puzzle, solution."""
    given = read_argument("puzzles", puzzles, box)
    call = make_call(given, solutions, columns=("record", "puzzle", "solution"), threads=threads)
    drawn = seed_of(seed)
    table = _core.shuffle(call, whole("copies", copies, 1), drawn)
    return with_seed(with_index(given, table), drawn)


def run(*arguments: str | float | os.PathLike[str]) -> int:
    """Run any command on files, in this process. Returns 0 or 1; raises Error in place of 2."""
    return Files().run(arguments)
