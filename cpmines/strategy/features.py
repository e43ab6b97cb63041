"""The figures that describe a position to the network which values it.

The *doubt* of a cell is 4p(1 - p): 1 for a coin toss, 0 for a certainty. A *pocket* is a small
group of covered cells that touches no others, so that progress elsewhere will not open it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, Grid
from cpmines.strategy.survey import (
    FRESH,
    NUMBER,
    SOLID,
    UNSURE,
    Survey,
    block_risk,
    pair_risk,
    promise,
)
from cpmines.support.compiled import inner_kernel

Features = NDArray[np.float32]

# Places in the vector. First come the three highest values of some kinds, in falling order.
SAFETY = 0  # Of living cells, safe ones included.
GUESS_SAFETY = 3  # Of living unsure cells.
GUESS_MERIT = 6  # Of the same outside pockets, counting their promise.
SAFE_PROMISE = 9  # Of safe cells outside pockets.
# From here on, each is a sum, stored as log(1 + sum).
LOG_LAYOUTS = 12
UNSURE_CELLS = 13
FRESH_CELLS = 14
MINES_LEFT = 15
FAR_CHANCE = 16
NEW_MINES = 17
DEAD_SAFE = 18
DEAD_DOUBT = 19
SAFE_PROMISES = 20
LIVING_SAFE = 21
PAIR_RISK = 22  # Three: slight, fair and grave risks.
BLOCK_RISK = 25  # Two.
SAFE_BY_FRESH = 27  # Six: living safe cells, by their fresh neighbours.
FRESH_BY_SOLID = 33  # Four: fresh cells with 3, 4, 5 or more solid neighbours.
DOUBT_BY_UNSURE = 37  # Seven: doubt on the frontier, by unsure neighbours,
DOUBT_BY_FRESH = 44  # four by fresh neighbours,
DOUBT_BY_SOLID = 48  # and three by solid ones.
FRONTIER_BY_CHANCE = 51  # Seven.
EVEN_CELLS = 58
FRONTIER_CELLS = 59
POCKET_TOLL = 60  # Of the first guess in each pocket that needs one.
POCKET_DOUBT = 61  # Two: in those pockets, and in those with a living safe cell.
POCKET_CELLS = 63
POCKET_SAFE = 64
SAFE_YIELD = 65  # The fresh cells that safe cells are expected to free.
SAFE_DOUBT = 66  # The doubt that lies beside safe cells.
AREA = 67  # Two: the unsure cells and the log of the layouts, scaled to stay nearly linear.
FEATURES = 69

_PROMISE_WORTH = 0.15  # Roughly, what it is worth that a click settles a neighbour.
_POCKET_SIZE = 12
_UNSEEN, _QUEUED, _IN_THE_OPEN, _IN_POCKET = range(4)


@inner_kernel
def describe(survey: Survey, cells: Grid, log_layouts: float, far: float, out: Features) -> None:
    """Fill `out` for a surveyed position in which a fresh cell is a mine by the chance `far`."""
    for place in range(FEATURES):
        out[place] = 0
    fresh, numbers, solids = survey.kinds[FRESH], survey.near[NUMBER], survey.near[SOLID]
    fresh_cells = along_walls = notable = 0
    for cell in range(len(cells)):
        fresh_cells += fresh[cell]
        along_walls += fresh[cell] & (solids[cell] == 3)
        survey.marks[cell] = _UNSEEN
    # Fresh cells in the open, or along a plain wall, are many and all alike.
    for cell in range(len(cells)):
        survey.notable[np.uint64(notable)] = cell
        notable += (cells[cell] == COVERED) & ((numbers[cell] > 0) | (solids[cell] > 3))

    plain = fresh_cells
    for cell in survey.notable[:notable]:
        plain -= fresh[cell]
        if survey.mine[cell] == 1:
            out[NEW_MINES] += 1
            continue
        if survey.marks[cell] == _UNSEEN:
            _explore(survey, cells, cell, far, out)
        hope = promise(survey, cell, far)
        if survey.mine[cell]:
            _add_unsure(survey, cell, hope, out)
        else:
            _add_safe(survey, cell, hope, out)
    for _ in range(min(plain, 2)):
        _add_guess(out, 1 - far, (1 - far) ** 5, plain > 0)

    out[LOG_LAYOUTS] = max(log_layouts, 0)
    out[FRESH_CELLS], out[FRESH_BY_SOLID] = fresh_cells, along_walls
    out[UNSURE_CELLS] = fresh_cells + out[FRONTIER_CELLS]
    out[MINES_LEFT] += fresh_cells * far
    out[FAR_CHANCE] = far if fresh_cells else out[MINES_LEFT] / max(out[UNSURE_CELLS], 1)
    out[AREA], out[AREA + 1] = out[UNSURE_CELLS] / 400, out[LOG_LAYOUTS] / 200
    for place in range(LOG_LAYOUTS, FEATURES):
        if out[place]:
            out[place] = math.log(np.float32(1) + out[place])


@inner_kernel
def _explore(survey: Survey, cells: Grid, seed: int, far: float, out: Features) -> None:
    """Mark the cells around `seed` as in the open or in a pocket, and describe a pocket."""
    queue, marks, stride = survey.queue, survey.marks, survey.stride
    queue[0], marks[seed] = seed, _QUEUED
    done, size, is_open = 0, 1, False
    while done < size and not is_open:
        for middle in (queue[done] - stride, queue[done], queue[done] + stride):
            for near in range(np.uint64(middle - 1), np.uint64(middle + 2)):
                is_open |= marks[near] == _IN_THE_OPEN
                if marks[near] == _UNSEEN and cells[near] == COVERED and survey.mine[near] < 1:
                    queue[size], marks[near] = near, _QUEUED
                    size += 1
        done += 1
        is_open |= size > _POCKET_SIZE
    for cell in queue[:size]:
        marks[cell] = _IN_THE_OPEN if is_open else _IN_POCKET
    if is_open:
        return
    least, doubt = 1.0, 0.0
    for cell in queue[:size]:
        chance = survey.mine[cell]
        doubt += 4 * chance * (1 - chance)
        if chance or promise(survey, cell, far):
            least = min(least, chance)
    if doubt:
        out[POCKET_TOLL] += least
        out[POCKET_DOUBT + (least == 0)] += doubt
        out[POCKET_CELLS] += size


@inner_kernel
def _add_safe(survey: Survey, cell: int, hope: float, out: Features) -> None:
    if not hope:
        out[DEAD_SAFE] += 1
        return
    out[LIVING_SAFE] += 1
    _rank(out[SAFETY:], 1.0)
    if survey.marks[cell] == _IN_POCKET:
        out[POCKET_SAFE] += 1
        return
    fresh = survey.near[FRESH, cell]
    _rank(out[SAFE_PROMISE:], hope)
    out[SAFE_PROMISES] += hope
    out[SAFE_BY_FRESH + min(fresh, 5)] += 1
    out[SAFE_YIELD] += hope * fresh
    out[SAFE_DOUBT] += survey.near[UNSURE, cell] - fresh


@inner_kernel
def _add_unsure(survey: Survey, cell: int, hope: float, out: Features) -> None:
    chance, solid = survey.mine[cell], survey.near[SOLID, cell]
    doubt, in_the_open = 4 * chance * (1 - chance), survey.marks[cell] == _IN_THE_OPEN
    if hope:
        _add_guess(out, 1.0 - chance, hope, in_the_open)
    else:
        out[DEAD_DOUBT] += doubt
    for along, across in ((1, survey.stride), (survey.stride, 1)):
        risk = pair_risk(survey, cell, along, across)
        out[PAIR_RISK + (risk > 0.15) + (risk > 0.6)] += risk
    risk = block_risk(survey, cell)
    out[BLOCK_RISK + (risk > 0.6)] += risk
    if survey.kinds[FRESH, cell]:
        out[FRESH_BY_SOLID + min(solid - 3, 3)] += 1
        return
    out[FRONTIER_CELLS] += 1
    out[MINES_LEFT] += chance
    if in_the_open:
        out[DOUBT_BY_UNSURE + min(survey.near[UNSURE, cell] - 1, 6)] += doubt
        out[DOUBT_BY_FRESH + min(survey.near[FRESH, cell], 3)] += doubt
        out[DOUBT_BY_SOLID + min(solid // 2, 2)] += doubt
        out[FRONTIER_BY_CHANCE + min(int(10 * chance + 0.01), 6)] += 1
        out[EVEN_CELLS] += abs(chance - 0.5) < 1e-4


@inner_kernel
def _add_guess(out: Features, safety: float, hope: float, in_the_open: bool) -> None:
    _rank(out[SAFETY:], safety)
    _rank(out[GUESS_SAFETY:], safety)
    if in_the_open:
        _rank(out[GUESS_MERIT:], safety * (1 + _PROMISE_WORTH * (hope - 1)))


@inner_kernel
def _rank(best: Features, value: float) -> None:
    """Keep the three highest values at the start of `best`."""
    if value > best[2]:
        for place in range(3):
            best[place], value = max(value, best[place]), min(value, best[place])
