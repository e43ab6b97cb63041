"""Presolve: settle what single equations force, and merge variables that decide each other.

Here the system's variables are counted from 1, and variable 0 is always false. A *literal* is
`2 * variable` ("a mine") or `2 * variable + 1` ("no mine"), so literals 0 and 1 are the constants.
Two cells that share one mine are opposite literals of one variable. Substituting that may leave
other equations with two variables, so a wire of any length ends up as a single variable.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.budget import Budget
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.model.blocks import blocks, check_if_long, mapped, sorting_order
from cpmines.model.equations import USUAL_TERMS, Equations, Indices, System, Values, runs

Literals: TypeAlias = NDArray[np.int32]
Pairs: TypeAlias = tuple[Literals, Literals]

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
    budget: Budget
    """The whole job's budget. On a large system, any method here may raise `LimitReached`."""

    @cached_property
    def uses(self) -> Indices:
        """How many equations each variable is in."""
        uses = np.zeros(len(self.literals), np.int32)
        for some in blocks(len(self.equations.variables), self.budget):
            np.add.at(uses, self.equations.variables[some], np.int32(1))
        return uses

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
        mines = np.zeros(len(self.literals), np.int32)
        for some in blocks(len(mines), self.budget):
            literals = self.literals[some]
            np.add.at(mines, literals >> 1, 1 - 2 * (literals & 1))
        return mines

    @cached_property
    def total(self) -> int | None:
        """What the `mines` of the true variables must add up to."""
        total = self.system.total
        return None if total is None else total - int(np.count_nonzero(self.literals & 1))

    @cached_property
    def pools(self) -> dict[int, Indices]:
        """The free variables, by their `mines`. Those of one pool are interchangeable."""
        free = self.free
        mines, pools = self.mines[free], {}
        for each in np.unique(mapped(np.unique, mines, self.budget)).tolist():
            check_if_long(len(free), self.budget)
            pools[each] = free[mines == each]
        return pools

    @cached_property
    def pool_firsts(self) -> Indices:
        """One variable of each pool, to stand for the rest."""
        return np.array([pool[0] for pool in self.pools.values()], np.intp)

    @cached_property
    def components(self) -> Indices:
        """For each variable, the least that equations connect it with."""
        owners, literals = self.equations.owners, (2 * self.equations.variables).astype(np.int32)
        together = owners[1:] == owners[:-1]
        left, right = literals[1:][together], literals[:-1][together]
        return _unite(len(self.literals), left, right, self.budget)[::2] >> 1

    @cached_property
    def occurrences(self) -> tuple[Indices, Indices]:
        """The equation of each term, sorted by variable, and where each variable's run starts."""
        order = sorting_order(self.equations.variables, budget=self.budget)
        equations = mapped(self.equations.owners.take, order, self.budget)
        return equations, np.cumsum(self.uses, dtype=np.int32) - self.uses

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
        return _simplify(_substitute(self, left, right, budget), budget) if len(left) else self

    def equal_to(self, constant: int) -> Values:
        """Which of the system's variables are known to be `FALSE`, or `TRUE`."""
        return np.equal(self.literals[1:], constant)

    def layout(self, values: Values) -> Values:
        """A solution of these equations as one of the system."""
        return holds(self.literals[1:], values)


def presolve(system: System, budget: Budget, *, merging: bool = True) -> Presolved:
    """Raises `InconsistentBoard` at a contradiction. Running out of time only leaves more to do.

    The exception is a large system that has not been looked over once: that is `LimitReached`.
    Without `merging` it only settles variables, so that each one left still stands for one mine.
    """
    literals = 2 * np.arange(system.size + 1, dtype=np.int32)
    # The shifted equations get no local name, so that they are freed once they are rewritten.
    return _simplify(
        Presolved(system, literals, system.equations.shifted(1), budget), budget, merging
    )


def holds(literals: Literals, values: Values) -> Values:
    held: Values = values[literals >> 1] != literals & 1
    return held


