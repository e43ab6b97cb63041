"""A stronger presolve: what one equation less an overlapping one forces, as in the 1-2 pattern."""

import numpy as np

from cpmines.budget import Budget
from cpmines.model.merging import (
    FALSE,
    MOST_ROUNDS,
    Indices,
    Literals,
    Merged,
    Needs,
    cancel_opposites,
    equalities,
)

_PAIRS_AT_ONCE = 100_000


def merge_differences(merged: Merged, budget: Budget) -> Merged:
    """Merge further, or raise `InconsistentBoard`. A deadline only leaves it less merged."""
    for _ in range(MOST_ROUNDS):
        if not budget.remaining:
            break
        first, second = _overlaps(merged)
        chunks = (slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(first), _PAIRS_AT_ONCE))
        found = [
            equalities(*_differences(merged, first[chunk], second[chunk]))
            for chunk in chunks
            if budget.remaining
        ]
        if not any(len(left) for left, _ in found):
            break
        left, right = map(np.concatenate, zip(*found, strict=True))
        merged = merged.given(left, right, budget)
    return merged


def _overlaps(merged: Merged) -> tuple[Indices, Indices]:
    """Pairs of equations that share a variable: all of them, unless it is in more than eight."""
    count = len(merged.needs)
    equations = merged.places[0][merged.uses[0] :]
    variables = np.repeat(merged.tied, merged.uses[merged.tied])
    pairs = [
        (equations[:-gap] * count + equations[gap:])[variables[:-gap] == variables[gap:]]
        for gap in range(1, 8)
    ]
    return np.divmod(np.unique(np.concatenate(pairs)), max(count, 1))


def _differences(merged: Merged, first: Indices, second: Indices) -> tuple[Literals, Needs]:
    """Subtracting a literal is adding its opposite, less one."""
    taken = merged.terms[second]
    used = taken != FALSE
    needs = merged.needs[first] - merged.needs[second] + used.sum(axis=1, dtype=np.int8)
    return cancel_opposites(np.hstack([merged.terms[first], taken ^ used]), needs)
