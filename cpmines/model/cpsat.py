"""A system as the textbook CP-SAT model, for people to read."""

from ortools.sat.python.cp_model import CpModel, LinearExpr

from cpmines.budget import Budget
from cpmines.model.equations import System


def plain_model(system: System, budget: Budget) -> CpModel:
    """A boolean for each variable, an equality for each equation, and one for any total.

    The booleans come first, in the system's order. The rules and their helpers come last.
    """
    model, mines = CpModel(), []
    for variable in range(system.size):
        budget.check()
        mines.append(model.new_bool_var(system.variable_name(variable)))
    for index, (weights, need) in enumerate(system.equations.listed(budget)):
        around = LinearExpr.weighted_sum([mines[each] for each in weights], list(weights.values()))
        model.add_linear_constraint(around, need, need).with_name(system.equation_name(index))
    if (total := system.total) is not None:
        model.add_linear_constraint(LinearExpr.sum(mines), total, total).with_name("total")
    for rule in system.rules:
        rule.post(model, mines)
    return model
