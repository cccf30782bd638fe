"""Commands on files, Parquet included. The other side is native/parquet_storage.cpp."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING

import bitdoku._core as _core
from bitdoku._columns import ColumnInput

if TYPE_CHECKING:
    from bitdoku._parquet import ParquetInput, RowCopier, TableWriter

EXIT_FAILURE = 2

Arguments = Iterable[str | float | os.PathLike[str]]


def encoded(arguments: Arguments) -> list[bytes]:
    return [os.fsencode(str(word) if isinstance(word, Real) else word) for word in arguments]  # type: ignore[arg-type]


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


class Files:
    """Serves one run of a command, adding Parquet to its formats."""

    def __init__(self) -> None:
        self._inputs: list[ParquetInput | None] = []

    def run(
        self,
        arguments: Arguments,
        as_program: bool = False,
        diagnostics: list[_core.Diagnostic] | None = None,
    ) -> int:
        """With a list for `diagnostics`, they are put there and not printed."""
        return _core.run(encoded(arguments), self, as_program, diagnostics)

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

    def open_table(self, path: str) -> TableWriter:
        require_parquet_output(path)
        from bitdoku._parquet import TableWriter

        return TableWriter(path, self._inputs)

    def open_copies(self, path: str) -> RowCopier:
        require_parquet_output(path)
        from bitdoku._parquet import RowCopier

        return RowCopier(path, self._inputs)

    def tell(self, message: str) -> None:
        if sys.stderr is not None:
            erase_bar = "\r\033[K" if sys.stderr.isatty() else ""
            print(erase_bar + message, file=sys.stderr, flush=True)
