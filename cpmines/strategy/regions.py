"""Regions of covered cells that share no number with the rest, and the list of their layouts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, Grid
from cpmines.strategy.endgame import BUDGET, MINED, WORK, Endgame
from cpmines.strategy.position import ZERO, around
from cpmines.support.compiled import bare_kernel, inner_kernel

ANY_TOTAL = ZERO - 1
_STEP_WORK = 20


class Regions(NamedTuple):
    members: NDArray[np.intp]
    """The covered cells, region by region; within one, those beside numbers come first."""
    starts: NDArray[np.intp]
    """Region `r` is `members[starts[r]:starts[r + 1]]`."""
    queue: NDArray[np.intp]
    seen: NDArray[np.bool_]
    mined: NDArray[np.int8]
    """While listing: for each member, 1 for a mine, 0 for none, -1 if undecided."""
    mines_around: NDArray[np.int8]
    undecided_around: NDArray[np.int8]


def new_regions(cells: int) -> Regions:
    members, starts, queue = np.empty((3, cells + 1), np.intp)
    mined, mines, undecided = np.empty((3, cells), np.int8)
    return Regions(members, starts, queue, np.empty(cells, np.bool_), mined, mines, undecided)


@bare_kernel
def find_regions(regions: Regions, cells: Grid, steps: NDArray[np.intp]) -> int:
    """Group covered cells that touch each other or the same number. Returns how many groups."""
    for cell in range(len(cells)):
        regions.seen[cell] = False
    count = regions.starts[0] = 0
    for cell in range(len(cells)):
        if cells[cell] == COVERED and not regions.seen[cell]:
            regions.starts[count + 1] = _gather(regions, cells, steps, cell, regions.starts[count])
            count += 1
    return count


@inner_kernel
def _gather(regions: Regions, cells: Grid, steps: NDArray[np.intp], seed: int, end: int) -> int:
    """Add the region of `seed` to the members from `end` on, and return their new end."""
    queue, seen = regions.queue, regions.seen
    queue[0], seen[seed] = seed, True
    head, tail = 0, 1
    while head < tail:
        cell = queue[head]
        head += 1
        for step in steps:
            near = cell + step
            linked = cells[near] == COVERED or (cells[cell] == COVERED and cells[near] <= 8)
            if linked and not seen[near]:
                queue[tail], seen[near] = near, True
                tail += 1
    # Number by number, so that listing meets each conflict soon after the choice that caused it.
    for place in range(tail):
        if cells[queue[place]] != COVERED:
            for step in steps:
                near = queue[place] + step
                if cells[near] == COVERED and seen[near]:
                    regions.members[end], seen[near] = near, False
                    end += 1
    for place in range(tail):
        cell = queue[place]
        if cells[cell] == COVERED and seen[cell]:
            regions.members[end] = cell
            end += 1
        seen[cell] = True
    return end


@bare_kernel
def list_layouts(
    regions: Regions,
    cells: Grid,
    steps: NDArray[np.intp],
    members: NDArray[np.intp],
    total: int,
    most: int,
    game: Endgame,
) -> int:
    """Fill the endgame's table with the layouts of whole regions, and return their number.

    Returns 0 if there are over `most` or the budget runs out. With `ANY_TOTAL`, also if they differ
    in their number of mines: the mine count would then tie these regions to the others.
    """
    size, mined = len(members), regions.mined
    if size > len(game.shows):
        return 0
    _count_neighbours(regions, cells, steps, members)
    level = mines = layouts = 0
    usual = total
    while level >= 0:
        game.meter[WORK] += _STEP_WORK
        if game.meter[WORK] > game.meter[BUDGET]:
            return 0
        # Each cell goes from undecided to safe, to a mine, and back to undecided.
        was = mined[level]
        mined[level] = added = -1 if was == 1 else was + 1
        mines += added
        fits = _decide(regions, cells, steps, members[level], added, was)
        if was == 1:
            level -= 1
        elif fits and (total == ANY_TOTAL or mines <= total < mines + size - level):
            if level + 1 < size:
                level += 1
                continue
            if layouts == most or usual not in (ANY_TOTAL, mines):
                return 0
            for row in range(size):
                number = regions.mines_around[members[row]]
                game.shows[row, layouts] = MINED if mined[row] else number
            usual = mines
            layouts += 1
    return layouts


@inner_kernel
def _count_neighbours(
    regions: Regions, cells: Grid, steps: NDArray[np.intp], members: NDArray[np.intp]
) -> None:
    """Set the counts around each member and each number beside one, with all undecided."""
    for level, member in enumerate(members):
        regions.mined[level] = -1
        regions.mines_around[member] = around(cells, steps, member)[0]
        for step in steps:
            near = member + step
            if cells[near] <= 8:
                flags, covered = around(cells, steps, near)
                regions.mines_around[near], regions.undecided_around[near] = flags, covered


@inner_kernel
def _decide(
    regions: Regions, cells: Grid, steps: NDArray[np.intp], cell: int, added: int, was: int
) -> bool:
    """Pass a cell's change on to its neighbours. Can the numbers among them still be met?"""
    fits = True
    for step in steps:
        near = np.uint64(cell + step)
        regions.mines_around[near] += added
        regions.undecided_around[near] += was  # One fewer after undecided, one more after a mine.
        missing = cells[near] - regions.mines_around[near]
        fits &= (cells[near] > 8) | (0 <= missing <= regions.undecided_around[near])
    return fits
