"""Parquet files, read and written a batch at a time."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

import bitdoku._arrow as _arrow
import bitdoku._core as _core
from bitdoku._columns import Buffers, Chunk, Column, ColumnInput

CELLS = 81
_MOST_ROWS_IN_BATCH = 1 << 14
_BYTES_IN_BATCH = 4 << 20
_BYTES_IN_GROUP = 32 << 20
_ROWS_SAMPLED = 64
_ARROW_TYPES = {
    _core.ColumnType.TEXT: pa.string(),
    _core.ColumnType.INTEGER: pa.int64(),
    _core.ColumnType.REAL: pa.float64(),
    _core.ColumnType.BOOLEAN: pa.bool_(),
}


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError) as error:
        raise _core.Error(f"{name}: {str(error).strip()}") from error


def open_file(path: str) -> pq.ParquetFile:
    # Without a buffer size, a row group is read whole, however large.
    file = pa.OSFile(os.fsencode(path))
    return pq.ParquetFile(
        file, buffer_size=1 << 20, pre_buffer=False, page_checksum_verification=True
    )


def _sample(column: pa.Array) -> list[bytes]:
    """As pandas would write it into CSV. Times and the like hold no grid, and stay unconverted."""
    kind = column.type
    while _arrow.is_list(kind) and hasattr(kind, "value_type"):
        kind = kind.value_type
    is_number = pa.types.is_integer(kind) or pa.types.is_floating(kind)
    values = column.to_pylist() if is_number or _arrow.is_text(kind) else [None] * len(column)
    return [
        value if isinstance(value, bytes) else b"" if value is None else str(value).encode()
        for value in values
    ]


def _cell_runs(schema: pa.Schema) -> list[list[str]]:
    """Exactly 81 columns of numbers in a row are puzzles, and 162 are puzzles and solutions."""
    kinds = pa.types
    runs = groupby(
        schema, lambda field: kinds.is_integer(field.type) or kinds.is_floating(field.type)
    )
    names = max(
        ([field.name for field in run] for is_number, run in runs if is_number), key=len, default=[]
    )
    return (
        [names[at : at + CELLS] for at in range(0, len(names), CELLS)]
        if len(names) in (CELLS, 2 * CELLS)
        else []
    )


def batches_of(
    file: pq.ParquetFile, groups: Iterable[int], columns: list[str] | None = None
) -> Iterator[pa.RecordBatch]:
    """Of a few MiB each. A dictionary hides long values from the metadata, so a sample is read."""
    rows = None
    for group in groups:
        if rows is None and (
            head := next(file.iter_batches(_ROWS_SAMPLED, [group], columns), None)
        ):
            rows = _BYTES_IN_BATCH * head.num_rows // max(1, head.nbytes)
        stated = file.metadata.row_group(group)
        stated_rows = _BYTES_IN_BATCH * 4 * stated.num_rows // max(1, stated.total_byte_size)
        size = max(1, min(rows or 1, stated_rows, _MOST_ROWS_IN_BATCH))
        yield from file.iter_batches(size, [group], columns, use_threads=False)


class ParquetInput:
    """One file, or the row groups that are its shard, and the part that each column plays."""

    def __init__(self, name: str, path: str, options: _core.ReadOptions) -> None:
        self.name = name
        self._path = path
        self._options = options
        with _naming(name), open_file(path) as file:
            self.schema: pa.Schema = file.schema_arrow
            index, count = options.shard
            groups = file.num_row_groups
            self._groups = range(groups * (index - 1) // count, groups * index // count)
            self._rows = sum(file.metadata.row_group(group).num_rows for group in self._groups)
            self._bytes = os.path.getsize(path) * self._rows // max(1, file.metadata.num_rows)
            self._choose_columns(file)
        puzzle_names = self._columns_of(self._puzzles)
        self.fields = [name for name in self.schema.names if name not in puzzle_names]
        self._rules = [
            name for name in self.fields if name == self._regions or options.watches(name)
        ]

    def columns(self) -> ColumnInput:
        chosen = (self._puzzles, self._solutions or "", self._clues or "")
        return ColumnInput(
            self.name,
            self._chunks(),
            self._solutions is not None,
            self.fields,
            self._bytes,
            chosen,
            ["regions" if name == self._regions else name for name in self._rules],
        )

    def batches(self, columns: list[str] | None = None) -> Iterator[pa.RecordBatch]:
        with _naming(self.name), open_file(self._path) as file:
            yield from batches_of(file, self._groups, columns)

    def _choose_columns(self, file: pq.ParquetFile) -> None:
        names: list[str] = self.schema.names
        if len(set(names)) < len(names):
            raise _core.Error("two columns have one name")
        head = next(file.iter_batches(_ROWS_SAMPLED), None)
        rows = list(map(list, zip(*map(_sample, head.columns), strict=True))) if head else []
        self._cell_columns: dict[str | None, list[str]] = {}
        try:
            chosen = _core.find_columns(names, rows, self._options)
        except _core.Error:
            runs = _cell_runs(self.schema)
            if not runs:
                raise
            self._cell_columns = {run[0]: run for run in runs}
            chosen = (runs[0][0], runs[1][0] if len(runs) > 1 else None, None, None)
        self._puzzles, self._solutions, self._clues, self._regions = chosen

    def _columns_of(self, name: str | None) -> list[str]:
        return self._cell_columns.get(name, [name] if name else [])

    def _grids(self, batch: pa.RecordBatch, name: str) -> Column:
        if name in self._cell_columns:
            return _arrow.cell_columns(batch, self._cell_columns[name])
        return _arrow.grid_column(name, batch[name])

    def _chunks(self) -> Iterator[Chunk]:
        reads_stored = self._options.reads_stored
        solutions, clues = (self._solutions, self._clues) if reads_stored else (None, None)
        fields = self.fields if self._options.keeps_fields else []
        wanted = {*self._columns_of(self._puzzles), *self._columns_of(solutions), clues, *fields}
        wanted.update(self._rules)
        for batch in self.batches([name for name in self.schema.names if name in wanted]):
            with _naming(self.name):
                chunk = Chunk(
                    batch.num_rows,
                    self._grids(batch, self._puzzles),
                    self._grids(batch, solutions) if solutions else None,
                    _arrow.field_column(clues, batch[clues]) if clues else None,
                    [_arrow.field_column(name, batch[name]) for name in fields],
                    self._bytes * batch.num_rows // max(1, self._rows),
                    [_arrow.field_column(name, batch[name]) for name in self._rules],
                )
            yield chunk


class _Outbox(io.RawIOBase):
    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, piece: bytes) -> int:  # type: ignore[override]
        self.pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


class Encoder:
    """Turns batches into the bytes of a Parquet file, which the core then writes safely."""

    def __init__(self, schema: pa.Schema) -> None:
        self.schema = schema
        self._outbox = _Outbox()
        self._writer = pq.ParquetWriter(self._outbox, schema, compression="zstd")
        self._held: list[pa.RecordBatch] = []
        self._held_bytes = 0

    def write(self, batch: pa.RecordBatch) -> bytes:
        self._held.append(batch)
        self._held_bytes += batch.nbytes
        if self._held_bytes >= _BYTES_IN_GROUP:
            self._write_held()
        return self._outbox.take()

    def write_group(self, batch: pa.RecordBatch) -> bytes:
        """Keeps nothing of the batch, whose memory may be borrowed."""
        self._held.append(batch)
        self._write_held()
        return self._outbox.take()

    def end(self) -> bytes:
        self._write_held()
        self._writer.close()
        return self._outbox.take()

    def _write_held(self) -> None:
        if self._held:
            self._writer.write_table(pa.Table.from_batches(self._held, self.schema))
        self._held, self._held_bytes = [], 0


class TableWriter:
    """A command's table. Grids are strings; a kept field has the type that it came with."""

    def __init__(self, path: str, inputs: Sequence[ParquetInput | None]) -> None:
        self._path = path
        self._inputs = inputs  # filled by the time of begin()

    def begin(self, types: dict[str, _core.ColumnType], own_columns: int) -> None:
        self._types = list(types.values())
        kinds = [_ARROW_TYPES[kind] for kind in self._types[:own_columns]]
        kinds += map(self._kept_type, range(len(types) - own_columns))
        self._encoder = Encoder(pa.schema(list(zip(types, kinds, strict=True))))

    def write(self, columns: list[Buffers]) -> bytes:
        schema = self._encoder.schema
        with _naming(self._path):
            arrays = map(_arrow.to_array, self._types, columns)
            cast = list(map(pa.Array.cast, arrays, schema.types))
            return self._encoder.write_group(pa.record_batch(cast, schema=schema))

    def end(self) -> bytes:
        with _naming(self._path):
            return self._encoder.end()

    def _kept_type(self, index: int) -> pa.DataType:
        first = self._inputs[0]
        if first is None:
            return pa.string()
        field = first.schema.field(first.fields[index])
        is_shared = all(each is not None and field in each.schema for each in self._inputs)
        return field.type if is_shared and _arrow.can_restore(field.type) else pa.string()


