"""With no total, a density weighs each layout by its chance to be dealt."""

import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings

import cpmines
from cpmines.board import cells_of
from cpmines.engines import ENGINES
from cpmines.engines.dp.status import OUT_OF_RANGE, Count
from tests.boards import all_layouts, board_of, players_board, puzzle, shown
from tests.command import run
from tests.drawn import boards

SHARES = np.linspace(0, 1, 2001)[1:-1]
PRIOR = SHARES**8 * (1 - SHARES) ** 40  # The beta distribution of "auto".
CORNER = "30x16x?\n1" + "H" * 29 + ("\n" + "H" * 30) * 15


def weights_of(layouts, density):
    """Each layout's chance, and the expected density, by summing over densities."""
    shares, prior = (SHARES, PRIOR) if density == "auto" else (np.array([density]), 1)
    mines = layouts.sum(axis=(1, 2))[:, None]
    joint = prior * shares**mines * (1 - shares) ** (layouts[0].size - mines)
    return joint.sum(axis=1) / joint.sum(), np.average(shares, weights=joint.sum(axis=0))


@pytest.mark.parametrize("density", ["auto", 0.2, 0.9, 1e-6])
@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=80)
@given(board=boards(9, spoilt=False))
def test_small_boards_match_brute_force(engine, density, board):
    board = board.with_total(None)
    layouts = all_layouts(board)
    weights, share = weights_of(layouts, density)
    result = cpmines.solve(board, engine, density=density)
    expected = np.where(board.covered, np.tensordot(weights, layouts, 1), np.nan)
    np.testing.assert_allclose(result.probabilities, expected, rtol=1e-9)
    assert result.density == pytest.approx(share)
    assert result.log10_solutions == pytest.approx(np.log10(len(layouts)), abs=1e-12)


@settings(max_examples=30)
@given(board=boards(7, spoilt=False))
def test_the_chances_of_numbers_match_brute_force(board):
    board = board.with_total(None)
    layouts = all_layouts(board)
    for cell in cells_of(board.covered & ~layouts.all(axis=0)):
        expected = Counter()
        for layout, weight in zip(layouts, weights_of(layouts, "auto")[0], strict=True):
            if not layout[cell]:
                expected[shown(layout)[cell]] += weight
        assert cpmines.advise(board, "standard", cell=cell).values == pytest.approx(expected)


@pytest.mark.parametrize("density", ["auto", 1e-300, 1 - 1e-16])
@pytest.mark.parametrize("engine", ENGINES)
def test_no_density_changes_what_is_certain(engine, density):
    for seed in range(8):
        board = puzzle(5, 8, seed, revealed=0.35).with_total(None)
        plain, weighed = cpmines.solve(board), cpmines.solve(board, engine, density=density)
        assert (weighed.safe, weighed.mines) == (plain.safe, plain.mines)


@pytest.mark.parametrize("in_logs", [False, True])
@pytest.mark.parametrize("density", ["auto", 0.02, 0.6])
def test_the_engines_agree_where_counts_overflow_a_float(density, in_logs, monkeypatch):
    if in_logs:
        failed = Count(OUT_OF_RANGE, np.nan, np.nan)
        monkeypatch.setattr("cpmines.engines.dp.driver.count_scaled", lambda *_: failed)
    board = board_of("/".join(["HHHHH" * 400, "H2H3H" * 400, "HHHHH" * 400]))
    ours, theirs = (cpmines.solve(board, engine, density=density) for engine in ("dp", "cpsat"))
    assert ours.log10_solutions > 400
    np.testing.assert_allclose(ours.probabilities, theirs.probabilities, rtol=1e-8)
    assert ours.density == pytest.approx(theirs.density)


def test_a_guessed_flag_is_no_evidence_of_the_density():
    flagged, bare = (cpmines.solve(players_board(rows), density="auto") for rows in ("1FF", "1HH"))
    assert flagged.density == bare.density


def test_a_total_overrules_the_density():
    result = cpmines.solve(board_of("H1HHH", 2), density=0.1)
    assert (result.density, result.probabilities[0, 4]) == (None, 0.5)
    assert "--density is not used" in run("solve - --density 10%", "5x1x2\nH1HHH").stderr


@pytest.mark.parametrize("strategy", ["safest", "standard", "deep"])
def test_advice_leaves_a_one_in_the_corner_alone(strategy):
    board = cpmines.parse_board(CORNER)
    advice = cpmines.advise(board, strategy)
    assert max(advice.cell) > 1
    assert advice.safety == pytest.approx(1 - advice.density) == pytest.approx(1 - 10 / 54)
    assert "assume a density of mines of 18.5%" in advice.reason
    assert cpmines.advise(board, strategy, density="none").safety == pytest.approx(2 / 3)


def test_plain_solve_counts_each_layout_once_and_says_so():
    plain, weighed = run("solve -", "4x1x?\nH1HH"), run("solve - --density 0.2", "4x1x?\nH1HH")
    assert "share of layouts" in plain.stdout and "chance" not in plain.stdout
    assert "chance of a mine" in weighed.stdout and "density 20" in weighed.stdout
    assert "density" not in json.loads(run("solve - --json", CORNER).stdout)
    assert json.loads(run("solve - --json --density 20%", CORNER).stdout)["density"] == 0.2
    assert json.loads(run("advise - --json", CORNER).stdout)["density"] == pytest.approx(10 / 54)


@pytest.mark.parametrize("density", [0, 1, 20, -0.1, float("nan"), "high", True])
def test_a_bad_density_is_refused(density):
    with pytest.raises(cpmines.InputError, match="a density is"):
        cpmines.solve(board_of("H1H"), density=density)
    assert run(f"solve - --density {density}", CORNER).exit_code == 2
