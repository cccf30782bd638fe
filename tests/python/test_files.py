"""The `bitdoku` command of the package, and Parquet."""

import datetime
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import MULTIPLE, PROGRAM, SMALLEST, SOLUTION, UNIQUE, cells_of, command, text_of

import bitdoku


def write(path, row_group_size=None, **columns):
    pq.write_table(pa.table(columns), path, row_group_size=row_group_size)
    return pq.read_table(path)


def test_exit_codes_are_those_of_the_program():
    Path("bad.txt").write_text(f"{UNIQUE}\n{UNIQUE[1:]}\n")
    assert command("solve", "--to", "line", UNIQUE).stdout == SOLUTION + "\n"
    bad = command("solve", "bad.txt")
    assert (bad.returncode, bad.stderr[:21]) == (1, "bad.txt:2: malformed:")
    missing = command("solve", "missing.txt")
    assert (missing.returncode, missing.stderr[:21]) == (2, "bitdoku: missing.txt:")
    assert bitdoku.run("solve", Path("bad.txt"), "-o", "out.csv") == 1
    with pytest.raises(bitdoku.Error, match=r"missing\.txt"):
        bitdoku.run("solve", "missing.txt")


@pytest.mark.parametrize("ending", [signal.SIGPIPE, signal.SIGINT])
def test_a_closed_pipe_and_ctrl_c_end_the_command_quietly(ending):
    words = [*PROGRAM, "shuffle", "--copies", str(10**12), UNIQUE]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        if ending == signal.SIGPIPE:
            process.stdout.close()
        else:
            process.send_signal(ending)
        assert (process.wait(30), process.stderr.read()) == (-ending, b"")


@pytest.mark.parametrize("text_type", [None, pa.string(), pa.large_string()])
def test_a_column_of_rules_is_applied(text_type):
    cages = [{"sum": 3, "cells": ["r1c1", "r1c2"]}]
    column = pa.array([json.dumps(cages) if text_type else cages], text_type)
    write("a.parquet", puzzle=[UNIQUE], cages=column)
    assert command("solve", "a.parquet", "--columns", "status").stdout.split()[-1] == "unsolvable"
    assert command("solve", "a.parquet", "--puzzle-field", "puzzle").returncode == 0


@pytest.mark.parametrize("file", ["a.parquet", "a.npz"])
def test_a_map_of_regions_is_applied_under_any_name(file):
    # The boxes, but that r1c3 and r2c1 have changed places, which puts two 3s in one region.
    regions = [0, 0, 0, 1, 1, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]
    grid = [1, 2, 3, 4, 4, 3, 2, 1, 2, 1, 4, 3, 3, 4, 1, 2]
    write("a.parquet", puzzle=[grid], layout=[regions])
    np.savez("a.npz", puzzle=[grid], layout=[regions])
    assert command("solve", file, "--columns", "status").stdout.split()[-1] == "conflict"
    assert command("solve", file, "--puzzle-field", "puzzle").returncode == 0


@pytest.mark.parametrize("blank", [0, -1])  # only arrays of 0 to 9 are copied in one piece
@pytest.mark.parametrize("dtype", [np.int8, np.int64])
def test_stored_solutions_of_arrays_are_checked_row_by_row(blank, dtype):
    puzzles = np.array([[int(cell) for cell in UNIQUE.replace(".", "0")]] * 9000, dtype)
    solutions = np.array([[int(cell) for cell in SOLUTION]] * 9000, dtype)
    puzzles[puzzles == 0] = blank
    solutions[4] = np.roll(solutions[4], 9)
    solutions[8999, 80] = 0
    np.savez("a.npz", puzzle=puzzles, solution=solutions)
    rows = [row.split(",") for row in command("validate", "a.npz").stdout.splitlines()[1:]]
    assert [row[2] for row in rows] == ["5", "9000"]
    assert all("solution" in row[3] for row in rows)

    np.save("a.npy", puzzles)
    assert command("validate", "a.npy").returncode == 0


def test_only_parquet_needs_pyarrow():
    write("a.parquet", puzzle=[UNIQUE])
    hide = "import sys; sys.modules['pyarrow'] = None; import bitdoku.__main__ as m, bitdoku; "
    solved = command(
        hide + f"print(bitdoku.solve(['{UNIQUE}']).status)", program=[sys.executable, "-c"]
    )
    assert solved.stdout == "['unique']\n"
    refused = command(
        hide + "sys.exit(m.main())", "solve", "a.parquet", program=[sys.executable, "-c"]
    )
    assert refused.returncode == 2
    assert "pip install 'bitdoku[parquet]'" in refused.stderr


