"""What a strategy is handed: the visible board, and the means to count its layouts.

The grid has a border of `CLEARED` cells, and a cell is its index in the grid laid out flat. So
a neighbour is one addition away, and is never off the array. Hot loops make their indices
unsigned, which spares Numba's test for a negative one.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, STEPS, Cell, Grid
from cpmines.engines.dp import CLEARED, COUNTED, Count, Workspace, count_unscaled, new_workspace
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import ZERO

Indices: TypeAlias = NDArray[np.intp]

NO_CELL = ZERO - 1
NO_LAYOUTS = Count(status=COUNTED, log_layouts=-math.inf, far_chance=0.0)
"""For where a `Count` must be passed and no position has been counted."""


class Position(NamedTuple):
    grid: Grid
    chance_grid: NDArray[np.float64]
    """Each covered cell's chance of a mine, as of the last `recount`."""
    cells: Grid
    """A flat view of `grid`."""
    chances: NDArray[np.float64]
    """A flat view of `chance_grid`."""
    steps: Indices
    """What to add to a cell to reach each of its neighbours."""
    total: int
    """The mines, flags included, or `NO_TOTAL`."""
    workspace: Workspace


def new_position(rows: int, cols: int, total: int) -> Position:
    """A board with every cell covered."""
    grid = np.pad(np.full((rows, cols), COVERED, np.int8), 1, constant_values=CLEARED)
    chances = np.empty(grid.shape)
    steps = np.array([down * (cols + 2) + right for down, right in STEPS], np.intp)
    workspace = new_workspace(*grid.shape)
    return Position(grid, chances, grid.ravel(), chances.ravel(), steps, total, workspace)


@bare_kernel
def recount(position: Position) -> Count:
    """Count the layouts. If the status is `COUNTED`, the chances are now up to date.

    A kernel that takes a position with its `Count` expects them to be so.
    """
    # `count_grid` does just this, but a first guess would have to wait for its compile too.
    grid, chances = position.grid, position.chance_grid
    return count_unscaled(position.workspace, grid, position.total, chances)[0]


def index_of(position: Position, cell: Cell) -> int:
    return (cell[0] + 1) * int(position.grid.shape[1]) + cell[1] + 1


def cell_at(position: Position, index: int) -> Cell:
    row, col = divmod(int(index), position.grid.shape[1])
    return row - 1, col - 1


@inner_kernel
def around(cells: Grid, steps: Indices, cell: int) -> tuple[int, int]:
    """How many of a cell's neighbours are flagged, and how many are covered."""
    flags = covered = 0
    for step in steps:
        flags += cells[np.uint64(cell + step)] == FLAG
        covered += cells[np.uint64(cell + step)] == COVERED
    return flags, covered
