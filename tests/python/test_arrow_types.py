"""Arrow has many ways to hold a grid, and each gives the same answers."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import SOLUTION, UNIQUE, cells_of, command

import bitdoku

CELLS = cells_of(UNIQUE)


def by_columns():
    stored = pa.array([np.reshape(CELLS, (9, 9)).T.ravel()] * 3, pa.list_(pa.int64(), 81))
    kind = pa.fixed_shape_tensor(pa.int64(), [9, 9], permutation=[1, 0])
    return pa.ExtensionArray.from_storage(kind, stored)


def views():
    return pa.array([UNIQUE] * 3, pa.string_view())


def dictionary_of_views():
    return pa.DictionaryArray.from_arrays([0, 2, 1], views())


def list_views():
    return pa.array([CELLS] * 3, pa.list_view(pa.int8()))


def floats_with_nan():
    return pa.array([[cell or np.nan for cell in CELLS]] * 3, pa.list_(pa.float64()))


@pytest.mark.parametrize(
    "make", [by_columns, views, dictionary_of_views, list_views, floats_with_nan]
)
def test_arrays(make):
    assert list(bitdoku.solve(make()[1:]).strings()) == [SOLUTION] * 2


@pytest.mark.parametrize(
    "make",
    [
        lambda: {"puzzle": by_columns()},
        lambda: {"puzzle": views()},
        lambda: {"puzzle": floats_with_nan()},
        lambda: {f"c{cell}": [CELLS[cell]] * 3 for cell in range(81)},
        lambda: {"at": pa.array([1, 2**63 - 1, 3], pa.timestamp("ns")), "puzzle": [UNIQUE] * 3},
        lambda: {"at": pa.array([1, 2**63 - 1, 3], pa.timestamp("us")), "puzzle": [UNIQUE] * 3},
    ],
)
def test_files_are_read_and_copied(make):
    try:
        pq.write_table(pa.table(make()), "in.parquet")
    except pa.ArrowNotImplementedError:
        pytest.skip("this pyarrow writes no such file")
    assert bitdoku.run("solve", "-q", "in.parquet", "-o", "out.txt") == 0
    assert Path("out.txt").read_text().split() == [SOLUTION] * 3
    assert bitdoku.run("dedupe", "-q", "in.parquet", "-o", "out.parquet") == 0
    copied = pq.read_table("out.parquet")
    assert (copied.num_rows, copied.schema) == (1, pq.read_table("in.parquet").schema)


@pytest.mark.parametrize("cell", [2.5, np.inf, 1e30])
def test_a_cell_that_is_no_whole_number_spoils_only_its_record(cell):
    grids = pa.array([CELLS, [cell, *CELLS[1:]], CELLS], pa.list_(pa.float64()))
    assert list(bitdoku.solve(grids, strict=False).status) == ["unique", "malformed", "unique"]


def test_a_page_with_a_wrong_checksum_fails_the_run():
    table = pa.table({"puzzle": [UNIQUE] * 3})
    pq.write_table(table, "in.parquet", compression="none", write_page_checksum=True)
    damaged = Path("in.parquet").read_bytes().replace(UNIQUE.encode(), SOLUTION.encode(), 1)
    Path("in.parquet").write_bytes(damaged)
    result = command("validate", "in.parquet")
    assert (result.returncode, "in.parquet" in result.stderr) == (2, True)
