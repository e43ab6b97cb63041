"""What a total near the least or the most that the numbers allow says about each component.

If all components together can shed only a few mines, none can take on more than the others shed.
That is a bound on one component, so CP-SAT can use it without seeing the rest of the board.
"""

from collections.abc import Iterator

import numpy as np
from ortools.sat.python.cp_model import LinearExpr

from cpmines.budget import Budget
from cpmines.engines.proofs.windows import component_groups, upper_bound
from cpmines.model.equations import Indices, Values
from cpmines.model.presolve import Presolved
from cpmines.model.window import Window, literals_in

_AMPLE_MINES = 20


def has_ample_far_cells(presolved: Presolved, values: Values) -> bool:
    """Whether the cells beside no number can make up for most changes that a window could make."""
    far = values[presolved.pools.get(1, np.empty(0, np.intp))]
    return presolved.total is None or _AMPLE_MINES < far.sum() < len(far) - _AMPLE_MINES


def bounded_parts(presolved: Presolved, values: Values, budget: Budget) -> Iterator[Window]:
    """A model of each part of the board with its bound; none unless the total is that tight."""
    if has_ample_far_cells(presolved, values):
        return
    parts = _parts(presolved)
    for direction in (1, -1):
        gives: list[int] = []
        for part in parts:
            give = _most_moved(presolved, part, values, -direction, budget)
            if give is None or give + sum(gives) > _AMPLE_MINES:
                break
            gives.append(give)
        else:
            for part, own in zip(parts, gives, strict=True):
                window, extra = _model_of(presolved, part, values, budget)
                window.model.add(direction * extra <= sum(gives) - own)
                yield window


def is_out_of_reach(presolved: Presolved, values: Values, shortfall: int, budget: Budget) -> bool:
    """Whether all the parts together provably cannot add this many mines to `values`."""
    left = abs(shortfall)
    for part in _parts(presolved):
        moved = _most_moved(presolved, part, values, 1 if shortfall > 0 else -1, budget)
        if moved is None or (left := left - moved) <= 0:
            return False
    return True


def _parts(presolved: Presolved) -> list[Indices | None]:
    """The variables of each part; None stands for those in no equation."""
    return [None, *component_groups(presolved)]


def _most_moved(
    presolved: Presolved, part: Indices | None, values: Values, direction: int, budget: Budget
) -> int | None:
    """A bound on the mines that a part can take on (direction 1) or shed (-1), if one is found."""
    window, extra = _model_of(presolved, part, values, budget)
    window.prefer(literals_in(values, window.variables))
    return upper_bound(window, direction * extra, budget)


def _model_of(
    presolved: Presolved, part: Indices | None, values: Values, budget: Budget
) -> tuple[Window, LinearExpr]:
    """A part's model, and how many more mines it has than in `values`."""
    if part is None:
        window = Window(presolved, budget, np.empty(0, np.intp), presolved.pool_firsts)
    else:
        window = Window(presolved, budget, presolved.equations_with(part))
    return window, window.extra_mines(values, pooled=part is None)
