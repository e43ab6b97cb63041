"""The engines against brute force, each other, and what must hold of any answer."""

import math

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import cpmines
from cpmines import Board
from cpmines.engines import ENGINES
from cpmines.engines.cpsat import pieces
from tests.boards import all_layouts, board_of, puzzle
from tests.drawn import boards


def assert_matches_brute_force(board, engine):
    layouts = all_layouts(board)
    if not len(layouts):
        with pytest.raises(cpmines.InconsistentBoard):
            cpmines.solve(board, engine)
        return
    result = cpmines.solve(board, engine)
    expected = np.where(board.covered, layouts.mean(axis=0), np.nan)
    np.testing.assert_allclose(result.probabilities, expected, rtol=1e-12)
    assert result.safe == set(map(tuple, np.argwhere(expected == 0)))
    assert result.mines == set(map(tuple, np.argwhere(expected == 1)))
    assert result.solutions == len(layouts)
    assert result.log10_solutions == pytest.approx(math.log10(len(layouts)), abs=1e-12)
    assert result.complete and result.consistent


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=400)
@given(board=boards())
def test_small_boards_match_brute_force(engine, board):
    assert_matches_brute_force(board, engine)


@settings(max_examples=200)
@given(boards(), st.integers(1, 8))
def test_cpsat_is_right_however_the_pieces_are_cut(board, piece_size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "_MOST_SOLUTIONS", piece_size)
        assert_matches_brute_force(board, "cpsat")


@pytest.mark.parametrize("seed", range(25))
def test_engines_match_the_oracle_on_scattered_clues(seed):
    board = puzzle(5, 8, seed, revealed=0.35)
    oracle = cpmines.solve(board, "dfs")
    assert cpmines.solve(board, "cpsat").solutions == oracle.solutions
    for engine in ("cpsat", "dp"):
        found = cpmines.solve(board, engine).probabilities
        np.testing.assert_allclose(found, oracle.probabilities, rtol=1e-12)


@pytest.mark.parametrize("engine", ["cpsat", "dp"])
@pytest.mark.parametrize("seed", range(6))
def test_mirroring_mirrors_the_answer_and_chances_sum_to_the_mines(engine, seed):
    board = puzzle(16, 30, seed)
    chances = cpmines.solve(board, engine).probabilities
    assert np.nansum(chances) == pytest.approx(board.mines_left, abs=1e-9)
    for mirror in (np.fliplr, np.flipud, np.transpose):
        mirrored = cpmines.solve(Board(mirror(board.grid), board.total_mines), engine)
        np.testing.assert_allclose(mirrored.probabilities, mirror(chances), rtol=1e-11)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_total_proves_cells_far_from_any_number(engine):
    assert cpmines.solve(board_of("H1HHH", 1), engine).safe == {(0, 3), (0, 4)}
    assert cpmines.solve(board_of("H1HHH", 3), engine).mines == {(0, 3), (0, 4)}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_long_frontier_meets_no_recursion_limit(engine):
    assert len(cpmines.solve(board_of("H1" * 1500 + "H", 751), engine).mines) == 751


def test_an_answer_outlives_the_next_solve():
    first = cpmines.solve(board_of("H1HHH", 1), "dp")
    cpmines.solve(board_of("H1HHH", 3), "dp")
    assert first.safe == {(0, 3), (0, 4)}


def test_an_unknown_engine_is_named():
    with pytest.raises(cpmines.InputError, match="'quantum'"):
        cpmines.solve(board_of("H"), "quantum")
