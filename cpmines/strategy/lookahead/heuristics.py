"""Rough local estimates about a covered cell, from its neighbours' chances and with no recount.

They treat cells as independent, except where chances sum to a whole number, which nearly always
means that those cells hold a fixed number of mines. Each costs a few dozen operations. The network
was fitted to these very figures, so a change to one needs a new fit.
"""

import numpy as np

from cpmines.strategy.lookahead.neighbours import FAR, NUMBER, UNCERTAIN, NeighbourCounts
from cpmines.support.compiled import inner_kernel

_WHOLE = 1e-3  # A sum of chances this near to a whole number is taken for one.
_NEGLIGIBLE_RISK = 0.004
_BLOCK_CELLS = 9


@inner_kernel
def settling_chance(counts: NeighbourCounts, cell: int, far_chance: float) -> float:
    """The chance that the cell's number settles a neighbour; 0 if the cell looks dead.

    That takes the lowest or the highest number possible. The far neighbours must then be all safe
    or all mines, and the others, which are taken to vary by one mine, at the same extreme.
    """
    mine_chance, far_cells = counts.mine_chance, counts.in_block[FAR, cell]
    expected = -far_cells * far_chance  # Becomes the mines expected in the rest of the block.
    for middle in (cell - counts.stride, cell, cell + counts.stride):
        at = np.uint64(middle - 1)
        expected += (
            mine_chance[at] + mine_chance[at + np.uint64(1)] + mine_chance[at + np.uint64(2)]
        )
    own = 0.0 if counts.is_kind[FAR, cell] else mine_chance[cell]
    far_neighbours = far_cells - counts.is_kind[FAR, cell]
    one_more = expected - own - np.floor(expected - own + _WHOLE)  # The chance of the extra mine.
    if one_more < _WHOLE or abs(expected - np.rint(expected)) < _WHOLE:
        if not far_neighbours:
            return 0.0
        one_more = 0.0
    lowest, highest = 1 - one_more, one_more
    for _ in range(far_neighbours):
        lowest, highest = lowest * (1 - far_chance), highest * far_chance
    return float(lowest + highest)


@inner_kernel
def pair_risk(counts: NeighbourCounts, cell: int, along: int, across: int) -> float:
    """The chance that `cell` and `cell + along` turn out to be a 50/50.

    For that they must hold one mine, and the three cells at each end of the pair must be solid.
    `across` is the step at a right angle to `along`.
    """
    mine = counts.mine_chance
    before, after = cell - along, cell + 2 * along
    walled = mine[before - across] * mine[before] * mine[before + across]
    # An uncertain partner is not in the border, so the cells after it are on the array.
    if walled < _NEGLIGIBLE_RISK or not counts.is_kind[UNCERTAIN, cell + along]:
        return 0.0
    walled *= mine[after - across] * mine[after] * mine[after + across]
    if walled < _NEGLIGIBLE_RISK:
        return 0.0
    # The fewer cells that share a number with the two, the likelier that they differ.
    sharing = _BLOCK_CELLS
    for number in (cell - across, cell + across, cell + along - across, cell + along + across):
        if counts.is_kind[NUMBER, number]:
            sharing = min(sharing, counts.in_block[UNCERTAIN, number])
    return float(walled * min(1.0, 2 * mine[cell] * (1 - mine[cell]) * sharing / (sharing - 1)))


@inner_kernel
def square_risk(counts: NeighbourCounts, cell: int) -> float:
    """The chance that the 2x2 square whose top left is `cell` turns out to be a 50/50.

    For that its mines must lie on one diagonal, and the four cells off its corners must be solid.
    """
    mine, stride = counts.mine_chance, counts.stride
    walled = mine[cell - stride - 1] * mine[cell - stride + 2] if mine[cell + 1] < 1 else 0.0
    if walled < _NEGLIGIBLE_RISK or not counts.is_kind[UNCERTAIN, cell + stride + 1]:
        return 0.0
    walled *= mine[cell + 2 * stride - 1] * mine[cell + 2 * stride + 2]
    ring = (mine[cell], mine[cell + 1], mine[cell + stride + 1], mine[cell + stride])
    variances, one_mine_sides = 1.0, 0
    for side in range(4):
        variances *= ring[side] * (1 - ring[side])
        one_mine_sides += abs(ring[side] + ring[side - 1] - 1) < _WHOLE
    # There are two diagonals. Each side that holds just one mine doubles their chance, but the
    # fourth such side follows from the other three.
    return float(walled * np.sqrt(variances) * (2 << min(one_mine_sides, 3)))
