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
from cpmines.game.opening import fill_numbers
from cpmines.simulation.playout import MUST_GUESS, WON, Dealer, click
from cpmines.strategy.choice import ENDGAME, Player, choose
from cpmines.strategy.lookahead import appraise
from cpmines.strategy.position import NO_CELL, around, recount
from cpmines.strategy.settings import Strategy
from cpmines.support.compiled import bare_kernel, inner_kernel

T = TypeVar("T")
EXPERT = LEVELS["expert"]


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
    position = player.position
    for index in range(len(layouts)):
        for cell in range(len(cells)):
            position.cells[cell] = cells[cell]
        fill_numbers(dealer.numbers, layouts[index])
        state, cell, score = MUST_GUESS, guess, 0.0
        while state == MUST_GUESS:
            if cell == NO_CELL:
                choice = choose(player, strategy)
                cell = choice.cell
                if choice.method == ENDGAME:
                    score += choice.value
                    break
            score -= _luck(player, cell, dealer.numbers[divmod(cell, position.grid.shape[1])])
            state, cell = click(position, dealer, cell), NO_CELL
        scores[index] = score + (state == WON)


@inner_kernel
def _luck(player: Player, cell: int, shown: int) -> float:
    position, tally = player.position, player.position.count[0]
    recount(position)
    log_layouts, unseen, luck = tally.log_layouts, 1 - position.chances[cell], 0.0
    flags, covered = around(position.cells, position.steps, cell)
    for number in range(flags, flags + covered + 1):
        position.cells[cell] = number
        if unseen > 1e-9 and recount(position):
            chance = math.exp(tally.log_layouts - log_layouts)
            luck += ((number == shown) - chance) * appraise(position, player.look, np.bool_(True))
            unseen -= chance
    position.cells[cell] = COVERED
    return luck
