"""Splitting the covered cells into regions, by breadth-first search.

Two covered cells are in one region if they touch each other or the same number. So no number,
shown now or later, speaks of two regions: only the total of mines can tie them together. The
price is one pass over the board.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, Grid
from cpmines.engines.dp import CLEARED
from cpmines.strategy.position import Indices
from cpmines.support.compiled import bare_kernel, inner_kernel

_UNSEEN, _REACHED, _PLACED = range(3)


class Regions(NamedTuple):
    members: Indices
    """The covered cells, region by region."""
    starts: Indices
    """Region `r` is `members[starts[r]:starts[r + 1]]`."""
    queue: Indices
    """Scratch: the covered cells and numbers of one region, in the order they were reached."""
    marks: NDArray[np.int8]
    """Scratch: whether each cell is unseen, reached, or placed among the members."""


def new_regions(cells: int) -> Regions:
    members, starts, queue = np.empty((3, cells + 1), np.intp)
    return Regions(members, starts, queue, np.empty(cells, np.int8))


@bare_kernel
def find_regions(regions: Regions, cells: Grid, steps: Indices) -> int:
    """Fill `members` and `starts`, and return the number of regions."""
    for cell in range(len(cells)):
        regions.marks[cell] = _UNSEEN
    found = regions.starts[0] = 0
    for cell in range(len(cells)):
        if cells[cell] == COVERED and regions.marks[cell] == _UNSEEN:
            reached = regions.queue[: _reach(regions, cells, steps, cell)]
            regions.starts[found + 1] = _place(
                regions, cells, steps, reached, regions.starts[found]
            )
            found += 1
    return found


@inner_kernel
def _reach(regions: Regions, cells: Grid, steps: Indices, seed: int) -> int:
    """Put the region of `seed` and its numbers in the queue, and return how many they are."""
    queue, marks = regions.queue, regions.marks
    queue[0], marks[seed] = seed, _REACHED
    head, tail = 0, 1
    while head < tail:
        cell = queue[head]
        head += 1
        for step in steps:
            near = cell + step
            joined = cells[near] == COVERED or (cells[cell] == COVERED and cells[near] < CLEARED)
            if joined and marks[near] == _UNSEEN:
                queue[tail], marks[near] = near, _REACHED
                tail += 1
    return tail


@inner_kernel
def _place(regions: Regions, cells: Grid, steps: Indices, reached: Indices, end: int) -> int:
    """Append the covered cells reached to the members, which end at `end`; return the new end.

    They go number by number, and those beside no number last. Listing decides them in this order,
    and so meets each conflict soon after the decision that caused it.
    """
    members, marks = regions.members, regions.marks
    for number in reached:
        if cells[number] != COVERED:
            for step in steps:
                near = number + step
                if cells[near] == COVERED and marks[near] == _REACHED:
                    members[end], marks[near] = near, _PLACED
                    end += 1
    for cell in reached:
        if cells[cell] == COVERED and marks[cell] == _REACHED:
            members[end], marks[cell] = cell, _PLACED
            end += 1
    return end
