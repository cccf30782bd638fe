"""What the functions on arrays share. The other side is native/array_call.cpp."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

import bitdoku._core as _core
from bitdoku._arrays import Given, Puzzles, read_argument, read_in_shape
from bitdoku._columns import Chunk
from bitdoku._results import Columns
from bitdoku._shapes import CLASSIC, Shape

_MOST_THREADS = 1024

Rules: TypeAlias = str | Mapping[str, Any] | Iterable[str | Mapping[str, Any] | None] | None
"""For all puzzles: names, like "anti-knight,windoku", a dict or JSON. Or a list: one for each."""


class Call(NamedTuple):
    inputs: dict[str, Chunk]  # by the names that errors give them
    columns: Sequence[str]
    is_strict: bool
    timeout: float
    engine: str
    threads: int
    shape: Shape
    rules: str  # of every puzzle


def make_call(
    puzzles: Given | None,
    solutions: Puzzles | None = None,
    *,
    rules: Rules = None,
    columns: Sequence[str] = (),
    strict: bool = True,
    timeout: float | None = None,
    engine: str | None = None,
    threads: int | None = None,
) -> Call:
    inputs = {"puzzles": chunk_of(puzzles, solutions)} if puzzles else {}
    if not (rules is None or isinstance(rules, str | Mapping)):
        if not inputs:
            raise TypeError("here, rules must be the same for all puzzles: a string or a dict")
        inputs["puzzles"], rules = _with_own_rules(inputs["puzzles"], rules), None
    return Call(
        inputs,
        columns,
        bool(strict),
        0.0 if timeout is None else positive("timeout", timeout),
        "auto" if engine is None else str(engine),
        0 if threads is None else whole("threads", threads, 1, _MOST_THREADS),
        puzzles.shape if puzzles else CLASSIC,
        "" if rules is None else _rules_text(rules),
    )


def _rules_text(rules: str | Mapping[str, Any]) -> str:
    if isinstance(rules, str):
        return rules
    return json.dumps(dict(rules), default=lambda array: array.tolist())


def _with_own_rules(chunk: Chunk, rules: Iterable[str | Mapping[str, Any] | None]) -> Chunk:
    texts = [_rules_text(each) if isinstance(each, str | Mapping) else "" for each in rules]
    if len(texts) != chunk.rows or not all(text[:1] in "{" for text in texts):
        raise _core.Error(
            f"a list of rules needs a dict, JSON or None for each of the {chunk.rows} puzzles; "
            'names go into one string, like "anti-knight,windoku"'
        )
    return chunk._replace(rules=[read_argument("rules", texts).column])


def chunk_of(puzzles: Given, solutions: Puzzles | None = None) -> Chunk:
    stored = None if solutions is None else read_in_shape("solutions", solutions, puzzles.shape)
    if stored and stored.rows != puzzles.rows:
        raise _core.Error(f"there are {puzzles.rows} puzzles but {stored.rows} solutions")
    return Chunk(puzzles.rows, puzzles.column, stored.column if stored else None)


def whole(name: str, value: object, least: int = 0, most: int = 2**64 - 1) -> int:
    """From any kind of integer, or its digits."""
    digits = str(value)
    if not (digits.isdecimal() and least <= int(digits) <= most):
        raise _core.Error(f"{name}: {value!r} is not a whole number from {least} to {most}")
    return int(digits)


def positive(name: str, value: float) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not 0 < number < math.inf:
        raise _core.Error(f"{name}: {value!r} is not a number above 0")
    return number


def joined(words: object, separator: str = ",") -> str | None:
    """A list or a range in the one spelling that the core parses; None if there is nothing."""
    if isinstance(words, Iterable) and not isinstance(words, str):
        return separator.join(map(str, words)) or None
    return None if words is None else str(words)


def columns_like(puzzles: Given, table: dict[str, NDArray[Any]]) -> Columns:
    """Grids get the shape of those that were given."""
    shaped = {
        name: values.reshape(-1, *puzzles.grid_shape) if values.ndim > 1 else values
        for name, values in table.items()
    }
    return Columns(shaped)


def per_puzzle(puzzles: Given, table: dict[str, NDArray[Any]]) -> Columns:
    """For a table with a row for each puzzle: one puzzle gets values, not arrays of one."""
    columns = columns_like(puzzles, table)
    if not puzzles.is_single:
        return columns
    return Columns({name: values[0] for name, values in columns.items()})


def with_index(puzzles: Given, table: dict[str, NDArray[Any]]) -> Columns:
    """For any other table: its `record` becomes an index from 0."""
    index = table.pop("record") - 1
    return Columns(index=index, **columns_like(puzzles, table))
