"""Kernels for compiled play: open a cell, and play out all that single numbers settle.

`grid` is what the player sees: 0-8, `COVERED` and `FLAG`. `numbers` is the hidden truth: the
number under each cell, or `MINE`. Both are int8 (rows, cols). A hidden number is read only when
its cell is opened, and flags are trusted. Nothing is allocated, and the stack is left empty, so
one stack serves any number of grids of its size.

A change to a cell puts the numbers around it on the stack, and each is then counted afresh. That
costs nine cells for each look, but keeps no counters, so the caller may change the grid at will.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Grid, Mask
from cpmines.support.compiled import bare_kernel, inner_kernel

MINE = -1


class Stack(NamedTuple):
    """The numbers that wait to be looked at."""

    rows: NDArray[np.int32]
    cols: NDArray[np.int32]
    waiting: Mask
    """Keeps a cell from standing on the stack twice, which bounds its height."""


def new_stack(rows: int, cols: int) -> Stack:
    places = np.empty((2, rows * cols), np.int32)
    return Stack(places[0], places[1], np.zeros((rows, cols), np.bool_))


@bare_kernel
def fill_numbers(numbers: Grid, layout: Mask) -> None:
    """Set `numbers` to what lies under each cell when the mines are at `layout`."""
    assert numbers.shape == layout.shape, "the numbers are for another size"
    rows, cols = layout.shape
    for row in range(rows):
        for col in range(cols):
            numbers[row, col] = MINE if layout[row, col] else 0
    for row in range(rows):
        for col in range(cols):
            if layout[row, col]:
                for r in range(max(row - 1, 0), min(row + 2, rows)):
                    for c in range(max(col - 1, 0), min(col + 2, cols)):
                        numbers[r, c] += not layout[r, c]


@bare_kernel
def open_and_settle(grid: Grid, numbers: Grid, stack: Stack, row: int, col: int) -> int:
    """Click a safe cell, then open and flag all that single numbers settle as a result.

    Returns how many cells opened: 0 if this one was not covered.
    """
    if grid[row, col] != COVERED:
        return 0
    assert numbers[row, col] != MINE, "the click is on a mine"
    grid[row, col] = numbers[row, col]
    return 1 + _settle(grid, numbers, stack, _push_around(grid, stack, np.intp(0), row, col))


@bare_kernel
def flag_and_settle(grid: Grid, numbers: Grid, stack: Stack, row: int, col: int) -> int:
    """Flag a mine, then go on as `open_and_settle` does. Returns how many cells opened."""
    if grid[row, col] != COVERED:
        return 0
    grid[row, col] = FLAG
    return _settle(grid, numbers, stack, _push_around(grid, stack, np.intp(0), row, col))


@bare_kernel
def settle_all(grid: Grid, numbers: Grid, stack: Stack) -> int:
    """Open and flag all that single numbers settle anywhere. Returns how many cells opened."""
    height = np.intp(0)
    for row in range(grid.shape[0]):
        for col in range(grid.shape[1]):
            if grid[row, col] < COVERED:
                height = _push(stack, height, row, col)
    return _settle(grid, numbers, stack, height)


@inner_kernel
def _settle(grid: Grid, numbers: Grid, stack: Stack, height: np.intp) -> int:
    assert grid.shape == numbers.shape == stack.waiting.shape, "the arrays differ in size"
    rows, cols = grid.shape
    opened = 0
    while height:
        height -= 1
        row, col = stack.rows[height], stack.cols[height]
        top, bottom = max(row - 1, 0), min(row + 2, rows)
        left, right = max(col - 1, 0), min(col + 2, cols)
        covered, missing = 0, int(grid[row, col])
        for r in range(top, bottom):
            for c in range(left, right):
                covered += grid[r, c] == COVERED
                missing -= grid[r, c] == FLAG
        if covered and (missing == 0 or missing == covered):
            for r in range(top, bottom):
                for c in range(left, right):
                    if grid[r, c] == COVERED:
                        grid[r, c] = FLAG if missing else numbers[r, c]
                        opened += not missing
                        height = _push_around(grid, stack, height, r, c)
        # Last, so that a number is not pushed again by the cells that it has just settled.
        stack.waiting[row, col] = False
    return opened


@inner_kernel
def _push_around(grid: Grid, stack: Stack, height: np.intp, row: int, col: int) -> np.intp:
    """Push the numbers that a change to this cell concerns, itself included."""
    for r in range(max(row - 1, 0), min(row + 2, grid.shape[0])):
        for c in range(max(col - 1, 0), min(col + 2, grid.shape[1])):
            if grid[r, c] < COVERED:
                height = _push(stack, height, r, c)
    return height


@inner_kernel
def _push(stack: Stack, height: np.intp, row: int, col: int) -> np.intp:
    if stack.waiting[row, col]:
        return height
    stack.waiting[row, col] = True
    stack.rows[height], stack.cols[height] = row, col
    return height + 1
