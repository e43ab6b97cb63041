"""Solving a formula as it stands, with no grid, to have something to compare a grid with."""

from itertools import chain, count

from ortools.sat.python.cp_model import CpModel

from cpmines.budget import Budget
from cpmines.model.search import enumerate_solutions, is_feasible, new_solver
from cpmines.reduction.formula import Formula


def is_satisfiable(formula: Formula, budget: Budget) -> bool:
    return is_feasible(new_solver(), _model(formula, budget), budget)


def count_models(formula: Formula, budget: Budget) -> int:
    model, found = _model(formula, budget), count()
    enumerate_solutions(model, lambda _: next(found), budget)
    unused = formula.variables - len(model.proto.variables)
    return next(found) << unused


def _model(formula: Formula, budget: Budget) -> CpModel:
    """A boolean for each variable that occurs."""
    model = CpModel()
    used = sorted(set(map(abs, chain.from_iterable(formula.clauses))))
    true = {variable: model.new_bool_var("") for variable in used}
    for clause in formula.clauses:
        budget.check()
        model.add_bool_or([true[literal] if literal > 0 else ~true[-literal] for literal in clause])
    return model
