"""Choosing a guess, with only what a player sees. `analysis` takes the same steps from Python.

The methods that lose nothing come first, the cheapest leading: an unavoidable guess, then perfect
play of an isolated region or of the whole board. If none applies, the look-ahead estimates.
"""

from typing import NamedTuple

from cpmines.board import COVERED
from cpmines.engines.dp import COUNTED, Count, stop_counting
from cpmines.strategy.exact.endgame import Endgame, choose_exactly, new_endgame, stop_searching
from cpmines.strategy.exact.forced import Chain, choose_forced, new_chain
from cpmines.strategy.lookahead.network import fitted_network
from cpmines.strategy.lookahead.rounds import Rounds, choose_by_lookahead, new_rounds
from cpmines.strategy.lookahead.scoring import Lookahead, new_lookahead
from cpmines.strategy.position import NO_CELL, Position, new_position
from cpmines.strategy.ranking import SAFEST, Ranking, add_entry, new_ranking, start_ranking
from cpmines.strategy.settings import Strategy
from cpmines.support.compiled import bare_kernel, inner_kernel

_TIE = 1e-9  # Chances that differ by less than this share differ only by rounding.


class Player(NamedTuple):
    """A position, the ranking of its guesses, and the scratch of each method."""

    position: Position
    ranking: Ranking
    chain: Chain
    endgame: Endgame
    lookahead: Lookahead
    rounds: Rounds


def new_player(rows: int, cols: int, total: int, strategy: Strategy) -> Player:
    """A player of boards of this size and total, with room for this strategy's exact search."""
    position = new_position(rows, cols, total)
    cells = len(position.cells)
    return Player(
        position,
        new_ranking(cells),
        new_chain(cells),
        new_endgame(cells, strategy.endgame_layouts),
        new_lookahead(position, fitted_network()),
        new_rounds(),
    )


def stop_playing(player: Player) -> None:
    """Make all the player's work give up, from another thread. It is of no use afterwards."""
    stop_searching(player.endgame)
    stop_counting(player.position.workspace)


@bare_kernel
def choose(player: Player, strategy: Strategy, count: Count) -> int:
    """The cell to click in a position whose covered cells are all uncertain.

    Fills `player.ranking`. The grid is left as it was, but its chances may need a recount.
    """
    assert count.status == COUNTED, "a guess is chosen in a counted position"
    position, ranking = player.position, player.ranking
    if not (
        (strategy.forced and choose_forced(player.chain, position, ranking))
        or choose_exactly(player.endgame, position, count, strategy, ranking)
        or choose_by_lookahead(player.rounds, player.lookahead, position, count, strategy, ranking)
    ):
        _choose_safest(position, ranking)
    return int(ranking.choice.cell)


@inner_kernel
def _choose_safest(position: Position, ranking: Ranking) -> None:
    """The first of the cells that are least likely to be a mine."""
    best, to_beat = NO_CELL, 2.0
    for cell in range(len(position.cells)):
        if position.cells[cell] == COVERED and position.chances[cell] < to_beat:
            best, to_beat = cell, position.chances[cell] * (1 - _TIE)
    assert best != NO_CELL, "a guess needs a covered cell"
    start_ranking(ranking, SAFEST)
    add_entry(ranking, best, 1 - position.chances[best])
    ranking.choice.cell = best
