"""Seeds: a number, a NumPy generator to draw one from, or None for a fresh one."""

from __future__ import annotations

import os
from typing import TypeAlias

import numpy as np

from bitdoku._call import whole
from bitdoku._results import Columns

Seed: TypeAlias = "int | np.random.Generator | None"

_DRAWN_BITS = 53  # which every reader of JSON keeps whole


def seed_of(seed: Seed) -> int:
    if seed is None:  # from the system, since forked workers would share any state of ours
        return int.from_bytes(os.urandom(8), "little") >> (64 - _DRAWN_BITS)
    if hasattr(seed, "bit_generator"):
        return int(seed.integers(1 << _DRAWN_BITS))  # type: ignore[union-attr]
    return whole("seed", seed)


class Seeded(Columns):
    """Columns that the same call with this `seed` makes again."""

    seed: int


def with_seed(columns: Columns, seed: int) -> Seeded:
    seeded = Seeded(columns)
    seeded.seed = seed
    return seeded
