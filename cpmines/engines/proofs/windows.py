"""Cutting a large system into windows, and giving each a short turn with CP-SAT."""

from collections.abc import Iterator

import numpy as np
from ortools.sat.python.cp_model import CpSolver, LinearExpr

from cpmines.budget import Budget
from cpmines.model.blocks import check_if_long, sorting_order
from cpmines.model.equations import Indices, Values
from cpmines.model.presolve import Presolved
from cpmines.model.search import decide, new_solver
from cpmines.model.window import Window

_GROUP_VARIABLES = 100
# A turn, in CP-SAT's deterministic seconds, so that a run repeats on any machine.
_TURN = 0.2
_TURN_PER_VARIABLE = 1e-4


def batches(presolved: Presolved, variables: Indices, size: int) -> Iterator[Indices]:
    """Positions in `variables`, in groups that lie close together."""
    order = presolved.system.local_order(variables - 1, size, presolved.budget)
    return (order[start : start + size] for start in range(0, len(order), size))


def equations_near(presolved: Presolved, variables: Indices, reach: int) -> Indices:
    """The equations at most `reach` steps from the variables; it never leaves their components."""
    near = np.zeros(len(presolved.equations), np.bool_)
    for _ in range(reach):
        check_if_long(len(near), presolved.budget)
        touched = presolved.equations_with(variables)
        if not len(new := touched[~near[touched]]):
            break
        near[new] = True
        variables = presolved.variables_in(new)
    return np.flatnonzero(near)


def component_groups(presolved: Presolved) -> list[Indices]:
    """The variables in equations, in groups of whole components; small ones go together."""
    order = sorting_order(presolved.components[presolved.tied], budget=presolved.budget)
    variables = presolved.tied[order]
    starts = np.flatnonzero(np.diff(presolved.components[variables], prepend=-1))
    cuts = starts[np.unique(starts // _GROUP_VARIABLES, return_index=True)[1]]
    return np.split(variables, cuts)[1:]


def attempt(
    window: Window, values: Values, budget: Budget, *, linear: bool, turns: int = 1
) -> bool | None:
    """Put a solution in `values`, and say whether there is one; None if the turns ran out first.

    A `linear` search is slower, but can reason about sums, as a tight total calls for.
    """
    solver = _solver(window, linear, turns)
    if found := decide(solver, window.model, budget):
        window.read(solver, values)
    return found


def upper_bound(window: Window, expression: LinearExpr, budget: Budget) -> int | None:
    """A value that the expression is proved never to pass, if a short search finds one."""
    window.model.maximize(expression)
    solver = _solver(window, linear=True, turns=5)
    solver.parameters.cp_model_presolve = True  # A whole component is large enough to repay it.
    return round(solver.best_objective_bound) if decide(solver, window.model, budget) else None


def _solver(window: Window, linear: bool, turns: int) -> CpSolver:
    solver = new_solver()
    parameters = solver.parameters
    parameters.linearization_level = 2 if linear else 0
    parameters.max_deterministic_time = turns * (_TURN + _TURN_PER_VARIABLE * len(window.variables))
    # By default a few conflicts end all use of the hints, which costs ten times the solves.
    parameters.hint_conflict_limit = 2000
    return solver