@pytest.mark.parametrize(
    "spell",
    [text_of, lambda cells: cells.tolist(), lambda cells: cells.reshape(9, 9).tolist()],
    ids=["strings", "lists", "nested lists"],
)
def test_validate_finds_what_was_planted(dataset, spell):
    puzzles, solutions = list(map(spell, dataset.puzzle)), list(map(spell, dataset.solution))
    clues = (dataset.puzzle != 0).sum(axis=1)
    puzzles[0] = puzzles[0][:-1]
    solutions[8192] = None
    puzzles[15000] = None
    clues[19999] += 1
    write("a.parquet", 7000, id=range(20000), question=puzzles, answer=solutions, clues=clues)
    result = command("validate", "a.parquet", "--columns", "line,finding", "--no-header")
    expected = ["1,malformed", "8193,solution-missing", "15001,malformed", "20000,clue-count"]
    assert (result.returncode, result.stdout.split()) == (1, expected)


@pytest.mark.parametrize(
    ("columns", "flags"),
    [
        ({"name": ["x"], "a": [UNIQUE], "b": [SMALLEST]}, []),
        ({"x": [SMALLEST], "y": [UNIQUE]}, []),
        ({"puzzle": [UNIQUE], "grid_2": [SMALLEST]}, []),
        ({"question": ["Solve this"], "quiz_str": [UNIQUE], "solution": [SMALLEST]}, []),
        ({"b": [cells_of(UNIQUE)], "Solution": [SMALLEST]}, []),
        (
            {"puzzle": ["x"], "a": [UNIQUE], "b": [SMALLEST]},
            ["--puzzle-field=2", "--solution-field=b"],
        ),
    ],
)
def test_columns_are_found_by_content_name_or_option(columns, flags):
    write("a.parquet", **columns)
    assert "solution-changes-given" in command("validate", "a.parquet", *flags).stdout


def test_other_sizes_an_empty_file_and_an_odd_name():
    name = os.fsdecode(b"\xff.data")
    write("a", board=[[[0, 2, 3, 4], [3, 0, 1, 2], [2, 1, 0, 3], [4, 3, 2, 0]]])
    os.rename("a", name)
    write("empty.parquet", puzzle=pa.array([], pa.string()))
    assert bitdoku.run("solve", "empty.parquet", name, "-o", "out.parquet") == 0
    assert pq.read_table("out.parquet")["solution"].to_pylist() == ["1234341221434321"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve"],
        ["count"],
        ["validate"],
        ["analyze"],
        ["shuffle"],
        ["minimize"],
        ["overlap", "a.txt"],
    ],
)
def test_every_column_is_in_parquet_as_it_is_in_json(arguments):
    Path("a.txt").write_text(f"{UNIQUE}\n{MULTIPLE}\n{UNIQUE[1:]}\n")
    write("a.parquet", puzzle=[UNIQUE, MULTIPLE, UNIQUE[1:]])
    with pytest.raises(bitdoku.Error) as refusal:
        bitdoku.run(*arguments, "a.parquet", "--columns", "?")
    names = re.search("the columns are (.*)", str(refusal.value))[1].split(", ")
    names = ",".join(set(names) - {"file"})
    bitdoku.run(*arguments, "a.txt", "--columns", names, "-o", "out.jsonl")
    bitdoku.run(*arguments, "a.parquet", "--columns", names, "-o", "out.parquet")
    expected = list(map(json.loads, Path("out.jsonl").read_text().splitlines()))
    assert expected
    assert pq.read_table("out.parquet").to_pylist() == expected


def test_kept_fields_keep_their_values():
    kept = {
        "id": pa.array([2**63 + 1, None], pa.uint64()),
        "score": [0.1, float("inf")],
        "seen": [datetime.datetime(2020, 1, 2, 3, 4, 5, 6), None],
        "note": ['=1,"é"\n', ""],
        "ok": [True, False],
    }
    table = write("a.parquet", puzzle=[UNIQUE, MULTIPLE], status=[[1, 2], None], **kept)
    bitdoku.run("solve", "a.parquet", "--keep", "-o", "out.parquet")
    out = pq.read_table("out.parquet")
    assert out.select(list(kept)).equals(table.select(list(kept)))
    assert out["input_status"].to_pylist() == ["[1,2]", None]


def test_kept_values_that_json_lacks_become_text():
    took = pa.array([1500], pa.duration("ms"))
    write("a.parquet", puzzle=[UNIQUE], weights=[[float("nan"), 1.0]], took=took)
    row = json.loads(command("solve", "a.parquet", "--keep", "--to", "jsonl").stdout)
    assert (row["weights"], row["took"]) == (["nan", 1.0], "1500 ms")


