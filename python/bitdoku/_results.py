"""What the functions return."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

import bitdoku._core as _core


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
        """Each solution as digits, or beyond 9x9 as numbers and spaces; "" where there is none."""
        count = math.prod(self.solution.shape[self.code.ndim :])
        if count > 9 * 9:
            grids = self.solution.reshape(-1, count).tolist()
            spelled = [" ".join(map(str, grid)) if grid[0] else "" for grid in grids]
            return np.array(spelled, np.str_).reshape(self.code.shape)[()]
        cells = self.solution.reshape(*self.code.shape, count).astype(np.uint32)
        cells[cells != 0] += ord("0")
        return cells.view(f"U{count}")[..., 0][()]


class Columns(dict[str, NDArray[Any]]):
    """A command's columns, by name and as attributes."""

    def __getattr__(self, name: str) -> NDArray[Any]:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"no column {name!r}; there are {', '.join(self)}") from None
