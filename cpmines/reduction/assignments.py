"""The layouts of a grid, and the assignments that they give to its variable cells."""

from typing import Any

import numpy as np

from cpmines.board import Board, Mask
from cpmines.budget import Budget
from cpmines.engines.proofs import enumerate_layouts
from cpmines.model.boards import BoardSystem, system_of
from cpmines.model.presolve import FALSE, Literals, Presolved, presolve
from cpmines.model.search import enumerate_solutions, is_feasible, new_solver
from cpmines.model.window import Window
from cpmines.reduction.formula import Formula
from cpmines.reduction.placement import variable_cells


def count_layouts(board: Board, budget: Budget) -> int:
    """A grid is too tangled for the engines, and has few enough layouts to list them."""
    return enumerate_layouts(system_of(board, budget), budget)


def find_stray(formula: Formula, board: Board, budget: Budget) -> Mask | None:
    """A layout of a consistent board, of any total, that makes the formula false; or None."""
    system = system_of(board, budget)
    presolved = presolve(system, budget)
    literals = _variable_literals(system, presolved)
    grid = Window(presolved, budget, wanted=np.append(literals >> 1, FALSE))
    values = np.zeros(len(presolved.literals), np.bool_)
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
    return system.on_grid(presolved.layout(values))


def count_assignments(board: Board, budget: Budget) -> int:
    """How many different assignments the layouts of a consistent board give, of any total."""
    system = system_of(board.with_total(None), budget)
    presolved = presolve(system, budget)
    read = _variable_literals(system, presolved) >> 1
    grid = Window(presolved, budget)
    places = np.flatnonzero(np.isin(grid.variables, read)).tolist()
    found: set[bytes] = set()
    enumerate_solutions(
        grid.model, lambda solution: found.add(bytes(solution[at] for at in places)), budget
    )
    # A variable in no equation doubles the assignments, and need not be listed.
    return len(found) << int(np.isin(presolved.free, read).sum())


def _variable_literals(system: BoardSystem, presolved: Presolved) -> Literals:
    variables = [system.variable(cell) for cell in variable_cells(system.board)]
    return presolved.literals[1:][variables]
