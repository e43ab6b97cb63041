"""Presolve: settle what single equations force, and merge variables that decide each other.

Here the system's variables are counted from 1, and variable 0 is always false. A *literal* is
`2 * variable` ("a mine") or `2 * variable + 1` ("no mine"), so literals 0 and 1 are the constants.
Two cells that share one mine are opposite literals of one variable. Substituting that may leave
other equations with two variables, so a wire of any length ends up as a single variable.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.budget import Budget
from cpmines.errors import InconsistentBoard
from cpmines.model.equations import Equations, Indices, System, Values, runs

Literals: TypeAlias = NDArray[np.int32]

FALSE, TRUE = 0, 1
# A round passes over everything, so a long chain of single steps is better left to CP-SAT.
MOST_ROUNDS = 200


@dataclass(frozen=True, eq=False)
class Presolved:
    """What is left of a system. Its solutions match those of the system one to one."""

    system: System
    literals: Literals
    """What each variable has been found equal to: a constant, an earlier literal, or itself."""
    equations: Equations

    @cached_property
    def uses(self) -> Indices:
        """How many equations each variable is in."""
        return np.bincount(self.equations.variables, minlength=len(self.literals))

    @cached_property
    def tied(self) -> Indices:
        """The variables that are in some equation."""
        return np.flatnonzero(self.uses)

    @property
    def free(self) -> Indices:
        """The variables that are left, and in no equation."""
        is_left = self.literals == 2 * np.arange(len(self.literals), dtype=np.int32)
        return np.flatnonzero(is_left & (self.uses == 0))[1:]

    @property
    def merged(self) -> int:
        """How many variables are unsettled, and have another to stand for them."""
        return int(np.count_nonzero(self.literals > TRUE)) - len(self.tied) - len(self.free)

    @cached_property
    def mines(self) -> Indices:
        """How many more mines a layout holds where a variable is true than where it is false."""
        merged = np.bincount(self.literals, minlength=2 * len(self.literals))
        return merged[0::2] - merged[1::2]

    @cached_property
    def total(self) -> int | None:
        """What the `mines` of the true variables must add up to."""
        total = self.system.total
        return None if total is None else total - int(np.count_nonzero(self.literals & 1))

    @cached_property
    def pools(self) -> dict[int, Indices]:
        """The free variables, by their `mines`. Those of one pool are interchangeable."""
        free = self.free
        mines = self.mines[free]
        return {each: free[mines == each] for each in np.unique(mines).tolist()}

    @cached_property
    def pool_firsts(self) -> Indices:
        """One variable of each pool, to stand for the rest."""
        return np.array([pool[0] for pool in self.pools.values()], np.intp)

    @cached_property
    def components(self) -> Indices:
        """For each variable, the least that equations connect it with."""
        owners, literals = self.equations.owners, (2 * self.equations.variables).astype(np.int32)
        together = owners[1:] == owners[:-1]
        return _unite(len(self.literals), literals[1:][together], literals[:-1][together])[::2] >> 1

    @cached_property
    def occurrences(self) -> tuple[Indices, Indices]:
        """The equation of each term, sorted by variable, and where each variable's run starts."""
        order = np.argsort(self.equations.variables, kind="stable")
        return self.equations.owners[order], np.cumsum(self.uses) - self.uses

    def equations_with(self, variables: Indices) -> Indices:
        """The equations that use any of these variables."""
        equations, starts = self.occurrences
        return np.unique(equations[runs(starts[variables], self.uses[variables])])

    def variables_in(self, equations: Indices) -> Indices:
        """The variables that any of these equations use."""
        terms = runs(self.equations.starts[equations], self.equations.lengths[equations])
        return np.unique(self.equations.variables[terms])

    def given(self, left: Literals, right: Literals, budget: Budget) -> "Presolved":
        """What is left once each literal in `left` is known to equal its partner in `right`."""
        return _simplify(_substitute(self, left, right), budget) if len(left) else self

    def equal_to(self, constant: int) -> Values:
        """Which of the system's variables are known to be `FALSE`, or `TRUE`."""
        return np.equal(self.literals[1:], constant)

    def layout(self, values: Values) -> Values:
        """A solution of these equations as one of the system."""
        return holds(self.literals[1:], values)


def presolve(system: System, budget: Budget, *, merging: bool = True) -> Presolved:
    """Raises `InconsistentBoard` at a contradiction. Running out of time only leaves more to do.

    Without `merging` it only settles variables, so that each one left still stands for one mine.
    """
    literals = 2 * np.arange(system.size + 1, dtype=np.int32)
    # The shifted equations get no local name, so that they are freed once they are rewritten.
    return _simplify(Presolved(system, literals, system.equations.shifted(1)), budget, merging)


