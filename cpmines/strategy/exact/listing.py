"""Writing out every layout of some regions, by backtracking.

The cells are decided in order, each first as safe and then as a mine. Every number keeps a count
of the mines and of the undecided cells around it, so a decision is checked against eight
neighbours and no more. Nothing is propagated, so dead ends can cost far more than the layouts
themselves; each step is therefore charged as work.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Grid
from cpmines.engines.dp import CLEARED
from cpmines.strategy.exact.effort import must_give_up
from cpmines.strategy.position import Indices, around
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import ZERO, Record

MINED = 9
"""What a cell shows, in place of a number, in a layout where it is a mine."""
ANY_MINES = ZERO - 1
"""In place of a number of mines: any will do, so long as every layout has the same."""

_UNDECIDED, _SAFE, _MINE = range(3)
_STEP_WORK = 20


class Lister(NamedTuple):
    effort: Record
    decisions: NDArray[np.int8]
    """For each member: undecided, safe or a mine."""
    mines_around: NDArray[np.int8]
    """For each member and each number beside one: the flags and decided mines around it."""
    undecided_around: NDArray[np.int8]
    """For each of those numbers: the undecided cells around it."""


def new_lister(cells: int, effort: Record) -> Lister:
    return Lister(effort, *np.zeros((3, cells), np.int8))


@bare_kernel
def list_layouts(
    lister: Lister,
    cells: Grid,
    steps: Indices,
    members: Indices,
    mines: int,
    shows: NDArray[np.uint8],
) -> int:
    """List the layouts of `members`, which are whole regions, and return how many there are.

    `shows[member, layout]` becomes the number that the member shows there, or `MINED`. Returns 0
    if `shows` is too small, if the work runs out, or if `ANY_MINES` meets two different numbers.
    """
    assert len(members) > 0, "a region has a cell"
    size, (most_members, most_layouts) = len(members), shows.shape
    if size > most_members:
        return 0
    _undecide_all(lister, cells, steps, members)
    decisions, common_mines = lister.decisions, mines
    member = placed = layouts = 0
    while member >= 0:
        lister.effort.work_left -= _STEP_WORK
        if must_give_up(lister.effort):
            return 0
        if decisions[member] == _UNDECIDED:
            decision, more_mines, more_undecided = _SAFE, 0, -1
        elif decisions[member] == _SAFE:
            decision, more_mines, more_undecided = _MINE, 1, 0
        else:
            decision, more_mines, more_undecided = _UNDECIDED, -1, 1
        decisions[member] = decision
        placed += more_mines
        fits = _update_neighbours(lister, cells, steps, members[member], more_mines, more_undecided)

        undecided = size - member - 1
        if decision == _UNDECIDED:  # Both ways have been tried.
            member -= 1
        elif not fits or (mines != ANY_MINES and not placed <= mines <= placed + undecided):
            continue
        elif undecided:
            member += 1
        elif layouts == most_layouts or common_mines not in (ANY_MINES, placed):
            return 0
        else:
            for each in range(size):
                number = lister.mines_around[members[each]]
                shows[each, layouts] = MINED if decisions[each] == _MINE else number
            common_mines = placed
            layouts += 1
    return layouts


@inner_kernel
def _undecide_all(lister: Lister, cells: Grid, steps: Indices, members: Indices) -> None:
    for member, cell in enumerate(members):
        lister.decisions[member] = _UNDECIDED
        lister.mines_around[cell] = around(cells, steps, cell)[0]
        for step in steps:
            near = cell + step
            if cells[near] < CLEARED:
                flags, covered = around(cells, steps, near)
                lister.mines_around[near], lister.undecided_around[near] = flags, covered


@inner_kernel
def _update_neighbours(
    lister: Lister, cells: Grid, steps: Indices, cell: int, more_mines: int, more_undecided: int
) -> bool:
    """Change the counts of a cell's neighbours. Can the numbers among them still be met?

    To spare a branch, this also changes counts that are never read, such as those of a flag.
    """
    fits = True
    for step in steps:
        near = np.uint64(cell + step)
        lister.mines_around[near] += more_mines
        lister.undecided_around[near] += more_undecided
        missing = cells[near] - lister.mines_around[near]
        fits &= (cells[near] >= CLEARED) | (0 <= missing <= lister.undecided_around[near])
    return fits
