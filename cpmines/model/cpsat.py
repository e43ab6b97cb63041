"""A board as a CP-SAT model: plain, for people to read, or merged, to be solved."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

from cpmines.board import Board
from cpmines.budget import Budget
from cpmines.model.equations import NO_CELL, equations_of
from cpmines.model.merging import FALSE, Indices, Literals, Merged, Values

_ROWS_BETWEEN_CHECKS = 2000


def plain_model(board: Board, budget: Budget | None = None) -> CpModel:
    """A named boolean for each covered cell, an equality for each number, and any total."""
    budget = budget or Budget()
    equations = equations_of(board)
    model = CpModel()

    def name(kind: str, cell: int) -> str:
        return f"{kind}_{cell // board.cols}_{cell % board.cols}"

    mines = [
        model.new_bool_var(name("mine", cell)) for (cell,) in _in_time(budget, equations.cells)
    ]
    for number, terms, need in _in_time(
        budget, equations.numbers, equations.terms, equations.needs
    ):
        around = LinearExpr.sum([mines[term] for term in terms if term != NO_CELL])
        model.add_linear_constraint(around, need, need).with_name(name("number", number))
    if (left := equations.mines_left) is not None:
        model.add_linear_constraint(LinearExpr.sum(mines), left, left).with_name("total")
    return model


class MergedModel:
    """Some or all of a merged board's equations, with a boolean for each variable in them.

    Variables in no equation get no boolean, unless they are `wanted`.
    """

    def __init__(
        self,
        merged: Merged,
        budget: Budget,
        equations: Indices | None = None,
        wanted: Indices | None = None,
    ) -> None:
        chosen = slice(None) if equations is None else equations
        self.merged = merged
        self.model = CpModel()
        self._terms = merged.terms[chosen]
        used = self._terms[self._terms != FALSE] >> 1
        self.variables = np.unique(used if wanted is None else np.append(used, wanted))
        self._booleans = [self.model.new_bool_var("") for _ in _in_time(budget, self.variables)]
        self._pools: list[tuple[Indices, IntVar]] = []

        references = self._references(self._terms)
        for places, used, need in _in_time(
            budget, references, self._terms != FALSE, merged.needs[chosen]
        ):
            around = [self._literal(place) for place, use in zip(places, used, strict=True) if use]
            self.model.add_linear_constraint(LinearExpr.sum(around), need, need)

    def require_total(self) -> None:
        """Add the mine total, if there is one, to a model of all the equations."""
        if (total := self.merged.total) is not None:
            self.model.add_linear_constraint(self._weight(), total, total)

    def extra_mines(self, values: Values, *, pooled: bool = True) -> LinearExpr:
        """How many more mines a solution has than `values`, here and perhaps in the pools."""
        weight = self._weight(pooled=pooled)
        inside = np.concatenate([self.variables, *(pool for pool, _ in self._pools)])
        return weight - int(self.merged.weights[inside] @ values[inside])

    def pin_rim(self, values: Values) -> None:
        """Fix each variable that other equations use too, so that any solution leaves them met."""
        variables, uses = np.unique(self._terms[self._terms != FALSE] >> 1, return_counts=True)
        self.pin(variables[uses < self.merged.uses[variables]], values)

    def pin(self, variables: Indices, values: Values) -> None:
        pinned = self._references(literals_in(values, variables))
        self.model.proto.constraints.add().bool_and.literals.extend(pinned.tolist())

    def require_any(self, literals: Literals) -> None:
        clause = self.model.proto.constraints.add().bool_or
        clause.literals.extend(self._references(literals).tolist())

    def prefer(self, literals: Literals) -> None:
        """Have the search try these first."""
        self.model.clear_hints()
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

    def _weight(self, *, pooled: bool = True) -> LinearExpr:
        """This model's share of the total. Call it once: it adds an integer for each pool."""
        weights = self.merged.weights[self.variables].tolist()
        counts = []
        for weight, pool in self.merged.pools.items():
            if weight and pooled:
                unnamed = pool[~np.isin(pool, self.variables, kind="table")]
                counts.append(self.model.new_int_var(0, len(unnamed), ""))
                weights.append(weight)
                self._pools.append((unnamed, counts[-1]))
        return LinearExpr.weighted_sum(self._booleans + counts, weights)

    def _literal(self, reference: int) -> Any:
        return self._booleans[reference] if reference >= 0 else ~self._booleans[~reference]

    def _references(self, literals: Literals) -> Indices:
        """CP-SAT's names for literals: a boolean's index, or its complement for the negation."""
        indices = np.searchsorted(self.variables, literals >> 1)
        return np.where(literals & 1, ~indices, indices)


def literals_in(values: Values, variables: Indices) -> Literals:
    """The literal of each variable that holds in `values`."""
    return (2 * variables + ~values[variables]).astype(np.int32)


def _in_time(budget: Budget, *arrays: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
    """Zip arrays as Python values, a few rows at a time, minding the deadline."""
    for start in range(0, len(arrays[0]), _ROWS_BETWEEN_CHECKS):
        budget.check()
        stop = start + _ROWS_BETWEEN_CHECKS
        yield from zip(*(array[start:stop].tolist() for array in arrays), strict=True)
