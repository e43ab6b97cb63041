"""Ranking guesses in rounds: each looks further ahead than the last, at fewer candidates.

The first pass scores the whole shortlist one click deep, and is all that `standard` does. Each
round then scores again only the *finalists*: the candidates that are still close to the best. Its
cutoff is a quarter of the last one, so each finalist costs several times as much.
"""

from typing import NamedTuple

import numpy as np

from cpmines.engines.dp import Count
from cpmines.strategy.lookahead.scoring import (
    NO_FURTHER,
    Horizon,
    Lookahead,
    list_candidates,
    score_click,
    standing,
)
from cpmines.strategy.lookahead.shortlist import CANDIDATE
from cpmines.strategy.position import Position
from cpmines.strategy.ranking import ENTRY, LOOKAHEAD, Ranking, add_entry, start_ranking
from cpmines.strategy.settings import Strategy
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import ZERO, Records


class _Round(NamedTuple):
    most_finalists: int
    margin: float
    """The share of the best value by which a finalist may trail, at the end of a game."""
    cutoff: float


_ROUNDS = (_Round(20, 0.24, 0.05), _Round(8, 0.072, 0.012), _Round(4, 0.028, 0.003))
_HALF_MARGIN_LOG_LAYOUTS = 50  # Margins are narrower earlier in a game: the network errs less.
_MOST_FITTED_LOG_LAYOUTS = 270  # The network has seen nothing larger than an expert board.
_MOST_CANDIDATES = 32


class Rounds(NamedTuple):
    """The scratch of this module."""

    candidates: Records
    held: Records
    """One entry: the one that the sort is moving."""


def new_rounds() -> Rounds:
    return Rounds(np.empty(_MOST_CANDIDATES, CANDIDATE), np.empty(1, ENTRY))


@bare_kernel
def choose_by_lookahead(
    rounds: Rounds,
    lookahead: Lookahead,
    position: Position,
    count: Count,
    strategy: Strategy,
    ranking: Ranking,
) -> bool:
    """Rank the shortlist, best first; false if it is empty.

    That happens when the strategy has no candidates, or when every cell is all but certain.
    """
    assert strategy.candidates <= _MOST_CANDIDATES, "a strategy has too many candidates"
    assert strategy.rounds <= len(_ROUNDS), "a strategy has too many rounds"
    candidates, log_layouts = rounds.candidates[: strategy.candidates], count.log_layouts
    listed = list_candidates(lookahead, position, count, candidates) if len(candidates) else 0
    if not listed:
        return False
    start_ranking(ranking, LOOKAHEAD)
    for candidate in candidates[:listed]:
        add_entry(ranking, candidate.cell, candidate.safety)
    choice, entries = ranking.choice, ranking.entries[:listed]
    choice.fitted = strategy.fitted and log_layouts < _MOST_FITTED_LOG_LAYOUTS
    choice.cutoff, finalists = NO_FURTHER, listed

    for done in range(strategy.rounds + 1):
        horizon = Horizon(choice.fitted, choice.cutoff, ZERO)
        for place, entry in enumerate(entries):
            entry.pruned = place >= finalists
            if not entry.pruned:
                entry.value, entry.progress, entry.dead = score_click(
                    lookahead, position, log_layouts, entry.cell, entry.safety, horizon
                )
        _sort(entries[:finalists], rounds.held)
        if done == strategy.rounds or not choice.fitted:
            break
        # A closer look may have lowered every finalist, and so let a dropped candidate back in.
        _sort(entries[1:], rounds.held)
        coming = _ROUNDS[done]
        margin = coming.margin / (1 + log_layouts / _HALF_MARGIN_LOG_LAYOUTS)
        finalists = _count_close(entries[: coming.most_finalists], margin)
        if finalists < 2:
            break
        choice.cutoff = coming.cutoff
    choice.cell, choice.value = entries[0].cell, entries[0].value
    return True


@inner_kernel
def _sort(entries: Records, held: Records) -> None:
    """A stable insertion sort, by falling `standing`."""
    for end in range(1, len(entries)):
        held[0], place = entries[end], end
        moving = standing(held[0].value, held[0].dead)
        while place and standing(entries[place - 1].value, entries[place - 1].dead) < moving:
            entries[place] = entries[place - 1]
            place -= 1
        entries[place] = held[0]


@inner_kernel
def _count_close(entries: Records, margin: float) -> int:
    """How many entries in a row come within this share of the first one's value."""
    for place, entry in enumerate(entries):
        if standing(entry.value, entry.dead) < (1 - margin) * entries[0].value:
            return place
    return len(entries)
