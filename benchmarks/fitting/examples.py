"""Turning recorded guesses into examples: the features after every number of every click tried."""

import math
from typing import NamedTuple

import numpy as np

from benchmarks.fitting.games import CLICKS
from cpmines.board import COVERED
from cpmines.strategy.choice import new_player
from cpmines.strategy.features import FEATURES
from cpmines.strategy.lookahead import Lookahead, appraise
from cpmines.strategy.position import Position, around, recount
from cpmines.strategy.settings import STRATEGIES
from cpmines.support.compiled import bare_kernel

_DECAY = 0.9  # The lambda of temporal differences: how much each later surprise counts.


class Examples(NamedTuple):
    """The first two have a row for each outcome of each click; the rest are by guess and click."""

    features: np.ndarray
    chances: np.ndarray
    outcomes: np.ndarray
    """How many rows the click has: none if it was not tried."""
    seen: np.ndarray
    """Which of them came true, or -1 for a mine."""
    then: np.ndarray
    """The value at the next guess."""
    surprise: np.ndarray
    """By how much the rest of the game beat that value, where it was played."""


def examples_of(shape: tuple[int, ...], guesses: np.ndarray) -> Examples:
    then, kept = guesses["then"], guesses["clicks"] > 0
    step = np.where(kept & (guesses["number"][:, 0] >= 0), then[:, 0] - guesses["estimate"], 0)
    later = np.zeros(len(guesses), np.float32)
    for _ in range(20):  # Few games have more guesses.
        later = np.where(guesses["goes_on"], _DECAY * np.roll(step + later, -1), 0)
    surprise = np.where(then == then[:, :1], later[:, None], 0)

    guesses = guesses[kept]
    features = np.empty((9 * CLICKS * len(guesses), FEATURES), np.float32)
    chances = np.empty(len(features), np.float32)
    outcomes, seen = np.zeros((2, len(guesses), CLICKS), np.int8)
    examples = Examples(features, chances, outcomes, seen - 1, then[kept], surprise[kept])
    player = new_player(*shape, STRATEGIES["standard"])
    rows = _expand(player.position, player.look, guesses, examples)
    return examples._replace(
        features=features[:rows].astype(np.float16), chances=chances[:rows].copy()
    )


def joined(parts: list[Examples]) -> Examples:
    return Examples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


@bare_kernel
def _expand(position: Position, look: Lookahead, guesses: np.ndarray, out: Examples) -> int:
    row, tally = 0, position.count[0]
    for index, guess in enumerate(guesses):
        for cell in range(len(position.cells)):
            position.cells[cell] = guess.cells[cell]
        for turn in range(guess.clicks):
            recount(position)
            cell, log_layouts = np.intp(guess.cell[turn]), tally.log_layouts
            unseen = 1 - position.chances[cell]
            flags, covered = around(position.cells, position.steps, cell)
            for number in range(flags, flags + covered + 1):
                position.cells[cell] = number
                if unseen < 0.005 and number > guess.number[turn]:
                    break
                if recount(position):
                    out.chances[row] = math.exp(tally.log_layouts - log_layouts)
                    appraise(position, look, np.bool_(False))
                    for feature in range(FEATURES):
                        out.features[row, feature] = look.signals[0, feature]
                    if number == guess.number[turn]:
                        out.seen[index, turn] = out.outcomes[index, turn]
                    out.outcomes[index, turn] += 1
                    unseen -= out.chances[row]
                    row += 1
            position.cells[cell] = COVERED
    return row
