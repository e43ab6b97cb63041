"""Turning recorded guesses into examples: the features after every number of every click tried."""

import math
from typing import NamedTuple

import numpy as np

from benchmarks.fitting.games import CLICKS
from cpmines.board import COVERED
from cpmines.engines.dp import COUNTED
from cpmines.strategy.lookahead.features import (
    FEATURE_COUNT,
    Describer,
    Features,
    describe,
    new_describer,
    new_features,
)
from cpmines.strategy.lookahead.neighbours import (
    NeighbourCounts,
    count_neighbours,
    new_neighbour_counts,
)
from cpmines.strategy.position import Position, around, new_position, recount
from cpmines.support.compiled import bare_kernel

MOST_OUTCOMES = 9
"""Of one click: the numbers 0 to 8."""
_DECAY = 0.9  # The lambda of temporal differences: how much each later surprise counts.
_LATER_GUESSES = 20  # Those whose surprises are summed. Few games have more.
_RARE = 0.005  # Numbers that together have less chance are left out, unless one came true.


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
    for _ in range(_LATER_GUESSES):
        later = np.where(guesses["goes_on"], _DECAY * np.roll(step + later, -1), 0)
    surprise = np.where(then == then[:, :1], later[:, None], 0)

    guesses = guesses[kept]
    features = np.empty((MOST_OUTCOMES * CLICKS * len(guesses), FEATURE_COUNT), np.float32)
    chances = np.empty(len(features), np.float32)
    outcomes, seen = np.zeros((2, len(guesses), CLICKS), np.int8)
    examples = Examples(features, chances, outcomes, seen - 1, then[kept], surprise[kept])
    position = new_position(*shape)
    counts, describer = (
        new_neighbour_counts(*position.grid.shape),
        new_describer(position.grid.size),
    )
    rows = _expand(position, counts, describer, new_features(), guesses, examples)
    return examples._replace(
        features=features[:rows].astype(np.float16), chances=chances[:rows].copy()
    )


def joined(parts: list[Examples]) -> Examples:
    return Examples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


@bare_kernel
def _expand(
    position: Position,
    counts: NeighbourCounts,
    describer: Describer,
    features: Features,
    guesses: np.ndarray,
    out: Examples,
) -> int:
    """Fill the rows of `out`, with its `outcomes` and `seen`, and return how many rows."""
    row = 0
    for index, guess in enumerate(guesses):
        for cell in range(len(position.cells)):
            position.cells[cell] = guess.cells[cell]
        for turn in range(guess.clicks):
            cell, log_layouts = np.intp(guess.cell[turn]), recount(position).log_layouts
            chance_left = 1 - position.chances[cell]
            flags, covered = around(position.cells, position.steps, cell)
            for number in range(flags, flags + covered + 1):
                if chance_left < _RARE and number > guess.number[turn]:
                    break
                position.cells[cell] = number
                count = recount(position)
                if count.status != COUNTED:
                    continue
                count_neighbours(counts, position.cells, position.chances)
                describe(describer, counts, position.cells, count, features)
                for feature in range(FEATURE_COUNT):
                    out.features[row, feature] = features.vector[feature]
                out.chances[row] = math.exp(count.log_layouts - log_layouts)
                if number == guess.number[turn]:
                    out.seen[index, turn] = out.outcomes[index, turn]
                out.outcomes[index, turn] += 1
                chance_left -= out.chances[row]
                row += 1
            position.cells[cell] = COVERED
    return row
