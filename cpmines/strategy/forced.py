"""Guesses that no play can avoid, and that are therefore best made at once.

Take two equal groups of cells, such that every other cell which could ever show a number touches
as many of one group as of the other. If the mines must fill one group or the other, nothing
will ever tell which: a 50/50. Two single cells of that kind are *twins*. Where at most one twin
is a mine, some perfect line of play starts with them, even if both may be safe.

Twins show the same number, but the two sides of a longer chain may not. Clicking now loses nothing
only on a side that tells all that the other would. If neither does, the better side can depend on
what is learnt elsewhere, so the chain is left to the other methods.
"""

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Grid
from cpmines.engines.dp import CLEARED
from cpmines.strategy.position import around
from cpmines.support.compiled import bare_kernel, inner_kernel


@bare_kernel
def find_forced(
    cells: Grid, steps: NDArray[np.intp], sides: NDArray[np.int8], group: NDArray[np.intp]
) -> int:
    """Put the cells of an unavoidable guess in `group`, and return how many: 0 if there is none.

    The first of them is the one to click. `sides` is scratch, all zeros before and after.
    """
    for number in range(len(cells)):
        if not 0 < cells[number] < CLEARED:
            continue
        flags, covered = around(cells, steps, number)
        if cells[number] - flags != 1:
            continue
        for first in range(8):
            for second in range(first):
                one, other = number + steps[first], number + steps[second]
                if cells[one] == COVERED and cells[other] == COVERED:
                    group[0], group[1], sides[one], sides[other] = other, one, 1, -1
                    size = _extend(cells, steps, sides, group) if covered == 2 else 2
                    forced = _is_balanced(cells, steps, sides, group[:size])
                    if forced and not _tells_all(cells, steps, sides, group[:size]):
                        group[0], group[1] = one, other
                        forced = _tells_all(cells, steps, sides, group[:size])
                    for cell in group[:size]:
                        sides[cell] = 0
                    if forced:
                        return size
    return 0


@inner_kernel
def _extend(
    cells: Grid, steps: NDArray[np.intp], sides: NDArray[np.int8], group: NDArray[np.intp]
) -> int:
    """Grow a pair along every number that puts one mine in two cells. Returns the new size."""
    done, size = 0, 2
    while done < size:
        cell = group[done]
        done += 1
        for step in steps:
            number = cell + step
            if cells[number] < CLEARED and around(cells, steps, number) == (cells[number] - 1, 2):
                for onward in steps:
                    partner = number + onward
                    if cells[partner] == COVERED and not sides[partner]:
                        group[size], sides[partner] = partner, -sides[cell]
                        size += 1
    return size


@inner_kernel
def _is_balanced(
    cells: Grid, steps: NDArray[np.intp], sides: NDArray[np.int8], group: NDArray[np.intp]
) -> bool:
    excess = 0
    for cell in group:
        excess += sides[cell]
        for step in steps:
            witness = cell + step
            if not sides[witness] and cells[witness] != FLAG and cells[witness] != CLEARED:
                lean = 0
                for onward in steps:
                    lean += sides[witness + onward]
                if lean:
                    return False
    return excess == 0


@inner_kernel
def _tells_all(
    cells: Grid, steps: NDArray[np.intp], sides: NDArray[np.int8], group: NDArray[np.intp]
) -> bool:
    """Whether the numbers on the side of `group[0]` give away every number on the other side.

    A number tells the mines in the cell's *view*: its covered neighbours outside the group. It is
    given away if whole views from the first side tile its view.
    """
    side = sides[group[0]]
    for rival in group:
        if sides[rival] != side:
            untold = _view(cells, steps, sides, rival, rival)
            for cell in group:
                if sides[cell] == side:
                    view = _view(cells, steps, sides, cell, rival)
                    if view & untold == view:
                        untold ^= view
            if untold:
                return False
    return True


@inner_kernel
def _view(
    cells: Grid, steps: NDArray[np.intp], sides: NDArray[np.int8], cell: int, centre: int
) -> int:
    """A cell's view as bits: bit `d` for `centre + steps[d]`, and bit 8 for any other cell."""
    view = 0
    for step in steps:
        if cells[cell + step] == COVERED and not sides[cell + step]:
            direction = 0
            while direction < 8 and centre + steps[direction] != cell + step:
                direction += 1
            view |= 1 << direction
    return view
