"""The assignments that the layouts of a grid give to its variable cells."""

from typing import Any

import numpy as np

from cpmines.board import Board, Mask
from cpmines.budget import Budget
from cpmines.model.cpsat import MergedModel
from cpmines.model.merging import FALSE, Literals, Merged, merge
from cpmines.model.search import enumerate_solutions, is_feasible, new_solver
from cpmines.reduction.formula import Formula
from cpmines.reduction.placement import variable_cells


def find_stray(formula: Formula, board: Board, budget: Budget) -> Mask | None:
    """A layout of a consistent board, of any total, that makes the formula false; or None."""
    merged = merge(board, budget)
    literals = _variable_literals(board, merged)
    grid = MergedModel(merged, budget, wanted=np.append(literals >> 1, FALSE))
    values = np.zeros(len(merged.literals), np.bool_)
    grid.pin(np.array([FALSE]), values)  # A cell that the numbers settle equals this constant.

    def holds(literal: int) -> Any:
        variable, opposite = divmod(int(literals[abs(literal) - 1]), 2)
        mine = grid.model.get_bool_var_from_proto_index(int(grid.variables.searchsorted(variable)))
        return mine if bool(opposite) == (literal < 0) else ~mine

    broken = []
    for clause in formula.clauses:
        budget.check()
        broken.append(grid.model.new_bool_var(""))
        grid.model.add_bool_and([~holds(literal) for literal in clause]).only_enforce_if(broken[-1])
    grid.model.add_bool_or(broken)

    solver = new_solver()
    if not is_feasible(solver, grid.model, budget):
        return None
    grid.read(solver, values)
    return merged.layout(values)


def count_assignments(board: Board, budget: Budget) -> int:
    """How many different assignments the layouts of a consistent board give, of any total."""
    merged = merge(board.with_total(None), budget)
    read = _variable_literals(board, merged) >> 1
    grid = MergedModel(merged, budget)
    places = np.flatnonzero(np.isin(grid.variables, read)).tolist()
    found: set[bytes] = set()
    enumerate_solutions(
        grid.model, lambda solution: found.add(bytes(solution[at] for at in places)), budget
    )
    # A variable in no equation doubles the assignments, and need not be listed.
    return len(found) << int(np.isin(merged.free, read).sum())


def _variable_literals(board: Board, merged: Merged) -> Literals:
    cells = [row * board.cols + col for row, col in variable_cells(board)]
    return merged.literals[1 + np.searchsorted(merged.cells, cells)]
