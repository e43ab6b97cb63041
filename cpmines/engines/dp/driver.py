"""Counting any board with the kernels, within limits of time and memory."""

import math
import threading

import numpy as np

from cpmines.board import Board, Grid
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.dp.kernel import count_grid
from cpmines.engines.dp.outside import write_probabilities
from cpmines.engines.dp.scaling import count_in_logs, count_scaled
from cpmines.engines.dp.workspace import (
    COUNTED,
    NEEDS_SCALING,
    NO_LAYOUT,
    NO_TOTAL,
    TOO_BIG,
    TOO_WIDE,
    Workspace,
    new_workspace,
    stop_counting,
    weigh_by,
)
from cpmines.errors import InconsistentBoard
from cpmines.model.plan import too_entangled
from cpmines.result import Result

_MOST_LINKS = 9_000_000  # A workspace takes up to 170 bytes for each: 1.5 GiB.
_QUICK_LINKS = 20_000
_MOST_QUICK_CELLS = 100_000
_kept = threading.local()


def count(board: Board, budget: Budget, density: Density | None = None) -> Result:
    work = count_tables(board.grid, board.total_mines, budget)
    log10_layouts = float(work.tally["log_layouts"][0]) / math.log(10)
    if not density:
        return Result.counted("dp", work.probabilities.copy(), log10_layouts)
    del work  # Its tables may be large.
    work = count_tables(board.grid, None, budget, density)
    share = float(work.tally["far_chance"][0])
    return Result.counted("dp", work.probabilities.copy(), log10_layouts, density=share)


def log_layouts(grid: Grid, total: int | None, budget: Budget, density: Density | None) -> float:
    """The natural log of the number of a grid's layouts, or of their weight under a density."""
    return float(count_tables(grid, total, budget, density).tally["log_layouts"][0])


def count_tables(
    grid: Grid, total: int | None, budget: Budget, density: Density | None = None
) -> Workspace:
    """A workspace that holds the grid's tables and answer, until this thread's next call."""
    grid = grid.copy()  # To Numba a read-only array is another type, with its own compile.
    total = NO_TOTAL if total is None else total
    (rows, cols), status = grid.shape, TOO_BIG
    if grid.size > _MOST_QUICK_CELLS:
        # Compile here, where Ctrl-C can reach, and not in the thread.
        count_grid(_quick_workspace(1, 1), grid[:1, :1].copy(), NO_TOTAL, np.empty((1, 1)))
    else:
        # A small workspace bounds the work, so this needs no thread to keep it stoppable.
        work = _workspace(grid, _QUICK_LINKS, density) if density else _quick_workspace(rows, cols)
        status = count_grid(work, grid, total, work.probabilities).status
    if status in (TOO_BIG, NEEDS_SCALING):
        work = _workspace(grid, _MOST_LINKS, density)
        status = _count_large(work, grid, total, budget)
    if status == NO_LAYOUT:
        raise InconsistentBoard
    if status in (TOO_BIG, TOO_WIDE):
        raise too_entangled()
    return work


def _workspace(grid: Grid, links: int, density: Density | None) -> Workspace:
    rows, cols = grid.shape
    work = new_workspace(rows, cols, links)
    if density:
        weigh_by(work, density, grid.size)
    return work


def _quick_workspace(rows: int, cols: int) -> Workspace:
    work: Workspace | None = getattr(_kept, "work", None)
    if work is None or work.probabilities.shape != (rows, cols):
        work = _kept.work = new_workspace(rows, cols, links=_QUICK_LINKS)
    return work


def _count_large(work: Workspace, grid: Grid, total: int, budget: Budget) -> int:
    def count_in_floats() -> int:
        status = count_grid(work, grid, total, work.probabilities).status
        return count_scaled(work, grid, total) if status == NEEDS_SCALING else status

    status = budget.run(count_in_floats, lambda: stop_counting(work))
    if work.tally[0]["stop"] and status != COUNTED:
        raise budget.error()
    if status == NEEDS_SCALING:
        count_in_logs(work, budget)
        status = COUNTED
    if status == COUNTED:
        write_probabilities(work, grid, work.probabilities)
    return status
