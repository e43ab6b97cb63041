"""The strategies: one way of choosing a guess, with more or less of each ingredient."""

import math
from typing import NamedTuple

from cpmines.result import Result
from cpmines.support.arguments import check_choice

STARTS = ("safe", "opening")

_FITTED_DENSITIES = (0.1, 0.26)  # The shares of mines in the games that the network learnt from.
_MOST_CELLS_FOR_ROUNDS = 2500  # Each recount reads the whole board.


class Strategy(NamedTuple):
    """Every cap counts work, not seconds, so the same position always gets the same click."""

    forced: bool = False
    """Whether guesses that cannot be avoided come first."""
    region_cells: int = 0
    """The largest isolated region that is played at once, by exact search."""
    endgame_layouts: int = 0
    """The most layouts at which exact search is tried,"""
    endgame_work: int = 0
    """and the work after which it gives up."""
    candidates: int = 0
    """How many cells the look-ahead scores. With none, the safest cell is taken."""
    fitted: bool = False
    """Whether positions are valued by the fitted network, or only by their safest cells."""
    rounds: int = 0
    """How often, up to 3, the best candidates are scored again, each time further ahead.
    This needs the network."""


STRATEGIES = {
    "safest": Strategy(),
    "standard": Strategy(
        forced=True,
        region_cells=16,
        endgame_layouts=1000,
        endgame_work=10_000_000,
        candidates=12,
        fitted=True,
    ),
    "deep": Strategy(
        forced=True,
        region_cells=32,
        endgame_layouts=10_000,
        endgame_work=1_500_000_000,
        candidates=32,
        fitted=True,
        rounds=3,
    ),
}


def suited(strategy: Strategy, cells: int, mines: int | None) -> Strategy:
    """The strategy without the ingredients that do not apply to a board."""
    if mines is None:  # Then opening the last safe cell is news, which exact search leaves out.
        return strategy._replace(region_cells=0, endgame_layouts=0, fitted=False)
    if not _FITTED_DENSITIES[0] <= mines / cells <= _FITTED_DENSITIES[1]:
        return strategy._replace(fitted=False)
    return strategy if cells <= _MOST_CELLS_FOR_ROUNDS else strategy._replace(rounds=0)


def has_at_most(layouts: int, result: Result) -> bool:
    """Whether a counted board has no more than so many layouts, however their log was rounded."""
    return (result.log10_solutions or 0) < math.log10(layouts + 0.5)


def strategy_named(name: str) -> Strategy:
    check_choice("strategy", name, STRATEGIES)
    return STRATEGIES[name]