class RowCopier:
    """Copies rows with all their columns, reading the inputs a second time beside the command."""

    def __init__(self, path: str, inputs: Sequence[ParquetInput | None]) -> None:
        self._path = path
        self._inputs = inputs
        self._encoder: Encoder | None = None
        self._current = -1
        self._batches: Iterator[pa.RecordBatch] = iter(())
        self._first_row = self._end_row = 0  # of self._batch

    def write(self, references: bytes) -> bytes:
        pairs = np.array(references.split(), np.int64).reshape(-1, 2)
        indices = np.unique(pairs[:, 0])
        return b"".join(self._copy(int(index), pairs[pairs[:, 0] == index, 1]) for index in indices)

    def end(self) -> bytes:
        with _naming(self._path):
            return self._open().end()

    def _input(self, index: int) -> ParquetInput:
        found = self._inputs[index] if self._inputs else None
        if found is None:
            raise _core.Error(f"{self._path}: only a table or copies of Parquet rows can go here")
        return found

    def _open(self) -> Encoder:
        if self._encoder is None:
            self._encoder = Encoder(self._input(0).schema)
        return self._encoder

    def _copy(self, index: int, rows: NDArray[np.int64]) -> bytes:
        encoder = self._open()
        if index != self._current:
            source = self._input(index)
            if not source.schema.equals(encoder.schema):
                raise _core.Error(
                    f"{source.name}: its columns differ from those of {self._input(0).name}, "
                    "so their rows cannot be copied into one file"
                )
            self._current, self._batches, self._end_row = index, source.batches(), 0
        pieces = []
        while len(rows) > 0:
            while rows[0] >= self._end_row:
                self._batch: pa.RecordBatch = next(self._batches)
                self._first_row, self._end_row = self._end_row, self._end_row + len(self._batch)
            here, rows = np.split(rows, [np.searchsorted(rows, self._end_row)])
            with _naming(self._path):
                pieces.append(encoder.write(_arrow.take(self._batch, here - self._first_row)))
        return b"".join(pieces)
