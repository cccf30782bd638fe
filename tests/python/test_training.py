"""In a training loop: augment, score and check_moves."""

import csv
import json
import os
from pathlib import Path

import numpy as np
import pytest
from conftest import CONFLICT, EMPTY, MULTIPLE, SMALLEST, SOLUTION, UNIQUE, cells_of, command

import bitdoku

WRONG = "6" + SOLUTION[1:]
ROWS = np.array(cells_of(SOLUTION)).reshape(9, 9).tolist()
SPACED = "\n".join(" ".join(map(str, row)) for row in ROWS)
SMALL, SMALL_SOLUTION = "4320004330100004", "4321124334122134"


@pytest.mark.parametrize("dtype", [np.int8, np.int16, np.int32, np.int64, ">i4"])
def test_augment_keeps_rows_together_and_inverts(dataset, dtype):
    puzzles, solutions = dataset.puzzle[:500].astype(dtype), dataset.solution[:500].astype(dtype)
    labels = np.where(puzzles == 0, solutions, -100).reshape(-1, 9, 9)
    images = bitdoku.augment(puzzles, solutions, labels, puzzles == 0, seed=1)
    new_puzzles, new_solutions, new_labels, blanks, transforms = images
    assert new_puzzles.dtype.itemsize == puzzles.dtype.itemsize
    assert (new_puzzles != puzzles).any(axis=1).all()
    assert len(bitdoku.validate(new_puzzles, new_solutions).index) == 0
    assert (blanks == (new_puzzles == 0)).all()
    assert (new_labels.reshape(-1, 81) == np.where(blanks, new_solutions, -100)).all()
    assert (transforms.invert(new_labels) == labels).all()
    assert (transforms.apply(solutions) == new_solutions).all()
    moved = np.take_along_axis(puzzles, transforms.cells, axis=1)
    assert (np.take_along_axis(transforms.digits, moved, axis=1) == new_puzzles).all()


def test_augment_draws_uniformly():
    _, transforms = bitdoku.augment(np.zeros((81_000, 81), np.uint8))
    cells = transforms.cells
    for cell in (0, 40, 80):
        assert np.abs(np.bincount(cells[:, cell]) - 1000).max() < 160  # five deviations
    for digit in (1, 9):
        assert np.abs(np.bincount(transforms.digits[:, digit])[1:] - 9000).max() < 450
    assert abs((cells[:, 0] // 9 == cells[:, 1] // 9).mean() - 0.5) < 0.01


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (2, 3), (3, 2), (4, 4), (8, 8)])
def test_augment_keeps_boxes_of_any_shape(rows, columns):
    side = rows * columns
    row, column = np.indices((side, side))
    grids = np.tile((row % rows * columns + row // rows + column) % side + 1, (50, 1, 1))
    images, transforms = bitdoku.augment(grids, box=(rows, columns))
    boxes = images.reshape(-1, columns, rows, rows, columns).swapaxes(2, 3).reshape(images.shape)
    for units in (images, images.swapaxes(1, 2), boxes):
        assert (np.sort(units) == np.arange(1, side + 1)).all()
    assert (transforms.invert(images) == grids).all()


def test_augment_refuses_what_it_would_damage():
    grids = np.array([cells_of(SOLUTION)] * 3)
    assert bitdoku.augment(grids[0].reshape(9, 9))[0].shape == (9, 9)
    with pytest.raises(bitdoku.Error, match="holds 10"):
        bitdoku.augment(grids + 1)
    with pytest.raises(bitdoku.Error, match=r"arrays\[1\] has the shape \(2, 81\)"):
        bitdoku.augment(grids, grids[:2])
    with pytest.raises(TypeError, match="float"):
        bitdoku.augment(grids * 1.0)


def test_tensors():
    torch = pytest.importorskip("torch")
    puzzles = torch.tensor([cells_of(UNIQUE)] * 2)
    images, transforms = bitdoku.augment(puzzles)
    assert torch.equal(transforms.invert(images), puzzles)
    assert bitdoku.score(puzzles, torch.tensor([ROWS] * 2)).outcome.tolist() == ["valid"] * 2


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (SOLUTION, "valid"),
        (f"First {WRONG} but no:\n```\n{SPACED}\n```\nDone.", "valid"),
        (f"The grid is {ROWS}.", "valid"),
        ("\n".join("| " + " | ".join(map(str, row)) + " |" for row in ROWS), "valid"),
        (f"<answer>{WRONG}</answer> or <ANSWER>\n{SPACED}</ANSWER> not {WRONG}", "valid"),
        (rf"<answer>{WRONG}</answer> $\boxed{{\text{{{SOLUTION}}}}}$ {WRONG}", "valid"),
        (rf"\boxed{{{SOLUTION}}} <answer>{WRONG}", "wrong"),
        (SMALLEST, "wrong"),
        (UNIQUE, "incomplete"),
        (f"{SPACED}\n<answer>I give up</answer>", "unreadable"),
        (SOLUTION[:80], "unreadable"),
        ("\ud800\0 <answer>\\boxed{{{", "unreadable"),
        ("", "unreadable"),
        (None, "unreadable"),
    ],
)
def test_the_outcome_of_a_reply(reply, outcome):
    assert bitdoku.score([UNIQUE], [reply]).outcome[0] == outcome


