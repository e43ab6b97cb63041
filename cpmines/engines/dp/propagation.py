"""Reading a grid, and settling the cells that single numbers force."""

import numpy as np

from cpmines.board import COVERED, FLAG, Grid
from cpmines.engines.dp.workspace import CLEARED, NO_TOTAL, Workspace
from cpmines.support.compiled import inner_kernel

NOT_A_NUMBER = 64  # As a need or a spare, too large ever to be counted down to 0.


@inner_kernel
def neighbour(cell: int, direction: int, stride: int) -> int:
    place = direction + (direction >= 4)  # In the 3x3 block, stepping over its centre.
    return cell + (place // 3 - 1) * stride + place % 3 - 1


@inner_kernel
def propagate(work: Workspace, grid: Grid, total: int) -> bool:
    """Leave each settled cell as `FLAG` or `CLEARED` in `state`; false on a contradiction."""
    stride = grid.shape[1] + 2
    _read(work, grid)
    need, spare, queue = work.need, work.spare, work.queue

    unmet = waiting = 0
    for cell in range(len(need)):
        work.numbers[np.uint64(unmet)] = cell
        unmet += (need[cell] != NOT_A_NUMBER) & ((need[cell] | spare[cell]) != 0)
    for number in work.numbers[:unmet]:
        queue[waiting] = number
        waiting += (need[number] == 0) | (spare[number] == 0)
    while waiting:
        waiting -= 1
        number = queue[waiting]
        mined = need[number] > 0
        spent, other = (need, spare) if mined else (spare, need)
        for direction in range(8):
            cell = neighbour(number, direction, stride)
            if work.state[cell] == COVERED:
                work.state[cell] = FLAG if mined else CLEARED
                for onward in range(8):
                    beside = neighbour(cell, onward, stride)
                    spent[beside] -= 1
                    queue[waiting] = beside
                    waiting += (spent[beside] == 0) & (other[beside] > 0)
    return _take_stock(work, unmet, total)


@inner_kernel
def _read(work: Workspace, grid: Grid) -> None:
    """Fill in `state`, `need` and `spare`, in loops plain enough for the compiler to vectorise."""
    rows, cols = grid.shape
    stride = cols + 2
    for row in range(rows):
        line = work.state[(row + 1) * stride + 1 :]
        for col in range(cols):
            line[col] = grid[row, col]

    # One byte sums the covered cells around a number in its low half, and the flags in its high.
    state, need, spare = work.state, work.need, work.spare
    marks = spare  # Each is put to use before it takes its own values.
    for cell in range(len(state)):
        marks[cell] = (state[cell] == COVERED) | (state[cell] == FLAG) << 4
    above, level, below, sums = marks, marks[stride:], marks[2 * stride :], need[stride + 1 :]
    for at in range(rows * stride - 2):
        sums[at] = (
            (above[at] + above[at + 1] + above[at + 2])
            + (level[at] + level[at + 2])
            + (below[at] + below[at + 1] + below[at + 2])
        )
    for cell in range(len(state)):
        flags, covered = need[cell] >> 4 & 15, need[cell] & 15
        is_number = state[cell] < CLEARED
        need[cell] = state[cell] - flags if is_number else NOT_A_NUMBER
        spare[cell] = covered - need[cell] if is_number else NOT_A_NUMBER


@inner_kernel
def _take_stock(work: Workspace, unmet: int, total: int) -> bool:
    """Keep the numbers that are still unmet, and count the cells and mines that are left."""
    tally = work.tally[0]
    tally.equations = 0
    for number in work.numbers[:unmet]:
        if work.need[number] < 0 or work.spare[number] < 0:
            return False
        work.numbers[tally.equations] = number
        tally.equations += work.need[number] > 0

    flags = covered = 0
    for cell in range(len(work.state)):
        flags += work.state[cell] == FLAG
        covered += work.state[cell] == COVERED
    tally.flags, tally.far = flags, covered  # The boxes will take their cells from `far`.
    tally.mines = NO_TOTAL if total == NO_TOTAL else total - flags
    return total == NO_TOTAL or flags <= total <= flags + covered
