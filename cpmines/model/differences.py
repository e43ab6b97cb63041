"""A stronger presolve: what one equation less an overlapping one forces, as in the 1-2 pattern."""

import numpy as np

from cpmines.budget import Budget
from cpmines.model.equations import Equations, Indices
from cpmines.model.presolve import MOST_ROUNDS, Presolved, equalities

_PAIRS_AT_ONCE = 20_000
_MOST_PARTNERS = 7  # For each use of a variable. That gives every pair on a square grid.


def presolve_differences(presolved: Presolved, budget: Budget) -> Presolved:
    """Raises `InconsistentBoard` at a contradiction. Running out of time only leaves more to do."""
    for _ in range(MOST_ROUNDS):
        if not budget.remaining:
            break
        first, second = _overlaps(presolved)
        chunks = (slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(first), _PAIRS_AT_ONCE))
        found = [
            equalities(_differences(presolved.equations, first[chunk], second[chunk]))
            for chunk in chunks
            if budget.remaining
        ]
        if not any(len(left) for left, _ in found):
            break
        left, right = map(np.concatenate, zip(*found, strict=True))
        presolved = presolved.given(left, right, budget)
    return presolved


def _overlaps(presolved: Presolved) -> tuple[Indices, Indices]:
    """Pairs of equations that share a variable."""
    count, equations = len(presolved.equations), presolved.occurrences[0]
    variables, pairs = np.sort(presolved.equations.variables), []
    for gap in range(1, _MOST_PARTNERS + 1):
        shared = variables[:-gap] == variables[gap:]
        pairs.append(equations[:-gap][shared].astype(np.int64) * count + equations[gap:][shared])
    return np.divmod(np.unique(np.concatenate(pairs)), max(count, 1))


def _differences(equations: Equations, first: Indices, second: Indices) -> Equations:
    one, other = equations.select(first), equations.select(second)
    return Equations(
        np.concatenate([one.owners, other.owners]),
        np.concatenate([one.variables, other.variables]),
        np.concatenate([one.weights, -other.weights]),
        one.needs - other.needs,
    ).collected()
