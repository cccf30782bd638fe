"""The functions that search near puzzles and pick among them. See docs/mining.md."""

from __future__ import annotations

from collections.abc import Sequence

import bitdoku._core as _core
from bitdoku._arrays import Puzzles, read_argument, read_in_shape
from bitdoku._call import (
    Call,
    Rules,
    chunk_of,
    columns_like,
    make_call,
    positive,
    whole,
    with_index,
)
from bitdoku._results import Columns
from bitdoku._shapes import Box

_CELLS = 81


def _listed(texts: str | Sequence[str] | None) -> list[str]:
    return [texts] if isinstance(texts, str) else [str(text) for text in texts or ()]


def _with_others(call: Call, **others: Puzzles | None) -> Call:
    for name, puzzles in others.items():
        if puzzles is not None:
            call.inputs[name] = chunk_of(read_in_shape(name, puzzles, call.shape))
    return call


def vicinity(
    puzzles: Puzzles,
    off: int = 1,
    on: int = 1,
    *,
    same_pattern: bool = False,
    minimal: bool = False,
    where: str | Sequence[str] | None = None,
    not_in: Puzzles | None = None,
    rounds: int = 1,
    limit: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Columns:
    """Take `off` givens off and put `on` on, in every way: puzzle, solution and round.

    There is a row for each class of unique puzzles, but for the classes of `puzzles` and `not_in`.
    """
    given = read_argument("puzzles", puzzles)
    call = make_call(given, columns=("puzzle", "solution", "round"), threads=threads)
    found = _core.vicinity(
        _with_others(call, not_in=not_in),
        whole("off", off, 0, _CELLS),
        whole("on", on, 0, _CELLS),
        bool(same_pattern),
        bool(minimal),
        _listed(where),
        whole("rounds", rounds, 1),
        None if limit is None else whole("limit", limit, 1),
        0.0 if time_limit is None else positive("time_limit", time_limit),
    )
    return columns_like(given, found)


def filter(
    puzzles: Puzzles,
    where: str | Sequence[str] | None = None,
    *,
    box: Box = None,
    rules: Rules = None,
    in_: Puzzles | None = None,
    not_in: Puzzles | None = None,
    by: str = "isomorph",
    sort: str | None = None,
    reverse: bool = False,
    strict: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
) -> Columns:
    """The puzzles that meet every condition, such as "clues<=18": index and puzzle."""
    given = read_argument("puzzles", puzzles, box)
    columns = ("record", "puzzle")
    call = make_call(
        given, rules=rules, columns=columns, strict=strict, timeout=timeout, threads=threads
    )
    call = _with_others(call, in_=in_, not_in=not_in)
    return with_index(given, _core.filter(call, _listed(where), str(by), sort or "", bool(reverse)))
