"""The `dp` engine: the tables of `model.plan`, built and joined by compiled code, in floats.

One board passes through `propagation`, `boxes`, `plan`, `links`, `inside` and `outside`.
`kernel` does that in one call; `driver` adds limits, and `scaling` takes the largest boards.
"""

from cpmines.engines.dp.kernel import count_grid
from cpmines.engines.dp.workspace import (
    CLEARED,
    COUNTED,
    NO_TOTAL,
    Workspace,
    new_workspace,
    weigh_by,
)

__all__ = [
    "CLEARED",
    "COUNTED",
    "NO_TOTAL",
    "Workspace",
    "count_grid",
    "new_workspace",
    "weigh_by",
]
