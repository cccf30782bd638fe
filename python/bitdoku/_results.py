"""What the functions return, and how a table's rows become NumPy arrays."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitdoku import _core
from bitdoku._arrays import CELLS
from bitdoku._host import Buffers, type_of

NO_NUMBER = -1


@dataclass(frozen=True, eq=False)
class Solved:
    solution: NDArray[np.uint8]
    """The smallest solution of each puzzle, or zeros where there is none."""
    code: NDArray[np.uint8]
    """Each puzzle's status, as an index into STATUS_NAMES."""

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """Each puzzle's status, as a word. Made on first use: it can take as long as solving."""
        names: NDArray[np.str_] = np.array(_core.STATUS_NAMES)[self.code]
        return names

    def strings(self) -> NDArray[np.str_]:
        """Each solution as 81 digits, or "" where there is none."""
        cells = self.solution.reshape(*self.code.shape, CELLS).astype(np.uint32)
        cells[cells != 0] += ord("0")
        return cells.view(f"U{CELLS}")[..., 0][()]


class Columns(dict[str, NDArray[Any]]):
    """A command's columns, by name and as attributes."""

    def __getattr__(self, name: str) -> NDArray[Any]:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"no column {name!r}; there are {', '.join(self)}") from None


class Collector:
    """Gathers a table in memory."""

    def __init__(self, grid_shape: tuple[int, ...]) -> None:
        self._grid_shape = grid_shape
        self._pieces: dict[str, list[NDArray[Any]]] = {}

    def begin(self, names: list[str], own_columns: int) -> list[_core.ColumnType]:
        self._pieces = {name: [] for name in names}
        return [type_of(name) for name in names]

    def write(self, columns: list[Buffers]) -> bytes:
        for (name, pieces), buffers in zip(self._pieces.items(), columns, strict=True):
            pieces.append(self._to_array(type_of(name), buffers))
        return b""

    def end(self) -> bytes:
        return b""

    def columns(self) -> Columns:
        return Columns({name: np.concatenate(pieces) for name, pieces in self._pieces.items()})

    def _to_array(self, column_type: _core.ColumnType, buffers: Buffers) -> NDArray[Any]:
        values, is_present, offsets = buffers
        if column_type == _core.ColumnType.GRID:
            return np.frombuffer(values, np.uint8).reshape(-1, *self._grid_shape)
        if column_type == _core.ColumnType.BOOLEAN:
            return np.frombuffer(values, np.bool_)
        if column_type == _core.ColumnType.INTEGER:
            numbers = np.frombuffer(values, np.int64)
            return np.where(np.frombuffer(is_present, np.bool_), numbers, NO_NUMBER)
        ends = np.frombuffer(offsets, np.int64)
        return _to_strings(values, ends[1:] - ends[:-1])


def _to_strings(text: bytes, lengths: NDArray[np.int64]) -> NDArray[np.str_]:
    width = int(lengths.max(initial=1))
    padded = np.zeros((len(lengths), width), np.uint8)
    padded[np.arange(width) < lengths[:, None]] = np.frombuffer(text, np.uint8)
    if text.isascii():
        return padded.astype(np.uint32).view(f"U{width}")[:, 0]
    return np.char.decode(padded.view(f"S{width}")[:, 0], "utf-8")
