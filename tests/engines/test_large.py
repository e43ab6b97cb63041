"""Boards whose counts no float can hold, set against closed forms and exact integers."""

import math
from fractions import Fraction

import numpy as np
import pytest

import cpmines
from cpmines import COVERED, FLAG, Board
from cpmines.board import count_around
from cpmines.engines.arithmetic import Logs
from cpmines.engines.cpsat import counting
from tests.boards import puzzle

engines = pytest.mark.parametrize("engine", ["cpsat", "dp"])


def among_flags(rows, mines, copies=1):
    """A pattern, repeated downwards, whose numbers do not count the flags."""
    symbols = {"H": COVERED, "F": FLAG, "1": 1}
    grid = np.tile([[symbols[symbol] for symbol in row] for row in rows], (copies, 1))
    grid = np.where(grid < COVERED, grid + count_around(grid == FLAG), grid)
    return Board(grid, None if mines is None else mines + int((grid == FLAG).sum()))


def comb_rows(teeth, far_rows):
    """A chain with two states: `teeth` mines, cell (0, 0) among them, or twice as many."""
    chain = ["H1H1" * (teeth - 1) + "H1HF", "1FFF" * teeth, "HFFF" * teeth, "FFFF" * teeth]
    return chain + ["HHHH" * teeth] * far_rows


SWITCH = ["H1H1H", "FFFFF"]
"""One mine in the middle, or two at the ends."""


@engines
@pytest.mark.parametrize("slack", [0, 1, 1100, 2199, 2200])
def test_a_total_with_little_slack_and_no_far_cell(engine, slack):
    result = cpmines.solve(among_flags(SWITCH, 2200 + slack, copies=2200), engine)
    np.testing.assert_allclose(result.probabilities[::2, 0], slack / 2200, rtol=1e-9)
    assert len(result.safe) == {0: 4400, 2200: 2200}.get(slack, 0)
    assert result.log10_solutions == pytest.approx(math.log10(math.comb(2200, slack)), abs=1e-9)


@engines
@pytest.mark.parametrize("mines", [2199, 2201, 2200 + 4401])
def test_a_total_out_of_range_or_of_the_wrong_parity(engine, mines):
    one_or_three = ["H1H1H", "FF1FF", "FFHFF", "FFFFF"]
    with pytest.raises(cpmines.InconsistentBoard):
        cpmines.solve(among_flags(one_or_three, mines, copies=2200), engine)


@engines
def test_no_total_at_all(engine):
    result = cpmines.solve(among_flags([*SWITCH, "HHHHH", "FFFFF"], None, copies=2200), engine)
    np.testing.assert_allclose(result.probabilities[::2, 0], 0.5)
    assert result.log10_solutions == pytest.approx(6 * 2200 * math.log10(2), abs=1e-9)


@engines
@pytest.mark.parametrize("teeth", [300, 700])
@pytest.mark.parametrize("far_share", [0.3, 0.5])
def test_a_chain_whose_states_differ_by_hundreds_of_mines(engine, teeth, far_share):
    far = 4 * teeth
    mines = round(1.5 * teeth + far_share * far) + 1
    few, many = math.comb(far, mines - teeth), math.comb(far, mines - 2 * teeth)
    result = cpmines.solve(among_flags(comb_rows(teeth, 1), mines), engine)
    assert result.probabilities[0, 2] == pytest.approx(many / (few + many), rel=1e-9, abs=1e-300)
    assert result.log10_solutions == pytest.approx(math.log10(few + many), abs=1e-9)
    assert not result.safe and not result.mines


@engines
@pytest.mark.parametrize("teeth", [300, 700])
def test_a_chance_below_any_float_is_not_certainty(engine, teeth):
    far = 40 * teeth
    assert Fraction(1, math.comb(far, teeth)) < Fraction(1, 10**400)
    possible = cpmines.solve(among_flags(comb_rows(teeth, 10), 2 * teeth), engine)
    assert not possible.safe and not possible.mines
    assert 0 < possible.probabilities[0, 2] < 1e-290

    impossible = cpmines.solve(among_flags(comb_rows(teeth, 10), 2 * teeth - 1), engine)
    assert (len(impossible.safe), len(impossible.mines)) == (2 * teeth, teeth)


def test_a_count_of_over_4300_digits_is_exact():
    board = among_flags(["H1H" + "F" * 197, "F" * 200, *["H" * 200] * 198], 9000)
    assert cpmines.solve(board).solutions == 2 * math.comb(198 * 200, 8999) > 10**4300


@pytest.mark.parametrize("extra_mines", [0, 250, None])
def test_floats_and_logs_match_integers_on_scattered_clues(monkeypatch, extra_mines):
    board = puzzle(40, 180, seed=1)
    board = board.with_total(None if extra_mines is None else board.total_mines + extra_mines)
    rounded = [cpmines.solve(board, engine) for engine in ("cpsat", "dp")]
    monkeypatch.setattr(counting, "_EXACT_CELLS", 10**6)
    exact = cpmines.solve(board)
    assert exact.solutions
    for result in rounded:
        assert result.solutions is None
        np.testing.assert_allclose(result.probabilities, exact.probabilities, atol=1e-11)
        assert (result.safe, result.mines) == (exact.safe, exact.mines)
        assert result.log10_solutions == pytest.approx(exact.log10_solutions, abs=1e-9)


@pytest.mark.parametrize("seed", range(20))
def test_logs_multiply_over_any_range(seed):
    rng = np.random.default_rng(seed)
    long, short = (rng.normal(0, 300, size).cumsum() for size in (40, rng.integers(1, 41)))
    long[rng.random(40) < 0.5] = -np.inf
    windows = np.lib.stride_tricks.sliding_window_view(long, len(short))
    expected = np.logaddexp.reduce(windows + short, axis=1)
    np.testing.assert_allclose(Logs().slide(long, short), expected, atol=1e-9)
