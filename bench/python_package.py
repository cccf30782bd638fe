"""Measures the figures in docs/performance.md: python bench/python_package.py FILE..."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from timeit import timeit

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

import bitdoku

ROWS = 1_000_000
REPEATS = 7
# Linux counts a parent's peak towards its child's ru_maxrss, so the child reads its own.
VALIDATE = """
import re, sys, bitdoku
assert bitdoku.run("validate", "-q", sys.argv[1], "-o", "/dev/null") == 0
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def measure_solve(source: str, folder: Path) -> bitdoku.Columns:
    """Against the solve stage of the pipeline, which has its puzzles in the cache."""
    lines, report = folder / "puzzles.txt", folder / "report.json"
    bitdoku.run("solve", "-q", source, "--columns", "puzzle", "-o", lines)
    seeds = lines.read_text().split()
    made = bitdoku.shuffle(seeds, copies=-(-ROWS // len(seeds)))
    puzzles = made.puzzle[np.random.default_rng(1).permutation(len(made.puzzle))[:ROWS]]
    newlines = np.full((ROWS, 1), ord("\n"), np.uint8)
    np.hstack([puzzles + ord("0"), newlines]).tofile(lines)

    kernel, call, copy = [], [], []
    for _ in range(REPEATS):
        bitdoku.run("solve", "-q", "-j1", lines, "-o", "/dev/null", "--report", report)
        stages = json.loads(report.read_text())["stages"]
        kernel += [stage["busy_seconds"] for stage in stages if stage["name"] == "solve"]
        call.append(timeit(lambda: bitdoku.solve(puzzles, threads=1), number=1))
        copy.append(timeit(puzzles.copy, number=1))
    print(
        f"{source}: kernel {min(kernel):.3f} s, bitdoku.solve {min(call):.3f} s, "
        f"{min(call) / min(kernel):.2f}x; copying the array {min(copy):.3f} s"
    )
    return bitdoku.Columns(puzzle=puzzles, solution=bitdoku.solve(puzzles).solution)


def measure_parquet(grids: bitdoku.Columns, folder: Path) -> None:
    def strings(cells: np.ndarray) -> pa.Array:
        return pa.array((cells + ord("0")).view("S81")[:, 0]).cast(pa.string())

    def lists(cells: np.ndarray) -> pa.Array:
        rows = pa.FixedSizeListArray.from_arrays(cells.ravel(), 9)
        return pa.FixedSizeListArray.from_arrays(rows, 9).cast(pa.list_(pa.list_(pa.int64())))

    path = folder / "large.parquet"
    for spell in (strings, lists):
        table = pa.table({name: spell(cells) for name, cells in grids.items()})
        with pq.ParquetWriter(path, table.schema) as writer:
            for _ in range(5):
                writer.write_table(table)
        start = time.perf_counter()
        peak = int(subprocess.check_output([sys.executable, "-c", VALIDATE, path])) >> 10
        seconds = time.perf_counter() - start
        print(f"validate, {5 * ROWS:,} rows of {spell.__name__}: {seconds:.1f} s, {peak} MiB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = [measure_solve(source, Path(scratch)) for source in sys.argv[1:]]
        measure_parquet(results[0], Path(scratch))
