"""The `dp` engine: the tables of `model.plan`, built and joined by compiled code, in floats.

A count has these phases. Each writes only to its own record of arrays, which is defined beside
its kernel, and reads those of the phases before it.

    propagation   settles the cells that single numbers force
    boxes         makes equations of the other numbers, and boxes of their cells
    joins         chooses which tables to join, in what order
    links         finds the rows of each table, and which two rows make which
    inside        the forward pass: counts the layouts of each row
    root          weighs the last table by the total or the density
    outside       the backward pass: finds each cell's chance of a mine

`kernel` runs them all in one compiled call. `driver` adds the limits, and hands the counts that
overflow a float to `scaling` and `logs`. `sampling` draws layouts from the tables of a count.

The names below are for compiled callers, to whom a `Workspace` is opaque.
"""

from cpmines.engines.dp.kernel import count_grid, count_unscaled
from cpmines.engines.dp.propagation import CLEARED, NO_TOTAL
from cpmines.engines.dp.status import COUNTED, Count
from cpmines.engines.dp.workspace import Workspace, new_workspace, stop_counting, weigh_by

__all__ = [
    "CLEARED",
    "COUNTED",
    "NO_TOTAL",
    "Count",
    "Workspace",
    "count_grid",
    "count_unscaled",
    "new_workspace",
    "stop_counting",
    "weigh_by",
]
