"""A whole count in one compiled call, in plain floats.

Unscaled, every term is a sum of products of whole numbers and none is dropped, so a count is 0
only where there is no layout: certainty is proved, not rounded. The price is that a board with
too many layouts for a float ends as `OUT_OF_RANGE`, and is left to `scaling`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Grid
from cpmines.engines.dp.boxes import Outline, find_boxes
from cpmines.engines.dp.inside import count_inside
from cpmines.engines.dp.joins import plan_joins
from cpmines.engines.dp.links import link_tables
from cpmines.engines.dp.outside import count_outside, write_chances
from cpmines.engines.dp.propagation import propagate
from cpmines.engines.dp.root import weigh_root
from cpmines.engines.dp.status import COUNTED, NO_LAYOUT, NO_ROOM, OUT_OF_RANGE, STOPPED, Count
from cpmines.engines.dp.workspace import Workspace
from cpmines.support.compiled import hot_kernel

_MOST_BOXES_UNSCALED = 2000  # With more, trying unscaled is slow and nearly always overflows.
_NO_OUTLINE = Outline(0, 0, 0, 0, 0, 0)


@hot_kernel
def count_grid(workspace: Workspace, grid: Grid, total: int, chances: NDArray[np.float64]) -> Count:
    """Count a grid of 0-8, `COVERED`, `FLAG` and `CLEARED`; `total` includes the flags.

    Only if the status is `COUNTED` do the figures hold, and is `chances` filled as in a `Result`.
    """
    return count_unscaled(workspace, grid, total, chances)[0]


@hot_kernel
def count_unscaled(
    workspace: Workspace, grid: Grid, total: int, chances: NDArray[np.float64]
) -> tuple[Count, Outline]:
    """`count_grid`, with the outline. After `OUT_OF_RANGE` the tables are linked all the same."""
    _, cells, frontier, joins, links, inside, weights, outside = workspace
    control, boxes = workspace.control[0], frontier.boxes

    settled = propagate(cells, grid, total, control)
    if control.stop:
        return Count(STOPPED, math.nan, math.nan), _NO_OUTLINE
    if not settled.consistent:
        return Count(NO_LAYOUT, math.nan, math.nan), _NO_OUTLINE
    fits, outline = find_boxes(frontier, cells, settled, grid.shape[1] + 2)
    status = plan_joins(joins, frontier, outline, control) if fits else NO_ROOM
    if status == COUNTED:
        status = link_tables(links, joins.tables, boxes, outline, control)
    if status == COUNTED and outline.boxes > _MOST_BOXES_UNSCALED:
        status = OUT_OF_RANGE
    if status != COUNTED:
        return Count(status, math.nan, math.nan), outline

    # A literal `False` is a type of its own to Numba, and would cost a second compile.
    forward = count_inside(inside, links, boxes, outline, control, 0.0, np.bool_(False))
    if forward.status != COUNTED:  # A scaled pass drops terms, so it may yet have room.
        status = OUT_OF_RANGE if forward.status == NO_ROOM else forward.status
        return Count(status, math.nan, math.nan), outline
    count = weigh_root(weights, inside, links.spans, outline, control, forward)
    status = count.status
    if status == COUNTED:
        status = count_outside(outside, inside, weights, links, boxes, outline, control, forward)
    if status == COUNTED:
        box_chances = outside.box_chances[: outline.boxes]
        write_chances(chances, grid, cells.state, boxes, box_chances, count.far_chance)
    return Count(status, count.log_layouts, count.far_chance), outline
