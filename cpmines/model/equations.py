"""Linear equations over boolean variables, in flat arrays so that NumPy can treat all at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.budget import Budget
from cpmines.model.blocks import blocks, sorting_order
from cpmines.rule import Rule

Indices: TypeAlias = NDArray[np.signedinteger[Any]]
Amounts: TypeAlias = NDArray[np.signedinteger[Any]]
Values: TypeAlias = NDArray[np.bool_]
"""For each variable, whether it is true: whether it holds a mine."""

_LISTED_AT_ONCE = 2000
USUAL_TERMS = 8
"""The terms of a usual equation, for judging how many equations make a block."""


class Equation(NamedTuple):
    """The weights of the variables that are true add up to `need`."""

    weights: dict[int, int]
    """By variable."""
    need: int


@dataclass(frozen=True, eq=False)
class Equations:
    """Term `t` puts `weights[t]` times `variables[t]` on the left side of equation `owners[t]`.

    The terms are sorted by equation and then by variable. No weight is 0, and no variable is in
    an equation twice. `weights` and `needs` share an integer type, which must be wide enough for
    the difference of any two equations.
    """

    owners: Indices
    variables: Indices
    weights: Amounts
    needs: Amounts

    @classmethod
    def of(cls, equations: Sequence[Equation]) -> "Equations":
        terms = [(at, *term) for at, (left, _) in enumerate(equations) for term in left.items()]
        owners, variables, weights = np.array(terms, np.int64).reshape(-1, 3).T
        needs = np.array([need for _, need in equations], np.int64)
        return cls(owners, variables, weights, needs).collected()

    @classmethod
    def joined(cls, parts: Sequence["Equations"], budget: Budget) -> "Equations":
        """The equations of one or more parts, end to end."""
        if len(parts) == 1:
            return parts[0]
        terms = sum(len(part.owners) for part in parts)
        some = parts[0].owners, parts[0].variables, parts[0].weights
        owners, variables, weights = (np.empty(terms, each.dtype) for each in some)
        first = start = 0
        for part in parts:
            budget.check()
            own = slice(start, start + len(part.owners))
            owners[own], variables[own] = part.owners + first, part.variables
            weights[own] = part.weights
            first, start = first + len(part), own.stop
        return cls(owners, variables, weights, np.concatenate([part.needs for part in parts]))

    def in_blocks(self, budget: Budget) -> Iterator["Equations"]:
        """The parts that `joined` would put together again. Each numbers its equations from 0."""
        for some in blocks(len(self), budget, USUAL_TERMS):
            if some.start == 0 and some.stop >= len(self):
                yield self
            else:
                # Bounds of another type would have NumPy convert all the owners.
                bounds = np.array([some.start, some.stop], self.owners.dtype)
                own = slice(*self.owners.searchsorted(bounds))
                owners = self.owners[own] - some.start
                yield Equations(owners, self.variables[own], self.weights[own], self.needs[some])

    def collected(self) -> "Equations":
        """Terms that came in any order, sorted, with like terms added up and zeros dropped."""
        owners, variables, weights = self.owners, self.variables, self.weights
        keys = owners.astype(np.int64) << 32 | variables
        order = np.argsort(keys, kind="stable")  # The quickest on terms that are nearly sorted.
        keys, is_first = keys[order], np.ones(len(keys), np.bool_)
        is_first[1:] = keys[1:] != keys[:-1]
        sums = np.add.reduceat(weights[order], np.flatnonzero(is_first), dtype=weights.dtype)
        kept = order[is_first][sums != 0]
        return Equations(owners[kept], variables[kept], sums[sums != 0], self.needs)

    def shifted(self, offset: int) -> "Equations":
        """With the variables numbered from another start."""
        return Equations(self.owners, self.variables + offset, self.weights, self.needs)

    def __len__(self) -> int:
        return len(self.needs)

    @cached_property
    def lengths(self) -> Indices:
        return self.sums(np.broadcast_to(np.int32(1), self.owners.shape))

    @cached_property
    def starts(self) -> Indices:
        """The first term of each equation."""
        return np.cumsum(self.lengths) - self.lengths

    def sums(self, amounts: Amounts) -> Amounts:
        """For each equation, the sum of an amount that each of its terms has."""
        sums = np.zeros(len(self), amounts.dtype)
        np.add.at(sums, self.owners, amounts)
        return sums

    def select(self, chosen: Indices) -> "Equations":
        """These equations, numbered anew in the order given."""
        lengths = self.lengths[chosen]
        terms = runs(self.starts[chosen], lengths)
        owners = np.repeat(np.arange(len(chosen), dtype=self.owners.dtype), lengths)
        return Equations(owners, self.variables[terms], self.weights[terms], self.needs[chosen])

    def where(self, kept: NDArray[np.bool_]) -> "Equations":
        """The equations that a mask keeps. It takes less memory than `select` on large systems."""
        terms = kept[self.owners]
        owners = (np.cumsum(kept, dtype=self.owners.dtype) - 1)[self.owners[terms]]
        return Equations(owners, self.variables[terms], self.weights[terms], self.needs[kept])

    def listed(self, budget: Budget) -> Iterator[Equation]:
        """The equations as Python values, a few at a time so as to mind the budget."""
        for first in range(0, len(self), _LISTED_AT_ONCE):
            budget.check()
            some = slice(first, first + _LISTED_AT_ONCE)
            ends = np.cumsum(self.lengths[some]).tolist()
            terms = slice(self.starts[first], self.starts[first] + ends[-1])
            pairs = list(
                zip(self.variables[terms].tolist(), self.weights[terms].tolist(), strict=True)
            )
            needs = self.needs[some].tolist()
            for (start, end), need in zip(pairwise([0, *ends]), needs, strict=True):
                yield Equation(dict(pairs[start:end]), need)


@dataclass(frozen=True, eq=False)
class System:
    """The general model. Each variable is a place for one mine, and a solution is a layout."""

    size: int
    """The variables are 0 to `size - 1`. Some may be in no equation."""
    equations: Equations
    total: int | None = None
    """How many of the variables are true, if that is known."""
    rules: tuple[Rule, ...] = ()

    @cached_property
    def frontier(self) -> Indices:
        """The variables that are in an equation or a rule."""
        is_tied = np.zeros(self.size, np.bool_)
        is_tied[self.equations.variables] = True
        for rule in self.rules:
            is_tied[list(rule.scope)] = True
        return np.flatnonzero(is_tied)

    @property
    def unseen(self) -> frozenset[int]:
        """The variables that count like any other, but that no answer may list."""
        return frozenset()

    def given(self, values: dict[int, bool]) -> "System":
        """The system with one more equation for each of these variables, which fixes it."""
        old, count = self.equations, len(values)
        arrays = old.owners, old.variables, old.weights, old.needs
        added = range(len(old), len(old) + count), list(values), [1] * count, list(values.values())
        joined = (np.append(a, np.array(b, a.dtype)) for a, b in zip(arrays, added, strict=True))
        return System(self.size, Equations(*joined), self.total, self.rules)

    def variable_name(self, variable: int) -> str:
        return f"mine_{variable}"

    def equation_name(self, equation: int) -> str:
        return f"number_{equation}"

    def local_order(self, variables: Indices, run: int, budget: Budget) -> Indices:
        """Positions in `variables`, such that each `run` of them in a row shares many equations.

        A large system is searched in such runs. Only the speed depends on the order.
        """
        return sorting_order(variables, budget=budget)


def runs(starts: Indices, lengths: Indices) -> Indices:
    """The ranges with these starts and lengths, end to end."""
    shifts = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    places: Indices = shifts + np.arange(len(shifts))
    return places
