"""Random isomorphisms for a training loop. The other side is native/training.cpp."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

import bitdoku._core as _core
from bitdoku._foreign import from_tensor, like
from bitdoku._seeds import Seed, seed_of
from bitdoku._shapes import Box, grid_shape_in, shape_of_box, side_of, usual_shape


class Transforms:
    """An isomorphism for each row, as `augment` drew them."""

    def __init__(self, box: tuple[int, int], packed: NDArray[np.uint8], seed: int) -> None:
        self.seed = seed
        self._box = box
        self._side = box[0] * box[1]
        self._packed = packed  # as in engine/canonical/augmenting.hpp

    def __len__(self) -> int:
        return len(self._packed)

    @property
    def cells(self) -> NDArray[np.intp]:
        """(N, cells): the cell that each cell of an image came from."""
        side, lines = self._side, self._packed.astype(np.intp)
        rows, columns = lines[:, :side, None], lines[:, None, side : 2 * side]
        sources = np.where(lines[:, -1, None, None], columns * side + rows, rows * side + columns)
        return sources.reshape(len(self), side * side)

    @property
    def digits(self) -> NDArray[np.uint8]:
        """(N, side + 1): what each digit became. A blank stays 0."""
        return self._packed[:, 2 * self._side : -1].copy()

    def apply(self, grids: Any) -> Any:
        """The images of more grids, one for each transform."""
        return self._transform("grids", grids, self._packed)

    def invert(self, images: Any) -> Any:
        """The grids that have these images, such as a model's predictions."""
        inverse = self._packed.copy()
        _core.invert_transforms(*self._box, inverse)
        return self._transform("images", images, inverse)

    def _transform(self, name: str, given: Any, packed: NDArray[np.uint8]) -> Any:
        grids, side, rows = _cells_of(name, given), self._side, len(packed)
        batch = grids.shape[: -2 if grids.shape[-2:] == (side, side) else -1]
        if grids.size != rows * side * side or (batch != (rows,) and (batch or rows != 1)):
            raise _core.Error(
                f"{name} has the shape {grids.shape}, "
                f"not ({rows}, {side * side}) or ({rows}, {side}, {side})"
            )
        if grids.size and (largest := grids.max()) > side:
            raise _core.Error(
                f"{name} holds {largest}, but digits are 1 to {side}; "
                "only 0 and negative numbers can stand for no digit"
            )
        images = np.empty_like(grids)
        _core.apply_transforms(*self._box, packed, grids, images)
        return like(given, images)


def augment(*arrays: Any, seed: Seed = 0, box: Box = None) -> tuple[Any, ...]:
    """Apply one random isomorphism to each row of all the arrays: their images, then Transforms.

    Nothing is solved or checked. 0 and negative labels stay as they are; booleans are only moved.
    """
    if not arrays:
        raise TypeError("augment() needs an array")
    lengths = tuple(np.shape(arrays[0]))
    stated = None if box is None else shape_of_box(box)
    grid_shape = grid_shape_in(lengths, stated.side if stated else None)
    if not grid_shape:
        fault = f"which box {box} does not fit" if stated else "not like (N, 81) or (N, 9, 9)"
        raise _core.Error(f"arrays[0] has the shape {lengths}, {fault}")
    side = side_of(grid_shape)
    shape = stated or usual_shape("arrays[0]", side)
    rows, box = math.prod(lengths) // side**2, (shape.box_rows or 1, shape.box_columns or side)
    drawn = seed_of(seed)
    packed = _core.draw_transforms(*box, rows, drawn)
    transforms = Transforms(box, packed, drawn)
    images = [
        transforms._transform(f"arrays[{index}]", array, packed)
        for index, array in enumerate(arrays)
    ]
    return (*images, transforms)


def _cells_of(name: str, given: Any) -> NDArray[Any]:
    cells: NDArray[Any] = np.asarray(from_tensor(given))
    if cells.dtype.kind not in "iub":
        raise TypeError(f"{name} must hold integers or booleans, not {cells.dtype}")
    if not (cells.dtype.isnative and cells.flags.c_contiguous and cells.flags.aligned):
        return cells.astype(cells.dtype.newbyteorder("="), order="C")
    return cells