def holds(literals: Literals, values: Values) -> Values:
    held: Values = values[literals >> 1] != literals & 1
    return held


def equalities(equations: Equations, merging: bool = True) -> tuple[Literals, Literals]:
    """Pairs of literals that some single equation shows to be equal."""
    owners, weights = equations.owners, equations.weights
    # How far each need lies above the least sum that is possible, and below the greatest.
    above = equations.needs - equations.sums(np.minimum(weights, 0))
    below = equations.sums(np.maximum(weights, 0)) - equations.needs
    if (np.minimum(above, below) < 0).any():
        raise InconsistentBoard

    def raising(terms: NDArray[np.bool_]) -> Literals:
        """The literal of each term that makes its equation's sum larger."""
        return (2 * equations.variables[terms] + (weights[terms] < 0)).astype(np.int32)

    sizes, above, below = np.abs(weights), above[owners], below[owners]
    false = np.concatenate([raising(sizes > above), raising(sizes > below) ^ 1])
    constants = np.full_like(false, FALSE)
    if not merging:
        return false, constants
    # If an equation has two terms of equal size and needs just one of them, they are opposites.
    paired = raising((sizes == above) & (sizes == below) & (equations.lengths == 2)[owners])
    return np.concatenate([false, paired[0::2]]), np.concatenate([constants, paired[1::2] ^ 1])


def _simplify(presolved: Presolved, budget: Budget, merging: bool = True) -> Presolved:
    """However it ends, the need of every equation left lies within the range of its sum."""
    left, right = equalities(presolved.equations, merging)
    for _ in range(MOST_ROUNDS):
        if not len(left):
            break
        presolved = _substitute(presolved, left, right)
        left, right = equalities(presolved.equations, merging)
        if not budget.remaining:
            return presolved
    return replace(presolved, equations=_without_repeats(presolved.equations))


def _unite(variables: int, left: Literals, right: Literals) -> Literals:
    """Map each literal to the least one equal to it: a union-find, on all the pairs at once."""
    least = np.arange(2 * variables, dtype=np.int32)
    left, right = np.concatenate([left, left ^ 1]), np.concatenate([right, right ^ 1])
    while len(left):
        np.minimum.at(least, np.maximum(left, right), np.minimum(left, right))
        while not np.array_equal(shorter := least[least], least):
            least = shorter
        left, right = least[left], least[right]
        apart = left != right
        left, right = left[apart], right[apart]
    if (least[0::2] == least[1::2]).any():
        raise InconsistentBoard
    return least


def _substitute(presolved: Presolved, left: Literals, right: Literals) -> Presolved:
    """Write each variable as the least literal equal to it, and drop the equations now met."""
    least = _unite(len(presolved.literals), left, right)
    equations = _rewritten(presolved.equations, least[0::2])
    if (np.minimum(left, right) > TRUE).any():  # Only a merge can put the terms out of order.
        equations = equations.collected()
    unmet = (equations.lengths > 0) | (equations.needs != 0)
    return Presolved(presolved.system, least[presolved.literals], equations.where(unmet))


def _rewritten(old: Equations, literal_of: Literals) -> Equations:
    literals = literal_of[old.variables]
    # A negated term w * (1 - x) is -w * x, with w moved to the other side.
    moved = old.weights * (literals & 1).astype(np.bool_)
    needs, weights = old.needs - old.sums(moved), old.weights - 2 * moved
    kept = literals > TRUE
    return Equations(old.owners[kept], literals[kept] >> 1, weights[kept], needs)


def _without_repeats(equations: Equations) -> Equations:
    """Keep the first of each set of equal equations."""
    # Sorting by a hash brings equal equations together. They are then compared term by term.
    hashes = equations.sums(equations.variables**3 * equations.weights)
    order = np.lexsort((equations.needs, hashes, equations.lengths))
    hashes, lengths = hashes[order], equations.lengths[order]
    alike = (hashes[1:] == hashes[:-1]) & (lengths[1:] == lengths[:-1])
    if not alike.any():
        return equations
    repeats = order[1:][alike]
    one, other = equations.select(order[:-1][alike]), equations.select(repeats)
    differs = (one.variables != other.variables) | (one.weights != other.weights)
    is_equal = one.needs == other.needs
    is_equal[one.owners[differs]] = False
    kept = np.ones(len(equations), np.bool_)
    kept[repeats[is_equal]] = False
    return equations.where(kept)
