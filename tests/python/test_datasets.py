"""Datasets in memory: overlap, dedupe, split, minimize, explain, stats and seeds."""

import io
import json
import multiprocessing
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import CONFLICT, MULTIPLE, SOLUTION, UNIQUE, cells_of, command, text_of

import bitdoku


@pytest.fixture(scope="module")
def made():
    return bitdoku.generate(300, seed=5)


def save(name, puzzles):
    Path(name).write_text("".join(text_of(puzzle) + "\n" for puzzle in puzzles))


def test_overlap_and_dedupe_see_through_isomorphs(made):
    leaked = bitdoku.shuffle(made.puzzle[[7, 3]]).puzzle
    test = np.concatenate([made.puzzle[200:], leaked])
    found = bitdoku.overlap(made.puzzle[:200], test)
    assert (found.index.tolist(), found.first_index.tolist()) == ([100, 101], [7, 3])
    assert len(bitdoku.overlap(made.puzzle[:200], test, by="exact").index) == 0
    pooled = np.concatenate([leaked, made.puzzle[:10]])
    assert bitdoku.dedupe(pooled).tolist() == [0, 1, 2, 3, 4, 6, 7, 8, 10, 11]
    assert len(bitdoku.dedupe(pooled, by="exact")) == 12
    with pytest.raises(bitdoku.Error, match=r"second\[1\]"):
        bitdoku.overlap([UNIQUE], [UNIQUE, "x"])


def test_split_and_minimize_are_the_commands(made):
    save("all.txt", made.puzzle)
    listed = pd.read_csv(io.StringIO(command("split", "all.txt", "--seed", 3).stdout))
    train, test = bitdoku.split(made.puzzle, seed=3)
    assert test.tolist() == listed.index[listed.part == 2].tolist()
    assert len(train) + len(test) == 300
    smaller = bitdoku.minimize(SOLUTION, seed=4)
    expected = command("minimize", SOLUTION, "--seed", 4, "--to", "line").stdout
    assert (text_of(smaller.puzzle) + "\n", smaller.seed) == (expected, 4)


@pytest.mark.parametrize("seed", range(5))
def test_exact_sizes_keep_classes_whole(made, seed):
    origins = np.random.default_rng(seed).integers(300, size=1000)
    puzzles, _ = bitdoku.augment(made.puzzle[origins])
    parts = bitdoku.split(puzzles, sizes=(101, "rest", 50), seed=seed)
    assert [len(part) for part in parts] == [101, 849, 50]
    assert sum(len(set(origins[part])) for part in parts) == len(set(origins))
    assert [len(part) for part in bitdoku.split(puzzles, sizes=[30], seed=seed)] == [30]


def test_sizes_that_cannot_be_met():
    with pytest.raises(bitdoku.Error, match="more than the 2 records"):
        bitdoku.split([UNIQUE, MULTIPLE], sizes=(2, 1))
    with pytest.raises(bitdoku.Error, match="dedupe"):
        bitdoku.split([UNIQUE, UNIQUE], sizes=(1, 1))


def test_each_part_gets_its_share_of_each_stratum(made):
    clues = bitdoku.analyze(made.puzzle, "clues").clues
    for stratify in ("clues", clues):
        _, test = bitdoku.split(made.puzzle, (2, 1), stratify=stratify)
        assert len(test) == 100
        for value, count in Counter(clues).items():
            assert abs((clues[test] == value).sum() - count / 3) < 1.5


def test_the_command_stratifies_a_pipe_by_a_field(made):
    rows = [f"{text_of(puzzle)},{'ab'[row % 10 > 0]}\n" for row, puzzle in enumerate(made.puzzle)]
    Path("all.csv").write_text("puzzle,source\n" + "".join(rows))
    script = "cat all.csv | bitdoku split --sizes rest,50 --stratify source --batch-size 7 -o {}"
    assert command("-c", script, program=["bash"]).returncode == 0
    assert pd.read_csv("2").source.value_counts().to_dict() == {"a": 5, "b": 45}
    kept = [Path(name).read_text().splitlines(keepends=True)[1:] for name in "12"]
    assert sorted(kept[0] + kept[1]) == sorted(rows)
    assert "own fields are source" in command("split", "all.csv", "--stratify", "sauce").stderr


