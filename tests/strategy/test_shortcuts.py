"""Every shortcut that claims to lose nothing, against a search for perfect play."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import cpmines
from cpmines import COVERED, FLAG, Board
from cpmines.strategy.choice import choose, new_player
from cpmines.strategy.exact.endgame import list_board, win_chance_after
from cpmines.strategy.position import cell_at, index_of, recount
from cpmines.strategy.ranking import ENDGAME, FORCED, ISOLATED
from cpmines.strategy.settings import Strategy
from tests.boards import all_layouts, board_of, shown
from tests.strategy.perfect import win_chances

MOST_COVERED = 8
SHORTCUTS = {
    FORCED: Strategy(forced=True),
    ISOLATED: Strategy(region_cells=MOST_COVERED, endgame_work=10**7),
    ENDGAME: Strategy(endgame_layouts=1000, endgame_work=10**7),
}


def stuck_board(seed):
    """A board played until no cell is certain. Some mines are given, which walls in 50/50s."""
    rng = np.random.default_rng(seed)
    wall = rng.random() < 0.5  # Chains of 50/50s form along a row of numbers.
    shape = (3, 5) if wall else (rng.integers(2, 5), rng.integers(4, 8))
    while True:
        layout = rng.random(shape) < rng.uniform(0.2, 0.45)
        known = rng.random(shape) < np.where(layout, 0.3, 0.6)
        if wall:
            layout[1], layout[2] = rng.permutation([[1, 0, 0, 1, 0], [0, 1, 0, 0, 1]])[0], False
            known[1], known[2] = False, True
        truth = np.where(layout, FLAG, shown(layout))
        while True:
            board = Board(np.where(known, truth, COVERED), int(layout.sum()))
            certain = np.isin(cpmines.solve(board, "dp").probabilities, (0, 1))
            if not certain.any():
                break
            known |= certain
        if 0 < board.covered.sum() <= MOST_COVERED:
            return board


STUCK_BOARDS = st.integers(0, 2**32).map(stuck_board)


def player_of(board, strategy):
    player = new_player(board.rows, board.cols, board.total_mines, strategy)
    player.position.grid[1:-1, 1:-1] = board.grid
    return player


def choice_on(board, strategy):
    player = player_of(board, strategy)
    cell = choose(player, strategy, recount(player.position))
    return cell_at(player.position, cell), player.ranking.choice


def test_no_shortcut_loses_a_game():
    taken = Counter()

    @given(STUCK_BOARDS)
    @settings(max_examples=7500, deadline=None)
    def check(board):
        chances = win_chances(board)
        for method, strategy in SHORTCUTS.items():
            cell, choice = choice_on(board, strategy)
            if choice["method"] == method:
                assert chances[cell] == max(chances.values()), board.grid
                taken["chain" if method == FORCED and choice["compared"] > 2 else method] += 1

    check()
    assert min(taken[FORCED], taken[ENDGAME]) > 2000
    assert min(taken["chain"], taken[ISOLATED]) > 100


@given(STUCK_BOARDS)
@settings(max_examples=200, deadline=None)
def test_the_ranking_of_an_endgame_is_true_of_every_cell(board):
    player, chances = player_of(board, SHORTCUTS[ENDGAME]), win_chances(board)
    choose(player, SHORTCUTS[ENDGAME], recount(player.position))
    (choice, entries), layouts = player.ranking, all_layouts(board)
    assert (choice["layouts"], choice["value"]) == (len(layouts), max(chances.values()))
    assert choice["compared"] == len(chances)
    for entry in entries[: choice["compared"]]:
        cell = cell_at(player.position, entry["cell"])
        numbers = [shown(layout)[cell] for layout in layouts if not layout[cell]]
        assert entry["safety"] == pytest.approx(len(numbers) / len(layouts))
        assert entry["dead"] == (len(set(numbers)) == 1)
        assert entry["dead"] or entry["pruned"] or entry["value"] == chances[cell]


@given(STUCK_BOARDS)
@settings(max_examples=200, deadline=None)
def test_one_cell_is_valued_exactly_with_no_choice_made(board):
    player = player_of(board, SHORTCUTS[ENDGAME])
    position, endgame, work = player.position, player.endgame, 10**7
    assert list_board(endgame, position.cells, position.steps, position.total, work)
    for cell, chance in win_chances(board).items():
        assert win_chance_after(endgame, index_of(position, cell), work) == chance


@pytest.mark.parametrize("strategy", ["standard", "deep"])
def test_a_chain_is_clicked_on_the_side_that_tells_more(strategy):
    advice = cpmines.advise(board_of("2FHHF/HH3HH/11111", 5), strategy)
    assert advice.cell in {(1, 1), (1, 4)}
    assert advice.win_chance == 0.5
