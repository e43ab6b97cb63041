"""Uniform layouts, drawn from the tables of the `dp` engine."""

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Grid, Mask
from cpmines.budget import Budget
from cpmines.engines.arithmetic import Logs
from cpmines.engines.dp.drawing import draw_layouts
from cpmines.engines.dp.driver import count_tables
from cpmines.engines.dp.workspace import NO_TOTAL, Workspace

_CELLS_BETWEEN_CHECKS = 1_000_000


def sample_grid(
    grid: Grid,
    total: int | None,
    count: int,
    rng: np.random.Generator,
    budget: Budget | None = None,
) -> Mask:
    """Like `cpmines.sample`, for a grid that may hold `CLEARED` cells."""
    budget = budget or Budget()
    work = count_tables(grid, total, budget)
    logs = work.inside[: work.tally[0]["terms"]]
    if not work.tally[0]["in_logs"]:
        logs = np.log(logs, out=np.full(len(logs), -np.inf), where=logs > 0)
    root_mines, far_mines = _share_mines(work, logs, count, rng)

    layouts = np.empty((count, *grid.shape), np.bool_)
    step = max(1, _CELLS_BETWEEN_CHECKS // grid.size)
    for start in range(0, count, step):
        budget.check()
        some = slice(start, start + step)
        draw_layouts(work, logs, root_mines[some], far_mines[some], rng, layouts[some])
    return layouts


def _share_mines(
    work: Workspace, logs: NDArray[np.float64], count: int, rng: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each layout, how many mines the root's polynomial counts and how many lie far."""
    tally = work.tally[0]
    far, mines = int(tally["far"]), int(tally["mines"])
    if mines == NO_TOTAL:
        return np.zeros(count, np.int64), rng.binomial(far, 0.5, count)

    root = work.rows[work.tables[tally["tables"] - 1]["first_row"]]
    left = mines - int(root["low"])
    choices = range(max(0, left - int(root["size"]) + 1), min(far, left) + 1)
    terms = left - np.array(choices)
    weights = logs[root["start"] + terms] - tally["log_tilt"] * terms
    weights += Logs().binomials(far, choices)[0]
    weights = np.exp(weights - weights.max())
    far_mines = rng.choice(left - terms, count, p=weights / weights.sum())
    return mines - far_mines, far_mines
