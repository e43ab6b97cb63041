"""The figures that describe a position to the network which values it.

They are sums and maxima over the covered cells, so they fit a board of any size: how safe the best
guesses are, what the safe cells may free, and what 50/50s threaten. Most far cells are alike and
are only counted, so the price is a pass over the board and some work for each frontier cell.

A cell's *variance* is scaled to 4p(1 - p): 1 for a coin toss, 0 for a certainty. A *pocket* is a
small group of covered cells that touches no others, so that progress elsewhere will not open it.
All other covered cells are in the *open*.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, Grid
from cpmines.engines.dp import Count
from cpmines.strategy.lookahead.heuristics import pair_risk, settling_chance, square_risk
from cpmines.strategy.lookahead.neighbours import FAR, NUMBER, SOLID, UNCERTAIN, NeighbourCounts
from cpmines.strategy.position import Indices
from cpmines.support.compiled import inner_kernel
from cpmines.support.records import Record, record_type

# The names and widths of the features, in the order of the network's inputs. A change to them, or
# to a constant of this module, needs a new fit.
_MAXIMA = {  # Each holds the three highest values, in falling order.
    "safety": 3,  # Of living cells, safe ones included.
    "guess_safety": 3,  # Of living uncertain cells.
    "open_guess_value": 3,  # Of those in the open: the safety, lowered if it may settle nothing.
    "safe_settling": 3,  # The settling chances of safe cells in the open.
}
_SUMS = {  # Each is stored as log(1 + sum). A wider one is a histogram.
    "log_layouts": 1,
    "uncertain_cells": 1,
    "far_cells": 1,
    "mines_left": 1,
    "far_chance": 1,
    "unflagged_mines": 1,
    "dead_safe_cells": 1,
    "dead_variance": 1,
    "total_safe_settling": 1,
    "living_safe_cells": 1,
    "pair_risk": 3,  # Slight, fair and grave risks.
    "square_risk": 2,  # Those that are not grave, and those that are.
    "safe_by_far": 6,  # Living safe cells in the open, by their far neighbours.
    "far_by_solid": 4,  # Far cells with 3, 4, 5 or more solid neighbours.
    "variance_by_uncertain": 7,  # Of the frontier in the open, by its uncertain neighbours,
    "variance_by_far": 4,  # by its far neighbours,
    "variance_by_solid": 3,  # and by pairs of solid neighbours.
    "frontier_by_chance": 7,  # Its cells, by tenths of their chance of a mine.
    "even_cells": 1,  # Those whose chance is a half.
    "frontier_cells": 1,  # Unsure cells beside a number, in pockets too.
    "pocket_entry_risk": 1,  # The chance of a mine in the safest first click of each pocket.
    "shut_pocket_variance": 1,  # Of pockets that need a guess,
    "entered_pocket_variance": 1,  # and of those with a living safe cell.
    "pocket_cells": 1,
    "pocket_safe_cells": 1,
    "far_cells_freed": 1,  # Those that safe cells are expected to free.
    "frontier_beside_safe": 1,
    "scaled_uncertain_cells": 1,  # These two are scaled down so far that the log is nearly linear.
    "scaled_log_layouts": 1,
}
FEATURES = record_type(
    padded=False,
    **{
        name: np.float32 if width == 1 else (np.float32, width)
        for name, width in (_MAXIMA | _SUMS).items()
    },
)
FEATURE_COUNT = sum((_MAXIMA | _SUMS).values())
_FIRST_SUM = sum(_MAXIMA.values())

_SETTLING_WEIGHT = 0.15  # Roughly, the share of a guess's value that rests on settling a cell.
_FAIR_RISK, _GRAVE_RISK = 0.15, 0.6
_EVEN = 1e-4  # How near to a half a chance must be to count as one.
_TENTHS_SLACK = 0.01  # Keeps a chance such as 0.3 in its own tenth, however it was rounded.
_CELLS_SCALE, _LOG_LAYOUTS_SCALE = 400, 200  # About those of a new expert board.
_WALL_SOLIDS, _WALL_NEIGHBOURS = 3, 5  # Around a cell that lies along a straight wall.
_PLAIN_GUESSES = 2  # How many of the plain far cells are entered among the best guesses.
_MOST_POCKET_CELLS = 12
_UNSEEN, _QUEUED, _OPEN, _POCKET = range(4)


class Features(NamedTuple):
    """Two views of the same figures."""

    vector: NDArray[np.float32]
    named: Record


class Describer(NamedTuple):
    """The scratch of `describe`."""

    notable: Indices
    """The covered cells that are described one by one."""
    areas: NDArray[np.int8]
    """For each cell: unseen, queued, in the open or in a pocket."""
    queue: Indices


def new_features() -> Features:
    vector = np.zeros(FEATURE_COUNT, np.float32)
    return Features(vector, vector.view(FEATURES)[0])


def new_describer(cells: int) -> Describer:
    notable, queue = np.empty((2, cells), np.intp)
    return Describer(notable, np.empty(cells, np.int8), queue)


@inner_kernel
def describe(
    describer: Describer, counts: NeighbourCounts, cells: Grid, count: Count, features: Features
) -> None:
    """Fill `features` for a position whose neighbours have been counted."""
    (vector, out), far_chance = features, count.far_chance
    for place in range(FEATURE_COUNT):
        vector[place] = 0
    is_far, numbers, solids = counts.is_kind[FAR], counts.in_block[NUMBER], counts.in_block[SOLID]
    notable, areas = describer.notable, describer.areas
    far_cells = along_walls = notable_cells = 0
    for cell in range(len(cells)):
        far_cells += is_far[cell]
        along_walls += is_far[cell] & (solids[cell] == _WALL_SOLIDS)
        areas[cell] = _UNSEEN
    # A far cell with no more than a straight wall beside it is plain; all others are notable.
    # Writing every cell and keeping only some spares a branch that is hard to predict.
    for cell in range(len(cells)):
        notable[np.uint64(notable_cells)] = cell
        stands_out = (numbers[cell] > 0) | (solids[cell] > _WALL_SOLIDS)
        notable_cells += (cells[cell] == COVERED) & stands_out

    plain_cells = far_cells
    for cell in notable[:notable_cells]:
        plain_cells -= is_far[cell]
        if counts.mine_chance[cell] == 1:
            out.unflagged_mines += 1
            continue
        if areas[cell] == _UNSEEN:
            pocket = describer.queue[: _find_pocket(describer, counts, cells, cell)]
            _add_pocket(counts, pocket, far_chance, out)
        settling, is_open = settling_chance(counts, cell, far_chance), areas[cell] == _OPEN
        if counts.mine_chance[cell]:
            _add_uncertain(counts, cell, settling, is_open, out)
        else:
            _add_safe(counts, cell, settling, is_open, out)
    for _ in range(min(plain_cells, _PLAIN_GUESSES)):
        _add_guess(1 - far_chance, (1 - far_chance) ** _WALL_NEIGHBOURS, np.bool_(True), out)

    out.log_layouts = max(count.log_layouts, 0)
    out.far_cells, out.far_by_solid[0] = far_cells, along_walls
    out.uncertain_cells = far_cells + out.frontier_cells
    out.mines_left += far_cells * far_chance
    out.far_chance = far_chance if far_cells else out.mines_left / max(out.uncertain_cells, 1)
    out.scaled_uncertain_cells = out.uncertain_cells / _CELLS_SCALE
    out.scaled_log_layouts = out.log_layouts / _LOG_LAYOUTS_SCALE
    for place in range(_FIRST_SUM, FEATURE_COUNT):
        if vector[place]:
            vector[place] = math.log(np.float32(1) + vector[place])


@inner_kernel
def _find_pocket(describer: Describer, counts: NeighbourCounts, cells: Grid, seed: int) -> int:
    """Flood from `seed` and mark what is reached as in the open or in a pocket.

    Returns the size of the pocket, which is left in the queue, or 0. The flood ends as soon as it
    is too large for a pocket or meets the open.
    """
    queue, areas, stride = describer.queue, describer.areas, counts.stride
    queue[0], areas[seed] = seed, _QUEUED
    head, tail, is_open = 0, 1, False
    while head < tail and not is_open:
        for middle in (queue[head] - stride, queue[head], queue[head] + stride):
            for near in range(np.uint64(middle - 1), np.uint64(middle + 2)):
                is_open |= areas[near] == _OPEN
                if (
                    areas[near] == _UNSEEN
                    and cells[near] == COVERED
                    and counts.mine_chance[near] < 1
                ):
                    queue[tail], areas[near] = near, _QUEUED
                    tail += 1
        head += 1
        is_open |= tail > _MOST_POCKET_CELLS
    for cell in queue[:tail]:
        areas[cell] = _OPEN if is_open else _POCKET
    return 0 if is_open else tail


@inner_kernel
def _add_pocket(counts: NeighbourCounts, pocket: Indices, far_chance: float, out: Record) -> None:
    entry_risk, variance = 1.0, 0.0
    for cell in pocket:
        chance = counts.mine_chance[cell]
        variance += 4 * chance * (1 - chance)
        if chance or settling_chance(counts, cell, far_chance):  # A dead safe cell is no way in.
            entry_risk = min(entry_risk, chance)
    if not variance:
        return
    out.pocket_entry_risk += entry_risk
    out.pocket_cells += len(pocket)
    if entry_risk:
        out.shut_pocket_variance += variance
    else:
        out.entered_pocket_variance += variance


@inner_kernel
def _add_safe(
    counts: NeighbourCounts, cell: int, settling: float, is_open: bool, out: Record
) -> None:
    if not settling:
        out.dead_safe_cells += 1
        return
    out.living_safe_cells += 1
    _keep_highest(out.safety, 1.0)
    if not is_open:
        out.pocket_safe_cells += 1
        return
    far_cells = counts.in_block[FAR, cell]
    _keep_highest(out.safe_settling, settling)
    out.total_safe_settling += settling
    _add_to_bin(out.safe_by_far, np.intp(far_cells), 1.0)
    out.far_cells_freed += settling * far_cells
    out.frontier_beside_safe += counts.in_block[UNCERTAIN, cell] - far_cells


@inner_kernel
def _add_uncertain(
    counts: NeighbourCounts, cell: int, settling: float, is_open: bool, out: Record
) -> None:
    chance, solids = counts.mine_chance[cell], counts.in_block[SOLID, cell]
    variance = 4 * chance * (1 - chance)
    if settling:
        _add_guess(1.0 - chance, settling, is_open, out)
    else:
        out.dead_variance += variance
    for along, across in ((1, counts.stride), (counts.stride, 1)):
        risk = pair_risk(counts, cell, along, across)
        out.pair_risk[(risk > _FAIR_RISK) + (risk > _GRAVE_RISK)] += risk
    risk = square_risk(counts, cell)
    out.square_risk[1 if risk > _GRAVE_RISK else 0] += risk
    if counts.is_kind[FAR, cell]:
        _add_to_bin(out.far_by_solid, solids - _WALL_SOLIDS, 1.0)
        return
    out.frontier_cells += 1
    out.mines_left += chance
    if is_open:
        _add_to_bin(out.variance_by_uncertain, counts.in_block[UNCERTAIN, cell] - 1, variance)
        _add_to_bin(out.variance_by_far, np.intp(counts.in_block[FAR, cell]), variance)
        _add_to_bin(out.variance_by_solid, solids // 2, variance)
        _add_to_bin(out.frontier_by_chance, int(10 * chance + _TENTHS_SLACK), 1.0)
        out.even_cells += abs(chance - 0.5) < _EVEN


@inner_kernel
def _add_guess(safety: float, settling: float, is_open: bool | np.bool_, out: Record) -> None:
    _keep_highest(out.safety, safety)
    _keep_highest(out.guess_safety, safety)
    if is_open:
        _keep_highest(out.open_guess_value, safety * (1 + _SETTLING_WEIGHT * (settling - 1)))


@inner_kernel
def _add_to_bin(histogram: NDArray[np.float32], index: int | np.intp, amount: float) -> None:
    """The last bin also takes all that lies beyond it."""
    histogram[min(index, len(histogram) - 1)] += amount


@inner_kernel
def _keep_highest(highest: NDArray[np.float32], value: float) -> None:
    """Insert a value in a falling list, and drop the lowest."""
    if value > highest[-1]:
        for place in range(len(highest)):
            highest[place], value = max(value, highest[place]), min(value, highest[place])
