"""A whole count in one compiled call, for callers that are themselves compiled or in a hurry."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Grid
from cpmines.engines.dp.boxes import find_boxes
from cpmines.engines.dp.inside import count_inside
from cpmines.engines.dp.links import link_tables
from cpmines.engines.dp.outside import LARGEST_COUNT, count_outside, weigh_root, write_probabilities
from cpmines.engines.dp.plan import plan_joins
from cpmines.engines.dp.propagation import propagate
from cpmines.engines.dp.workspace import (
    COUNTED,
    NEEDS_SCALING,
    NO_LAYOUT,
    TOO_BIG,
    TOO_WIDE,
    Workspace,
)
from cpmines.support.compiled import bare_kernel, inner_kernel

_MOST_BOXES_UNSCALED = 2000  # With more, trying unscaled is slow and nearly always overflows.


class Count(NamedTuple):
    status: int
    log_layouts: float
    """The natural log of the number of layouts, or of their weight under a density."""
    far_chance: float


@bare_kernel
def count_grid(work: Workspace, grid: Grid, total: int, chances: NDArray[np.float64]) -> Count:
    """Count a grid of 0-8, `COVERED`, `FLAG` and `CLEARED`; `total` includes the flags.

    Only if the status is `COUNTED` do the figures hold, and is `chances` filled as in a `Result`.
    """
    status = count_unscaled(work, grid, total)
    if status == COUNTED:
        write_probabilities(work, grid, chances)
    return Count(status, work.tally[0].log_layouts, work.tally[0].far_chance)


@inner_kernel
def count_unscaled(work: Workspace, grid: Grid, total: int) -> int:
    """Run every phase in plain floats.

    Unscaled, every term is a sum of products of whole numbers and none is dropped, so a count is
    0 only where there is no layout: certainty is proved, not rounded.
    """
    tally = work.tally[0]
    if not propagate(work, grid, total):
        return NO_LAYOUT
    if not find_boxes(work):
        return TOO_BIG
    if not plan_joins(work):
        return TOO_WIDE
    status = link_tables(work)
    if status != COUNTED:
        return status

    scaled = tally.boxes > _MOST_BOXES_UNSCALED
    if scaled or count_inside(work, 0.0, scaled) != COUNTED:
        return NEEDS_SCALING
    root = work.rows[work.tables[tally.tables - 1].first_row]
    for term in work.inside[root.start : root.start + root.size]:
        if not term < LARGEST_COUNT:
            return NEEDS_SCALING
    return count_outside(work) if weigh_root(work) else NO_LAYOUT
