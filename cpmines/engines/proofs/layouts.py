"""Finding one solution of a system, or counting all of them one by one."""

from collections import Counter
from itertools import chain, count
from math import ceil, comb, prod

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python.cp_model import CpSolver

from cpmines.budget import Budget
from cpmines.engines.proofs.totals import is_out_of_reach
from cpmines.engines.proofs.windows import attempt, batches, component_groups, equations_near
from cpmines.errors import InconsistentBoard
from cpmines.model.equations import Indices, System, Values
from cpmines.model.presolve import Presolved, presolve
from cpmines.model.search import enumerate_solutions, is_feasible, new_solver
from cpmines.model.window import Window, literals_in

_PATCH_VARIABLES = 1000
_WINDOW_VARIABLES = 300


def find_solution(system: System, budget: Budget) -> Values | None:
    """One solution, or None if there is none; or raise `LimitReached`."""
    try:
        presolved = presolve(system, budget)
        return presolved.layout(find_values(presolved, budget))
    except InconsistentBoard:
        return None


def enumerate_layouts(system: System, budget: Budget) -> int:
    """The number of layouts, by enumeration: for systems with few, however tangled they are."""
    try:
        presolved = presolve(system, budget)
    except InconsistentBoard:
        return 0
    whole = Window(presolved, budget)
    whole.require_total()
    found: Counter[tuple[tuple[int, int], ...]] = Counter()
    enumerate_solutions(
        whole.model, lambda solution: found.update([tuple(whole.pool_counts(solution))]), budget
    )
    layouts = sum(times * prod(comb(*pool) for pool in pools) for pools, times in found.items())
    untied = (
        pool for mines, pool in presolved.pools.items() if not mines or presolved.total is None
    )
    return layouts << sum(map(len, untied))


def find_values(presolved: Presolved, budget: Budget) -> Values:
    """One solution; or raise `InconsistentBoard` or `LimitReached`.

    The total comes last: it ties every cell to every other, which clause learning handles badly.
    """
    values = np.zeros(len(presolved.literals), np.bool_)
    met = np.zeros(len(presolved.equations), np.bool_)
    for batch in batches(presolved, presolved.tied, _PATCH_VARIABLES):
        _extend(presolved, presolved.tied[batch], met, values, budget)
    _steer(presolved, values, budget)
    if shortfall := _shortfall(presolved, values):
        is_large = len(presolved.tied) > _WINDOW_VARIABLES
        if is_large and is_out_of_reach(presolved, values, shortfall, budget):
            raise InconsistentBoard
        whole = Window(presolved, budget)
        whole.require_total()
        whole.prefer(literals_in(values, whole.variables))
        solver = new_solver(lean=False)
        solver.parameters.linearization_level = 2  # Adding up the equations often refutes a total.
        _solve(solver, whole, values, budget)
    return values


def _extend(
    presolved: Presolved, patch: Indices, met: NDArray[np.bool_], values: Values, budget: Budget
) -> None:
    """Meet the equations of one more patch, and keep met all those that `met` marks.

    One search of a large, dense board does not end. This one changes as little as it can around
    the patch, reaching further at each failure, until nothing is pinned and its answer is final.
    """
    met[presolved.equations_with(patch)] = True
    for doublings in count():
        near = equations_near(presolved, patch, 2**doublings)
        inside = near[met[near]]
        window = Window(presolved, budget, inside)
        outside = np.setdiff1d(presolved.equations_with(window.variables), inside)
        rim = np.intersect1d(window.variables, presolved.variables_in(outside[met[outside]]))
        if not len(rim):
            _solve(new_solver(), window, values, budget)
            return
        window.pin(rim, values)
        if attempt(window, values, budget, linear=False):
            return


def _solve(solver: CpSolver, part: Window, values: Values, budget: Budget) -> None:
    if not is_feasible(solver, part.model, budget):
        raise InconsistentBoard
    part.read(solver, values)


def _shortfall(presolved: Presolved, values: Values) -> int:
    return 0 if presolved.total is None else presolved.total - int(presolved.mines[values].sum())


def _steer(presolved: Presolved, values: Values, budget: Budget) -> None:
    """Bring a solution towards the total: by the free variables, then window by window."""
    if shortfall := _shortfall(presolved, values):
        _shift(Window(presolved, budget, np.empty(0, np.intp)), values, shortfall, budget)
    if len(presolved.tied) <= _WINDOW_VARIABLES:
        return
    # Patches share the shortfall out, since one pushed to its limit has no play left. Whole
    # components come second, and do all that they can.
    patches = [
        presolved.tied[batch] for batch in batches(presolved, presolved.tied, _WINDOW_VARIABLES)
    ]
    for done, variables in enumerate(chain(patches, component_groups(presolved))):
        if not (shortfall := _shortfall(presolved, values)):
            return
        step = ceil(abs(shortfall) / max((len(patches) - done) // 2, 1))
        window = Window(presolved, budget, presolved.equations_with(variables))
        _shift(window, values, step if shortfall > 0 else -step, budget)


def _shift(window: Window, values: Values, step: int, budget: Budget) -> None:
    """Change the mines in a window by as much of `step` as it allows."""
    moved = window.model.new_int_var(0, abs(step), "")
    window.pin_rim(values)
    window.model.add(window.extra_mines(values) == (moved if step > 0 else -moved))
    window.model.maximize(moved)
    attempt(window, values, budget, linear=True)
