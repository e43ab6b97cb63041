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
from cpmines.errors import InconsistentBoard, Limit, LimitReached, memory_as_limit
from cpmines.model.cpsat import plain_model
from cpmines.model.equations import Indices, System, Values
from cpmines.model.search import copy_of, decide, fix, new_solver

_SHARE_WITHOUT_RULES = 0.3
_FIRST_TURN = 0.1  # In CP-SAT's deterministic seconds.


def solve_with_rules(system: System, budget: Budget) -> Values | None:
    """One solution, or None if there is none; or raise `LimitReached`."""
    return _first_solution(plain_model(system, budget), system.size, budget)


class RuleProver:
    """A `Prover` for a system with rules. It too keeps its progress between runs."""

    def __init__(self, system: System, budget: Budget) -> None:
        self._system = system
        self._without_rules = Prover(replace(system, rules=()), budget)
        self._safe, self._mines = np.zeros((2, system.size), np.bool_)
        self._first: Values | None = None
        self._is_candidate = np.ones(system.size, np.bool_)
        """Whether a variable has had the same value in every solution found so far."""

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
        _pin(model, np.flatnonzero(self._safe | self._mines), self._mines)
        if self._first is None:
            self._first = _first_solution(model, self._system.size, budget)
        if (first := self._first) is None:
            raise InconsistentBoard

        other = first.copy()
        groups = deque([(np.flatnonzero(~(self._safe | self._mines)), _FIRST_TURN)])
        while groups and not (until and until(self._proof())):
            group, turn = groups.popleft()
            if not len(group := group[self._is_candidate[group]]):
                continue
            found = _attempt(_with_change(model, group, first), other, budget, turn)
            if found:
                self._is_candidate &= other == first
                groups.appendleft((group, turn))
            elif found is None:
                groups.extend((half, 2 * turn) for half in np.array_split(group, 2))
            else:
                self._safe[group], self._mines[group] = ~first[group], first[group]
                _pin(model, group, first)


def _pin(model: CpModel, variables: Indices, values: Values) -> None:
    fix(model, np.where(values[variables], variables, ~variables).tolist())


def _with_change(model: CpModel, variables: Indices, values: Values) -> CpModel:
    """A copy in which one of the variables must differ, and the search tries to change all."""
    changed = copy_of(model)
    opposites = np.where(values[variables], ~variables, variables)
    changed.proto.constraints.add().bool_or.literals.extend(opposites.tolist())
    changed.proto.solution_hint.vars.extend(variables.tolist())
    changed.proto.solution_hint.values.extend((opposites >= 0).astype(int).tolist())
    return changed


def _first_solution(model: CpModel, size: int, budget: Budget) -> Values | None:
    values, turn = np.zeros(size, np.bool_), _FIRST_TURN
    while (found := _attempt(model, values, budget, turn)) is None:
        turn *= 2
    return values if found else None


def _attempt(model: CpModel, values: Values, budget: Budget, turn: float) -> bool | None:
    """Put a solution in `values`, and say whether there is one; None if the turn ran out first.

    A lean search goes first, as it is far quicker on most rules. Only a full one can add up sums.
    """
    for lean in (True, False):
        solver = new_solver(lean=lean)
        solver.parameters.linearization_level = 0 if lean else 2
        solver.parameters.max_deterministic_time = turn
        if found := decide(solver, model, budget):
            values[:] = list(solver.response_proto.solution)[: len(values)]
        if found is not None:
            return found
    return None
