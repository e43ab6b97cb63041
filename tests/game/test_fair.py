"""The rules, judged by the DFS oracle and by brute force."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import cpmines
from cpmines import COVERED, FLAG, FairGame, InconsistentBoard, InputError, LimitReached
from cpmines.board import cells_of
from cpmines.budget import Budget
from cpmines.errors import Cause
from tests.boards import all_layouts, board_of, lattice, players_board, shown

seeds = st.integers(0, 2**32)


def small_game(seed, rules="fair"):
    rng = np.random.default_rng(seed)
    rows, cols = rng.integers(2, 6), rng.integers(3, 6)
    return FairGame(rows, cols, rng.integers(1, rows * cols // 2), rules=rules, seed=seed), rng


def oracle(game):
    """The safe cells, the uncertain cells and the mines."""
    chances = cpmines.solve(game.board.without_flags(), "dfs").probabilities
    return cells_of(chances == 0), cells_of((chances > 0) & (chances < 1)), cells_of(chances == 1)


def click_one_of(cells, game, rng):
    """Click, and check that the layout still has its total and fits every number ever shown."""
    cell, before = cells[rng.integers(len(cells))], game.board
    if before.flags[cell]:
        game.toggle_flag(cell)
    game.reveal(cell)
    after, layout = game.board, game.layout
    assert after.revealed[cell] or game.state == "lost"
    assert (after.grid == before.grid)[before.revealed].all()
    assert (after.grid == shown(layout))[after.revealed].all()
    assert not layout[after.revealed].any()
    assert layout.sum() == before.total_mines
    assert layout[cell] == (game.state == "lost") == (game.fatal_cell == cell)


@settings(max_examples=60, deadline=None)
@given(seed=seeds)
def test_guessing_only_when_nothing_is_safe_always_wins(seed):
    game, rng = small_game(seed)
    while game.state == "playing":
        safe, uncertain, mines = oracle(game)
        game.toggle_flag(rng.choice(safe + uncertain + mines))  # Right or wrong, it is no evidence.
        click_one_of(safe or uncertain, game, rng)
    assert game.state == "won"


@pytest.mark.parametrize("blunder", ["needless guess", "provable mine"])
def test_a_blunder_always_loses(blunder):
    blunders = 0
    for seed in range(100):
        game, rng = small_game(seed)
        while game.state == "playing":
            safe, uncertain, mines = oracle(game)
            if bad := mines if blunder == "provable mine" else safe and uncertain:
                click_one_of(bad, game, rng)
                assert game.state == "lost"
                blunders += 1
            else:
                click_one_of(safe or uncertain, game, rng)
    assert blunders > 40


@settings(max_examples=10, deadline=None)
@given(seed=seeds)
def test_a_cell_that_only_the_total_proves_safe_counts(seed):
    game = FairGame.from_board(board_of("H1HHH", 1), seed=seed)
    game.reveal((0, 0))
    assert game.state == "lost"


@pytest.mark.parametrize(
    ("rows", "total", "cell", "mined"),
    [("H1H1HHHHH", 2, (0, 5), False), ("0HH1H1HHHHH", 3, (0, 7), True)],
)
def test_the_new_deal_is_uniform(rows, total, cell, mined):
    board, deals = board_of(rows, total), 800
    fitting = {layout.tobytes() for layout in all_layouts(board) if layout[cell] == mined}
    dealt = Counter()
    for seed in range(deals):
        game = FairGame.from_board(board, seed=seed)
        game.reveal(cell)
        dealt[game.layout.tobytes()] += 1
    assert set(dealt) == fitting
    expected = deals / len(fitting)
    assert all(abs(times - expected) < 4 * expected**0.5 for times in dealt.values())


@pytest.mark.parametrize("rules", ["fair", "classic"])
@settings(max_examples=10, deadline=None)
@given(seed=seeds)
def test_the_first_click_is_safe_however_dense_the_mines(rules, seed):
    game = FairGame(3, 3, 8, rules=rules, seed=seed)
    game.reveal((1, 2))
    assert game.state == "won"


@settings(max_examples=20, deadline=None)
@given(seed=seeds)
def test_classic_mines_never_move(seed):
    game, rng = small_game(seed, "classic")
    game.reveal((0, 0))
    layout = game.layout
    while game.state == "playing":
        click_one_of(cells_of(game.board.covered), game, rng)
        assert (game.layout == layout).all()


@settings(max_examples=10, deadline=None)
@given(seed=seeds)
def test_no_guess_rules_always_leave_a_safe_cell(seed):
    game, rng = FairGame(5, 5, 6, rules="no-guess", seed=seed), np.random.default_rng(seed)
    click_one_of(cells_of(game.board.covered), game, rng)
    while game.state == "playing":
        click_one_of(oracle(game)[0], game, rng)
    assert game.state == "won"


def test_a_first_click_that_must_lead_to_a_guess_is_refused_under_no_guess_rules():
    game = FairGame(3, 3, 4, rules="no-guess", seed=0)
    with pytest.raises(InputError, match="needs a guess after a first click on 1,1"):
        game.reveal((1, 1))
    assert game.board.covered.all()


def test_flags_block_clicks_but_not_a_flood():
    game = FairGame(2, 3, 0)
    game.toggle_flag((0, 0))
    game.reveal((0, 0))
    assert game.board == players_board("FHH/HHH", 0)
    game.reveal([1, 2])
    assert (game.state, game.board) == ("won", board_of("000/000", 0))


def test_the_flags_of_a_position_prove_nothing():
    games = [FairGame.from_board(board_of("F1H", 1), seed=seed) for seed in range(20)]
    assert {bool(game.layout[0, 0]) for game in games} == {False, True}
    assert all(game.board.grid[0, 0] == FLAG for game in games)


def test_a_finished_game_takes_no_more_moves():
    game = FairGame.from_board(board_of("1HHH", 1))
    game.reveal((0, 1))
    game.reveal((0, 3))
    game.toggle_flag((0, 2))
    assert (game.state, game.board) == ("lost", board_of("1HHH", 1))


def test_a_chord_needs_its_flags():
    game = FairGame.from_board(board_of("1H1HH", 1))
    game.chord((0, 2))
    assert game.board.grid[0, 3] == COVERED
    game.toggle_flag((0, 1))
    game.chord((0, 2))
    assert game.state == "won"


def test_a_chord_with_a_flag_too_many_does_nothing():
    board = players_board("F1F/HHH", 1)
    game = FairGame.from_board(board)
    game.chord((0, 1))
    assert (game.state, game.board) == ("playing", board)


def test_a_chord_opens_safe_cells_before_it_guesses():
    # Only (1,2) is safe as yet. Taken in reading order, (0,1) would be a needless guess.
    board = board_of("HHH/11H/FHH", 1)
    assert (0, 1) not in cpmines.solve(board.without_flags(), "dfs").safe
    outcomes = set()
    for seed in range(20):
        game = FairGame.from_board(board, seed=seed)
        game.chord((1, 1))
        assert game.board.revealed[0, 2] and game.board.revealed[2, 2]
        outcomes.add(game.state)
    assert outcomes == {"won", "lost"}


def test_an_unfinished_count_gives_no_verdict(monkeypatch):
    board = board_of("H1HHH", 1)
    partial = replace(
        cpmines.solve(board, "dfs"),
        chances=np.array([[np.nan, np.nan, np.nan, 0, np.nan]]),
        limit=LimitReached("the time limit of 1 s was reached", Cause.TIME).limit,
    )
    monkeypatch.setattr("cpmines.game.fair.solve_promptly", lambda *_, **__: partial)
    game = FairGame.from_board(board, seed=0)
    layout = game.layout
    with pytest.raises(LimitReached, match="0,0 cannot be judged: the time limit") as raised:
        game.reveal((0, 0))
    assert raised.value.cause is Cause.TIME
    assert (game.state, game.board) == ("playing", board)
    assert (game.layout == layout).all()
    game.reveal((0, 3))
    assert game.board.revealed[0, 3]


@pytest.mark.parametrize("rules", ["fair", "no-guess"])
def test_a_click_on_a_cancelled_budget_leaves_the_game_as_it_was(rules):
    budget = Budget()
    game = FairGame(16, 30, 99, rules=rules, seed=0, time_limit=budget)
    if rules == "fair":
        game.reveal((0, 0))
    board, layout = game.board, game.layout
    budget.cancel()
    with pytest.raises(LimitReached) as raised:
        game.reveal((8, 15))
    assert raised.value.cause is Cause.CANCELLED
    assert game.board == board and (game.layout == layout).all()


def test_a_flood_stops_at_a_zero_that_was_already_shown():
    game = FairGame.from_board(board_of("HH0HH", 0))
    game.reveal((0, 0))
    assert game.board == board_of("000HH", 0)


def test_a_seed_repeats_a_game():
    layouts = []
    for seed in 1, 1, 2:
        game = FairGame(seed=seed)
        game.reveal((7, 7))
        layouts.append(game.layout.tobytes())
    assert layouts[0] == layouts[1] != layouts[2]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: FairGame(3, 3, 9), "from 0 to 8 mines"),
        (lambda: FairGame(0, 3, 0), "number of rows"),
        (lambda: FairGame(3, 3, 1.5), "whole number"),
        (lambda: FairGame(rules="kind"), "unknown rules"),
        (lambda: FairGame(seed=-1), "the seed"),
        (lambda: FairGame().reveal((-1, 0)), "off the board"),
        (lambda: FairGame().toggle_flag((1.0, 0)), "whole numbers"),
        (lambda: FairGame().chord(3), "a row and a column"),
        (lambda: FairGame.from_board(board_of("1H")), "needs the total"),
        (lambda: FairGame.from_board(board_of("1H", 1), rules="no-guess"), "nothing revealed"),
    ],
)
def test_bad_input_is_refused(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


def test_an_inconsistent_position_is_refused():
    with pytest.raises(InconsistentBoard):
        FairGame.from_board(board_of("2HH", 2))


@pytest.mark.parametrize("side", [15, 19])
def test_a_tangled_position_is_dealt_and_dealt_again(side):
    board = lattice(side)[0]
    game = FairGame.from_board(board, seed=0)
    chances = cpmines.solve(board, "dp").probabilities
    deserves_mine = (chances == 0).any()
    uncertain = cells_of((chances > 0) & (chances < 1) & (game.layout != deserves_mine))
    click_one_of(uncertain, game, np.random.default_rng(0))
    assert (game.state == "lost") == deserves_mine
