"""Between Arrow arrays and the columns of the core."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

import bitdoku._core as _core
from bitdoku._columns import Buffers, Column, integer_column

_NO_DIGIT = 127  # in place of a cell that is no whole number, so that its grid is malformed
_TEXT_TYPES = ("string", "large_string", "string_view", "binary", "large_binary", "binary_view")


def _storage_type(kind: pa.DataType) -> pa.DataType:
    if isinstance(kind, pa.BaseExtensionType):
        return _storage_type(kind.storage_type)
    return _storage_type(kind.value_type) if pa.types.is_dictionary(kind) else kind


def is_text(kind: pa.DataType) -> bool:
    kind = _storage_type(kind)
    return str(kind) in _TEXT_TYPES or pa.types.is_fixed_size_binary(kind)


def is_list(kind: pa.DataType) -> bool:
    lists = pa.ListType | pa.LargeListType | pa.FixedSizeListType
    return isinstance(_storage_type(kind), lists | pa.ListViewType | pa.LargeListViewType)


def without_views(kind: pa.DataType) -> pa.DataType:
    """The nearest type that Arrow's own functions take."""
    if pa.types.is_string_view(kind):
        return pa.large_string()
    return pa.large_binary() if pa.types.is_binary_view(kind) else kind


def take(batch: pa.RecordBatch, rows: NDArray[np.int64]) -> pa.RecordBatch:
    """Arrow cannot take rows of views, nested or not, but it can join slices of anything."""
    try:
        return batch.take(rows)
    except pa.ArrowNotImplementedError:
        runs = np.split(rows, np.flatnonzero(np.diff(rows) != 1) + 1)
        slices = [batch.slice(run[0], len(run)) for run in runs]
        return pa.Table.from_batches(slices).combine_chunks().to_batches()[0]


def _plain(array: pa.Array | pa.ChunkedArray) -> pa.Array:
    """In one piece, with its values in place."""
    if isinstance(array, pa.ChunkedArray):
        if is_text(array.type) and array.num_chunks > 1:
            array = array.cast(pa.large_binary())  # together they may pass 2 GiB
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    if isinstance(array, pa.ExtensionArray):
        if getattr(array.type, "permutation", None) == [1, 0]:  # a tensor, stored by columns
            return _transposed(array.storage, *array.type.shape)
        return _plain(array.storage)
    if isinstance(array, pa.DictionaryArray):
        return array.dictionary.cast(without_views(array.type.value_type)).take(array.indices)
    return array


def _transposed(grids: pa.FixedSizeListArray, rows: int, columns: int) -> pa.Array:
    size = rows * columns
    cells = grids.values.slice(grids.offset * size, len(grids) * size)
    order = np.arange(len(cells)).reshape(-1, rows, columns).transpose(0, 2, 1).ravel()
    return pa.FixedSizeListArray.from_arrays(cells.take(order), size, mask=grids.is_null())


def _presence(array: pa.Array) -> NDArray[np.uint8] | None:
    if array.null_count == 0:
        return None
    is_null = array.is_null().to_numpy(zero_copy_only=False)
    return np.where(is_null, _core.MISSING, 0).astype(np.uint8)


def _lengths(lists: pa.Array) -> NDArray[np.int64]:
    return np.asarray(pc.list_value_length(lists).fill_null(0), np.int64)


def _offsets(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(lengths)])


def _text_column(array: pa.Array, kind: _core.ItemKind = _core.ItemKind.TEXT) -> Column:
    array = array.cast(pa.large_binary())
    _, offsets, data = array.buffers()
    return Column(
        kind,
        np.frombuffer(data or b"", np.uint8),
        np.frombuffer(offsets or bytes(8), np.int64)[array.offset : array.offset + len(array) + 1],
        _presence(array),
    )