def test_accuracies_and_their_summary():
    puzzles = [UNIQUE, UNIQUE, UNIQUE, MULTIPLE, CONFLICT]
    scores = bitdoku.score(puzzles, [WRONG, UNIQUE, "no", SOLUTION, SOLUTION], grids=True)
    assert scores.outcome.tolist() == ["wrong", "incomplete", "unreadable", "valid", ""]
    np.testing.assert_allclose(scores.cell_accuracy, [80 / 81, 25 / 81, 0, 1, np.nan])
    np.testing.assert_allclose(scores.blank_accuracy, [55 / 56, 0, 0, 1, np.nan])
    assert scores.answer[0].tolist() == cells_of(WRONG)
    assert scores.summary["valid"] == pytest.approx((0.25, 0.0456, 0.6994), abs=1e-4)
    assert scores.summary["blank_accuracy"].value == pytest.approx((55 / 56 + 1) / 4)
    assert bitdoku.score([EMPTY, UNIQUE], [ROWS, [[11] * 9] * 9]).outcome.tolist() == [
        "valid",
        "unreadable",
    ]


def test_prompts_and_mixed_sizes():
    puzzles = [f"Solve this: {UNIQUE}\nGood luck.", f"Solve the following Sudoku: {SMALL}", UNIQUE]
    scores = bitdoku.score(puzzles, [SPACED, f"<answer>{SMALL_SOLUTION}</answer>", SMALL_SOLUTION])
    assert scores.outcome.tolist() == ["valid", "valid", "unreadable"]


@pytest.mark.parametrize("name", ["run.jsonl", "run.csv"])
def test_the_command_groups_and_plots(name):
    replies = [("<a>", f'So, "done":\n{SPACED}'), ("<a>", WRONG), ("b", "no idea")]
    rows = [{"model": model, "reply": reply, "puzzle": UNIQUE} for model, reply in replies]
    Path("run.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    with open("run.csv", "w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    flags = ["--group-by", "model", "--html", "a.html", "--report", "a.json"]
    result = command("score", name, "--answer-field", "reply", *flags)
    assert result.returncode == 0
    assert result.stdout.splitlines()[:2] == [
        "record,outcome,cell_accuracy,blank_accuracy",
        "1,valid,1.0,1.0",
    ]
    assert "1 of 3 answers valid" in result.stderr
    report = json.loads(Path("a.json").read_text())
    assert report["outcomes:<a>"] == {"valid": 1, "wrong": 1, "incomplete": 0, "unreadable": 0}
    assert "<td>&lt;a&gt;</td><td>50.0%" in Path("a.html").read_text()
    assert "By clues" in command("score", name, "--answer-field=reply", "--group-by=clues").stderr
    assert "--answer-field" in command("score", name, "--answer-field", "replay").stderr
    assert command("score", name).returncode == 2


def test_a_variant_is_scored_by_its_rules():
    row = {"puzzle": "." * 16, "diagonals": True}
    replies = ["1234341243212143", "1234341221434321"]
    Path("a.jsonl").write_text("".join(json.dumps({**row, "reply": it}) + "\n" for it in replies))
    result = command("score", "a.jsonl", "--answer-field", "reply", "--to", "line")
    assert result.stdout.split() == ["valid", "wrong"]


@pytest.mark.skipif("BITDOKU_REFERENCE_DATA" not in os.environ, reason="needs the reference data")
@pytest.mark.parametrize(
    ("name", "field", "verdict"),
    [
        ("reasoning-gym-9x9.json", "best_full_model_response", " 6 of 50 "),
        ("reasoning-gym-4x4.json", "best_full_model_response", " 45 of 50 "),
        ("d1-4x4.json", "generations", " 1 of 37 "),
    ],
)
def test_published_replies(name, field, verdict):
    path = Path(os.environ["BITDOKU_REFERENCE_DATA"], "models", name)
    result = command("score", path, "--answer-field", field)
    assert (verdict in result.stderr, result.returncode) == (True, 0)


def test_every_move_on_one_board():
    cells, digits = np.indices((81, 9)).reshape(2, -1)
    moves = bitdoku.check_moves(UNIQUE, cells, digits + 1)
    candidates = bitdoku.explain(UNIQUE, boards=True)[0]["candidates"]
    assert (moves.legal == candidates.ravel()).all()
    assert (moves.right == moves.legal & (np.array(cells_of(SOLUTION))[cells] == digits + 1)).all()
    is_naked = candidates & (candidates.sum(axis=1, keepdims=True) == 1)
    assert ((moves.technique == "naked-single") == is_naked.ravel()).all()
    assert (moves.deducible == (moves.technique != "")).all()
    assert 0 < (moves.deducible & moves.right).sum() == moves.deducible.sum() < moves.right.sum()


def test_the_moves_of_an_explanation_are_deducible():
    puzzles = bitdoku.generate(5, seed=1, rating=(3, 6)).puzzle
    steps = [step for steps in bitdoku.explain(puzzles, boards=True) for step in steps]
    steps = [step for step in steps if step["placed"]]
    placed = [step["placed"][0] for step in steps]
    cells = [(int(move["cell"][1]) - 1, int(move["cell"][3]) - 1) for move in placed]
    boards = [step["board"] for step in steps]
    moves = bitdoku.check_moves(boards, cells, [move["digit"] for move in placed])
    assert moves.deducible.all()
    assert set(moves.technique) > {"naked-single", "hidden-single"}


def test_moves_off_the_board_are_illegal():
    moves = bitdoku.check_moves(EMPTY, [0, -1, 81, 2**32, 0, 0], [1, 1, 1, 1, 0, 10])
    assert moves.legal.tolist() == moves.right.tolist() == [True] + [False] * 5
    assert not moves.deducible.any()
    assert not bitdoku.check_moves(EMPTY, (0, 9), 1).legal
