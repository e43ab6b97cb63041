"""Long work is cut into blocks. That changes no answer, and a limit may fall between any two."""

from contextlib import suppress
from itertools import count

import numpy as np
import pytest

import cpmines
from cpmines import Board, LimitReached
from cpmines.budget import Budget
from cpmines.engines import certain_cells
from cpmines.errors import Cause
from cpmines.model import blocks
from cpmines.model.boards import system_of
from cpmines.model.presolve import presolve
from tests.boards import all_layouts, players_board, puzzle, random_board
from tests.engines.test_proofs import Countdown


@pytest.fixture
def tiny_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 8)
    monkeypatch.setattr("cpmines.engines.passes._LONG_POLYNOMIAL", 0)


@pytest.fixture
def spent_after(monkeypatch):
    """Makes all budgets, shares included, run out at the nth look at any of them."""

    def arrange(looks):
        taken = count()
        remaining = property(lambda _: 1000.0 if next(taken) < looks else 0.0)
        monkeypatch.setattr(Budget, "remaining", remaining)

    return arrange


def test_a_sort_in_blocks_is_that_of_numpy(tiny_blocks):
    keys = np.random.default_rng(0).choice([-(2**31), -1, 0, 5, 2**31 - 1], (3, 200))
    assert np.array_equal(blocks.sorting_order(*keys, budget=Budget()), np.lexsort(keys))


@pytest.mark.parametrize("seed", range(60))
def test_blocks_change_no_answer(tiny_blocks, seed):
    board = random_board(seed)
    every = all_layouts(board)
    assert bool(cpmines.check(board)) == bool(len(every))
    if len(every):
        result, proved = cpmines.solve(board), certain_cells(board, Budget(memory=1))
        assert result.solutions == len(every)
        assert result.probabilities[board.covered] == pytest.approx(every.mean(0)[board.covered])
        assert np.array_equal(proved.is_mine, every.all(0) & board.covered)
        assert np.array_equal(proved.is_safe, ~every.any(0) & board.covered)


@pytest.mark.parametrize("total", [True, False])
def test_blocks_change_no_sample(monkeypatch, total):
    board = puzzle(6, 6, seed=0) if total else puzzle(6, 6, seed=0).with_total(None)
    whole = cpmines.sample(board, 30, seed=1)
    monkeypatch.setattr(blocks, "BLOCK", 8)
    assert np.array_equal(cpmines.sample(board, 30, seed=1), whole)


@pytest.mark.parametrize("memory", [1, 2**30])
def test_a_limit_at_any_look_leaves_only_what_is_true(tiny_blocks, spent_after, memory):
    board = players_board("HFHFH/11211/HHHHH/HH1HF", 4)
    whole, known = cpmines.solve(board, "dfs"), set()
    for looks in (0, *(round(1.4**power) for power in range(24))):
        spent_after(looks)
        result = cpmines.solve(board, time_limit=Budget(9, memory))
        assert result.safe <= whole.safe and result.mines <= whole.mines
        known.add(len(result.safe | result.mines))
        for ask in (cpmines.check, cpmines.explain):
            spent_after(looks)
            answer = ask(board, time_limit=Budget(9, memory))
            assert answer.complete or answer.limit.cause is Cause.TIME
        spent_after(looks)
        with suppress(LimitReached):
            assert cpmines.must_guess(board, time_limit=Budget(9, memory)) == (not whole.safe)
    assert {0, len(whole.safe | whole.mines)} <= known and whole.safe


@pytest.mark.parametrize("ask", [cpmines.solve, cpmines.check, cpmines.explain])
def test_no_work_begins_on_a_large_board_once_time_is_up(monkeypatch, spent_after, ask):
    monkeypatch.delattr("cpmines.model.boards.count_around")
    spent_after(0)
    answer = ask(Board(np.full((1100, 1000), cpmines.COVERED)), time_limit=9)
    assert answer.limit == "the time limit of 9 s was reached"


def test_a_presolve_that_is_cut_short_keeps_its_finished_rounds(tiny_blocks):
    system, left = system_of(puzzle(12, 12, seed=0, revealed=0.6)), []
    for looks in range(0, 1500, 25):
        with suppress(LimitReached):
            left.append(len(presolve(system, Countdown(looks)).equations))
    assert left == sorted(left, reverse=True) and len(set(left)) > 2
    assert left[-1] == len(presolve(system, Budget()).equations)
