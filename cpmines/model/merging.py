"""The general presolve: settle what single numbers force, and merge cells that decide each other.

Each covered cell starts as a variable, counted from 1. A *literal* is `2 * variable` ("a mine") or
`2 * variable + 1` ("no mine"). Variable 0 is never a mine, so literals 0 and 1 are the constants.
Two cells that share one mine are opposite literals of one variable. Substituting that may leave
other numbers with two cells, so a wire of any length ends up as a single variable.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Board, Mask
from cpmines.budget import Budget
from cpmines.errors import InconsistentBoard
from cpmines.model.equations import equations_of

Literals: TypeAlias = NDArray[np.int32]
Needs: TypeAlias = NDArray[np.int8]
Indices: TypeAlias = NDArray[np.signedinteger[Any]]
Values: TypeAlias = NDArray[np.bool_]
"""For each variable, whether it is a mine."""

FALSE, TRUE = 0, 1
# A round passes over everything, so a long chain of single steps is better left to CP-SAT.
MOST_ROUNDS = 200


@dataclass(frozen=True, eq=False)
class Merged:
    """Equation `e` says that `needs[e]` of the literals `terms[e]` hold; a literal may repeat.

    The solutions over `variables` match the board's layouts one to one.
    """

    board: Board
    cells: Indices
    """The flat cell behind variable `v` is `cells[v - 1]`."""
    literals: Literals
    """What each variable has been found equal to: a constant, an earlier literal, or itself."""
    terms: Literals
    """Eight places for each equation, padded with `FALSE`."""
    needs: Needs

    @cached_property
    def variables(self) -> Indices:
        """Those that are left."""
        return np.flatnonzero(self.literals == 2 * np.arange(len(self.literals)))[1:]

    @cached_property
    def uses(self) -> Indices:
        """How many places in the equations each variable takes."""
        return np.bincount(self.terms.ravel() >> 1, minlength=len(self.literals))

    @cached_property
    def tied(self) -> Indices:
        """The variables that are in some equation."""
        return np.flatnonzero(self.uses[1:]) + 1

    @property
    def free(self) -> Indices:
        """The variables that are left, and in no equation."""
        free: Indices = self.variables[self.uses[self.variables] == 0]
        return free

    @cached_property
    def weights(self) -> Indices:
        """How many more mines the board holds where a variable is true than where it is false."""
        cells = np.bincount(self.literals, minlength=2 * len(self.literals))
        return cells[0::2] - cells[1::2]

    @cached_property
    def total(self) -> int | None:
        """What the weights of the true variables must add up to."""
        left = self.board.mines_left
        return None if left is None else left - int(np.count_nonzero(self.literals & 1))

    @cached_property
    def pools(self) -> dict[int, Indices]:
        """The variables in no equation, by weight. Those of one pool are interchangeable."""
        free = self.free
        weights = self.weights[free]
        return {weight: free[weights == weight] for weight in np.unique(weights).tolist()}

    @cached_property
    def pool_firsts(self) -> Indices:
        """One variable of each pool, to stand for the rest."""
        return np.array([pool[0] for pool in self.pools.values()], np.intp)

    @cached_property
    def components(self) -> Indices:
        """For each variable, the least that equations connect it with."""
        used = self.terms != FALSE
        anchors = np.repeat(self.terms.max(axis=1), used.sum(axis=1))
        return _join(len(self.literals), self.terms[used] & ~1, anchors & ~1)[::2] >> 1

    @cached_property
    def places(self) -> tuple[Indices, Indices]:
        """The equation of each place, sorted by variable, and where each variable's run starts."""
        order = np.argsort(self.terms.ravel() >> 1, kind="stable")
        return order // self.terms.shape[1], np.cumsum(self.uses) - self.uses

    def equations_with(self, variables: Indices) -> Indices:
        """The equations that use any of these variables."""
        equations, starts = self.places
        variables = variables[variables > 0]
        uses = self.uses[variables]
        shifts = np.repeat(starts[variables] - (np.cumsum(uses) - uses), uses)
        return np.unique(equations[shifts + np.arange(len(shifts))])

    def given(self, left: Literals, right: Literals, budget: Budget) -> "Merged":
        """What is left once each literal in `left` is known to equal its partner in `right`."""
        if not len(left):
            return self
        return _simplify(_substitute(self, _join(len(self.literals), left, right)), budget)

    def cells_equal_to(self, constant: int) -> Mask:
        """The covered cells known to be safe (`FALSE`) or mines (`TRUE`)."""
        return self._on_board(self.literals == constant)

    def layout(self, values: Values) -> Mask:
        """The covered cells that a solution mines."""
        return self._on_board(holds(self.literals, values))

    def _on_board(self, values: Values) -> Mask:
        mask = np.zeros(self.board.grid.shape, np.bool_)
        mask.ravel()[self.cells] = values[1:]
        return mask


