"""The backward pass: how many ways the rest of the board completes each row, hence each chance."""

import math

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Grid
from cpmines.engines.density import expected_density, log_weight
from cpmines.engines.dp.inside import add_multiple
from cpmines.engines.dp.workspace import COUNTED, NO_TOTAL, TOO_BIG, Workspace
from cpmines.result import ALMOST_ALWAYS, ALMOST_NEVER
from cpmines.support.compiled import bare_kernel, inner_kernel

LARGEST_COUNT = 1e270
# A far weight is raised to this, so that what is possible never rounds to 0. Even times
# `LARGEST_COUNT` it is far too small to show.
_LOG_LEAST_WEIGHT = math.log(1e-300)
_log_weight, _expected_density = inner_kernel(log_weight), inner_kernel(expected_density)


@bare_kernel
def count_outside(work: Workspace) -> int:
    """Once the root is weighed, fill in the rest of `outside`, and the chance of each box."""
    tally = work.tally[0]
    for index in range(tally.tables - 1, tally.boxes - 1, -1):
        table = work.tables[index]
        for at in range(table.first_link, table.end_link):
            if tally.stop:
                return TOO_BIG
            if work.rows[work.links[at].out].alive:
                _pass_down(work, at, table.scale)

    for table in work.tables[: tally.boxes]:
        mined = clear = 0.0
        for row in work.rows[table.first_row : table.end_row]:
            layouts = work.inside[row.start] * work.outside[row.start]
            mined += layouts * row.mines
            clear += layouts * (table.size - row.mines)
        table.chance = _chance(mined, clear)
    return COUNTED


@bare_kernel
def weigh_root(work: Workspace) -> bool:
    """Count the layouts, or find none: the far cells take whatever mines the root leaves."""
    tally = work.tally[0]
    root = work.rows[work.tables[tally.tables - 1].first_row]
    inside, outside = work.inside[root.start :], work.outside[root.start :]
    if tally.density:
        _weigh_root_by_density(work)
        return True
    if tally.mines == NO_TOTAL:
        outside[0], tally.far_chance = 1.0, 0.5
        tally.log_layouts = math.log(inside[0]) + tally.log_scale + tally.far * math.log(2)
        return True

    left = tally.mines - root.low  # For the far cells, at the root's first term.
    first, end = max(0, left - tally.far), min(root.size, left + 1)
    log_ways, log_top = 0.0, -math.inf  # Both relative to the weight of the term `first`.
    for term in range(first, end):
        if term > first:
            log_ways += math.log((left - term + 1) / (tally.far - left + term)) - tally.log_tilt
        outside[term] = log_ways
        if inside[term] > 0:
            log_top = max(log_top, log_ways)
    if log_top == -math.inf:
        return False

    layouts = mined = clear = 0.0
    for term in range(first, end):
        outside[term] = math.exp(min(max(outside[term] - log_top, _LOG_LEAST_WEIGHT), 0.0))
        share = inside[term] * outside[term]
        layouts += share
        mined += share * (left - term)
        clear += share * (tally.far - left + term)
    tally.far_chance = _chance(mined, clear)
    log_first = _log_choose(tally.far, left - first) - tally.log_tilt * (root.low + first)
    tally.log_layouts = math.log(layouts) + log_top + log_first + tally.log_scale
    return True


@inner_kernel
def _weigh_root_by_density(work: Workspace) -> None:
    """The far cells may hold anything, so the chances of all their patterns sum to 1."""
    tally = work.tally[0]
    root = work.rows[work.tables[tally.tables - 1].first_row]
    inside, outside = work.inside[root.start :], work.outside[root.start :]
    least, cells, log_top = tally.flags + root.low, tally.cells - tally.far, -math.inf
    for term in range(root.size):
        outside[term] = _log_weight(tally.density, tally.spread, least + term, cells)
        outside[term] -= tally.log_tilt * (root.low + term)
        if inside[term] > 0:
            log_top = max(log_top, outside[term])

    weight = mines = 0.0
    for term in range(root.size):
        outside[term] = math.exp(min(max(outside[term] - log_top, _LOG_LEAST_WEIGHT), 0.0))
        weight += inside[term] * outside[term]
        mines += inside[term] * outside[term] * (least + term)
    tally.far_chance = _expected_density(tally.density, tally.spread, mines / weight, cells)
    tally.log_layouts = math.log(weight) + log_top + tally.log_scale


@inner_kernel
def _pass_down(work: Workspace, at: int, scale: float) -> None:
    """Each row of a link is completed by the other, with whatever completes the two together."""
    link = work.links[at]
    left, right, out = work.rows[link.left], work.rows[link.right], work.rows[link.out]
    # This may reach past a trimmed row's terms, but only into the zeros allotted to it.
    source = out.start + left.low + right.low - out.low
    for row, other in ((left, right), (right, left)):
        for term in range(other.size):
            factor = scale * work.inside[other.start + term]
            add_multiple(work.outside, row.start, factor, source + term, row.size)


@bare_kernel
def write_probabilities(work: Workspace, grid: Grid, chances: NDArray[np.float64]) -> None:
    tally = work.tally[0]
    rows, cols = grid.shape
    stride, far_chance = cols + 2, tally.far_chance
    for row in range(rows):
        states = work.state[(row + 1) * stride + 1 :]
        for col in range(cols):
            chance = far_chance if states[col] == COVERED else 1.0 * (states[col] == FLAG)
            chances[row, col] = chance if grid[row, col] == COVERED else math.nan
    for cell in work.frontier[: tally.frontier]:
        row = cell // stride
        chances[row - 1, cell - row * stride - 1] = work.tables[work.box_at[cell]].chance


@inner_kernel
def _chance(mined: float, clear: float) -> float:
    if mined == 0 or clear == 0:
        return 1.0 * (mined > 0)
    return min(max(mined / (mined + clear), ALMOST_NEVER), ALMOST_ALWAYS)


@inner_kernel
def _log_choose(cells: int, mines: int) -> float:
    return math.lgamma(cells + 1) - math.lgamma(mines + 1) - math.lgamma(cells - mines + 1)
