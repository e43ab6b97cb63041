"""Dealing mines at random, and the checks that every new game shares."""

import numpy as np

from cpmines.board import Cell, Mask, check_size
from cpmines.budget import Budget
from cpmines.errors import InputError
from cpmines.model.blocks import uncut
from cpmines.support.arguments import whole_number


def checked_game(rows: int, cols: int, mines: int) -> tuple[int, int, int]:
    """The figures of a game that can be played, as plain integers."""
    rows = whole_number("the number of rows", rows, 1)
    cols = whole_number("the number of columns", cols, 1)
    mines = whole_number("the number of mines", mines)
    check_size(rows, cols)
    if mines >= rows * cols:
        raise InputError(
            f"a {cols}x{rows} game takes from 0 to {rows * cols - 1:,} mines, not {mines}: "
            "the first click must be safe"
        )
    return rows, cols, mines


def block_around(cell: Cell) -> tuple[slice, slice]:
    """The index of a cell and its neighbours."""
    row, col = cell
    return slice(max(row - 1, 0), row + 2), slice(max(col - 1, 0), col + 2)


def all_but(place: Cell | tuple[slice, slice], rows: int, cols: int) -> Mask:
    allowed = np.ones((rows, cols), np.bool_)
    allowed[place] = False
    return allowed


def deal(allowed: Mask, mines: int, rng: np.random.Generator, budget: Budget) -> Mask:
    """A uniform layout of `mines` mines on the allowed cells."""

    def lay_mines() -> Mask:
        layout = np.zeros(allowed.size, np.bool_)
        layout[rng.choice(np.flatnonzero(allowed), mines, replace=False, shuffle=False)] = True
        return layout.reshape(allowed.shape)

    return uncut(lay_mines, allowed.size, budget)
