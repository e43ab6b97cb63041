"""The `plain` engine: the textbook model, with nothing between it and CP-SAT.

Each covered cell beside a number is a boolean, and each number is an equality. CP-SAT lists every
solution. The other covered cells, the *far* ones, are all alike, so a binomial counts their ways.
"""

from math import comb

import numpy as np
from ortools.sat.python.cp_model import CpModel

from cpmines.board import Minefield
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.tally import Tally
from cpmines.model.blocks import paced
from cpmines.model.boards import system_of
from cpmines.model.projection import distinct_solutions
from cpmines.model.search import enumerate_solutions
from cpmines.result import Result


def count(
    board: Minefield, budget: Budget, density: Density | None = None, exact: bool = False
) -> Result:
    system = system_of(board, budget)
    frontier, total = system.frontier, system.total
    far = system.size - len(frontier)

    model = CpModel()
    mine = {cell: model.new_bool_var("") for cell in paced(map(int, frontier), budget)}
    for weights, need in system.equations.listed(budget):
        model.add(sum(weight * mine[cell] for cell, weight in weights.items()) == need)
    if total is not None:  # The far cells take the other mines, and must have room for them.
        model.add_linear_constraint(sum(mine.values()), total - far, total)
    for rule in system.rules:
        rule.post(model, mine)

    def layouts_of(mines: int) -> int:
        """How many layouts of the board a solution with this many mines stands for."""
        return 1 << far if total is None else comb(far, total - mines)

    tally, branches = Tally(system), None
    if system.rules:  # Their helper variables must not multiply the solutions.
        for solution in distinct_solutions(model, np.arange(len(frontier)), budget):
            tally.add(list(solution))
    else:
        branches = enumerate_solutions(model, tally.add, budget)
    return tally.result(layouts_of, density, exact, branches, budget)
