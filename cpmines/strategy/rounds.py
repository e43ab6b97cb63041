"""Ranking guesses in rounds: each looks further ahead than the last, at fewer candidates."""

from cpmines.strategy.lookahead import NO_FURTHER, Lookahead, score_click
from cpmines.strategy.position import ZERO, Position
from cpmines.strategy.settings import Strategy
from cpmines.strategy.shortlist import Candidates, shortlist, sort_by_worth, worth
from cpmines.strategy.survey import take_survey
from cpmines.support.compiled import bare_kernel, inner_kernel

_MOST_FITTED_LOG_LAYOUTS = 270  # The network has seen nothing larger than an expert board.
# For each round: its most finalists, how far behind the best they may be at the end of a game,
# and the rarest lines that it follows.
_FINALISTS = (20, 8, 4)
_MARGINS = (0.24, 0.072, 0.028)
_LEAST_CHANCES = (0.05, 0.012, 0.003)
_HALVING_LOG_LAYOUTS = 50  # Margins are narrower earlier in a game, where the network errs less.


@inner_kernel
def rank_guesses(position: Position, look: Lookahead, strategy: Strategy) -> int:
    """Put the guesses of a counted position in `look.candidates[0]`, the best first; how many."""
    tally, room = position.count[0], look.candidates[0, : strategy.candidates]
    log_layouts, spare = tally.log_layouts, look.candidates[1]
    take_survey(look.survey, position.cells, position.chances)
    candidates = room[: shortlist(look.survey, position.cells, tally.far_chance, room)]
    fitted, finalists, least = uses_network(strategy, log_layouts), len(candidates), NO_FURTHER
    for turn in range(strategy.rounds + 1):
        for place in range(finalists):
            score_click(position, look, fitted, ZERO, place, log_layouts, least)
        sort_by_worth(candidates[:finalists], spare)
        if turn == strategy.rounds or not fitted:
            break
        # A closer look may have lowered every finalist, and so let a dropped candidate back in.
        sort_by_worth(candidates[1:], spare)
        margin = _MARGINS[turn] / (1 + log_layouts / _HALVING_LOG_LAYOUTS)
        finalists, least = _within(candidates[: _FINALISTS[turn]], margin), _LEAST_CHANCES[turn]
        if finalists < 2:
            break
    return len(candidates)


@bare_kernel
def uses_network(strategy: Strategy, log_layouts: float) -> bool:
    return strategy.fitted and log_layouts < _MOST_FITTED_LOG_LAYOUTS


@inner_kernel
def _within(candidates: Candidates, margin: float) -> int:
    """How many candidates in a row come within this share of the first one's value."""
    count = 0
    while count < len(candidates):
        if worth(candidates, count) < (1 - margin) * candidates[0].value:
            break
        count += 1
    return count
