"""The size of a grid and of its boxes, from an array's shape or from `box=`."""

from __future__ import annotations

import math
from typing import NamedTuple, TypeAlias

import bitdoku._core as _core

LARGEST_SIDE = 64

Box: TypeAlias = tuple[int, int] | str | None
"""Rows and columns of a box, as (2, 3) or "2x3". (1, n) is a Latin square."""


class Shape(NamedTuple):
    """As in engine/core/rules.hpp."""

    side: int
    box_rows: int  # both 0 for a Latin square
    box_columns: int


CLASSIC = Shape(9, 3, 3)


def shape_of_box(box: tuple[int, int] | str) -> Shape:
    try:
        lengths = box.lower().split("x") if isinstance(box, str) else box
        rows, columns = (int(str(length)) for length in lengths)
    except (TypeError, ValueError):
        rows = columns = 0
    if min(rows, columns) < 1 or not 3 <= rows * columns <= LARGEST_SIDE:
        raise _core.Error(f"box: {box!r} is not like (2, 3), with 3 to {LARGEST_SIDE} cells")
    return Shape(rows * columns, *((rows, columns) if min(rows, columns) > 1 else (0, 0)))


def usual_shape(name: str, side: int) -> Shape:
    """With boxes as square as can be, and wider than tall."""
    rows = next(rows for rows in range(math.isqrt(side), 0, -1) if side % rows == 0)
    if rows == 1:
        raise _core.Error(
            f"{name}: a {side}x{side} grid has no boxes; box=(1, {side}) is a Latin square"
        )
    return Shape(side, rows, side // rows)


def grid_shape_in(shape: tuple[int, ...], side: int | None = None) -> tuple[int, ...]:
    """The last one or two lengths, which make a grid; () if they make none of that side.

    Without a side, (16, 16) is sixteen 4x4 grids, so that a batch's length never changes its sense.
    """
    last = shape[-1] if shape else 0
    root = math.isqrt(last)
    sides = range(4, LARGEST_SIDE + 1) if side is None else (side,)
    if len(shape) in (1, 2) and root * root == last and root in sides:
        return (last,)
    return (last, last) if len(shape) in (2, 3) and shape[-2] == last and last in sides else ()


def side_of(grid_shape: tuple[int, ...]) -> int:
    return math.isqrt(math.prod(grid_shape))
