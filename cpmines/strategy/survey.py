"""What lies around each cell of a counted position, and what that says about clicking it.

A covered cell is *unsure* unless it is certain, and *fresh* if it is unsure and beside no number.
A cell is *solid* if it will never show a number: a certain mine, or the border.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, Grid
from cpmines.engines.dp import CLEARED
from cpmines.support.compiled import inner_kernel

UNSURE, FRESH, SOLID, NUMBER = range(4)
"""The kinds of cell that are counted."""
_WHOLE = 1e-3  # A sum of chances this near to a whole number is taken for a fixed number of mines.
_SLIGHT = 0.004  # A risk not worth working out.


class Survey(NamedTuple):
    mine: NDArray[np.float32]
    """Each cell's chance of a mine, with 1 for the border."""
    kinds: NDArray[np.int8]
    """By kind and cell: 1 if the cell is of that kind."""
    near: NDArray[np.int8]
    """By kind and cell: the cells of that kind in the 3x3 block around it, itself included."""
    stride: int
    notable: NDArray[np.intp]
    """This and the next two are scratch for `features`."""
    marks: NDArray[np.int8]
    queue: NDArray[np.intp]


def new_survey(rows: int, cols: int) -> Survey:
    """For a grid of this size, border included."""
    kinds, near = np.zeros((2, 4, rows * cols), np.int8)
    notable, queue = np.empty((2, rows * cols), np.intp)
    marks = np.empty(rows * cols, np.int8)
    return Survey(np.zeros(rows * cols, np.float32), kinds, near, cols, notable, marks, queue)


@inner_kernel
def take_survey(survey: Survey, cells: Grid, chances: NDArray[np.float64]) -> None:
    """Each loop is plain enough for the compiler to vectorise."""
    mine, kinds, near = survey.mine, survey.kinds, survey.near
    unsure, fresh, solid, number = kinds[UNSURE], kinds[FRESH], kinds[SOLID], kinds[NUMBER]
    for cell in range(len(cells)):
        chance, state = np.float32(chances[cell]), cells[cell]
        mine[cell] = chance if state == COVERED else np.float32(state >= CLEARED)
    for cell in range(len(cells)):
        unsure[cell] = (mine[cell] > 0) & (mine[cell] < 1)
        solid[cell] = mine[cell] == 1
    for cell in range(len(cells)):
        number[cell] = cells[cell] < CLEARED
    _sum_blocks(number, near[NUMBER], survey.stride)
    numbers = near[NUMBER]
    for cell in range(len(cells)):
        fresh[cell] = unsure[cell] & (numbers[cell] == 0)
    for kind in range(NUMBER):
        _sum_blocks(kinds[kind], near[kind], survey.stride)


@inner_kernel
def _sum_blocks(values: NDArray[Any], sums: NDArray[Any], stride: int) -> None:
    above, level, below, centre = values, values[stride:], values[2 * stride :], sums[stride + 1 :]
    for at in range(len(below) - 2):
        centre[at] = (
            (above[at] + above[at + 1] + above[at + 2])
            + (level[at] + level[at + 1] + level[at + 2])
            + (below[at] + below[at + 1] + below[at + 2])
        )


@inner_kernel
def promise(survey: Survey, cell: int, far: float) -> float:
    """Roughly, the chance that the cell's number settles a neighbour; 0 if the cell looks dead.

    `far` is the chance of a mine in a fresh cell.
    """
    mine, fresh = survey.mine, survey.near[FRESH, cell]
    expected = -fresh * far  # Becomes the mines expected in the block's other cells.
    for middle in (cell - survey.stride, cell, cell + survey.stride):
        at = np.uint64(middle - 1)
        expected += mine[at] + mine[at + np.uint64(1)] + mine[at + np.uint64(2)]
    own = 0.0 if survey.kinds[FRESH, cell] else mine[cell]
    fresh -= survey.kinds[FRESH, cell]
    extra = expected - own - np.floor(expected - own + _WHOLE)
    if extra < _WHOLE or abs(expected - np.rint(expected)) < _WHOLE:
        if not fresh:
            return 0.0
        extra = 0.0
    none, every = 1 - extra, extra
    for _ in range(fresh):
        none, every = none * (1 - far), every * far
    return float(none + every)


@inner_kernel
def pair_risk(survey: Survey, cell: int, along: int, across: int) -> float:
    """Roughly, the chance that a cell and the next turn out to be a 50/50.

    For that they must hold one mine, and the three cells at each end of the pair must be solid.
    """
    mine = survey.mine
    before, after = cell - along, cell + 2 * along
    walled = mine[before - across] * mine[before] * mine[before + across]
    if walled < _SLIGHT or not survey.kinds[UNSURE, cell + along]:
        return 0.0
    walled *= mine[after - across] * mine[after] * mine[after + across]
    if walled < _SLIGHT:
        return 0.0
    # The fewer cells that share a number with the two, the likelier that they differ.
    sharing = 9
    for number in (cell - across, cell + across, cell + along - across, cell + along + across):
        if survey.kinds[NUMBER, number]:
            sharing = min(sharing, survey.near[UNSURE, number])
    return float(walled * min(1.0, 2 * mine[cell] * (1 - mine[cell]) * sharing / (sharing - 1)))


@inner_kernel
def block_risk(survey: Survey, cell: int) -> float:
    """Likewise for the 2x2 block that starts here: mines on a diagonal, and solid outer corners."""
    mine, stride = survey.mine, survey.stride
    walled = mine[cell - stride - 1] * mine[cell - stride + 2] if mine[cell + 1] < 1 else 0.0
    if walled < _SLIGHT or not survey.kinds[UNSURE, cell + stride + 1]:
        return 0.0
    walled *= mine[cell + 2 * stride - 1] * mine[cell + 2 * stride + 2]
    ring = (mine[cell], mine[cell + 1], mine[cell + stride + 1], mine[cell + stride])
    variances, tied = 1.0, 0
    for side in range(4):
        variances *= ring[side] * (1 - ring[side])
        tied += abs(ring[side] + ring[side - 1] - 1) < _WHOLE
    return float(walled * np.sqrt(variances) * (2 << min(tied, 3)))