def test_the_boards_of_an_explanation_lead_to_the_solution(made):
    assert bitdoku.explain([MULTIPLE]) == [None]
    explained = bitdoku.explain(made.puzzle[:20].reshape(-1, 9, 9), boards=True)
    assert any(step["removed"] for steps in explained for step in steps)
    for puzzle, solution, steps in zip(made.puzzle, made.solution, explained, strict=False):
        assert (steps[0]["board"].ravel() == puzzle).all()
        assert (steps[-1]["board"] == 0).sum() == steps[-1]["candidates"].sum() == 1
        for step in steps:
            has_truth = step["candidates"].reshape(81, 9)[np.arange(81), solution - 1]
            assert (has_truth == (step["board"].ravel() == 0)).all()
            if step["technique"] == "naked-single":
                assert (step["candidates"].sum(axis=-1) == 1).any()


def test_a_dataset_card(made):
    other_cut = text_of(bitdoku.minimize(SOLUTION).puzzle)
    isomorph = text_of(bitdoku.shuffle(UNIQUE).puzzle)
    puzzles = [UNIQUE, UNIQUE, isomorph, other_cut, MULTIPLE, CONFLICT, "?" + UNIQUE[1:-1]]
    card = bitdoku.stats(puzzles)
    assert card["records"] == 7
    assert (card["exact_duplicates"], card["isomorphic_duplicates"]) == (1, 2)
    assert (card["distinct_solutions"], card["essentially_different_solutions"]) == (2, 1)
    assert card["status"] == {"conflict": 1, "malformed": 1, "multiple": 1, "unique": 4}
    assert next(iter(card["clues"].items())) == ("2", 1)

    Path("all.csv").write_text("puzzle,by\n" + "".join(f"{text},<b>|\n" for text in puzzles))
    assert json.loads(command("stats", "all.csv", "--to", "json").stdout) == card
    for name, shown in {"a.txt": "<b>|", "a.md": r"\<b\>\|", "a.html": "&lt;b&gt;|"}.items():
        assert bitdoku.run("stats", "all.csv", "-q", "--count-by", "by", "-o", name) == 0
        assert shown in Path(name).read_text()


def test_sniff():
    Path("a.csv").write_text(f"id,quiz,answer\n1,{UNIQUE},{SOLUTION}\n")
    assert bitdoku.sniff(Path("a.csv"))["solution_field"] == "answer"


def fresh_seed(_):
    return bitdoku.augment([cells_of(UNIQUE)], seed=None)[-1].seed


def test_fresh_seeds_are_reported_and_repeat():
    first, second = (bitdoku.generate(2, seed=None) for _ in range(2))
    assert first.seed != second.seed
    assert (bitdoku.generate(2, seed=first.seed).puzzle == first.puzzle).all()
    assert list(first) == ["puzzle", "solution"]
    rng = np.random.default_rng(1)
    seeds = [
        bitdoku.shuffle(UNIQUE, seed=each).seed for each in (rng, rng, np.random.default_rng(1))
    ]
    assert seeds[0] == seeds[2] != seeds[1]
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        assert len(set(pool.map(fresh_seed, range(4), chunksize=1))) == 4


def test_a_random_seed_on_the_command_line():
    drawn = command("generate", "-q", "--seed", "random", "--report", "report.json")
    seed = json.loads(Path("report.json").read_text())["seed"]
    assert drawn.stderr == f"seed: {seed}\n"
    assert command("generate", "--seed", seed).stdout == drawn.stdout != command("generate").stdout
    Path("a.txt").write_text(UNIQUE)
    assert "share" in command("split", "a.txt", "--seed", "random", "--shard", "1/2").stderr


def test_run_takes_numbers_and_paths():
    assert bitdoku.run("generate", "-q", "-n", 3, "--seed", np.int64(2), "-o", Path("a.txt")) == 0
    assert bitdoku.run("solve", "a.txt", "-q", "--timeout", 2.5, "-o", "b.txt") == 0
    assert len(Path("b.txt").read_text().splitlines()) == 3


def test_puzzles_that_pandas_took_for_numbers():
    column = pd.Series([int(UNIQUE.replace(".", "0")), int(SOLUTION)], dtype=object)
    assert bitdoku.solve(column).strings().tolist() == [SOLUTION, SOLUTION]
    for lossy in (column.astype(float), pd.Series([204032001400402])):
        with pytest.raises(bitdoku.Error, match="dtype=str"):
            bitdoku.solve(lossy)
    assert bitdoku.solve(pd.Series(cells_of(UNIQUE))).status == "unique"