def test_a_column_of_nulls_is_missing_solutions():
    write("a.parquet", puzzle=[UNIQUE], solution=[None])
    assert "solution-missing" in command("validate", "a.parquet").stdout


def test_bench_takes_the_first_rows():
    write("a.parquet", puzzle=[UNIQUE] * 3)
    result = command("bench", "a.parquet", "-n2", "--repeats=1", "--min-time=0.001", "--to=json")
    assert json.loads(result.stdout)["inputs"][0]["puzzles"] == 2


def test_copies_of_rows_have_every_column_untouched(dataset):
    puzzles = [text_of(cells) for cells in dataset.puzzle]
    puzzles[5] = puzzles[12345] = MULTIPLE
    table = write("a.parquet", 6000, meta=[{"n": [n]} for n in range(20000)], puzzle=puzzles)
    copies = ["--clean", "good.parquet", "--rejects", "bad.parquet"]
    assert bitdoku.run("validate", "a.parquet", "a.parquet", *copies, "-o", "found.csv") == 1
    assert pq.read_table("bad.parquet").equals(table.take([5, 12345] * 2))
    good = [row for row in range(20000) if row not in (5, 12345)]
    assert pq.read_table("good.parquet").equals(table.take(good * 2))

    # So little memory that batches wait on disk.
    flags = ["--by", "exact", "--memory", "64K"]
    bitdoku.run("dedupe", "a.parquet", "a.parquet", *flags, "-o", "distinct.parquet")
    assert pq.read_table("distinct.parquet").equals(table.take(sorted([5, *good])))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["dedupe", "a.parquet", "-o", "out.csv"], "their own format"),
        (["dedupe", "a.txt", "-o", "out.parquet"], "their own format"),
        (["dedupe", "a.parquet", "b.parquet", "-o", "out.parquet"], "columns differ"),
        (["solve", "a.parquet", "--puzzle-field", "x"], "'x' is not a column; there are 'puzzle'"),
        (["solve", "b.parquet", "--puzzle-field", "id"], "b.parquet: id holds int64"),
        (["validate", "struct.parquet"], "solution holds struct"),
        (["solve", "image.parquet", "--keep", "-o", "out.csv"], "image holds other bytes"),
        (["solve", "a.parquet", "-o", "out.parquet.gz"], "compresses itself"),
        (["explain", "a.txt", "-o", "out.parquet"], "is text, not Parquet"),
        (["solve", "none.parquet"], "no column holds puzzles"),
        (["solve", "a.parquet", "cut.parquet", "-o", "out.parquet"], "cut.parquet: "),
        (["solve", "a.parquet", "broken.parquet", "-o", "out.parquet"], "broken.parquet: "),
        (["solve", "a.parquet", "-o", "a.parquet"], "also an input"),
    ],
)
def test_what_cannot_be_done_is_refused_and_leaves_no_file(arguments, words):
    write("a.parquet", puzzle=[UNIQUE])
    write("b.parquet", puzzle=[MULTIPLE], id=[1])
    write("none.parquet", name=["x"])
    write("struct.parquet", puzzle=[UNIQUE], solution=[{"grid": SOLUTION}])
    write("image.parquet", puzzle=[UNIQUE], image=[{"bytes": b"\x89PNG"}])
    whole = Path("a.parquet").read_bytes()
    Path("cut.parquet").write_bytes(whole[:-20])
    Path("broken.parquet").write_bytes(whole[:4] + b"\xff" * 30 + whole[34:])
    Path("a.txt").write_text(UNIQUE)
    before = sorted(os.listdir())
    with pytest.raises(bitdoku.Error, match=words):
        bitdoku.run(*arguments)
    assert sorted(os.listdir()) == before


def test_a_folder_of_shards_is_one_input(dataset):
    Path("set/data").mkdir(parents=True)
    Path("set/README.md").write_text(UNIQUE)
    Path("set/dataset_info.json").write_text('{"rows": 4}')
    for shard, rows in [(2, slice(0, 2)), (10, slice(2, 4))]:
        write(f"set/data/part-{shard}.parquet", puzzle=dataset.puzzle[rows].tolist())
    result = command("solve", "set", "--columns", "file", "--no-header")
    assert result.stdout.split() == [f"set/data/part-{n}.parquet" for n in (2, 2, 10, 10)]
    assert "skipped 2 member" in result.stderr
    np.save("test.npy", dataset.puzzle[3:6])
    found = command("overlap", "set", "test.npy", "--by", "exact", "--no-header")
    assert len(found.stdout.splitlines()) == 1
