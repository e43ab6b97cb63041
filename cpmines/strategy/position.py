"""What a strategy is handed: the visible board, and the means to count its layouts.

The grid has a border of `CLEARED` cells, and a cell is its index in the grid laid out flat. So
a neighbour is one addition away, and is never off the array.
"""

from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, STEPS, Cell, Grid
from cpmines.engines.dp import CLEARED, COUNTED, Workspace, count_grid, new_workspace
from cpmines.support.compiled import bare_kernel, inner_kernel

NO_CELL = -1
ZERO = cast(int, np.intp(0))
"""To pass to kernels: a literal 0 is a type of its own to Numba, and costs a second compile."""


class Position(NamedTuple):
    grid: Grid
    cells: Grid
    """The grid, flat."""
    chances: NDArray[np.float64]
    """Flat too: each covered cell's chance of a mine, as last counted."""
    steps: NDArray[np.intp]
    """What to add to a cell to reach each of its neighbours."""
    total: int
    """The mines, or `NO_TOTAL`."""
    work: Workspace
    chance_grid: NDArray[np.float64]
    """`chances` in the shape of the grid."""
    count: Any
    """One record: the `log_layouts` and `far_chance` of the last count."""


def new_position(rows: int, cols: int, total: int) -> Position:
    """A board with every cell covered."""
    grid = np.pad(np.full((rows, cols), COVERED, np.int8), 1, constant_values=CLEARED)
    work = new_workspace(*grid.shape)
    steps = np.array([down * (cols + 2) + right for down, right in STEPS], np.intp)
    chances = np.empty(grid.shape)
    count = np.zeros(1, [("log_layouts", np.float64), ("far_chance", np.float64)])
    return Position(grid, grid.ravel(), chances.ravel(), steps, total, work, chances, count)


@bare_kernel
def recount(position: Position) -> bool:
    """Bring `chances` and `count` up to date; false if there is no layout, or no room to count."""
    count = count_grid(position.work, position.grid, position.total, position.chance_grid)
    position.count[0].log_layouts, position.count[0].far_chance = count[1:]
    return count.status == COUNTED


def index_of(position: Position, cell: Cell) -> int:
    return (cell[0] + 1) * int(position.grid.shape[1]) + cell[1] + 1


def cell_at(position: Position, index: int) -> Cell:
    row, col = divmod(int(index), position.grid.shape[1])
    return row - 1, col - 1


@inner_kernel
def around(cells: Grid, steps: NDArray[np.intp], cell: int) -> tuple[int, int]:
    """How many of a cell's neighbours are flagged, and how many are covered."""
    flags = covered = 0
    for step in steps:
        flags += cells[np.uint64(cell + step)] == FLAG
        covered += cells[np.uint64(cell + step)] == COVERED
    return flags, covered
