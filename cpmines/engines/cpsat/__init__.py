"""The `cpsat` engine: CP-SAT enumerates pieces of the frontier, and their tables are joined."""

import math

import numpy as np

from cpmines.board import Board
from cpmines.budget import Budget
from cpmines.engines.arithmetic import Integers, Logs
from cpmines.engines.cpsat.tables import build_tables
from cpmines.engines.density import Density
from cpmines.engines.network import Count, Weighing
from cpmines.model.boxes import Frontier, frontier_of
from cpmines.result import Result, chance

_EXACT_CELLS = 2500
_MOST_FAR_CELLS_EXACT = 100_000


def count(board: Board, budget: Budget, density: Density | None = None) -> Result:
    frontier = frontier_of(board, budget)
    network, pieces = build_tables(frontier, budget)
    exact = _integers_are_quick(frontier)
    counted = weighed = Count(network, Integers() if exact else Logs(), budget)
    if density:
        settled = int(np.count_nonzero(board.flags | (frontier.settled == 1)))
        weighing = Weighing(density, board.grid.size - network.far, settled)
        weighed = Count(network, Logs(), budget, weighing)

    probabilities = frontier.settled
    flat = probabilities.ravel()
    flat[frontier.far] = weighed.far_chance
    for piece in pieces:
        shares = weighed.leaf_shares[piece.first_leaf :][: len(piece.solutions)]
        boxes = [frontier.boxes[box].cells for box in piece.boxes]
        clear = np.array([len(cells) for cells in boxes], int) - piece.solutions
        for cells, *weights in zip(boxes, shares @ piece.solutions, shares @ clear, strict=True):
            flat[cells] = chance(*weights)

    share = weighed.far_chance if density else None
    if not exact:
        return Result("cpsat", probabilities, counted.log_layouts / math.log(10), density=share)
    solutions = counted.layouts << (network.far if network.mines is None else 0)
    return Result("cpsat", probabilities, math.log10(solutions), solutions, density=share)


def _integers_are_quick(frontier: Frontier) -> bool:
    """Their cost grows with the boxes times the digits. True of any board of 2,500 cells."""
    far = len(frontier.far)
    cells = far + sum(len(box.cells) for box in frontier.boxes)
    return far <= _MOST_FAR_CELLS_EXACT and len(frontier.boxes) * cells <= _EXACT_CELLS**2
