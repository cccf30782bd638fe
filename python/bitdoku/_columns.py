"""Columns as the core borrows and returns them. The other side is native/borrow.cpp."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import bitdoku._core as _core

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Column(NamedTuple):
    """As in io/formats/columns/chunk.hpp. Every array is contiguous and in native byte order."""

    kind: _core.ItemKind
    items: NDArray[np.integer]  # `width` for each row, unless there are offsets
    offsets: NDArray[np.int64] | None = None
    presence: NDArray[np.uint8] | None = None
    width: int = 0


class Chunk(NamedTuple):
    rows: int
    puzzles: Column
    solutions: Column | None = None
    stated_clues: Column | None = None
    fields: Sequence[Column] = ()
    bytes_in: int = 0
    rules: Sequence[Column] = ()


class ColumnInput(NamedTuple):
    name: str
    chunks: Iterable[Chunk]
    has_solutions: bool
    field_names: Sequence[str]
    total_bytes: int
    chosen_names: tuple[str, str, str]  # of puzzles, solutions and clue counts; empty for none
    rule_names: Sequence[str]


# An OutputColumn of io/writers/column_sink.hpp: values, is_present, offsets. Lent for one call.
Buffers = tuple[memoryview, memoryview, memoryview]


def integer_column(items: NDArray[np.integer], width: int = 0) -> Column:
    kind = _core.ItemKind.SIGNED if items.dtype.kind == "i" else _core.ItemKind.UNSIGNED
    if not (items.dtype.isnative and items.flags.c_contiguous and items.flags.aligned):
        items = items.astype(items.dtype.newbyteorder("="), order="C")
    return Column(kind, items, None, None, width)
