"""Reading a grid, and settling the cells that single numbers force.

Each number keeps two counters: the mines and the safe cells that its covered neighbours must
still supply. When one reaches 0 those neighbours are all settled, which counts down the numbers
around them in turn. A number is queued at most once, so the cost is linear in the board's area.
This is the only phase that looks at every cell, so its sweeps are loops with no branch, which the
compiler can vectorise.

From here on a cell is its index in the grid with a border of one cell, laid out flat.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Grid
from cpmines.support.compiled import inner_kernel
from cpmines.support.records import ZERO, Record

CLEARED = 9
"""Beside 0-8, `COVERED` and `FLAG`, a grid may hold this: no mine, but its number is not seen."""
NO_TOTAL = -1
_NOT_A_NUMBER = 64  # As a need or a slack, this is too large ever to be counted down to 0.
_FLAG_MARK = np.uint8(16)


class Cells(NamedTuple):
    state: NDArray[np.int8]
    """The grid, with its border `CLEARED` and each settled cell `FLAG` or `CLEARED`."""
    marks: NDArray[np.uint8]
    """1 if a cell was given as covered, `_FLAG_MARK` if as a flag: so one sum counts both."""
    need: NDArray[np.int8]
    """For each number, how many of its covered neighbours are mines."""
    slack: NDArray[np.int8]
    """For each number, how many of its covered neighbours are safe."""
    unmet: NDArray[np.int32]
    """The numbers that still have covered neighbours, in reading order."""
    waiting: NDArray[np.int32]
    """A stack of the numbers whose neighbours are about to be settled."""


class Settled(NamedTuple):
    consistent: bool
    unmet: int
    """How many numbers are listed in `Cells.unmet`."""
    mines: int
    """The flags, and the mines that were settled."""
    covered: int
    """The cells that were not settled."""
    mines_left: int
    """The mines among those, or `NO_TOTAL`."""


def new_cells(cells: int) -> Cells:
    return Cells(
        state=np.empty(cells, np.int8),
        marks=np.empty(cells, np.uint8),
        need=np.empty(cells, np.int8),
        slack=np.empty(cells, np.int8),
        unmet=np.empty(cells, np.int32),
        waiting=np.empty(cells, np.int32),
    )


@inner_kernel
def neighbour(cell: int, direction: int, stride: int) -> int:
    """One of a cell's eight neighbours, in reading order. `stride` is the length of a row."""
    place = direction + (direction >= 4)  # In the 3x3 block, stepping over its centre.
    return cell + (place // 3 - 1) * stride + place % 3 - 1


@inner_kernel
def propagate(cells: Cells, grid: Grid, total: int, control: Record) -> Settled:
    """The answer holds only if the count has not been stopped."""
    stride = grid.shape[1] + 2
    assert len(cells.state) == (grid.shape[0] + 2) * stride, "the workspace is for another size"
    _read(cells, grid)
    state, _, need, slack, unmet, waiting = cells

    # To append with no branch, these loops always write, and advance only if the entry is to stay.
    numbers = height = ZERO
    for cell in range(len(state)):
        unmet[np.uint64(numbers)] = cell
        numbers += (need[cell] != _NOT_A_NUMBER) & ((need[cell] | slack[cell]) != 0)
    for number in unmet[:numbers]:
        waiting[height] = number
        height += (need[number] == 0) | (slack[number] == 0)
    while height and not control.stop:
        height -= 1
        number = waiting[height]
        mined = need[number] > 0
        spent, other = (need, slack) if mined else (slack, need)
        for direction in range(8):
            cell = neighbour(number, direction, stride)
            if state[cell] == COVERED:
                state[cell] = FLAG if mined else CLEARED
                for onward in range(8):
                    beside = neighbour(cell, onward, stride)
                    spent[beside] -= 1
                    waiting[height] = beside
                    height += (spent[beside] == 0) & (other[beside] > 0)
    return _take_stock(cells, numbers, total)


@inner_kernel
def _read(cells: Cells, grid: Grid) -> None:
    """Fill in `state`, `marks`, `need` and `slack`."""
    rows, cols = grid.shape
    stride = cols + 2
    state, marks, need, slack, _, _ = cells
    for cell in range(len(state)):
        state[cell], need[cell], slack[cell] = CLEARED, _NOT_A_NUMBER, _NOT_A_NUMBER
    for row in range(rows):
        line = state[(row + 1) * stride + 1 :]
        for col in range(cols):
            line[col] = grid[row, col]
    for cell in range(len(state)):
        marks[cell] = (state[cell] == COVERED) + (state[cell] == FLAG) * _FLAG_MARK

    # The 3x3 block whose top left corner is the cell `at` has its centre at `at + stride + 1`.
    above, level, below = marks, marks[stride:], marks[2 * stride :]
    centres, needs, slacks = state[stride + 1 :], need[stride + 1 :], slack[stride + 1 :]
    for at in range(rows * stride - 2):
        around = np.uint8(
            (above[at] + above[at + 1] + above[at + 2])
            + (level[at] + level[at + 2])
            + (below[at] + below[at + 1] + below[at + 2])
        )
        flags, covered = np.int8(around // _FLAG_MARK), np.int8(around % _FLAG_MARK)
        missing = np.int8(centres[at] - flags)
        needs[at] = missing if centres[at] < CLEARED else np.int8(_NOT_A_NUMBER)
        slacks[at] = np.int8(covered - missing) if centres[at] < CLEARED else np.int8(_NOT_A_NUMBER)


@inner_kernel
def _take_stock(cells: Cells, numbers: int, total: int) -> Settled:
    """Drop the numbers that have been met, and count the cells and mines that are left."""
    consistent, unmet = True, 0
    for number in cells.unmet[:numbers]:
        consistent &= (cells.need[number] >= 0) & (cells.slack[number] >= 0)
        cells.unmet[unmet] = number
        unmet += cells.need[number] > 0

    mines = covered = 0
    for cell in range(len(cells.state)):
        mines += cells.state[cell] == FLAG
        covered += cells.state[cell] == COVERED
    consistent &= total == NO_TOTAL or mines <= total <= mines + covered
    mines_left = NO_TOTAL if total == NO_TOTAL else total - mines
    return Settled(consistent, unmet, mines, covered, mines_left)
