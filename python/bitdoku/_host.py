"""What the commands ask of Python. The other side is native/python_host.cpp."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from bitdoku import _core

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from bitdoku._parquet import ParquetInput

EXIT_FAILURE = 2


class Column(NamedTuple):
    """As in io/columns/chunk.hpp. Every array is contiguous and in native byte order."""

    kind: _core.ItemKind
    items: NDArray[np.integer]  # 81 for each row, unless there are offsets
    offsets: NDArray[np.int64] | None = None
    presence: NDArray[np.uint8] | None = None


class Chunk(NamedTuple):
    rows: int
    puzzles: Column
    solutions: Column | None = None
    stated_clues: Column | None = None
    fields: Sequence[Column] = ()
    bytes_in: int = 0


class ColumnInput(NamedTuple):
    name: str
    chunks: Iterable[Chunk]
    has_solutions: bool = False
    field_names: Sequence[str] = ()
    total_bytes: int | None = None
    is_strict: bool = False


# An OutputColumn of io/columns/column_sink.hpp: values, is_present, offsets.
Buffers = tuple[bytes, bytes, bytes]


class TableEncoder(Protocol):
    """Takes a table's rows, and returns the next bytes of its file."""

    def begin(self, names: list[str], own_columns: int) -> list[_core.ColumnType]: ...
    def write(self, columns: list[Buffers]) -> bytes: ...
    def end(self) -> bytes: ...


class CopyEncoder(Protocol):
    """Takes references to input rows, and returns the next bytes of a file of those rows."""

    def write(self, references: bytes) -> bytes: ...
    def end(self) -> bytes: ...


_TYPED_COLUMNS = {
    _core.ColumnType.GRID: "puzzle solution minlex solution_minlex",
    _core.ColumnType.BOOLEAN: "exact minimal",
    _core.ColumnType.INTEGER: "line record count clues redundant rating depth automorphisms copy "
    "part first_line first_record",
}


def type_of(column: str) -> _core.ColumnType:
    """A file's schema is fixed before its first value is known, so it goes by the name."""
    types = (kind for kind, names in _TYPED_COLUMNS.items() if column in names.split())
    return next(types, _core.ColumnType.TEXT)


def is_parquet(path: str) -> bool:
    if path == "-" or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(4) == b"PAR1"


def require_pyarrow(path: str) -> None:
    try:
        import pyarrow.parquet  # noqa: F401
    except ImportError as error:
        raise _core.Error(
            f"{path}: Parquet needs pyarrow: pip install 'bitdoku[parquet]' ({error})"
        ) from error


def require_parquet_output(path: str) -> None:
    if not path.lower().endswith(".parquet"):
        raise _core.Error(f"{path}: Parquet compresses itself; end the name with .parquet")
    require_pyarrow(path)


class Host:
    """Serves one run of a command, adding Parquet to its formats."""

    takes_arrays = False  # the table goes to open_table(), whatever its file is named
    solution_arrays: tuple[NDArray[np.uint8], NDArray[np.uint8]] | None = None

    def __init__(self) -> None:
        self._inputs: list[ParquetInput | None] = []

    def run(self, arguments: Iterable[str | os.PathLike[str]], as_program: bool = False) -> int:
        return _core.run([os.fsencode(argument) for argument in arguments], self, as_program)

    def locate(self, name: str) -> str:
        """The path of the input that the output and messages call `name`."""
        return name

    def open_columns(self, name: str, options: _core.ReadOptions) -> ColumnInput | None:
        """Called for each input in turn. None leaves it to the text readers."""
        path = self.locate(name)
        if not is_parquet(path):
            self._inputs.append(None)
            return None
        require_pyarrow(name)
        from bitdoku._parquet import ParquetInput

        opened = ParquetInput(name, path, options)
        self._inputs.append(opened)
        return opened.columns()

    def open_table(self, path: str) -> TableEncoder:
        require_parquet_output(path)
        from bitdoku._parquet import TableWriter

        return TableWriter(path, self._inputs)

    def open_copies(self, path: str) -> CopyEncoder:
        require_parquet_output(path)
        from bitdoku._parquet import RowCopier

        return RowCopier(path, self._inputs)

    def tell(self, message: str) -> None:
        if sys.stderr is not None:
            erase_bar = "\r\033[K" if sys.stderr.isatty() else ""
            print(erase_bar + message, file=sys.stderr, flush=True)