def merge(board: Board, budget: Budget, *, pairs: bool = True) -> Merged:
    """Presolve a board, or raise `InconsistentBoard`. A deadline only leaves it less merged.

    Without `pairs` it only settles cells, so that each variable left is still one cell.
    """
    equations = equations_of(board)
    literals = 2 * np.arange(len(equations.cells) + 1, dtype=np.int32)
    terms = equations.terms
    terms += 1  # In place, as this is the largest array; `NO_CELL` becomes `FALSE`.
    terms *= 2
    merged = Merged(board, equations.cells, literals, terms, equations.needs)
    return _simplify(merged, budget, pairs)


def holds(literals: Literals, values: Values) -> Values:
    held: Values = values[literals >> 1] != literals & 1
    return held


def _simplify(merged: Merged, budget: Budget, pairs: bool = True) -> Merged:
    """However it ends, every equation left has been checked to be possible on its own."""
    left, right = equalities(merged.terms, merged.needs, pairs)
    for _ in range(MOST_ROUNDS):
        if not len(left):
            break
        merged = _substitute(merged, _join(len(merged.literals), left, right))
        left, right = equalities(merged.terms, merged.needs, pairs)
        if not budget.remaining:
            return merged
    return _without_repeats(merged)


def equalities(terms: Literals, needs: Needs, pairs: bool = True) -> tuple[Literals, Literals]:
    """Pairs of literals that some single equation shows to be equal."""
    sizes = (terms != FALSE).sum(axis=1, dtype=np.int8)
    if ((needs < 0) | (needs > sizes)).any():
        raise InconsistentBoard

    def literals_of(chosen: NDArray[np.bool_]) -> Literals:
        places = terms[chosen]
        return np.compress(places.ravel() != FALSE, places)

    false = np.concatenate([literals_of(needs == 0), literals_of(needs == sizes) ^ 1])
    paired = literals_of((sizes == 2) & (needs == 1) & pairs)
    left = np.concatenate([false, paired[0::2]])
    return left, np.concatenate([np.full_like(false, FALSE), paired[1::2] ^ 1])


def _join(variables: int, left: Literals, right: Literals) -> Literals:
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


def _substitute(merged: Merged, equal: Literals) -> Merged:
    """Rewrite every literal, take constants and opposites out, and drop the equations now met."""
    terms = equal[merged.terms]
    true = terms == TRUE
    needs = merged.needs - true.sum(axis=1, dtype=np.int8)
    terms[true] = FALSE
    terms, needs = cancel_opposites(terms, needs)
    unmet = (terms[:, -1] != FALSE) | (needs != 0)
    return replace(merged, literals=equal[merged.literals], terms=terms[unmet], needs=needs[unmet])


def cancel_opposites(terms: Literals, needs: Needs) -> tuple[Literals, Needs]:
    """A literal and its opposite make one. Works in place, and leaves each row sorted."""
    # Sorting puts opposites side by side. Repeated ones cancel from the middle outwards.
    terms.sort(axis=1)
    while (opposed := terms[:, :-1] ^ 1 == terms[:, 1:]).any():
        needs -= opposed.sum(axis=1, dtype=np.int8)
        terms[:, :-1][opposed] = terms[:, 1:][opposed] = FALSE
        terms.sort(axis=1)
    return terms, needs


def _without_repeats(merged: Merged) -> Merged:
    rows = np.column_stack([merged.terms, merged.needs])
    as_bytes = rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1])))
    first = np.sort(np.unique(as_bytes.ravel(), return_index=True)[1])
    return replace(merged, terms=merged.terms[first], needs=merged.needs[first])
