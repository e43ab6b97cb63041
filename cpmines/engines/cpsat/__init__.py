"""The `cpsat` engine: CP-SAT enumerates pieces of the frontier, and their tables are joined."""

import numpy as np

from cpmines.board import Minefield
from cpmines.budget import Budget
from cpmines.engines.cpsat.counting import Counted, count_system
from cpmines.engines.density import Density
from cpmines.engines.weighing import Weighing
from cpmines.errors import LimitReached
from cpmines.model.boards import system_of
from cpmines.result import Result

_NO_FRACTIONS = LimitReached(
    "there are no fractions, since a board with so many layouts is counted in floating point"
).limit


def count(
    board: Minefield, budget: Budget, density: Density | None = None, exact: bool = False
) -> Result:
    system = system_of(board, budget)
    counted = count_system(system, budget, Weighing.of(board, density), exact)
    fractions = counted.fractions
    return Result.counted(
        "cpsat",
        system.on_grid(counted.chances, elsewhere=np.nan),
        counted.log10_layouts,
        solutions=counted.layouts,
        density=counted.density,
        nodes=counted.nodes,
        exact_chances=None if fractions is None else system.on_grid(fractions, elsewhere=None),
        limit=_NO_FRACTIONS if exact and fractions is None else None,
    )


def count_board(board: Minefield, budget: Budget, density: Density | None) -> Counted:
    return count_system(system_of(board, budget), budget, Weighing.of(board, density))


def log_layouts(board: Minefield, budget: Budget, density: Density | None) -> float:
    return count_board(board, budget, density).log_weight
