"""The last resort: counting linked tables in logs, by `engines.passes`.

Nothing is dropped and nothing can overflow, but each link costs several calls of NumPy.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.budget import Budget
from cpmines.engines.arithmetic import Logs
from cpmines.engines.density import Density
from cpmines.engines.dp.boxes import Outline
from cpmines.engines.dp.inside import POLYNOMIAL
from cpmines.engines.dp.propagation import NO_TOTAL
from cpmines.engines.dp.status import COUNTED, Count
from cpmines.engines.dp.workspace import Workspace
from cpmines.engines.passes import JoinGraph, Leaf, Passes
from cpmines.engines.weighing import Weighing
from cpmines.model.blocks import paced
from cpmines.model.plan import too_entangled
from cpmines.result import chance
from cpmines.support.records import Records

_COST_OF_A_LINK = 6  # As Python objects a link takes the room of this many in a workspace.


class LogTerms(NamedTuple):
    """A forward pass as logs, which is how `sampling` reads it."""

    polynomials: Records
    logs: NDArray[np.float64]
    """Of each of `Inside.terms`."""
    scales: NDArray[np.float64]
    root_shares: NDArray[np.float64]
    """For each term of the root, a number in proportion to its layouts of the whole board."""


def count_in_logs(
    workspace: Workspace, outline: Outline, budget: Budget
) -> tuple[Count, NDArray[np.float64], LogTerms]:
    """The count, the chance of each box, and the terms. Raises `InconsistentBoard` or a limit."""
    spans, root = workspace.links.spans[: outline.boxes], workspace.links.spans[outline.tables - 1]
    if root["end_link"] > (room := len(workspace.links.links) // _COST_OF_A_LINK):
        raise too_entangled(f"{room:,} pairs of table rows, counted in logarithms")
    box_sizes = workspace.frontier.boxes["size"][: outline.boxes]
    sizes = np.repeat(box_sizes, spans["end_row"] - spans["first_row"])
    mines = workspace.links.rows["mines"][: len(sizes)]
    rows = paced(enumerate(zip(sizes.tolist(), mines.tolist(), strict=True)), budget)
    graph = JoinGraph(
        far=outline.far,
        mines=None if outline.mines_left == NO_TOTAL else outline.mines_left,
        rows=int(root["end_row"]),
        leaves=[Leaf(row, count, math.comb(size, count)) for row, (size, count) in rows],
        links=workspace.links.links[: root["end_link"]].tolist(),
    )
    mean, spread, cells, _ = workspace.control[0].item()
    weighing = Weighing(Density(mean, spread), cells, outline.settled_mines)
    counted = Passes(graph, Logs(), budget, weighing if mean else None)

    mined = np.add.reduceat(counted.leaf_shares * mines, spans["first_row"])
    clear = np.add.reduceat(counted.leaf_shares * (sizes - mines), spans["first_row"])
    box_chances = np.array(list(map(chance, paced(mined, budget), clear)))
    count = Count(COUNTED, float(counted.log_layouts), float(counted.far_chance))
    return count, box_chances, _terms_of(counted, outline)


def _terms_of(counted: Passes, outline: Outline) -> LogTerms:
    lows, starts = np.array(counted.lows), np.array(counted.starts)
    polynomials = np.empty(len(lows), POLYNOMIAL)
    polynomials["low"], polynomials["end"] = lows, lows + np.diff(starts)
    polynomials["origin"] = starts[:-1] - lows
    root = slice(starts[-2], None)
    root_shares = np.exp(counted.inside[root] + counted.outside[root] - counted.layouts)
    return LogTerms(polynomials, counted.inside, np.ones(outline.tables), root_shares)
