"""A part of a presolved system as a CP-SAT model, to be solved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from ortools.sat.python.cp_model import CpSolver, IntVar, LinearExpr

from cpmines.budget import Budget
from cpmines.model.blocks import check_if_long, paced
from cpmines.model.equations import Indices, Values
from cpmines.model.presolve import Literals, Presolved
from cpmines.model.search import Model, fix


class Window:
    """Some or all of the equations, with a boolean for each variable in them.

    Variables in no equation get no boolean, unless they are `wanted`. The model's first variables
    are these booleans, in the order of `variables`.
    """

    def __init__(
        self,
        presolved: Presolved,
        budget: Budget,
        equations: Indices | None = None,
        wanted: Indices | None = None,
    ) -> None:
        budget.check()
        chosen = presolved.equations if equations is None else presolved.equations.select(equations)
        self.presolved = presolved
        self.model = Model()
        self._budget = budget
        self._used = used = chosen.variables
        self._pools: list[tuple[Indices, IntVar]] = []
        self.variables = np.unique(used if wanted is None else np.append(used, wanted))

        indices = paced(range(len(self.variables)), budget)
        self._booleans = [self.model.new_bool_var("") for _ in indices]
        renumbered = replace(chosen, variables=self.variables.searchsorted(used))
        for weights, need in renumbered.listed(budget):
            booleans = [self._booleans[index] for index in weights]
            around = LinearExpr.weighted_sum(booleans, list(weights.values()))
            self.model.add_linear_constraint(around, need, need)

    def require_total(self) -> None:
        """Add the mine total, if there is one, to a window of all the equations."""
        if (total := self.presolved.total) is not None:
            self.model.add_linear_constraint(self._mines(), total, total)

    def extra_mines(self, values: Values, *, pooled: bool = True) -> LinearExpr:
        """How many more mines a solution has than `values`, here and perhaps in the pools."""
        mines = self._mines(pooled=pooled)
        inside = np.concatenate([self.variables, *(pool for pool, _ in self._pools)])
        return mines - int(self.presolved.mines[inside] @ values[inside])

    def pin_rim(self, values: Values) -> None:
        """Fix each variable that other equations use too, so that any solution leaves them met."""
        variables, uses = np.unique(self._used, return_counts=True)
        self.pin(variables[uses < self.presolved.uses[variables]], values)

    def pin(self, variables: Indices, values: Values) -> None:
        pinned = self._references(literals_in(values, variables))
        fix(self.model, pinned.tolist())

    def require_any(self, literals: Literals) -> None:
        clause = self.model.proto.constraints.add().bool_or
        clause.literals.extend(self._references(literals).tolist())

    def prefer(self, literals: Literals) -> None:
        """Have the search try these first."""
        self.model.proto.clear_solution_hint()
        hint = self.model.proto.solution_hint
        hint.vars.extend(np.searchsorted(self.variables, literals >> 1).tolist())
        hint.values.extend((~literals & 1).tolist())

    def read(self, solver: CpSolver, values: Values) -> None:
        """Copy the solver's solution into `values`, leaving the variables outside as they are."""
        solution = list(solver.response_proto.solution)
        values[self.variables] = solution[: len(self.variables)]
        for pool, count in self._pools:
            values[pool] = np.arange(len(pool)) < solution[count.index]

    def pool_counts(self, solution: Sequence[int]) -> Iterator[tuple[int, int]]:
        """The size of each pool in the total, and how many of it are true in a solution."""
        return ((len(pool), solution[count.index]) for pool, count in self._pools)

    def _mines(self, *, pooled: bool = True) -> LinearExpr:
        """This window's share of the total. Call it once: it adds an integer for each pool."""
        weights = self.presolved.mines[self.variables].tolist()
        counts = []
        for mines, pool in self.presolved.pools.items():
            if mines and pooled:
                check_if_long(len(pool), self._budget)
                unnamed = pool[~np.isin(pool, self.variables, kind="table")]
                check_if_long(len(pool), self._budget)
                counts.append(self.model.new_int_var(0, len(unnamed), ""))
                weights.append(mines)
                self._pools.append((unnamed, counts[-1]))
        return LinearExpr.weighted_sum(self._booleans + counts, weights)

    def _references(self, literals: Literals) -> Indices:
        """CP-SAT's names for literals: a boolean's index, or its complement for the negation."""
        indices = np.searchsorted(self.variables, literals >> 1)
        return np.where(literals & 1, ~indices, indices)


def literals_in(values: Values, variables: Indices) -> Literals:
    """The literal of each variable that holds in `values`."""
    return (2 * variables + ~values[variables]).astype(np.int32)