def grid_column(name: str, given: pa.Array | pa.ChunkedArray) -> Column:
    """From strings, lists of cells, or lists of rows. A null cell is a blank."""
    array = _plain(given)
    if is_text(array.type) or pa.types.is_null(array.type):
        return _text_column(array)
    if not is_list(array.type):
        raise _core.Error(f"{name} holds {array.type}, not strings or lists")

    presence = _presence(array)
    lengths = _lengths(array)
    offsets = _offsets(lengths)
    cells = _plain(array.flatten())
    if is_list(cells.type):
        row_lengths = _lengths(cells)
        is_uneven = row_lengths != np.repeat(lengths, lengths)
        if is_uneven.any():
            presence = np.zeros(len(array), np.uint8) if presence is None else presence
            presence[np.repeat(np.arange(len(array)), lengths)[is_uneven]] = _core.NOT_SQUARE
        offsets = _offsets(row_lengths)[offsets]
        cells = _plain(cells.flatten())

    if is_text(cells.type):
        words = cells.cast(pa.large_binary()).fill_null(b".")
        words = pc.if_else(pc.equal(pc.binary_length(words), 0), pa.scalar(b"."), words)
        joined = pc.binary_join(
            pa.LargeListArray.from_arrays(offsets, words), pa.scalar(b" ", pa.large_binary())
        )
        return _text_column(joined)._replace(presence=presence)
    return integer_column(_digits(name, cells))._replace(offsets=offsets, presence=presence)


def _digits(name: str, cells: pa.Array) -> NDArray[np.integer]:
    """Null and NaN are blanks."""
    if pa.types.is_integer(cells.type):
        return np.asarray(cells.fill_null(0) if cells.null_count else cells)
    if not (pa.types.is_floating(cells.type) or pa.types.is_null(cells.type)):
        raise _core.Error(f"{name} holds cells of {cells.type}, not integers or strings")
    numbers = np.nan_to_num(cells.cast(pa.float64()).to_numpy(zero_copy_only=False))
    is_digit = (numbers == np.floor(numbers)) & (np.abs(numbers) < _NO_DIGIT)
    return np.where(is_digit, numbers, _NO_DIGIT).astype(np.int8)


def cell_columns(batch: pa.RecordBatch, names: Sequence[str]) -> Column:
    """From a column for each cell."""
    cells = np.stack(
        [_digits(name, _plain(batch[name])) for name in names],
        axis=1,
        dtype=np.int64,
        casting="unsafe",
    )
    return integer_column(cells)._replace(offsets=np.arange(len(cells) + 1) * len(names))


def _for_json(value: object) -> object:
    if isinstance(value, dict):
        return {key: _for_json(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_for_json, value))
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value.decode() if isinstance(value, bytes) else value


def field_column(name: str, given: pa.Array) -> Column:
    """Any column, as the text or JSON that the core carries through."""
    try:
        return _spell(_plain(given))
    except (pa.ArrowInvalid, UnicodeDecodeError) as error:
        raise _core.Error(f"--keep carries only text, and {name} holds other bytes") from error


def _spell(array: pa.Array) -> Column:
    if pa.types.is_duration(array.type):
        counts = array.cast(pa.string())
        return _text_column(pc.binary_join_element_wise(counts, array.type.unit, " "))
    if pa.types.is_floating(array.type):
        array = array.cast(pa.float64()) if pa.types.is_float16(array.type) else array
        is_json = pc.all(pc.is_finite(array)).as_py()
    else:
        is_json = pa.types.is_integer(array.type) or pa.types.is_boolean(array.type)
    if pa.types.is_nested(array.type):  # Arrow cannot spell these
        encode = json.JSONEncoder(separators=(",", ":"), default=str).encode
        spelled = [
            None if value is None else encode(_for_json(value)) for value in array.to_pylist()
        ]
        return _text_column(pa.array(spelled, pa.large_string()), _core.ItemKind.JSON)
    kind = _core.ItemKind.JSON if is_json else _core.ItemKind.TEXT
    return _text_column(array.cast(pa.large_string()), kind)


def can_restore(kind: pa.DataType) -> bool:
    """Whether a cast gives back a value of this type from what field_column() made of it."""
    tests = (pa.types.is_integer, pa.types.is_boolean, pa.types.is_decimal, pa.types.is_timestamp)
    return kind in (pa.float32(), pa.float64(), pa.date32()) or any(test(kind) for test in tests)


def to_array(column_type: _core.ColumnType, buffers: Buffers) -> pa.Array:
    values, is_present, offsets = buffers
    present = np.frombuffer(is_present, np.bool_)
    if column_type == _core.ColumnType.INTEGER:
        return pa.array(np.frombuffer(values, np.int64), mask=~present)
    if column_type == _core.ColumnType.REAL:
        return pa.array(np.frombuffer(values, np.float64), mask=~present)
    if column_type == _core.ColumnType.BOOLEAN:
        return pa.array(np.frombuffer(values, np.bool_), mask=~present)
    parts = (np.packbits(present, bitorder="little"), offsets, values)
    return pa.Array.from_buffers(pa.large_string(), len(present), list(map(pa.py_buffer, parts)))
