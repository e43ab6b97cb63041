"""Samples fit the board, and come as often as the exact answer says."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import cpmines
from cpmines.board import count_around
from cpmines.budget import Budget
from cpmines.engines.cpsat.sampling import sample_system
from cpmines.model.boards import system_of
from tests.boards import all_layouts, board_of, puzzle, random_board
from tests.engines.test_large import SWITCH, among_flags, comb_rows


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_every_layout_of_a_small_board_is_equally_likely(seed):
    board = random_board(seed, most_covered=8, spoil=0)
    layouts = {layout.tobytes() for layout in all_layouts(board)}
    drawn = Counter(each.tobytes() for each in cpmines.sample(board, 60 * len(layouts), seed))
    assert set(drawn) == layouts
    chi_square, freedom = sum((n - 60) ** 2 / 60 for n in drawn.values()), len(layouts)
    assert chi_square < freedom + 6 * (2 * freedom) ** 0.5


BOARDS = {
    "unscaled": lambda: puzzle(16, 30, seed=0),
    "scaled": lambda: puzzle(40, 180, seed=1),
    "scaled, no total": lambda: puzzle(40, 180, seed=1).with_total(None),
    "in logs, no slack": lambda: among_flags([*SWITCH, "HHHHH", "FFFFF"], 2200, copies=2200),
    "in logs, two states": lambda: among_flags(comb_rows(700, 1), 2451),
}


@pytest.mark.parametrize("name", BOARDS)
def test_frequencies_match_the_probabilities(name):
    board, draws = BOARDS[name](), 600
    layouts = cpmines.sample(board, draws, seed=0)
    assert board.total_mines is None or (layouts.sum(axis=(1, 2)) == board.total_mines).all()
    for layout in layouts[:20]:
        assert (count_around(layout) == board.grid)[board.revealed].all()
        assert layout[board.flags].all() and not layout[board.revealed].any()

    chances = cpmines.solve(board, "dp").probabilities[board.covered]
    gaps = np.abs(layouts.sum(axis=0)[board.covered] - draws * chances)
    assert (gaps <= 5 * np.sqrt(draws * chances * (1 - chances)) + 3).all()


@pytest.mark.parametrize(("board", "draws"), [(puzzle(8, 8, seed=3), 500), (puzzle(60, 60, 1), 3)])
def test_the_games_sampler_needs_no_kernel_and_matches_the_probabilities(board, draws):
    system, rng = system_of(board), np.random.default_rng(0)
    layouts = np.array([system.on_grid(sample_system(system, rng, Budget())) for _ in range(draws)])
    assert (layouts.sum(axis=(1, 2)) == board.total_mines).all()
    assert all((count_around(layout) == board.grid)[board.revealed].all() for layout in layouts)
    chances = cpmines.solve(board, "dp").probabilities[board.covered]
    gaps = np.abs(layouts.sum(axis=0)[board.covered] - draws * chances)
    assert (gaps <= 4 * np.sqrt(draws * chances * (1 - chances)) + 3).all()


def test_a_seed_repeats_its_samples():
    board = puzzle(9, 9, seed=0)
    assert (cpmines.sample(board, 5, seed=1) == cpmines.sample(board, 5, seed=1)).all()
    assert (cpmines.sample(board, 5, seed=1) != cpmines.sample(board, 5, seed=2)).any()
    assert cpmines.sample(board, 0).shape == (0, 9, 9)


def test_bad_requests_are_refused():
    with pytest.raises(cpmines.InconsistentBoard):
        cpmines.sample(board_of("H1H", 2), 1)
    with pytest.raises(cpmines.InputError):
        cpmines.sample(board_of("H1H", 1), -1)
