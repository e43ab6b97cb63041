"""Uniform layouts, drawn from the tables of a count."""

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Grid, Mask
from cpmines.budget import Budget
from cpmines.engines.dp.boxes import Outline
from cpmines.engines.dp.drawing import draw_layouts
from cpmines.engines.dp.driver import count_tables
from cpmines.engines.dp.logs import LogTerms
from cpmines.engines.dp.propagation import NO_TOTAL
from cpmines.engines.dp.scaling import root_terms
from cpmines.engines.dp.workspace import Workspace
from cpmines.model.blocks import blocks
from cpmines.support.compiled import load


def sample_grid(
    grid: Grid,
    total: int | None,
    count: int,
    rng: np.random.Generator,
    budget: Budget | None = None,
) -> Mask:
    """Like `cpmines.sample`, for a grid that may hold `CLEARED` cells."""
    budget = budget or Budget()
    layouts = np.empty((count, *grid.shape), np.bool_)  # First, so that a refusal comes at once.
    _, _, workspace, outline, log_terms = count_tables(grid, total, budget)
    terms = log_terms or _as_logs(workspace, outline)
    root_mines, far_mines = np.empty((2, count), np.int64)
    for some in blocks(count, budget):
        drawn = _share_mines(workspace, outline, terms, len(layouts[some]), rng)
        root_mines[some], far_mines[some] = drawn

    tables = (
        workspace.cells.state,
        workspace.frontier.boxes,
        workspace.joins.tables,
        workspace.links,
        outline,
        terms,
    )
    links = int(workspace.links.spans[outline.tables - 1]["end_link"])
    budget.check()
    for some in blocks(count, budget, cost=grid.size + links):
        arguments = layouts[some], root_mines[some], far_mines[some], rng, *tables
        load(budget, draw_layouts, *arguments)(*arguments)
    return layouts


def _as_logs(workspace: Workspace, outline: Outline) -> LogTerms:
    """The terms and weights of a count in floats."""
    inside = workspace.inside
    _, root = root_terms(workspace, outline)
    polynomial = inside.polynomials[workspace.links.spans[outline.tables - 1]["first_row"]]
    terms = inside.terms[: polynomial["origin"] + polynomial["end"]]  # The root's are the last.
    logs = np.log(terms, out=np.full(len(terms), -np.inf), where=terms > 0)
    root_shares = root * workspace.weights["relative"][: len(root)]
    return LogTerms(inside.polynomials, logs, inside.scales, root_shares)


def _share_mines(
    workspace: Workspace, outline: Outline, terms: LogTerms, count: int, rng: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each layout, how many mines the root's polynomial counts and how many lie far."""
    if outline.mines_left == NO_TOTAL:
        return np.zeros(count, np.int64), rng.binomial(outline.far, 0.5, count)
    root = terms.polynomials[workspace.links.spans[outline.tables - 1]["first_row"]]
    shares = terms.root_shares[::-1]  # A seed's layouts rest on this order: fewest far mines first.
    root_mines = int(root["end"]) - 1 - rng.choice(len(shares), count, p=shares / shares.sum())
    return root_mines, outline.mines_left - root_mines
