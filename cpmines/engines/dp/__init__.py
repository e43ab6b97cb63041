"""The `dp` engine: the tables of `model.plan`, built and joined by compiled code, in floats.

One board passes through `propagation`, `boxes`, `plan`, `links`, `inside` and `outside`.
`kernel` does that in one call; `driver` adds limits, and `scaling` takes the largest boards.
"""

from cpmines.engines.dp.kernel import Count, count_grid
from cpmines.engines.dp.workspace import (
    CLEARED,
    COUNTED,
    NO_TOTAL,
    Workspace,
    new_workspace,
    stop_counting,
    weigh_by,
)

__all__ = [
    "CLEARED",
    "COUNTED",
    "NO_TOTAL",
    "Count",
    "Workspace",
    "count_grid",
    "new_workspace",
    "stop_counting",
    "weigh_by",
]
