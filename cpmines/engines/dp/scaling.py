"""Counting boards whose counts overflow a float, and whose polynomials have thousands of terms.

Weigh each mine by a *tilt* at which the real total is a likely one. Then only a narrow band of
each polynomial matters, and the rest is dropped. What is dropped is at most `NEGLIGIBLE` of the
weight of all totals for each table, so the error is bounded once the real total is seen to hold
a fair share of that weight. Where it is not, or where a dropped term may be all that keeps a cell
from looking certain, the same links are counted again in logs, with nothing dropped.
"""

import math

import numpy as np

from cpmines.board import COVERED, Grid
from cpmines.budget import Budget
from cpmines.engines.arithmetic import Logs
from cpmines.engines.density import Density
from cpmines.engines.dp.inside import count_inside
from cpmines.engines.dp.outside import count_outside, weigh_root
from cpmines.engines.dp.workspace import COUNTED, NEEDS_SCALING, NO_TOTAL, Workspace
from cpmines.engines.network import Count, Leaf, Network, Weighing
from cpmines.model.plan import too_entangled
from cpmines.result import chance

_FAIR_SHARE = 1e-6
_MOST_TILTS = 12
_LARGEST_STEP = 2.0
_MOST_LINKS_IN_LOGS = 1_500_000


def count_scaled(work: Workspace, grid: Grid, total: int) -> int:
    """Count linked tables in scaled floats; `NEEDS_SCALING` if the answer cannot be vouched for."""
    tally = work.tally[0]
    if tally["density"]:
        return _count_by_density(work)
    mines, safe_cells = tally["mines"], np.count_nonzero(grid >= COVERED) - total
    # On a board that was dealt at random, the odds of a mine are nearly the right tilt.
    log_tilt = 0.0 if total == NO_TOTAL else math.log((mines + 1) / (safe_cells + 1))
    for _ in range(_MOST_TILTS):
        status = count_inside(work, log_tilt, True)
        if status != COUNTED:
            return status
        log_weight, mean, variance = _spread_of_totals(work)
        least_layouts = math.log(_FAIR_SHARE) + log_weight - log_tilt * mines
        if weigh_root(work) and (total == NO_TOTAL or tally["log_layouts"] > least_layouts):
            return _finish(work)
        newton_step = (mines - mean) / max(variance, 1e-9)
        log_tilt += float(np.clip(newton_step, -_LARGEST_STEP, _LARGEST_STEP))
    return NEEDS_SCALING


def _count_by_density(work: Workspace) -> int:
    """The right tilt is the odds of the expected density, which each count estimates better."""
    tally = work.tally[0]
    density = tally["density"]
    for _ in range(_MOST_TILTS):
        status = count_inside(work, math.log(density / (1 - density)), True)
        if status != COUNTED:
            return status
        weigh_root(work)
        root = work.rows[work.tables[tally["tables"] - 1]["first_row"]]
        terms = slice(root["start"], root["start"] + root["size"])
        # The greatest weight is 1, so this is the share of the tilted layouts that is left.
        if np.average(work.outside[terms], weights=work.inside[terms]) > _FAIR_SHARE:
            return _finish(work)
        density = tally["far_chance"]
    return NEEDS_SCALING


def _finish(work: Workspace) -> int:
    status = count_outside(work)
    return NEEDS_SCALING if status == COUNTED and not _certainties_hold(work) else status


def _spread_of_totals(work: Workspace) -> tuple[float, float, float]:
    """Under the tilt: the log of the weight of all totals, and their mean and variance."""
    tally = work.tally[0]
    root = work.rows[work.tables[tally["tables"] - 1]["first_row"]]
    weights = work.inside[root["start"] :][: root["size"]]
    mines = root["low"] + np.arange(root["size"])
    mean = np.average(mines, weights=weights)
    variance = np.average((mines - mean) ** 2, weights=weights)

    far, tilt = tally["far"], math.exp(tally["log_tilt"])
    density = tilt / (1 + tilt)
    log_weight = math.log(weights.sum()) + tally["log_scale"] + far * math.log1p(tilt)
    return log_weight, mean + far * density, variance + far * density * (1 - density)


def _certainties_hold(work: Workspace) -> bool:
    """Whether the links alone, with no number rounded, prove each cell that looks certain."""
    tally = work.tally[0]
    if tally["far"] and tally["far_chance"] in (0, 1):
        return False
    boxes = work.tables[: tally["boxes"]]
    rows = work.rows[: boxes[-1]["end_row"]]
    choices = np.add.reduceat(rows["alive"], boxes["first_row"], dtype=int)
    return bool((choices[np.isin(boxes["chance"], (0, 1))] == 1).all())


def count_in_logs(work: Workspace, budget: Budget) -> None:
    """Count linked tables in NumPy, leaving the chances and the logs of `inside` in `work`."""
    tally = work.tally[0]
    boxes, root = work.tables[: tally["boxes"]], work.tables[tally["tables"] - 1]
    if root["end_link"] > _MOST_LINKS_IN_LOGS:
        raise too_entangled()
    sizes = np.repeat(boxes["size"], boxes["end_row"] - boxes["first_row"])
    mines = work.rows["mines"][: len(sizes)]
    network = Network(
        far=int(tally["far"]),
        mines=None if tally["mines"] == NO_TOTAL else int(tally["mines"]),
        rows=int(root["end_row"]),
        leaves=[
            Leaf(row, count, math.comb(size, count))
            for row, (size, count) in enumerate(zip(sizes.tolist(), mines.tolist(), strict=True))
        ],
        links=work.links[: root["end_link"]].tolist(),
    )
    density = Density(float(tally["density"]), float(tally["spread"]))
    weighing = Weighing(density, int(tally["cells"] - tally["far"]), int(tally["flags"]))
    counted = Count(network, Logs(), budget, weighing if density.mean else None)

    mined = np.add.reduceat(counted.leaf_shares * mines, boxes["first_row"])
    clear = np.add.reduceat(counted.leaf_shares * (sizes - mines), boxes["first_row"])
    boxes["chance"] = list(map(chance, mined, clear))
    tally["far_chance"], tally["log_layouts"] = counted.far_chance, counted.log_layouts

    rows = work.rows[: network.rows]
    rows["low"], rows["start"] = counted.lows, counted.starts[:-1]
    rows["size"] = np.diff(counted.starts)
    work.tables["scale"][: tally["tables"]] = 1
    work.inside[: len(counted.inside)] = counted.inside
    tally["terms"], tally["log_tilt"], tally["in_logs"] = len(counted.inside), 0, True
