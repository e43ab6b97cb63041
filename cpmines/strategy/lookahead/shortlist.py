"""Picking the few cells that deserve a look ahead.

Scoring a click takes several recounts, so every covered cell first gets a *priority* from local
heuristics alone, and only the highest are scored. A good click with a low priority is missed.
"""

import numpy as np

from cpmines.board import COVERED, Grid
from cpmines.strategy.lookahead.heuristics import pair_risk, settling_chance
from cpmines.strategy.lookahead.neighbours import FAR, NUMBER, UNCERTAIN, NeighbourCounts
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import Records, record_type

CANDIDATE = record_type(cell=np.intp, safety=np.float64, priority=np.float64)

_LEAST_SHARE = 0.75  # Of the highest priority. A cell with less is left out.
_SAFE_PRIORITY = 2  # More than any guess can have.
_SETTLING_WEIGHT = 0.05
_RESCUE_WEIGHT = 0.5
_FRONTIER_WEIGHT = 0.007  # A number tells more beside other numbers, and less beside far cells.
_FEW_FAR_CELLS = 3  # In a block. With no more, a far cell is in a nook, and unlike the others.


@bare_kernel
def shortlist(counts: NeighbourCounts, cells: Grid, far_chance: float, candidates: Records) -> int:
    """Fill `candidates` with the cells of highest priority, best first; return how many."""
    assert len(candidates) > 0, "a shortlist has room for a cell"
    listed = 0
    sizes_seen = 0  # Bit n is set once a far cell with a block of n far cells has been met.
    for cell in range(len(cells)):
        if cells[cell] != COVERED or counts.mine_chance[cell] == 1:
            continue
        far_cells = counts.in_block[FAR, cell]
        if (
            counts.is_kind[FAR, cell]
            and far_cells == counts.in_block[UNCERTAIN, cell]
            and far_cells > _FEW_FAR_CELLS
        ):
            # Cells with only far neighbours, and equally many, fare alike: the first will do.
            if sizes_seen >> far_cells & 1:
                continue
            sizes_seen |= 1 << far_cells
        safety = 1.0 - counts.mine_chance[cell]
        priority = _priority(counts, cell, safety, far_chance)
        if priority and (listed < len(candidates) or priority > candidates[listed - 1].priority):
            listed = min(listed + 1, len(candidates))
            place = listed - 1
            while place and candidates[place - 1].priority < priority:
                candidates[place] = candidates[place - 1]
                place -= 1
            candidate = candidates[place]
            candidate.cell, candidate.safety, candidate.priority = cell, safety, priority
    while listed and candidates[listed - 1].priority < _LEAST_SHARE * candidates[0].priority:
        listed -= 1
    return listed


@inner_kernel
def _priority(counts: NeighbourCounts, cell: int, safety: float, far_chance: float) -> float:
    """A guess's safety with small bonuses. A safe cell has more if it lives, and 0 if dead."""
    settling = settling_chance(counts, cell, far_chance)
    if safety == 1:
        return _SAFE_PRIORITY + settling if settling else 0.0
    fifty_fifty = 0.0
    for along, across in ((1, counts.stride), (counts.stride, 1)):
        fifty_fifty = max(fifty_fifty, pair_risk(counts, cell, along, across))
        fifty_fifty = max(fifty_fifty, pair_risk(counts, cell, -along, across))
    lost_anyway = fifty_fifty / 2  # That much of this click's risk would have to be run later.
    far_neighbours = counts.in_block[FAR, cell] - counts.is_kind[FAR, cell]
    return float(
        safety * (1 + _SETTLING_WEIGHT * settling + _RESCUE_WEIGHT * lost_anyway)
        + safety * _FRONTIER_WEIGHT * (counts.in_block[NUMBER, cell] - far_neighbours)
    )
