"""Counting boards whose counts overflow a float, and whose polynomials have thousands of terms.

Weigh each mine by a *tilt* at which the real total is a likely one. Then only a narrow band of
each polynomial matters, and the rest is dropped. What is dropped is at most `NEGLIGIBLE` of the
weight of all totals for each table, so the error is bounded once the real total is seen to hold
a fair share of that weight. Each tilt that is tried costs a forward pass. Where none will do, or
where a dropped term may be all that keeps a cell from looking certain, the count is left to `logs`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, Grid
from cpmines.budget import Budget
from cpmines.engines.dp.boxes import Outline
from cpmines.engines.dp.inside import Forward, count_inside
from cpmines.engines.dp.outside import count_outside
from cpmines.engines.dp.propagation import NO_TOTAL
from cpmines.engines.dp.root import weigh_root
from cpmines.engines.dp.status import COUNTED, OUT_OF_RANGE, Count
from cpmines.engines.dp.workspace import Workspace, run_within
from cpmines.support.compiled import load

_FAIR_SHARE = 1e-6
_MOST_TILTS = 12
_LARGEST_STEP = 2.0


def count_scaled(workspace: Workspace, outline: Outline, grid: Grid, budget: Budget) -> Count:
    """Count linked tables in scaled floats; `OUT_OF_RANGE` if the answer cannot be vouched for."""
    control, links, boxes = workspace.control[0], workspace.links, workspace.frontier.boxes
    log_tilt = _first_tilt(outline, grid, control["density"])
    for _ in range(_MOST_TILTS):
        tables = links, boxes, outline, control
        forward = run_within(
            budget, workspace, count_inside, workspace.inside, *tables, log_tilt, True
        )
        if forward.status != COUNTED:
            return Count(forward.status, math.nan, math.nan)
        weighing = workspace.weights, workspace.inside, links.spans, outline, control, forward
        count = load(budget, weigh_root, *weighing)(*weighing)

        if control["density"]:
            is_fair, log_tilt = _judge_by_density(workspace, outline, count)
        else:
            is_fair, log_tilt = _judge_by_total(workspace, outline, count, forward)
        if is_fair:
            passes = workspace.outside, workspace.inside, workspace.weights
            status = run_within(budget, workspace, count_outside, *passes, *tables, forward)
            if status == COUNTED and not _certainties_hold(workspace, outline, count):
                status = OUT_OF_RANGE
            return count._replace(status=status)
    return Count(OUT_OF_RANGE, math.nan, math.nan)


def _first_tilt(outline: Outline, grid: Grid, density: float) -> float:
    """On a board that was dealt at random, the odds of a mine are nearly the right tilt."""
    if density:
        return _log_odds(density)
    if outline.mines_left == NO_TOTAL:
        return 0.0
    safe_cells = np.count_nonzero(grid >= COVERED) - outline.settled_mines - outline.mines_left
    return math.log((outline.mines_left + 1) / (safe_cells + 1))


def _judge_by_total(
    workspace: Workspace, outline: Outline, count: Count, forward: Forward
) -> tuple[bool, float]:
    """Whether the real total has a fair share, and a better tilt by a step of Newton's method."""
    if outline.mines_left == NO_TOTAL:
        return count.status == COUNTED, forward.log_tilt
    mines, terms = root_terms(workspace, outline)
    mean = np.average(mines, weights=terms)
    variance = np.average((mines - mean) ** 2, weights=terms)
    # Under the tilt, each far cell holds a mine by its own chance.
    tilt = math.exp(forward.log_tilt)
    far, far_chance = outline.far, tilt / (1 + tilt)
    mean, variance = mean + far * far_chance, variance + far * far_chance * (1 - far_chance)
    log_all_totals = math.log(terms.sum()) + forward.log_scale + far * math.log1p(tilt)

    log_fewest = math.log(_FAIR_SHARE) + log_all_totals - forward.log_tilt * outline.mines_left
    step = np.clip((outline.mines_left - mean) / max(variance, 1e-9), -_LARGEST_STEP, _LARGEST_STEP)
    is_fair = count.status == COUNTED and count.log_layouts > log_fewest
    return is_fair, forward.log_tilt + float(step)


def _judge_by_density(workspace: Workspace, outline: Outline, count: Count) -> tuple[bool, float]:
    """Likewise. The right tilt is the odds of the expected density, which each count refines."""
    _, terms = root_terms(workspace, outline)
    # The greatest weight is 1, so this is the share of the tilted layouts that is left.
    share = np.average(workspace.weights["relative"][: len(terms)], weights=terms)
    return bool(share > _FAIR_SHARE), _log_odds(count.far_chance)


def _log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))


def root_terms(
    workspace: Workspace, outline: Outline
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """After a forward pass: the numbers of mines that the root has terms for, and those terms."""
    row = workspace.links.spans[outline.tables - 1]["first_row"]
    low, end, origin = workspace.inside.polynomials[row].item()
    return np.arange(low, end), workspace.inside.terms[origin + low : origin + end]


def _certainties_hold(workspace: Workspace, outline: Outline, count: Count) -> bool:
    """Whether the links alone, with no number rounded, prove each cell that looks certain."""
    if outline.far and count.far_chance in (0, 1):
        return False
    spans = workspace.links.spans[: outline.boxes]
    rows = workspace.links.rows[: spans[-1]["end_row"]]
    choices = np.add.reduceat(rows["alive"], spans["first_row"], dtype=int)
    looks_certain = np.isin(workspace.outside.box_chances[: outline.boxes], (0, 1))
    return bool((choices[looks_certain] == 1).all())
