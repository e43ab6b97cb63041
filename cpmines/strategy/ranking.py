"""What choosing a guess leaves behind: the click, the method, and the cells that it compared.

This is all that a caller reads. Every other array of a `Player` is scratch.
"""

import math
from typing import NamedTuple

import numpy as np

from cpmines.strategy.position import NO_CELL
from cpmines.support.compiled import inner_kernel
from cpmines.support.records import ZERO, Record, Records, new_record, record_type

SAFEST, FORCED, ISOLATED, ENDGAME, LOOKAHEAD = (ZERO + method for method in range(5))
"""The methods. Like `ZERO`, they are NumPy's integers, so that they are not literals to Numba."""

# A figure that a method does not work out is NaN, 0 or false.
CHOICE = record_type(
    method=np.intp,
    cell=np.intp,
    value=np.float64,  # The chance to win the endgame or clear the region, or the estimate of it.
    compared=np.intp,  # How many entries there are.
    layouts=np.intp,  # How many layouts an exact search covered,
    nodes=np.intp,  # and how many sets of them it looked at.
    fitted=np.bool_,  # Whether the look-ahead used the network,
    cutoff=np.float64,  # and the cutoff of its last round.
)
ENTRY = record_type(
    cell=np.intp,
    safety=np.float64,
    value=np.float64,  # As in `CHOICE`, for a click on this cell.
    progress=np.float64,  # The chance that it is safe and frees a living cell.
    dead=np.bool_,  # It shows the same number whenever it is safe.
    pruned=np.bool_,  # The search proved it no better than the best, or a round left it out.
)


class Ranking(NamedTuple):
    choice: Record
    """One `CHOICE`."""
    entries: Records
    """An `ENTRY` for each cell compared: the group of a `FORCED` guess, the cells of an `ISOLATED`
    region or of the `ENDGAME`, the `LOOKAHEAD`'s candidates from the best down, or the `SAFEST`.
    """


def new_ranking(cells: int) -> Ranking:
    return Ranking(new_record(CHOICE), np.empty(cells, ENTRY))


@inner_kernel
def start_ranking(ranking: Ranking, method: int) -> None:
    choice = ranking.choice
    choice.method, choice.cell, choice.fitted = method, NO_CELL, False
    choice.value = choice.cutoff = math.nan
    choice.compared = choice.layouts = choice.nodes = 0


@inner_kernel
def add_entry(ranking: Ranking, cell: int, safety: float) -> None:
    entry = ranking.entries[ranking.choice.compared]
    entry.cell, entry.safety = cell, safety
    entry.value = entry.progress = math.nan
    entry.dead = entry.pruned = False
    ranking.choice.compared += 1
