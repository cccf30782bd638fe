"""What PyTorch and pandas make of puzzles. Neither library is imported here."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

import bitdoku._core as _core

_CELLS = 81
_LARGEST_CELL = 64
_SAMPLED_ROWS = 64


def is_tensor(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def from_tensor(value: Any) -> Any:
    """A tensor on any device as an array; anything else as it is."""
    return value.detach().cpu().numpy() if is_tensor(value) else value


def like(original: Any, array: Any) -> Any:
    """The array as a tensor beside `original`, if that is one."""
    if not is_tensor(original):
        return array
    return sys.modules["torch"].from_numpy(array).to(original.device)


def from_numbers(name: str, value: Any) -> Any:
    """Strings again, for a column in which read_csv took each puzzle for one number."""
    kind = getattr(getattr(value, "dtype", None), "kind", "")
    if not hasattr(value, "iloc") or value.ndim != 1 or kind not in ("O", "i", "u", "f"):
        return value
    if not any(map(_is_number, value.iloc[:_SAMPLED_ROWS])):
        return value
    numbers = [item for item in value if _is_number(item)]
    largest = max(numbers)
    if largest <= _LARGEST_CELL:
        return value
    # Only blanks at the start are lost, but they hide the size of a smaller grid.
    if all(isinstance(number, int) for number in numbers) and largest > 10**_LARGEST_CELL:
        return [str(item).zfill(_CELLS) if _is_number(item) else item for item in value]
    raise _core.Error(
        f"{name} holds numbers such as {largest}, which may have lost digits of a puzzle: "
        "read the file with dtype=str"
    )


def _is_number(item: object) -> bool:
    return isinstance(item, int | float | np.number) and item == item
