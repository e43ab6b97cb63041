"""Scoring a click by the positions it leads to: one recount for each number that it may show.

The look goes on along every line of play that is likely enough, so the work goes where the
probability is.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED
from cpmines.strategy.features import FEATURES, LIVING_SAFE, SAFETY, UNSURE_CELLS, describe
from cpmines.strategy.network import Network, estimate
from cpmines.strategy.notebook import Notebook, key_of, new_notebook, note_for
from cpmines.strategy.position import ZERO, Position, around, recount
from cpmines.strategy.shortlist import CANDIDATE, Candidates, shortlist, worth
from cpmines.strategy.survey import Survey, new_survey, take_survey
from cpmines.support.compiled import bare_kernel, inner_kernel

NO_FURTHER = 2.0
"""As a least chance: no line of play is followed past its first click."""
_MOST_CANDIDATES = 32
_MOST_DEPTH = 16
_REPLIES = 4  # The guesses tried at a position within a line.
_RARE = 0.01  # The share of a cell's numbers that is not worth a recount.


class Lookahead(NamedTuple):
    survey: Survey
    network: Network
    signals: NDArray[np.float32]
    candidates: Candidates
    """A row for each depth."""
    notebook: Notebook


def new_lookahead(position: Position, network: Network) -> Lookahead:
    return Lookahead(
        new_survey(*position.grid.shape),
        network,
        np.zeros((4, max(FEATURES, network.first.shape[1])), np.float32),
        np.zeros((_MOST_DEPTH, _MOST_CANDIDATES), CANDIDATE),
        new_notebook(len(position.cells)),
    )


@bare_kernel
def score_click(
    position: Position,
    look: Lookahead,
    fitted: bool,
    depth: int,
    place: int,
    log_layouts: float,
    least: float,
) -> float:
    """Set a candidate's value: the sum over its numbers of their chance times what follows.

    The look goes on past each position that has at least the chance `least` to arise from here.
    """
    candidate, tally = look.candidates[depth, place], position.count[0]
    flags, covered = around(position.cells, position.steps, candidate.cell)
    unseen, value, outcomes = candidate.safety, 0.0, 0
    candidate.value = candidate.progress = 0.0
    for number in range(flags, flags + covered + 1):
        if outcomes and unseen < (_RARE if outcomes > 1 else 1e-9) * candidate.safety:
            break
        position.cells[candidate.cell] = number
        log_after, after, free, surveyed = _look_up(position, look, fitted)
        if log_after == -math.inf:
            continue
        chance, value = math.exp(log_after - log_layouts), after
        if chance >= least and value < 1 and depth + 1 < _MOST_DEPTH:
            if not surveyed:
                recount(position)
                take_survey(look.survey, position.cells, position.chances)
            replies, below = look.candidates[depth + 1, : 1 if free else _REPLIES], depth + 1
            count = shortlist(look.survey, position.cells, tally.far_chance, replies)
            best = ZERO
            for reply in range(count if count > 1 else 0):
                score_click(position, look, fitted, below, reply, log_after, NO_FURTHER)
                best = reply if worth(replies, reply) > worth(replies, best) else best
            if count:
                value = score_click(position, look, fitted, below, best, log_after, least / chance)
        candidate.value += chance * value
        candidate.progress += chance * free
        unseen -= chance
        outcomes += 1
    position.cells[candidate.cell] = COVERED
    candidate.value += max(unseen, 0.0) * value
    candidate.dead, candidate.least = outcomes < 2, least
    return float(candidate.value)


@inner_kernel
def _look_up(position: Position, look: Lookahead, fitted: bool) -> tuple[float, float, bool, bool]:
    """The figures of a position's note, and whether it had to be counted and surveyed for them."""
    key = key_of(look.notebook, position.cells) + fitted
    note = note_for(look.notebook, key)
    is_new = note.key != key
    if is_new:
        note.key, note.log_layouts = key, -math.inf
        if recount(position):
            note.log_layouts = position.count[0].log_layouts
            note.value = appraise(position, look, fitted)
            note.free = look.signals[0, LIVING_SAFE] > 0
    return note.log_layouts, note.value, note.free, is_new


@inner_kernel
def appraise(position: Position, look: Lookahead, fitted: bool) -> float:
    """The value of a counted position. Its features are left in `look.signals[0]`."""
    tally, features = position.count[0], look.signals[0]
    take_survey(look.survey, position.cells, position.chances)
    describe(look.survey, position.cells, tally.log_layouts, tally.far_chance, features)
    if not features[UNSURE_CELLS]:
        return 1.0
    if fitted:
        return estimate(look.network, look.signals)
    return float(0.8 * features[SAFETY] + 0.2 * features[SAFETY + 1])  # David Hill's blend.
