"""The records of all phases, allocated once and reused for every board of one size."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.dp.boxes import Frontier, new_frontier
from cpmines.engines.dp.inside import Inside, new_inside
from cpmines.engines.dp.joins import Joins, new_joins
from cpmines.engines.dp.links import Links, new_links
from cpmines.engines.dp.outside import Outside, new_outside
from cpmines.engines.dp.propagation import Cells, new_cells
from cpmines.engines.dp.root import new_weights
from cpmines.support.compiled import load
from cpmines.support.records import Records, record_type

T = TypeVar("T")

# All room is in proportion to the links, and comes to at most 178 bytes for each.
_LINKS_IN_DEFAULT_MEMORY = 9_000_000
_FEWEST_LINKS = 160  # Enough for the boxes of one equation.
_LINKS_PER_BOX = 16
_TERMS_PER_LINK = 6

CONTROL = record_type(
    density=np.float64,  # The mean of the `Density` that weighs layouts, or 0 if none does.
    spread=np.float64,
    cells=np.int64,  # Those that the density deals mines to.
    stop=np.bool_,
)
"""What the caller sets. The kernels only read it."""


class Workspace(NamedTuple):
    control: Records
    """One `CONTROL`."""
    cells: Cells
    frontier: Frontier
    joins: Joins
    links: Links
    inside: Inside
    weights: Records
    outside: Outside


def new_workspace(rows: int, cols: int, links: int = 200_000) -> Workspace:
    """Room for boards of this size whose joins have this many links. Unused room costs nothing."""
    cells = (rows + 2) * (cols + 2)
    boxes, terms = min(cells, links // _LINKS_PER_BOX), _TERMS_PER_LINK * links
    return Workspace(
        control=np.zeros(1, CONTROL),
        cells=new_cells(cells),
        frontier=new_frontier(cells, boxes),
        joins=new_joins(boxes),
        links=new_links(boxes, links),
        inside=new_inside(boxes, links, terms),
        weights=new_weights(min(cells, 8 * boxes)),
        outside=new_outside(boxes, terms),
    )


def links_within(budget: Budget) -> int:
    """How many links a workspace may have room for."""
    return max(budget.room_for(_LINKS_IN_DEFAULT_MEMORY), _FEWEST_LINKS)


def weigh_by(workspace: Workspace, density: Density, cells: int) -> None:
    """Have every count in this workspace weigh its layouts. `log_layouts` becomes their weight."""
    control = workspace.control[0]
    control["density"], control["spread"], control["cells"] = *density, cells


def stop_counting(workspace: Workspace) -> None:
    """Make the count in progress, and every later one, give up. It is for another thread."""
    workspace.control["stop"] = True


def run_within(
    budget: Budget, workspace: Workspace, kernel: Callable[..., T], *arguments: object
) -> T:
    """Call a kernel that watches this workspace's `stop`, which is set when the budget ends."""
    load(budget, kernel, *arguments)
    return budget.run(lambda: kernel(*arguments), lambda: stop_counting(workspace))
