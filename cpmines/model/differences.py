"""A stronger presolve: what one equation less an overlapping one forces, as in the 1-2 pattern."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from cpmines.budget import Budget
from cpmines.errors import LimitReached
from cpmines.model.blocks import blocks
from cpmines.model.equations import USUAL_TERMS, Equations, Indices
from cpmines.model.presolve import MOST_ROUNDS, Presolved, equalities

_MOST_PARTNERS = 7  # For each use of a variable. That gives every pair on a square grid.
_COST_OF_A_VARIABLE = 32  # In array elements: about the most pairs that it can be in.


def presolve_differences(presolved: Presolved, budget: Budget) -> Presolved:
    """Raises `InconsistentBoard` at a contradiction. Running out of time only leaves more to do."""
    with suppress(LimitReached):
        for _ in range(MOST_ROUNDS):
            budget.check()
            left, right = equalities(
                _differences(presolved.equations, first[some], second[some])
                for first, second in _overlaps(presolved, budget)
                for some in blocks(len(first), budget, 4 * USUAL_TERMS)
            )
            if not len(left):
                break
            presolved = presolved.given(left, right, budget)
    return presolved


def _overlaps(presolved: Presolved, budget: Budget) -> Iterator[tuple[Indices, Indices]]:
    """Pairs of equations that share a variable, for a block of the variables at a time."""
    count, (owners, starts) = len(presolved.equations), presolved.occurrences
    for some in blocks(len(starts), budget, _COST_OF_A_VARIABLE):
        uses = presolved.uses[some]
        variables, pairs = np.repeat(np.arange(len(uses)), uses), []
        equations = owners[starts[some.start] :][: len(variables)].astype(np.int64)
        for gap in range(1, _MOST_PARTNERS + 1):
            shared = variables[:-gap] == variables[gap:]
            pairs.append(equations[:-gap][shared] * count + equations[gap:][shared])
        yield np.divmod(np.unique(np.concatenate(pairs)), max(count, 1))


def _differences(equations: Equations, first: Indices, second: Indices) -> Equations:
    one, other = equations.select(first), equations.select(second)
    return Equations(
        np.concatenate([one.owners, other.owners]),
        np.concatenate([one.variables, other.variables]),
        np.concatenate([one.weights, -other.weights]),
        one.needs - other.needs,
    ).collected()
