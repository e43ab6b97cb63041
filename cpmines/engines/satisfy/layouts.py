"""Finding one layout of a board, or counting all of them one by one."""

from collections import Counter
from itertools import chain, count
from math import ceil, comb, prod

import numpy as np
from ortools.sat.python.cp_model import CpSolver

from cpmines.board import Board, Mask
from cpmines.budget import Budget
from cpmines.engines.satisfy.totals import is_out_of_reach
from cpmines.engines.satisfy.windows import attempt, batches, component_groups, equations_near
from cpmines.errors import InconsistentBoard
from cpmines.model.cpsat import MergedModel, literals_in
from cpmines.model.merging import Indices, Merged, Values, merge
from cpmines.model.search import enumerate_solutions, is_feasible, new_solver

_PATCH_VARIABLES = 1000
_WINDOW_VARIABLES = 300


def find_layout(board: Board, budget: Budget) -> Mask | None:
    """The covered cells mined in one layout, or None if there is none; or raise `LimitReached`."""
    try:
        merged = merge(board, budget)
        return merged.layout(find_values(merged, budget))
    except InconsistentBoard:
        return None


def count_layouts(board: Board, budget: Budget) -> int:
    """The number of layouts, by enumeration: for boards with few, however tangled they are."""
    try:
        merged = merge(board, budget)
    except InconsistentBoard:
        return 0
    whole = MergedModel(merged, budget)
    whole.require_total()
    found: Counter[tuple[tuple[int, int], ...]] = Counter()
    enumerate_solutions(
        whole.model, lambda solution: found.update([tuple(whole.pool_counts(solution))]), budget
    )
    layouts = sum(times * prod(comb(*pool) for pool in pools) for pools, times in found.items())
    untied = (pool for weight, pool in merged.pools.items() if not weight or merged.total is None)
    return layouts << sum(map(len, untied))


def find_values(merged: Merged, budget: Budget) -> Values:
    """One solution; or raise `InconsistentBoard` or `LimitReached`.

    The total comes last: it ties every cell to every other, which clause learning handles badly.
    """
    values = np.zeros(len(merged.literals), np.bool_)
    met = np.zeros(len(merged.needs), np.bool_)
    for batch in batches(merged, merged.tied, _PATCH_VARIABLES):
        _extend(merged, merged.tied[batch], met, values, budget)
    _steer(merged, values, budget)
    if shortfall := _shortfall(merged, values):
        is_large = len(merged.tied) > _WINDOW_VARIABLES
        if is_large and is_out_of_reach(merged, values, shortfall, budget):
            raise InconsistentBoard
        whole = MergedModel(merged, budget)
        whole.require_total()
        whole.prefer(literals_in(values, whole.variables))
        solver = new_solver(lean=False)
        solver.parameters.linearization_level = 2  # Adding up the equations often refutes a total.
        _solve(solver, whole, values, budget)
    return values


def _extend(merged: Merged, patch: Indices, met: Mask, values: Values, budget: Budget) -> None:
    """Meet the equations of one more patch, and keep met all those that `met` marks.

    One search of a large, dense board does not end. This one changes as little as it can around
    the patch, reaching further at each failure, until nothing is pinned and its answer is final.
    """
    met[merged.equations_with(patch)] = True
    for doublings in count():
        near = equations_near(merged, patch, 2**doublings)
        inside = near[met[near]]
        window = MergedModel(merged, budget, inside)
        outside = np.setdiff1d(merged.equations_with(window.variables), inside)
        rim = np.intersect1d(window.variables, merged.terms[outside[met[outside]]] >> 1)
        if not len(rim):
            _solve(new_solver(), window, values, budget)
            return
        window.pin(rim, values)
        if attempt(window, values, budget, linear=False):
            return


def _solve(solver: CpSolver, part: MergedModel, values: Values, budget: Budget) -> None:
    if not is_feasible(solver, part.model, budget):
        raise InconsistentBoard
    part.read(solver, values)


def _shortfall(merged: Merged, values: Values) -> int:
    return 0 if merged.total is None else merged.total - int(merged.weights[values].sum())


def _steer(merged: Merged, values: Values, budget: Budget) -> None:
    """Bring a solution towards the total: by the free variables, then window by window."""
    if shortfall := _shortfall(merged, values):
        _shift(MergedModel(merged, budget, np.empty(0, np.intp)), values, shortfall, budget)
    if len(merged.tied) <= _WINDOW_VARIABLES:
        return
    # Patches share the shortfall out, since one pushed to its limit has no play left. Whole
    # components come second, and do all that they can.
    patches = [merged.tied[batch] for batch in batches(merged, merged.tied, _WINDOW_VARIABLES)]
    for done, variables in enumerate(chain(patches, component_groups(merged))):
        if not (shortfall := _shortfall(merged, values)):
            return
        step = ceil(abs(shortfall) / max((len(patches) - done) // 2, 1))
        window = MergedModel(merged, budget, merged.equations_with(variables))
        _shift(window, values, step if shortfall > 0 else -step, budget)


def _shift(window: MergedModel, values: Values, step: int, budget: Budget) -> None:
    """Change the mines in a window by as much of `step` as it allows."""
    moved = window.model.new_int_var(0, abs(step), "")
    window.pin_rim(values)
    window.model.add(window.extra_mines(values) == (moved if step > 0 else -moved))
    window.model.maximize(moved)
    attempt(window, values, budget, linear=True)
