"""From what a caller passes to a column that the core reads in place."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

import bitdoku._core as _core
from bitdoku._columns import Column, integer_column
from bitdoku._foreign import from_numbers, from_tensor
from bitdoku._shapes import CLASSIC, Box, Shape, grid_shape_in, shape_of_box, side_of, usual_shape

SIDE = 9
CELLS = SIDE * SIDE


class _ArrayLike(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Puzzles: TypeAlias = str | bytes | Sequence[Any] | _ArrayLike
"""One puzzle or many: strings, integer cells, or a pandas or Arrow column of either."""


class Given(NamedTuple):
    column: Column
    rows: int
    is_single: bool = False  # one puzzle, not a batch of one
    grid_shape: tuple[int, ...] = (CELLS,)
    shape: Shape = CLASSIC


def read_argument(name: str, value: Any, box: Box = None) -> Given:
    """An array of cells shows its size. Anything else is 9x9, unless `box` says otherwise."""
    if box is None:
        return _read(name, value, None)
    return read_in_shape(name, value, shape_of_box(box))


def read_in_shape(name: str, value: Any, shape: Shape) -> Given:
    given = _read(name, value, shape)
    fits = side_of(given.grid_shape) == shape.side
    return given._replace(shape=shape, grid_shape=given.grid_shape if fits else (shape.side**2,))


def _read(name: str, value: Any, shape: Shape | None) -> Given:
    if isinstance(value, str | bytes):
        data = value if isinstance(value, bytes) else value.encode("utf-8", "replace")
        text = Column(_core.ItemKind.TEXT, np.frombuffer(data, np.uint8), None, None, len(data))
        return Given(text, 1, True)
    if type(value) is np.ndarray and value.dtype.kind in "iu":
        return _from_cells(name, value, shape)
    if type(value) is list and value and type(value[0]) is str:
        return _from_texts(name, value)
    if type(value) not in (np.ndarray, list):
        value = from_numbers(name, from_tensor(value))
    if (arrow := _as_arrow(value)) is not None:
        import bitdoku._arrow as _arrow

        return Given(_arrow.grid_column(name, arrow), len(arrow))
    if isinstance(value, np.ma.MaskedArray):
        value = value.filled(0 if value.dtype.kind in "iu" else "")
    if not isinstance(value, Sequence):
        if not hasattr(value, "__array__"):
            raise TypeError(f"{name} must be a string, a list or an array, not {type(value)}")
        value = np.asarray(value)
        if value.dtype.kind not in "OSUT" or value.ndim > 1:
            return _from_cells(name, value, shape)
        value = value.tolist()
        if not isinstance(value, list):
            return _read(name, value, shape)
    if isinstance(_first_present(value), str | bytes):
        return _from_texts(name, value)
    try:
        cells = np.asarray(value)
    except ValueError:
        return _from_uneven(name, value, (shape or CLASSIC).side)
    return _from_cells(name, cells, shape)


def _as_arrow(value: Any) -> Any:
    """The Arrow array behind a column, if pyarrow is in use and there is one."""
    pyarrow = sys.modules.get("pyarrow")
    if pyarrow is None:
        return None
    if isinstance(value, pyarrow.Array | pyarrow.ChunkedArray):
        return value
    if hasattr(value, "iloc") and value.ndim == 1 and value.dtype.kind not in "iuf":
        try:
            return pyarrow.array(value)
        except pyarrow.ArrowException:  # objects of mixed types, or arrays of two dimensions
            return None
    return None


def _is_missing(item: object) -> bool:
    is_nan = isinstance(item, float) and item != item
    return item is None or is_nan or type(item).__name__ == "NAType"


def _first_present(items: Sequence[object]) -> object:
    return next((item for item in items if not _is_missing(item)), "")


def _from_texts(name: str, items: Sequence[Any]) -> Given:
    data, offsets, others = _core.join_texts(tuple(items), isinstance(_first_present(items), bytes))
    presence = None
    if others:
        for index in others:
            if not _is_missing(items[index]):
                raise TypeError(f"{name}[{index}] is {type(items[index])}, among strings")
        presence = np.zeros(len(items), np.uint8)
        presence[others] = _core.MISSING
    return Given(Column(_core.ItemKind.TEXT, data, offsets, presence), len(items))


def _from_uneven(name: str, grids: Sequence[Any], side: int) -> Given:
    """The slow way, so that a grid that is missing or of another length costs only its own row."""
    rows = [np.zeros(0, np.int64)] * len(grids)
    presence = np.zeros(len(grids), np.uint8)
    grid_shape: tuple[int, ...] = (CELLS,)
    for index, grid in enumerate(grids):
        if _is_missing(grid):
            presence[index] = _core.MISSING
            continue
        try:
            cells = np.asarray(grid)
        except ValueError:
            presence[index] = _core.NOT_SQUARE
            continue
        if cells.size > 0 and cells.dtype.kind not in "iu":
            raise TypeError(f"{name}[{index}] must hold integers, not {cells.dtype}")
        if cells.shape == (side, side):
            grid_shape = cells.shape
        elif cells.ndim > 1:
            presence[index] = _core.NOT_SQUARE
        rows[index] = cells.ravel().clip(max=127)  # so that no cast turns it into a blank
    offsets = np.cumsum([0, *map(len, rows)], dtype=np.int64)
    column = integer_column(np.concatenate(rows, dtype=np.int64, casting="unsafe"))
    return Given(column._replace(offsets=offsets, presence=presence), len(grids), False, grid_shape)


def _from_cells(name: str, cells: NDArray[Any], shape: Shape | None) -> Given:
    if cells.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, or be a column of strings, not {cells.dtype}")
    grid_shape = grid_shape_in(cells.shape, shape.side if shape else None)
    if not grid_shape:
        side = (shape or CLASSIC).side
        raise _core.Error(
            f"{name} has the shape {cells.shape}, "
            f"not (N, {side**2}), (N, {side}, {side}), ({side**2},) or ({side}, {side})"
        )
    side = side_of(grid_shape)
    shape = shape or (CLASSIC if side == SIDE else usual_shape(name, side))
    rows = cells.reshape(-1, side * side)
    column = integer_column(rows, side * side)
    return Given(column, len(rows), cells.ndim == len(grid_shape), grid_shape, shape)
