"""Counting any board with the kernels, within limits of time and memory."""

import math
import threading

from cpmines.board import Board, Grid
from cpmines.density import Density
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
    weigh_by,
)
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.limits import Deadline, run_stoppably
from cpmines.model.plan import TOO_ENTANGLED
from cpmines.result import Result

_MOST_LINKS = 9_000_000  # A workspace takes up to 170 bytes for each: 1.5 GiB.
_QUICK_LINKS = 20_000
_MOST_QUICK_CELLS = 100_000
_kept = threading.local()


def count(board: Board, deadline: Deadline, density: Density | None = None) -> Result:
    work = count_tables(board.grid, board.total_mines, deadline)
    log10_layouts = float(work.tally["log_layouts"][0]) / math.log(10)
    if not density:
        return Result("dp", work.probabilities.copy(), log10_layouts)
    del work  # Its tables may be large.
    work = count_tables(board.grid, None, deadline, density)
    share = float(work.tally["far_chance"][0])
    return Result("dp", work.probabilities.copy(), log10_layouts, density=share)


def count_tables(
    grid: Grid, total: int | None, deadline: Deadline, density: Density | None = None
) -> Workspace:
    """A workspace that holds the grid's tables and answer, until this thread's next call."""
    grid = grid.copy()  # To Numba a read-only array is another type, with its own compile.
    total = NO_TOTAL if total is None else total
    (rows, cols), status = grid.shape, TOO_BIG
    if grid.size > _MOST_QUICK_CELLS:
        # Compile here, where Ctrl-C can reach, and not in the thread.
        count_grid(_quick_workspace(1, 1), grid[:1, :1].copy(), NO_TOTAL)
    else:
        # A small workspace bounds the work, so this needs no thread to keep it stoppable.
        work = _workspace(grid, _QUICK_LINKS, density) if density else _quick_workspace(rows, cols)
        status = count_grid(work, grid, total)
    if status in (TOO_BIG, NEEDS_SCALING):
        work = _workspace(grid, _MOST_LINKS, density)
        status = _count_large(work, grid, total, deadline)
    if status == NO_LAYOUT:
        raise InconsistentBoard
    if status in (TOO_BIG, TOO_WIDE):
        raise LimitReached(TOO_ENTANGLED)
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


def _count_large(work: Workspace, grid: Grid, total: int, deadline: Deadline) -> int:
    def count_in_floats() -> int:
        status = count_grid(work, grid, total)
        return count_scaled(work, grid, total) if status == NEEDS_SCALING else status

    status = run_stoppably(count_in_floats, lambda: work.tally["stop"].fill(True), deadline)
    if work.tally[0]["stop"] and status != COUNTED:
        raise deadline.error()
    if status == NEEDS_SCALING:
        count_in_logs(work, deadline)
        status = COUNTED
    if status == COUNTED:
        write_probabilities(work, grid)
    return status
