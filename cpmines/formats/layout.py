"""From where the mines are to what a player sees, and nothing more."""

import numpy as np

from cpmines.board import COVERED, FLAG, Cell, Grid, Mask, checked_cell, count_around
from cpmines.edges import NO_EDGES, Edges, cropped, padded
from cpmines.errors import InputError
from cpmines.formats.document import Reading
from cpmines.support.flood import flood
from cpmines.support.messages import Keyword, Message


def after_first_click(layout: Mask, click: Cell | None) -> Reading:
    """The position once that cell is opened."""
    if click is None:
        remedy = Message("name a cell to open with ", Keyword("first_click", ...))
        raise InputError(Message("it holds only the hidden mines: ", remedy))
    click = checked_cell(click, *layout.shape)
    if layout[click]:
        raise InputError(f"the first click, {click[0]},{click[1]}, is on a mine")
    numbers = count_around(layout)
    grid = np.where(flood(numbers == 0, click), numbers, np.int8(COVERED))
    return Reading(grid, int(np.count_nonzero(layout)), is_layout=True)


def misfits(grid: Grid, open_edges: Edges = NO_EDGES) -> Grid:
    """How many mines each number is off by, at least. All zeros is no proof of a layout."""
    grid = padded(grid, open_edges, COVERED)
    flags = count_around(grid == FLAG)
    cleared = count_around(grid == flags) > 0
    room = flags + count_around((grid == COVERED) & ~cleared)
    excess: Grid = np.maximum(flags - grid, grid - room).clip(0) * (grid < COVERED)
    return cropped(excess, open_edges)


def unopened_by_zeros(grid: Grid) -> Grid:
    """For each zero, the covered cells beside it. A game opens those at once; a puzzle need not."""
    unopened: Grid = count_around(grid == COVERED) * (grid == 0)
    return unopened
