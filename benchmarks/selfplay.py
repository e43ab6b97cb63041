"""Playing on from a position with the luck of each guess taken out.

The luck of a guess is the estimated value of the position that it gave, less the mean of that
estimate over all it might have given. Luck is 0 on average however poor the estimate is, so a
result less its luck has the same mean as the result, and about a third of its variance.
"""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from cpmines.board import COVERED, LEVELS
from cpmines.engines.dp import COUNTED
from cpmines.game.opening import fill_numbers
from cpmines.simulation.playout import MUST_GUESS, WON, Dealer, click
from cpmines.strategy.choice import Player, choose
from cpmines.strategy.lookahead.scoring import Lookahead, appraise
from cpmines.strategy.position import Position, around, recount
from cpmines.strategy.ranking import ENDGAME
from cpmines.strategy.settings import Strategy
from cpmines.support.compiled import bare_kernel, inner_kernel

T = TypeVar("T")
EXPERT = LEVELS["expert"]
_ROUNDING = 1e-9


def in_threads(task: Callable[[T], np.ndarray], jobs: Iterable[T], workers: int) -> np.ndarray:
    with ThreadPoolExecutor(workers) as pool:
        return np.concatenate(list(pool.map(task, jobs)))


def spans(count: int, size: int) -> list[range]:
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def mean_in_points(samples: np.ndarray, decimals: int = 2) -> str:
    """With its 95% margin."""
    margin = 1.96 * samples.std(ddof=1) / math.sqrt(len(samples))
    return f"{100 * samples.mean():+.{decimals}f} ± {100 * margin:.{decimals}f}"


@bare_kernel
def replay(
    player: Player,
    dealer: Dealer,
    strategy: Strategy,
    cells: np.ndarray,
    guess: int,
    layouts: np.ndarray,
    scores: np.ndarray,
) -> None:
    """For each layout, the result less its luck of playing on from `cells` with this guess."""
    position, choice = player.position, player.ranking.choice
    for index in range(len(layouts)):
        for cell in range(len(cells)):
            position.cells[cell] = cells[cell]
        fill_numbers(dealer.numbers, layouts[index])
        cell, score = guess, 0.0
        while True:
            shown = dealer.numbers[divmod(cell, position.grid.shape[1])]
            score -= _luck(player.lookahead, position, cell, shown)
            state, count = click(position, dealer, cell)
            if state != MUST_GUESS:
                score += state == WON
                break
            cell = choose(player, strategy, count)
            if choice.method == ENDGAME:  # Its exact chance to win has no luck in it.
                score += choice.value
                break
        scores[index] = score


@inner_kernel
def _luck(lookahead: Lookahead, position: Position, cell: int, shown: int) -> float:
    log_layouts = recount(position).log_layouts
    chance_left, luck = 1 - position.chances[cell], 0.0
    flags, covered = around(position.cells, position.steps, cell)
    for number in range(flags, flags + covered + 1):
        if chance_left <= _ROUNDING:
            break
        position.cells[cell] = number
        count = recount(position)
        if count.status == COUNTED:
            chance = math.exp(count.log_layouts - log_layouts)
            value, _ = appraise(lookahead, position, count, np.bool_(True))
            luck += ((number == shown) - chance) * value
            chance_left -= chance
    position.cells[cell] = COVERED
    return luck
