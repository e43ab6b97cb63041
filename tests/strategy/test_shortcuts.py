"""Every shortcut that claims to lose nothing, against a search for perfect play."""

from collections import Counter

import numpy as np
import pytest

import cpmines
from cpmines import COVERED, FLAG, Board
from cpmines.strategy.choice import ENDGAME, FORCED, ISOLATED, choose, new_player
from cpmines.strategy.position import cell_at, recount
from cpmines.strategy.settings import Strategy
from tests.boards import board_of, shown
from tests.strategy.perfect import win_chances

MOST_COVERED = 8
SHORTCUTS = {
    FORCED: Strategy(forced=True),
    ISOLATED: Strategy(region_cells=MOST_COVERED, endgame_work=10**7),
    ENDGAME: Strategy(endgame_layouts=1000, endgame_work=10**7),
}


def stuck_boards(seeds):
    """Boards played until no cell is certain. Some mines are given, which walls in 50/50s."""
    for seed in seeds:
        rng = np.random.default_rng(seed)
        wall = seed % 4 == 0  # Chains of 50/50s form along a row of numbers.
        shape = (3, 5) if wall else (rng.integers(2, 5), rng.integers(4, 8))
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
            yield board


def choice_on(board, strategy):
    player = new_player(board.rows, board.cols, board.total_mines, strategy)
    position = player.position
    position.grid[1:-1, 1:-1] = board.grid
    recount(position)
    chosen = choose(player, strategy)
    return cell_at(position, chosen.cell), chosen


def test_no_shortcut_loses_a_game():
    taken = Counter()
    for board in stuck_boards(range(16_000)):
        chances = win_chances(board)
        for method, strategy in SHORTCUTS.items():
            cell, chosen = choice_on(board, strategy)
            if chosen.method == method:
                assert chances[cell] == max(chances.values()), board.grid
                taken["chain" if method == FORCED and chosen.compared > 2 else method] += 1
    assert min(taken[FORCED], taken[ENDGAME]) > 2000
    assert min(taken["chain"], taken[ISOLATED]) > 100


@pytest.mark.parametrize("strategy", ["standard", "deep"])
def test_a_chain_is_clicked_on_the_side_that_tells_more(strategy):
    advice = cpmines.advise(board_of("2FHHF/HH3HH/11111", 5), strategy)
    assert advice.cell in {(1, 1), (1, 4)}
    assert advice.win_chance == 0.5
