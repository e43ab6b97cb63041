"""Counting any board with the kernels, within limits of time and memory.

A board is first tried in a small workspace, which each thread keeps. That bounds the work, so the
call needs no thread of its own to be stoppable. If it fails, the board gets all the room that the
budget allows, and is counted in plain floats, else in scaled floats, else in logs.
"""

import math
import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Board, Grid
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.dp.boxes import Outline
from cpmines.engines.dp.kernel import count_unscaled
from cpmines.engines.dp.logs import LogTerms, count_in_logs
from cpmines.engines.dp.outside import write_chances
from cpmines.engines.dp.propagation import NO_TOTAL
from cpmines.engines.dp.scaling import count_scaled
from cpmines.engines.dp.status import (
    COUNTED,
    NO_LAYOUT,
    NO_ROOM,
    OUT_OF_RANGE,
    STOPPED,
    TOO_WIDE,
    Count,
)
from cpmines.engines.dp.words import PLACES
from cpmines.engines.dp.workspace import (
    Workspace,
    links_within,
    new_workspace,
    run_within,
    weigh_by,
)
from cpmines.errors import Cause, InconsistentBoard, LimitReached
from cpmines.model.plan import too_entangled, too_wide
from cpmines.result import Result
from cpmines.support.compiled import load

_QUICK_LINKS = 20_000
_MOST_QUICK_CELLS = 100_000
# Below this, a count in floats is off by far less than a half, so rounding makes it exact.
_LOG_OF_FEW = math.log(10**6)
_kept = threading.local()


class Counted(NamedTuple):
    answer: Count
    chances: NDArray[np.float64]
    workspace: Workspace
    """It holds the tables until this thread's next count."""
    outline: Outline
    log_terms: LogTerms | None = None
    """After a count in logs, these stand in for the workspace's terms and weights."""


def count(
    board: Board, budget: Budget, density: Density | None = None, exact: bool = False
) -> Result:
    assert not exact, "floats give no fractions"
    # Each workspace is let go at once, since its tables may be large.
    whole, chances = count_tables(board.grid, board.total_mines, budget)[:2]
    share = None
    if density:
        weighed, chances = count_tables(board.grid, None, budget, density)[:2]
        share = weighed.far_chance
    layouts = round(math.exp(whole.log_layouts)) if whole.log_layouts < _LOG_OF_FEW else None
    log10_layouts = whole.log_layouts / math.log(10)
    return Result.counted("dp", chances, log10_layouts, solutions=layouts, density=share)


def log_layouts(board: Board, budget: Budget, density: Density | None) -> float:
    return count_tables(board.grid, board.total_mines, budget, density).answer.log_layouts


def count_tables(
    grid: Grid, total: int | None, budget: Budget, density: Density | None = None
) -> Counted:
    """A finished count; or raise `InconsistentBoard` or `LimitReached`."""
    grid = grid.astype(np.int8, "C")  # A copy, since to Numba a read-only array is another type.
    total = NO_TOTAL if total is None else total
    links = links_within(budget)
    counted = None
    if grid.size <= _MOST_QUICK_CELLS:
        counted = _count_quickly(grid, total, budget, density, min(links, _QUICK_LINKS))
    if counted is None or counted.answer.status in (NO_ROOM, OUT_OF_RANGE):
        counted = _count_large(grid, total, budget, _workspace(grid, links, density))

    status = counted.answer.status
    if status == COUNTED:
        return counted
    if status == NO_LAYOUT:
        raise InconsistentBoard
    if status == STOPPED:
        raise budget.error()
    raise too_wide(PLACES) if status == TOO_WIDE else _lack_of_room(counted)


def _lack_of_room(counted: Counted) -> LimitReached:
    """Which part of the workspace a count has filled before its forward pass."""
    outline, room = counted.outline, len(counted.workspace.frontier.boxes)
    if max(outline.equations, outline.boxes + 8) > room:  # An equation may bring eight boxes.
        text = f"the board has over {room:,} numbers or groups of cells left to count with"
        return LimitReached(text, Cause.MEMORY)
    at_once, in_all = len(counted.workspace.links.keys), len(counted.workspace.links.links)
    return too_entangled(f"{at_once:,} pairs of table rows in one join, or {in_all:,} in all")


def _count_quickly(
    grid: Grid, total: int, budget: Budget, density: Density | None, links: int
) -> Counted:
    if density:
        workspace = _workspace(grid, links, density)
    else:
        if getattr(_kept, "size", None) != (grid.shape, links):
            _kept.workspace, _kept.size = _workspace(grid, links, None), (grid.shape, links)
        workspace = _kept.workspace
    chances = np.empty(grid.shape)
    arguments = workspace, grid, total, chances
    answer, outline = load(budget, count_unscaled, *arguments)(*arguments)
    return Counted(answer, chances, workspace, outline)


def _count_large(grid: Grid, total: int, budget: Budget, workspace: Workspace) -> Counted:
    budget.check()  # The kernel reads the whole grid before it can be stopped.
    chances = np.empty(grid.shape)
    answer, outline = run_within(budget, workspace, count_unscaled, workspace, grid, total, chances)
    if answer.status != OUT_OF_RANGE:
        return Counted(answer, chances, workspace, outline)

    answer = count_scaled(workspace, outline, grid, budget)
    if answer.status == NO_ROOM:
        raise too_entangled(f"{len(workspace.inside.terms):,} partial counts")
    box_chances, log_terms = workspace.outside.box_chances[: outline.boxes], None
    if answer.status == OUT_OF_RANGE:
        answer, box_chances, log_terms = count_in_logs(workspace, outline, budget)
    if answer.status == COUNTED:
        boxes = workspace.frontier.boxes
        arguments = chances, grid, workspace.cells.state, boxes, box_chances, answer.far_chance
        load(budget, write_chances, *arguments)(*arguments)
    return Counted(answer, chances, workspace, outline, log_terms)


def _workspace(grid: Grid, links: int, density: Density | None) -> Workspace:
    rows, cols = grid.shape
    workspace = new_workspace(rows, cols, links)
    if density:
        weigh_by(workspace, density, grid.size)
    return workspace
