"""Counting the solutions of any system."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.budget import Budget
from cpmines.engines.arithmetic import Integers, Logs
from cpmines.engines.cpsat.tables import build_tables
from cpmines.engines.passes import Passes, Weighing
from cpmines.model.blocks import paced
from cpmines.model.boxes import Frontier, frontier_of
from cpmines.model.equations import System
from cpmines.result import chance

_EXACT_CELLS = 2500
_MOST_FAR_CELLS_EXACT = 100_000


class Counted(NamedTuple):
    chances: NDArray[np.float64]
    """For each variable, the chance that it is true."""
    log10_layouts: float
    layouts: int | None
    """None where they were counted in logs."""
    density: float | None
    """The expected share of mines, under a weighing."""
    log_weight: float
    """The natural log of the layouts' weight; with no weighing, of their number."""


def count_system(system: System, budget: Budget, weighing: Weighing | None = None) -> Counted:
    """Raises `InconsistentBoard` or `LimitReached`. A weighing is for a system with no total."""
    frontier = frontier_of(system, budget)
    graph, pieces = build_tables(frontier, budget)
    exact = _integers_are_quick(frontier)
    counted = weighed = Passes(graph, Integers() if exact else Logs(), budget)
    if weighing:
        settled = weighing.settled_mines + int(np.count_nonzero(frontier.mines))
        weighed = Passes(graph, Logs(), budget, weighing._replace(settled_mines=settled))

    chances = frontier.mines.astype(np.float64)
    chances[frontier.far] = weighed.far_chance
    for piece in paced(pieces, budget):
        shares = weighed.leaf_shares[piece.first_leaf :][: len(piece.solutions)]
        boxes = [frontier.boxes[box].variables for box in piece.boxes]
        clear = np.array(list(map(len, boxes)), int) - piece.solutions
        for box, *weights in zip(boxes, shares @ piece.solutions, shares @ clear, strict=True):
            chances[box] = chance(*weights)

    share = weighed.far_chance if weighing else None
    if not exact:
        log10_layouts = counted.log_layouts / math.log(10)
        return Counted(chances, log10_layouts, None, share, weighed.log_layouts)
    layouts = counted.layouts << (graph.far if graph.mines is None else 0)
    return Counted(chances, math.log10(layouts), layouts, share, weighed.log_layouts)


def _integers_are_quick(frontier: Frontier) -> bool:
    """Their cost grows with the boxes times the digits. True of any board of 2,500 cells."""
    far = len(frontier.far)
    cells = far + sum(len(box.variables) for box in frontier.boxes)
    return far <= _MOST_FAR_CELLS_EXACT and len(frontier.boxes) * cells <= _EXACT_CELLS**2
