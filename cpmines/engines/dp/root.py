"""Weighing the root's terms by what lies outside all tables: the far cells.

This is the compiled twin of the weighing in `engines.passes`. With a total, a term weighs the
ways to put the remaining mines in the far cells. With a density, it weighs the chance that so
many mines are dealt. Either can be far beyond a float, so the weights are found as logs, and then
taken relative to the greatest. That costs a log and an exponential for each term.
"""

import math

import numpy as np
from numpy.typing import NDArray

from cpmines.engines.density import expected_density, log_weight
from cpmines.engines.dp.boxes import Outline
from cpmines.engines.dp.inside import Forward, Inside
from cpmines.engines.dp.propagation import NO_TOTAL
from cpmines.engines.dp.status import COUNTED, NO_LAYOUT, OUT_OF_RANGE, Count
from cpmines.result import ALMOST_ALWAYS, ALMOST_NEVER
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import ZERO, Record, Records, record_type

_LARGEST_TERM = 1e270
# A weight is raised to this, so that what is possible never rounds to 0. Even times
# `_LARGEST_TERM` it is far too small to show.
_LOG_LEAST_WEIGHT = math.log(1e-300)
_log_weight, _expected_density = inner_kernel(log_weight), inner_kernel(expected_density)

WEIGHT = record_type(
    log=np.float64,  # Less a constant. It is set only for the terms that the total allows.
    relative=np.float64,  # To the greatest; 0 for the terms that the total rules out.
)


def new_weights(most_mines: int) -> Records:
    """A `WEIGHT` for each term of the root, from its lowest."""
    return np.empty(most_mines + 1, WEIGHT)


@bare_kernel
def weigh_root(
    weights: Records,
    inside: Inside,
    spans: Records,
    outline: Outline,
    control: Record,
    forward: Forward,
) -> Count:
    """Fill in the weights, and sum the weighed terms."""
    root = inside.polynomials[spans[outline.tables - 1].first_row]
    terms = inside.terms[root.origin + root.low : root.origin + root.end]
    assert 0 < len(terms) <= len(weights), "the root has no term, or more than its cells allow"
    for term in range(len(terms)):
        if not terms[term] < _LARGEST_TERM:
            return Count(OUT_OF_RANGE, math.nan, math.nan)
        weights[term].relative = 0.0

    if control.density:
        return _weigh_by_density(weights, terms, root.low, outline, control, forward)
    if outline.mines_left != NO_TOTAL:
        return _weigh_by_total(weights, terms, root.low, outline, forward)
    weights[0].relative = 1.0
    return Count(COUNTED, math.log(terms[0]) + forward.log_scale + outline.far * math.log(2), 0.5)


@inner_kernel
def _weigh_by_total(
    weights: Records, terms: NDArray[np.float64], low: int, outline: Outline, forward: Forward
) -> Count:
    """The far cells take whatever mines a term leaves: `left` at the first, then one fewer."""
    far, left = outline.far, outline.mines_left - low
    first, end = max(0, left - far), min(len(terms), left + 1)
    log_ways = 0.0  # Each binomial coefficient follows from the one before it.
    for term in range(first, end):
        if term > first:
            log_ways += math.log((left - term + 1) / (far - left + term)) - forward.log_tilt
        weights[term].log = log_ways
    log_top = _make_relative(weights, terms, first, end)
    if log_top == -math.inf:
        return Count(NO_LAYOUT, math.nan, math.nan)

    layouts = mined = clear = 0.0
    for term in range(first, end):
        share = terms[term] * weights[term].relative
        layouts += share
        mined += share * (left - term)
        clear += share * (far - left + term)
    mines = left - first
    log_first = math.lgamma(far + 1) - math.lgamma(mines + 1) - math.lgamma(far - mines + 1)
    log_first -= forward.log_tilt * (low + first)
    log_layouts = math.log(layouts) + log_top + log_first + forward.log_scale
    return Count(COUNTED, log_layouts, chance(mined, clear))


@inner_kernel
def _weigh_by_density(
    weights: Records,
    terms: NDArray[np.float64],
    low: int,
    outline: Outline,
    control: Record,
    forward: Forward,
) -> Count:
    """The far cells may hold anything, so the chances of all their patterns sum to 1."""
    fewest, cells = outline.settled_mines + low, control.cells - outline.far
    for term in range(len(terms)):
        log_chance = _log_weight(control.density, control.spread, fewest + term, cells)
        weights[term].log = log_chance - forward.log_tilt * (low + term)
    log_top = _make_relative(weights, terms, ZERO, len(terms))

    weight = mines = 0.0
    for term in range(len(terms)):
        share = terms[term] * weights[term].relative
        weight += share
        mines += share * (fewest + term)
    far_chance = _expected_density(control.density, control.spread, mines / weight, cells)
    return Count(COUNTED, math.log(weight) + log_top + forward.log_scale, far_chance)


@inner_kernel
def _make_relative(weights: Records, terms: NDArray[np.float64], first: int, end: int) -> float:
    """Set `relative` in this range. Returns the greatest log weight of a term that has layouts."""
    log_top = -math.inf
    for term in range(first, end):
        if terms[term] > 0:
            log_top = max(log_top, weights[term].log)
    for term in range(first, end):
        log_relative = min(max(weights[term].log - log_top, _LOG_LEAST_WEIGHT), 0.0)
        weights[term].relative = math.exp(log_relative)
    return log_top


@inner_kernel
def chance(mined: float, clear: float) -> float:
    """The compiled twin of `result.chance`."""
    if mined == 0 or clear == 0:
        return 1.0 * (mined > 0)
    return min(max(mined / (mined + clear), ALMOST_NEVER), ALMOST_ALWAYS)
