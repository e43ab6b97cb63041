"""The `cpsat` engine: CP-SAT enumerates pieces of the frontier, and their tables are joined."""

import numpy as np

from cpmines.board import Board
from cpmines.budget import Budget
from cpmines.engines.cpsat.counting import count_system
from cpmines.engines.density import Density
from cpmines.engines.passes import Weighing
from cpmines.model.boards import system_of
from cpmines.result import Result


def count(board: Board, budget: Budget, density: Density | None = None) -> Result:
    system = system_of(board, budget)
    chances, log10_layouts, layouts, share, _ = count_system(
        system, budget, _weighing(board, density)
    )
    probabilities = system.on_grid(chances, elsewhere=np.nan)
    return Result.counted("cpsat", probabilities, log10_layouts, solutions=layouts, density=share)


def log_layouts(board: Board, budget: Budget, density: Density | None) -> float:
    return count_system(system_of(board, budget), budget, _weighing(board, density)).log_weight


def _weighing(board: Board, density: Density | None) -> Weighing | None:
    return density and Weighing(density, board.grid.size, int(np.count_nonzero(board.flags)))
