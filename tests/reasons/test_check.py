import numpy as np
import pytest
from hypothesis import given, settings

import cpmines
from cpmines import FLAG, Board
from cpmines.board import cells_of
from cpmines.budget import Budget
from cpmines.engines import find_layout
from cpmines.model.window import Window
from cpmines.reasons.clues import Clue
from cpmines.reasons.rotation import mark_needed
from tests.boards import all_layouts, board_of, lattice, players_board, puzzle, random_board
from tests.drawn import boards
from tests.reasons.logic import Logic, clues_of, small_puzzle


def spoiled(seed):
    """A puzzle with one number or the total off by one, or with one more flag."""
    rng, board = np.random.default_rng(seed), small_puzzle(seed)
    grid, total = board.grid.copy(), board.total_mines
    if seed % 4 == 0:
        grid[tuple(rng.choice(np.argwhere(board.covered)))] = FLAG
    elif seed % 4 == 1:
        total = int(rng.integers(2, 12))
    else:
        number = tuple(rng.choice(np.argwhere(board.revealed)))
        grid[number] = abs(grid[number] + rng.choice([-1, 1]))
    return Board(grid, total)


def wrong_flags(board):
    bare = board.without_flags()
    for layouts in map(all_layouts, [bare, bare.with_total(None)]):
        if len(layouts):
            return tuple(cells_of(board.flags & ~layouts.any(axis=0)))
    return ()


def test_verdicts_match_brute_force():
    """On fixed boards, so that every kind of conflict is sure to be met."""
    kinds = set()
    for board in [*map(spoiled, range(100)), *(random_board(seed, 8, 1) for seed in range(60))]:
        verdict, layouts = cpmines.check(board), all_layouts(board)
        assert verdict.complete
        assert verdict.consistent == bool(len(layouts))
        if verdict.consistent:
            assert list(verdict.layout) in [cells_of(layout & board.covered) for layout in layouts]
            continue
        logic, clues = Logic(board), clues_of(verdict.conflict, verdict.uses_mine_count)
        assert not logic.fitting(clues).any()
        assert all(logic.fitting(set(clues) - {spare}).any() for spare in clues)
        totals = all_layouts(board.with_total(None)).sum(axis=(1, 2))
        assert verdict.uses_mine_count == bool(len(totals))
        assert verdict.possible_totals == ((min(totals), max(totals)) if len(totals) else None)
        if (~board.revealed).sum() <= 14:
            assert verdict.wrong_flags == wrong_flags(board)
        kinds.add((min(len(verdict.conflict), 3), verdict.uses_mine_count))
    assert len(kinds) == 7


def test_a_long_chain_is_a_conflict_as_a_whole():
    verdict = cpmines.check(board_of("1H" * 40 + "1"))
    assert verdict.conflict == tuple((0, col) for col in range(0, 81, 2))
    assert verdict.text.endswith("35 more cells can hold at most 20.")


@settings(max_examples=100)
@given(board=boards(spoilt=False))
def test_must_guess_matches_brute_force(board):
    layouts = all_layouts(board)
    safe, won = board.covered & ~layouts.any(axis=0), len(layouts) == 1
    assert cpmines.must_guess(board) == (not safe.any() and not won)


@pytest.mark.parametrize("total", [1, None])
@pytest.mark.parametrize("rows", ["H1/11", "F1/11"])
def test_a_won_board_needs_no_guess(rows, total):
    assert cpmines.must_guess(board_of(rows, total)) is False
    assert cpmines.must_guess(players_board(rows, total)) is False


def test_only_a_consistent_verdict_is_true():
    assert cpmines.check(board_of("H1H"))
    assert not cpmines.check(board_of("H3H"))
    unknown = cpmines.check(puzzle(30, 30, seed=1), time_limit=1e-9)
    assert unknown.consistent is None and not unknown


def test_must_guess_stops_at_a_safe_cell_on_a_board_too_hard_to_count(monkeypatch):
    monkeypatch.setattr("cpmines.engines.proofs.certain.Prover._settle_on_whole_board", None)
    assert cpmines.must_guess(lattice(41)[0]) is False


@pytest.mark.parametrize(
    ("rows", "total", "words"),
    [
        ("F1F", None, "The 1 at (0,1) touches 2 flags."),
        ("H3H", None, "The 3 at (0,1) needs 3 mines but has only 2 covered neighbours."),
        ("FFH", 1, "The mine total is 1, but flags already mark 2 mines."),
        ("HHFHH/11211", 2, "The flag at (0,2) is wrong"),
        ("H1HHH", 4, "The numbers fit totals from 1 to 3, but not 4."),
        ("HHHHH/H2H2H/HHHHH", 1, "The numbers fit totals from 2 to 4, but not 1."),
    ],
)
def test_a_conflict_is_told_in_words(rows, total, words):
    assert words in cpmines.check(board_of(rows, total)).text


def test_a_limit_keeps_what_is_known_of_the_reason(monkeypatch):
    def out_of_time(*_):
        raise cpmines.LimitReached("no time")

    monkeypatch.setattr("cpmines.reasons.conflicts.conflict_with_total", out_of_time)
    verdict = cpmines.check(board_of("H1HHH", 4))
    assert (verdict.consistent, verdict.conflict, verdict.complete) == (False, None, False)
    assert verdict.possible_totals == (1, 3)


@pytest.mark.parametrize("total", [0, 140, 141, 261, 262, 600])
def test_a_total_out_of_range_is_refuted_part_by_part(monkeypatch, total):
    monkeypatch.setattr("cpmines.engines.proofs.layouts._WINDOW_VARIABLES", 50)
    monkeypatch.setattr(Window, "require_total", None)  # No search of the whole board.
    board = puzzle(30, 30, seed=1).with_total(total)
    if 141 <= total <= 261:
        assert cpmines.solve(board).complete and cpmines.check(board).consistent
    else:
        with pytest.raises(cpmines.InconsistentBoard):
            cpmines.solve(board)
        assert find_layout(board, Budget()) is None


def test_a_long_chain_of_clues_minds_the_budget():
    chain = [Clue(at, frozenset({at, at + 1}), 1) for at in range(50)]
    needed, budget = set(), Budget()
    mark_needed(needed, chain, {0: True}, frozenset(range(2, 51, 2)), chain[0], budget)
    assert needed == set(chain)
    budget.cancel()
    with pytest.raises(cpmines.LimitReached):
        mark_needed(set(), chain, {0: True}, frozenset(range(2, 51, 2)), chain[0], budget)
