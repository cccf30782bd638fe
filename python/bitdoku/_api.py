"""The public functions. Each runs the command of its name, with arrays in place of files."""

from __future__ import annotations

import os
from collections.abc import Sequence

import numpy as np

from bitdoku import _core
from bitdoku._arrays import CELLS, Given, Puzzles, read_argument
from bitdoku._host import Chunk, ColumnInput, Host
from bitdoku._results import Collector, Columns, Solved


class _Call(Host):
    takes_arrays = True

    def __init__(
        self, puzzles: Given | None, solutions: Puzzles | None = None, strict: bool = True
    ) -> None:
        super().__init__()
        self._input = None
        self._table = Collector(puzzles.grid_shape if puzzles else (CELLS,))
        if puzzles is None:
            return
        stored = None if solutions is None else read_argument("solutions", solutions)
        if stored and stored.rows != puzzles.rows:
            raise _core.Error(f"there are {puzzles.rows} puzzles but {stored.rows} solutions")
        chunk = Chunk(puzzles.rows, puzzles.column, stored.column if stored else None)
        self._input = ColumnInput(
            "puzzles",
            [chunk],
            stored is not None,
            total_bytes=puzzles.rows * CELLS,
            is_strict=strict,
        )

    def execute(self, command: str, **flags: object) -> Columns:
        arguments = [command, "--quiet", "--output", os.devnull]
        if self._input:
            arguments += [os.devnull, "--box", "3x3"]
        for name, value in flags.items():
            if value is not None and value is not False:
                flag = "--" + name.replace("_", "-")
                arguments += [flag] if value is True else [flag, str(value)]
        self.run(arguments)
        return self._table.columns()

    def open_columns(self, name: str, options: _core.ReadOptions) -> ColumnInput | None:
        return self._input

    def open_table(self, path: str) -> Collector:
        return self._table

    def tell(self, message: str) -> None:
        """The result says it all."""


def _joined(words: str | Sequence[object] | None, separator: str = ",") -> str | None:
    if words is None or isinstance(words, str):
        return words
    return separator.join(map(str, words)) or None


def _range(ends: int | str | tuple[int | str, int | str] | None) -> int | str | None:
    return _joined(ends, "-") if isinstance(ends, tuple | list) else ends


def _per_puzzle(columns: Columns, given: Given) -> Columns:
    if not given.is_single:
        return columns
    return Columns({name: values[0] for name, values in columns.items()})


def _with_index(columns: Columns) -> Columns:
    index = columns.pop("record") - 1
    return Columns(index=index, **columns)


def solve(
    puzzles: Puzzles,
    *,
    first: bool = False,
    strict: bool = True,
    timeout: float | None = None,
    engine: str | None = None,
    threads: int | None = None,
) -> Solved:
    """Solve each puzzle and prove it unique; with `first`, stop at any one solution.

    Without `strict`, what is no puzzle gets the status "malformed" instead of raising Error.
    """
    given = read_argument("puzzles", puzzles)
    shape = () if given.is_single else (given.rows,)
    solved = Solved(np.empty(shape + given.grid_shape, np.uint8), np.empty(shape, np.uint8))
    call = _Call(given, strict=strict)
    call.solution_arrays = (solved.solution, solved.code)
    call.execute("solve", first=bool(first), timeout=timeout, engine=engine, threads=threads)
    return solved


def count(
    puzzles: Puzzles,
    *,
    limit: int | None = None,
    strict: bool = True,
    timeout: float | None = None,
    engine: str | None = None,
    threads: int | None = None,
) -> Columns:
    """Count solutions up to `limit` (default 10000; 0 is no limit): count, exact and status."""
    given = read_argument("puzzles", puzzles)
    columns = _Call(given, strict=strict).execute(
        "count",
        columns="count,exact,status",
        limit=limit,
        timeout=timeout,
        engine=engine,
        threads=threads,
    )
    return _per_puzzle(columns, given)


def validate(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    allow: str | Sequence[str] | None = None,
    require: str | Sequence[str] | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Columns:
    """Check puzzles and their stored solutions. A row for each finding: index, finding, detail."""
    findings = _Call(read_argument("puzzles", puzzles), solutions, strict=False).execute(
        "validate",
        columns="record,finding,detail",
        allow=_joined(allow),
        require=_joined(require),
        timeout=timeout,
        threads=threads,
    )
    return _with_index(findings)


def analyze(
    puzzles: Puzzles,
    columns: str | Sequence[str] = ("status", "clues", "symmetry", "minimal"),
    *,
    strict: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
) -> Columns:
    """Describe each puzzle, computing only the columns asked for."""
    given = read_argument("puzzles", puzzles)
    described = _Call(given, strict=strict).execute(
        "analyze", columns=_joined(columns), timeout=timeout, threads=threads
    )
    return _per_puzzle(described, given)


def generate(
    n: int = 1,
    *,
    seed: int = 0,
    symmetry: str | None = None,
    clues: int | tuple[int, int] | None = None,
    rating: int | str | tuple[int | str, int | str] | None = None,
    attempts: int | None = None,
    threads: int | None = None,
) -> Columns:
    """Make `n` puzzles with one solution each: puzzle and solution. A range includes both ends."""
    return _Call(None).execute(
        "generate",
        count=n,
        seed=seed,
        symmetry=symmetry,
        clues=_range(clues),
        rating=_range(rating),
        attempts=attempts,
        threads=threads,
    )


def shuffle(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    copies: int = 1,
    seed: int = 0,
    threads: int | None = None,
) -> Columns:
    """Make `copies` random isomorphs of each puzzle: index (of the original), puzzle, solution."""
    isomorphs = _Call(read_argument("puzzles", puzzles), solutions).execute(
        "shuffle", columns="record,puzzle,solution", copies=copies, seed=seed, threads=threads
    )
    return _with_index(isomorphs)


def run(*arguments: str | os.PathLike[str]) -> int:
    """Run any command on files, in this process. Returns 0 or 1; raises Error in place of 2."""
    return Host().run(arguments)
