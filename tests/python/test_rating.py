"""The Sudoku Explainer scale."""

import numpy as np
import pytest

import bitdoku

NESTED = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
EMPTY = "." * 81


@pytest.fixture(scope="module")
def made():
    return bitdoku.generate(20, er=(6.5, 8.4), seed=1)


def test_generate_and_analyze_agree(made):
    assert ((made.er >= 6.5) & (made.er <= 8.4)).all()
    found = bitdoku.analyze(made.puzzle, "er,ep,ed,grade")
    for name, values in found.items():
        assert (values == made[name]).all()
    assert set(bitdoku.generate(5, grade="medium").grade) == {"medium"}


def test_a_missing_rating_is_nan():
    assert np.isnan(bitdoku.analyze(EMPTY, "er").er)
    assert np.isnan(bitdoku.analyze(NESTED, "er", timeout=0.001).er)


def test_validate_checks_ratings(made):
    claimed = made.er.astype(np.float32)
    claimed[3] += 0.2
    claimed[5] = np.nan
    found = bitdoku.validate(made.puzzle, ratings=claimed)
    assert found.index.tolist() == [3, 5]
    assert set(found.finding) == {"rating"}
    lenient = bitdoku.validate(made.puzzle, ratings=claimed, rating_tolerance=0.2)
    assert lenient.index.tolist() == [5]
    with pytest.raises(bitdoku.Error, match="20 puzzles but 2 ratings"):
        bitdoku.validate(made.puzzle, ratings=[1, 2])


def test_explain_gives_the_steps_behind_the_rating():
    steps, none = bitdoku.explain([NESTED, EMPTY], scale="er")
    assert none is None
    hardest = max(steps, key=lambda step: step["rating"])
    assert hardest["rating"] == bitdoku.analyze(NESTED, "er").er
    assert any("by" in node for chain in hardest["chains"] for node in chain)
    assert sum(len(step["placed"]) for step in steps) == NESTED.count(".")


def test_ratings_pass_through_parquet(tmp_path):
    pytest.importorskip("pyarrow")
    path = tmp_path / "rated.parquet"
    assert bitdoku.run("generate", "-n", "30", "--columns", "puzzle,er", "-o", path) == 0
    assert bitdoku.run("validate", path, "--rating-field", "er") == 0
