"""Proving variables certain in a system that has rules.

A rule may tie any cells together, so no window can stand for the whole. What the equations prove
without the rules comes first, since it is quick and holds with them too. The rest is put to one
model of everything.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from ortools.sat.python.cp_model import CpModel

from cpmines.budget import Budget
from cpmines.engines.proofs.certain import Proof, Prover
from cpmines.errors import Cause, InconsistentBoard, Limit, LimitReached, memory_as_limit
from cpmines.model.cpsat import plain_model
from cpmines.model.equations import Indices, System, Values
from cpmines.model.search import copy_of, is_feasible, new_solver

_SHARE_WITHOUT_RULES = 0.3
_FIRST_TURN = 1.0  # In CP-SAT's deterministic seconds.


def solve_with_rules(system: System, budget: Budget) -> Values | None:
    """One solution, or None if there is none; or raise `LimitReached`."""
    return _solution(plain_model(system, budget), system.size, budget)


class RuleProver:
    """It is used as a `Prover` is."""

    def __init__(self, system: System, budget: Budget) -> None:
        self._system = system
        self._without_rules = Prover(replace(system, rules=()), budget)
        self._safe, self._mines = np.zeros((2, system.size), np.bool_)
        self._first: Values | None = None
        self._is_candidate = np.ones(system.size, np.bool_)
        """Whether a variable has been as in the first solution in all that were found."""

    def run(self, budget: Budget, until: Callable[[Proof], bool] | None = None) -> Proof:
        proved = self._without_rules.run(budget.share(_SHARE_WITHOUT_RULES))
        self._safe |= proved.safe
        self._mines |= proved.mines
        try:
            with memory_as_limit():
                self._settle(budget, until)
        except LimitReached as error:
            return self._proof(error.limit)
        return self._proof()

    def _proof(self, limit: Limit | None = None) -> Proof:
        return Proof(self._safe, self._mines, None if self._first is None else True, limit)

    def _settle(self, budget: Budget, until: Callable[[Proof], bool] | None) -> None:
        """A group that takes too long is halved, so that one hard cell holds up no easy ones."""
        model = plain_model(self._system, budget)
        _fix(model, np.flatnonzero(self._safe | self._mines), self._mines)
        if self._first is None:
            self._first = _solution(model, self._system.size, budget)
        if (first := self._first) is None:
            raise InconsistentBoard

        groups = deque([(np.flatnonzero(~(self._safe | self._mines)), _FIRST_TURN)])
        while groups and not (until and until(self._proof())):
            group, turn = groups.popleft()
            if not len(group := group[self._is_candidate[group]]):
                continue
            try:
                other = _solution(_with_change(model, group, first), len(first), budget, turn)
            except LimitReached as error:
                if error.cause is Cause.MEMORY:
                    raise
                budget.check()
                groups.extend((half, 2 * turn) for half in np.array_split(group, 2))
                continue
            if other is None:
                self._safe[group], self._mines[group] = ~first[group], first[group]
                _fix(model, group, first)
            else:
                self._is_candidate &= other == first
                groups.appendleft((group, turn))


def _fix(model: CpModel, variables: Indices, values: Values) -> None:
    literals = np.where(values[variables], variables, ~variables)
    model.proto.constraints.add().bool_and.literals.extend(literals.tolist())


def _with_change(model: CpModel, variables: Indices, values: Values) -> CpModel:
    """A copy in which one of the variables must differ, and the search tries to change all."""
    changed = copy_of(model)
    opposites = np.where(values[variables], ~variables, variables)
    changed.proto.constraints.add().bool_or.literals.extend(opposites.tolist())
    changed.proto.solution_hint.vars.extend(variables.tolist())
    changed.proto.solution_hint.values.extend((opposites >= 0).astype(int).tolist())
    return changed


def _solution(model: CpModel, size: int, budget: Budget, turn: float = np.inf) -> Values | None:
    solver = new_solver(lean=False)
    solver.parameters.linearization_level = 2  # Adding up the equations often refutes a total.
    solver.parameters.max_deterministic_time = turn
    if not is_feasible(solver, model, budget):
        return None
    return np.array(list(solver.response_proto.solution)[:size], np.bool_)
