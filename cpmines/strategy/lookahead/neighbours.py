"""How many cells of each kind lie around each cell of a counted position.

The features and the shortlist ask this of most covered cells, so it is worked out for the whole
board at once. That takes several passes, each plain enough for the compiler to vectorise.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, Grid
from cpmines.engines.dp import CLEARED
from cpmines.support.compiled import bare_kernel, inner_kernel

_KINDS = (
    UNCERTAIN,  # Covered, and neither certainly safe nor certainly a mine.
    FAR,  # Unsure, and beside no number.
    SOLID,  # It will never show a number: a flag, a certain mine, or the border.
    NUMBER,
) = range(4)


class NeighbourCounts(NamedTuple):
    mine_chance: NDArray[np.float32]
    """For each cell: 1 if it is solid, and 0 if it is a number."""
    is_kind: NDArray[np.int8]
    """By kind and cell: 1 if the cell is of that kind."""
    in_block: NDArray[np.int8]
    """By kind and cell: the cells of that kind in the 3x3 block around it, itself included."""
    stride: int
    """What to add to a cell to reach the one below."""


def new_neighbour_counts(rows: int, cols: int) -> NeighbourCounts:
    """For a grid of this size, border included."""
    is_kind, in_block = np.zeros((2, len(_KINDS), rows * cols), np.int8)
    return NeighbourCounts(np.zeros(rows * cols, np.float32), is_kind, in_block, cols)


@bare_kernel
def count_neighbours(counts: NeighbourCounts, cells: Grid, chances: NDArray[np.float64]) -> None:
    mine_chance, is_kind, in_block, stride = counts
    uncertain, far, solid, number = (
        is_kind[UNCERTAIN],
        is_kind[FAR],
        is_kind[SOLID],
        is_kind[NUMBER],
    )
    for cell in range(len(cells)):
        chance, state = np.float32(chances[cell]), cells[cell]
        mine_chance[cell] = chance if state == COVERED else np.float32(state >= CLEARED)
    for cell in range(len(cells)):
        uncertain[cell] = (mine_chance[cell] > 0) & (mine_chance[cell] < 1)
        solid[cell] = mine_chance[cell] == 1
    for cell in range(len(cells)):
        number[cell] = cells[cell] < CLEARED
    numbers_near = in_block[NUMBER]
    _sum_blocks(number, numbers_near, stride)
    for cell in range(len(cells)):
        far[cell] = uncertain[cell] & (numbers_near[cell] == 0)
    for kind in (UNCERTAIN, FAR, SOLID):
        _sum_blocks(is_kind[kind], in_block[kind], stride)


@inner_kernel
def _sum_blocks(values: NDArray[np.int8], sums: NDArray[np.int8], stride: int) -> None:
    """Sum each 3x3 block. The sums at border cells wrap around the rows, and mean nothing."""
    above, level, below, centre = values, values[stride:], values[2 * stride :], sums[stride + 1 :]
    for at in range(len(below) - 2):
        centre[at] = (
            (above[at] + above[at + 1] + above[at + 2])
            + (level[at] + level[at + 1] + level[at + 2])
            + (below[at] + below[at + 1] + below[at + 2])
        )
