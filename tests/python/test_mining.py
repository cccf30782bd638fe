import numpy as np
import pytest

import bitdoku


@pytest.fixture(scope="module")
def puzzles():
    return bitdoku.generate(200, seed=1).puzzle


def lines(grids):
    return ["".join(map(str, grid)).replace("0", ".") for grid in grids]


def test_vicinity_finds_what_the_command_does(puzzles, tmp_path):
    seeds, out = tmp_path / "seeds.txt", tmp_path / "found.txt"
    seeds.write_text("\n".join(lines(puzzles[:2])))
    bitdoku.run("vicinity", seeds, "--minimal", "--rounds", "2", "-n", "80", "-o", out, "-q")
    found = bitdoku.vicinity(puzzles[:2], minimal=True, rounds=2, limit=80)
    assert lines(found.puzzle) == out.read_text().split()
    assert np.array_equal(bitdoku.solve(found.puzzle).solution, found.solution)
    first = len(bitdoku.vicinity(puzzles[:2], minimal=True).puzzle)
    deeper = bitdoku.vicinity(puzzles[:2], minimal=True, rounds=2, limit=first + 5)
    assert deeper.round.tolist() == [1] * first + [2] * 5


def test_vicinity_leaves_out_what_is_known(puzzles):
    found = bitdoku.vicinity(puzzles[0]).puzzle
    known = bitdoku.shuffle(found[:5]).puzzle
    assert np.array_equal(bitdoku.vicinity(puzzles[0], not_in=known).puzzle, found[5:])
    assert bitdoku.vicinity(puzzles[0], 1, 0).puzzle.shape == (0, 81)


def test_filter_picks_and_sorts(puzzles):
    facts = bitdoku.analyze(puzzles, "clues,rating")
    expected = np.flatnonzero((facts.clues <= 24) & (facts.rating > 2))
    expected = expected[np.argsort(-facts.rating[expected], kind="stable")]
    kept = bitdoku.filter(puzzles, ["clues<=24", "rating>2"], sort="rating", reverse=True)
    assert np.array_equal(kept.index, expected)
    assert np.array_equal(kept.puzzle, puzzles[expected])


def test_filter_looks_in_other_arrays(puzzles):
    images = bitdoku.shuffle(puzzles[:4]).puzzle
    assert list(bitdoku.filter(puzzles, in_=images, not_in=puzzles[1]).index) == [0, 2, 3]
    assert len(bitdoku.filter(puzzles, in_=images, by="exact").index) == 0
    with pytest.raises(bitdoku.Error, match='no column "size"'):
        bitdoku.filter(puzzles, "size=9")


def test_importing_everything_leaves_the_built_in_filter():
    assert "filter" not in bitdoku.__all__


def test_generate_takes_a_pattern(puzzles):
    for pattern in puzzles[0], (puzzles[0] != 0).reshape(9, 9), lines(puzzles)[0]:
        made = bitdoku.generate(2, pattern=pattern).puzzle
        assert np.array_equal(made != 0, [puzzles[0] != 0] * 2)
