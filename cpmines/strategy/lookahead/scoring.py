"""Scoring one click by the positions that it leads to: a selective expectimax.

Each number that the cell may show is put on the board and the layouts are recounted, which gives
that number's chance. The click's value is the mean of the values of those positions, with 0 for a
mine. A position that is likely enough is valued by its best reply, scored in the same way, and any
other by the network. So the recounts, which are nearly all of the price, go where the probability
is.
"""

import math
from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED
from cpmines.engines.dp import COUNTED, Count
from cpmines.strategy.lookahead.features import (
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
from cpmines.strategy.lookahead.network import Floats, Network, estimate, new_activations
from cpmines.strategy.lookahead.shortlist import CANDIDATE, shortlist
from cpmines.strategy.lookahead.transpositions import (
    PositionTable,
    key_of,
    new_position_table,
    slot_for,
)
from cpmines.strategy.position import Position, around, recount
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import Record, Records

NO_FURTHER = 2.0
"""A cutoff that no chance reaches, so that no reply is looked at."""

_MOST_REPLIES_IN_LINE = 15
_REPLIES_TRIED = 4  # At a position with no safe click.
_RARE = 0.01  # The numbers that together have this share of a cell's safety get no recount,
_ROUNDING = 1e-9  # but a second number is always sought, to tell whether the cell is dead.
_SAFEST_WEIGHT, _SECOND_SAFEST_WEIGHT = 0.8, 0.2  # David Hill's blend.


class Horizon(NamedTuple):
    """How far to look, and how to value the positions there."""

    fitted: bool
    """Whether by the network, or else by their two safest cells."""
    cutoff: float
    """A reply is looked at in each position that has at least this chance to arise."""
    depth: int = 0
    """How many clicks of the line came before this one."""


class Score(NamedTuple):
    value: float
    progress: float
    """The chance that the click is safe and frees a living cell."""
    dead: bool


class Lookahead(NamedTuple):
    network: Network
    activations: Floats
    counts: NeighbourCounts
    describer: Describer
    features: Features
    table: PositionTable
    replies: Records
    """For each depth, the shortlist of the position being looked at."""


def new_lookahead(position: Position, network: Network) -> Lookahead:
    return Lookahead(
        network=network,
        activations=new_activations(network),
        counts=new_neighbour_counts(*position.grid.shape),
        describer=new_describer(len(position.cells)),
        features=new_features(),
        table=new_position_table(len(position.cells)),
        replies=np.zeros((_MOST_REPLIES_IN_LINE, _REPLIES_TRIED), CANDIDATE),
    )


@bare_kernel
def score_click(
    lookahead: Lookahead,
    position: Position,
    log_layouts: float,
    cell: int,
    safety: float,
    horizon: Horizon,
) -> Score:
    """Score any covered cell of a position with so many layouts.

    The grid is left as it was, but its chances need a recount.
    """
    cells, (fitted, cutoff, depth) = position.cells, horizon
    assert cells[cell] == COVERED, "only a covered cell can be clicked"
    flags, covered = around(cells, position.steps, cell)
    mean = progress = value = 0.0
    chance_left, numbers_seen = safety, 0
    for number in range(flags, flags + covered + 1):
        if numbers_seen and chance_left < (_RARE if numbers_seen > 1 else _ROUNDING) * safety:
            break
        cells[cell] = number
        key = key_of(lookahead.table, cells) + fitted  # The two kinds of value must not mix.
        slot = slot_for(lookahead.table, key)
        remembered = slot.key == key
        if not remembered:
            _fill_slot(slot, key, lookahead, position, recount(position), fitted)
        if slot.log_layouts == -math.inf:  # The cell cannot show this number.
            continue
        # These are copied, since the look at a reply may take the slot for another position.
        log_after, value, has_safe_click = slot.log_layouts, slot.value, slot.has_safe_click
        chance = math.exp(log_after - log_layouts)

        if chance >= cutoff and value < 1 and depth < _MOST_REPLIES_IN_LINE:
            if remembered:  # Then the chances and counts are still those of another position.
                recount(position)
                count_neighbours(lookahead.counts, cells, position.chances)
            replies = lookahead.replies[depth, : 1 if has_safe_click else _REPLIES_TRIED]
            replies = replies[: shortlist(lookahead.counts, cells, slot.far_chance, replies)]
            # A glance at each reply picks one, and only that one is followed.
            best, best_standing = 0, -math.inf
            glance = Horizon(fitted, NO_FURTHER, depth + 1)
            for place in range(len(replies) if len(replies) > 1 else 0):
                reply = replies[place]
                seen = score_click(lookahead, position, log_after, reply.cell, reply.safety, glance)
                if standing(seen.value, seen.dead) > best_standing:
                    best, best_standing = place, standing(seen.value, seen.dead)
            if len(replies):
                reply, onward = replies[best], Horizon(fitted, cutoff / chance, depth + 1)
                seen = score_click(lookahead, position, log_after, reply.cell, reply.safety, onward)
                value = seen.value

        mean += chance * value
        progress += chance * has_safe_click
        chance_left -= chance
        numbers_seen += 1
    cells[cell] = COVERED
    mean += max(chance_left, 0.0) * value  # The rare numbers are valued like the last one seen.
    return Score(mean, progress, numbers_seen < 2)


@inner_kernel
def standing(value: float, dead: bool) -> float:
    """What clicks are sorted by: their value, which is at most 1, but with dead cells last.

    A dead cell can wait, since it tells nothing now and will be no riskier later.
    """
    return value - dead


@inner_kernel
def list_candidates(
    lookahead: Lookahead, position: Position, count: Count, candidates: Records
) -> int:
    """Fill `candidates` with the shortlist of a counted position, and return its length."""
    count_neighbours(lookahead.counts, position.cells, position.chances)
    return shortlist(lookahead.counts, position.cells, count.far_chance, candidates)


@inner_kernel
def appraise(
    lookahead: Lookahead, position: Position, count: Count, fitted: bool
) -> tuple[float, bool]:
    """The value of a counted position with no look ahead, and whether it has a safe click."""
    count_neighbours(lookahead.counts, position.cells, position.chances)
    describe(lookahead.describer, lookahead.counts, position.cells, count, lookahead.features)
    vector, named = lookahead.features
    if not named.uncertain_cells:
        value = 1.0
    elif fitted:
        value = estimate(lookahead.network, lookahead.activations, vector)
    else:
        value = _SAFEST_WEIGHT * named.safety[0] + _SECOND_SAFEST_WEIGHT * named.safety[1]
    return value, named.living_safe_cells > 0


@inner_kernel
def _fill_slot(
    slot: Record, key: int, lookahead: Lookahead, position: Position, count: Count, fitted: bool
) -> None:
    slot.key, slot.log_layouts = key, -math.inf
    if count.status == COUNTED:
        slot.log_layouts, slot.far_chance = count.log_layouts, count.far_chance
        slot.value, slot.has_safe_click = appraise(lookahead, position, count, fitted)