def equalities(parts: Iterable[Equations], merging: bool = True) -> Pairs:
    """Pairs of literals that some single equation shows to be equal."""
    found = [_equalities(part, merging) for part in parts]
    if len(found) == 1:
        return found[0]
    left, right = map(np.concatenate, zip(*found, strict=True))
    return left, right


def _equalities(equations: Equations, merging: bool) -> Pairs:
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
    left, right = equalities(presolved.equations.in_blocks(budget), merging)
    with suppress(LimitReached):  # A round that is cut short is dropped.
        for _ in range(MOST_ROUNDS):
            if not len(left):
                break
            simpler = _substitute(presolved, left, right, budget)
            left, right = equalities(simpler.equations.in_blocks(budget), merging)
            presolved = simpler
            budget.check()
        return replace(presolved, equations=_without_repeats(presolved.equations, budget))
    return presolved


def _unite(variables: int, left: Literals, right: Literals, budget: Budget) -> Literals:
    """Map each literal to the least one equal to it: a union-find, on all the pairs at once."""
    least = np.arange(2 * variables, dtype=np.int32)
    while len(left):
        for some in blocks(len(left), budget):
            greater, less = np.maximum(left[some], right[some]), np.minimum(left[some], right[some])
            np.minimum.at(least, greater, less)
            np.minimum.at(least, greater ^ 1, less ^ 1)
        while not np.array_equal(shorter := mapped(least.take, least, budget), least):
            least = shorter
        # Until this holds, a literal and its negation move together, so one side of a pair will do.
        if (least[0::2] == least[1::2]).any():
            raise InconsistentBoard
        left, right = mapped(least.take, left, budget), mapped(least.take, right, budget)
        apart = left != right
        left, right = left[apart], right[apart]
    return least


def _substitute(presolved: Presolved, left: Literals, right: Literals, budget: Budget) -> Presolved:
    """Write each variable as the least literal equal to it, and drop the equations now met."""
    least = _unite(len(presolved.literals), left, right, budget)
    merges = (np.minimum(left, right) > TRUE).any()  # Only a merge can put terms out of order.
    parts = []
    for part in presolved.equations.in_blocks(budget):
        part = _rewritten(part, least[0::2])
        part = part.collected() if merges else part
        parts.append(part.where((part.lengths > 0) | (part.needs != 0)))
    literals = mapped(least.take, presolved.literals, budget)
    return Presolved(presolved.system, literals, Equations.joined(parts, budget), presolved.budget)


def _rewritten(old: Equations, literal_of: Literals) -> Equations:
    literals = literal_of[old.variables]
    # A negated term w * (1 - x) is -w * x, with w moved to the other side.
    moved = old.weights * (literals & 1).astype(np.bool_)
    needs, weights = old.needs - old.sums(moved), old.weights - 2 * moved
    kept = literals > TRUE
    return Equations(old.owners[kept], literals[kept] >> 1, weights[kept], needs)


def _without_repeats(equations: Equations, budget: Budget) -> Equations:
    """Keep the first of each set of equal equations."""
    # Sorting by a hash brings equal equations together. They are then compared term by term.
    parts = equations.in_blocks(budget)
    hashes = np.concatenate([part.sums(part.variables**3 * part.weights) for part in parts])
    hashes, lengths = hashes.astype(np.int32, copy=False), equations.lengths
    order = sorting_order(equations.needs, hashes, lengths, budget=budget)
    hashes, lengths = mapped(hashes.take, order, budget), mapped(lengths.take, order, budget)
    alike = np.flatnonzero((hashes[1:] == hashes[:-1]) & (lengths[1:] == lengths[:-1]))
    if not len(alike):
        return equations
    kept = np.ones(len(equations), np.bool_)
    for some in blocks(len(alike), budget, USUAL_TERMS):
        repeats = order[alike[some] + 1]
        one, other = equations.select(order[alike[some]]), equations.select(repeats)
        differs = (one.variables != other.variables) | (one.weights != other.weights)
        is_equal = one.needs == other.needs
        is_equal[one.owners[differs]] = False
        kept[repeats[is_equal]] = False
    check_if_long(len(equations.owners), budget)
    return equations.where(kept)
