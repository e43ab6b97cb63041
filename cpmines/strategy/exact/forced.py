"""Guesses that no play can avoid, and that are therefore best made at once.

Take two equal groups of cells, such that every other cell which could ever show a number touches
as many of one group as of the other. If the mines must fill one group or the other, nothing
will ever tell which: a 50/50. Two single cells of that kind are *twins*. Where at most one twin
is a mine, some perfect line of play starts with them, even if both may be safe.

Twins show the same number, but the two sides of a longer chain may not. Clicking now loses nothing
only on a side that tells all that the other would. If neither does, the better side can depend on
what is learnt elsewhere, so the chain is left to the other methods.

The test is local and needs no count: it looks at each pair of cells beside a number that lacks
one mine. It finds the common shapes, not every unavoidable guess.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Grid
from cpmines.engines.dp import CLEARED
from cpmines.strategy.position import Indices, Position, around
from cpmines.strategy.ranking import FORCED, Ranking, add_entry, start_ranking
from cpmines.support.compiled import bare_kernel, inner_kernel

Sides = NDArray[np.int8]


class Chain(NamedTuple):
    """Scratch: the two groups being tried."""

    members: Indices
    """The cells of both. The first is the one to click."""
    sides: Sides
    """For each cell of the board: 1 or -1 for its group, and 0 if it is in neither. So a sum over
    some cells is 0 just if they hold as many of one group as of the other."""


def new_chain(cells: int) -> Chain:
    return Chain(np.empty(cells, np.intp), np.zeros(cells, np.int8))


@bare_kernel
def choose_forced(chain: Chain, position: Position, ranking: Ranking) -> bool:
    """Put the first unavoidable guess in the ranking; false if none is found."""
    size = _find_chain(chain, position.cells, position.steps)
    if size:
        start_ranking(ranking, FORCED)
        for cell in chain.members[:size]:
            add_entry(ranking, cell, 1 - position.chances[cell])
        ranking.choice.cell = chain.members[0]
    return size > 0


@inner_kernel
def _find_chain(chain: Chain, cells: Grid, steps: Indices) -> int:
    """Leave an unavoidable guess in `members` and return its size, or return 0."""
    members, sides = chain
    for number in range(len(cells)):
        if not 0 < cells[number] < CLEARED:
            continue
        flags, covered = around(cells, steps, number)
        if cells[number] - flags != 1:
            continue
        for later in range(len(steps)):
            for earlier in range(later):
                one, other = number + steps[earlier], number + steps[later]
                if cells[one] != COVERED or cells[other] != COVERED:
                    continue
                members[0], members[1], sides[one], sides[other] = one, other, -1, 1
                # With more covered cells beside the number, the two can only be twins.
                group = members[: _extend(chain, cells, steps) if covered == 2 else 2]
                forced = _is_balanced(cells, steps, sides, group)
                if forced and not _tells_all(cells, steps, sides, group):
                    members[0], members[1] = other, one
                    forced = _tells_all(cells, steps, sides, group)
                for cell in group:
                    sides[cell] = 0
                if forced:
                    return len(group)
    return 0


@inner_kernel
def _extend(chain: Chain, cells: Grid, steps: Indices) -> int:
    """Grow a pair along every number that puts one mine in two cells. Returns the new size."""
    members, sides = chain
    done, size = 0, 2
    while done < size:
        cell = members[done]
        done += 1
        for step in steps:
            number = cell + step
            if cells[number] < CLEARED and around(cells, steps, number) == (cells[number] - 1, 2):
                for onward in steps:
                    partner = number + onward
                    if cells[partner] == COVERED and not sides[partner]:
                        members[size], sides[partner] = partner, -sides[cell]
                        size += 1
    return size


@inner_kernel
def _is_balanced(cells: Grid, steps: Indices, sides: Sides, group: Indices) -> bool:
    """Whether neither the total nor any number outside the group could tell its sides apart."""
    excess = 0
    for cell in group:
        excess += sides[cell]
        for step in steps:
            witness = cell + step
            if not sides[witness] and cells[witness] != FLAG and cells[witness] != CLEARED:
                excess_around = 0
                for onward in steps:
                    excess_around += sides[witness + onward]
                if excess_around:
                    return False
    return excess == 0


@inner_kernel
def _tells_all(cells: Grid, steps: Indices, sides: Sides, group: Indices) -> bool:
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
def _view(cells: Grid, steps: Indices, sides: Sides, cell: int, centre: int) -> int:
    """A cell's view as bits: bit `d` for `centre + steps[d]`, and bit 8 for any other cell."""
    view = 0
    for step in steps:
        if cells[cell + step] == COVERED and not sides[cell + step]:
            direction = 0
            while direction < len(steps) and centre + steps[direction] != cell + step:
                direction += 1
            view |= 1 << direction
    return view
