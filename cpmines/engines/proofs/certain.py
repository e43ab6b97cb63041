"""Proving variables certain, in an order that leaves the most proved whenever time runs out.

A *candidate* is a literal that has held in every solution seen so far. A window of equations can
settle one in two ways. On its own, it has more solutions than the board: what holds in all of
them is proved. With its rim pinned to a layout, it has fewer: each is another layout, and clears
the candidates that it changes. What no window settles is put to the whole board with its total.
"""

import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from cpmines.budget import Budget
from cpmines.engines.proofs.layouts import find_values
from cpmines.engines.proofs.totals import bounded_parts, has_ample_far_cells
from cpmines.engines.proofs.windows import attempt, batches, equations_near
from cpmines.errors import InconsistentBoard, Limit, LimitReached, memory_as_limit
from cpmines.model.blocks import check_if_long
from cpmines.model.differences import presolve_differences
from cpmines.model.equations import System, Values
from cpmines.model.presolve import TRUE, Literals, Presolved, holds, presolve
from cpmines.model.window import Window, literals_in


class _Sweep(NamedTuple):
    candidates: int
    """How many each window takes."""
    reach: int


_FIRST_SWEEP = _Sweep(200, 2)
_SWEEPS = (_Sweep(100, 1), _Sweep(100, 2), _Sweep(30, 4), _Sweep(8, 8), _Sweep(1000, sys.maxsize))


class Proof(NamedTuple):
    """Variables that are the same in every solution."""

    safe: Values
    mines: Values
    consistent: bool | None
    """True, or None where time ran out before a solution was found."""
    limit: Limit | None


class Prover:
    """A proof that keeps its progress, so that it can be given more time."""

    def __init__(self, system: System, budget: Budget) -> None:
        """Like `run`, this raises `InconsistentBoard` on finding that there is no solution."""
        self.budget = budget
        self.presolved = presolve_differences(presolve(system, budget), budget)
        self.facts: list[Literals] = []  # Proved, but not yet substituted.
        self.consistent: bool | None = None
        self.values: Values = np.empty(0, np.bool_)  # A solution, once `consistent` is true.
        self.candidates: Literals = np.empty(0, np.int32)
        self.stages_done = 0

    def run(self, budget: Budget, until: Callable[[Proof], bool] | None = None) -> Proof:
        """All that is proved when the budget ends. A later run repeats only the stage cut short.

        It stops early once it has a solution and a proof that satisfies `until`.
        """
        self.budget = budget
        try:
            for stage in self._stages()[self.stages_done :]:
                with memory_as_limit():
                    check_if_long(len(self.presolved.literals), budget)
                    stage()
                self.stages_done += 1
                if until and self.consistent and until(proof := self._proof()):
                    return proof
        except LimitReached as error:
            return self._proof(error.limit)
        return self._proof()

    def _stages(self) -> list[Callable[[], None]]:
        return [
            partial(self._prove_without_layout, _FIRST_SWEEP),
            self._find_solution,
            self._use_tight_total,
            *(partial(self._settle_in_windows, sweep) for sweep in _SWEEPS),
            self._settle_on_whole_board,
        ]

    def _proof(self, limit: Limit | None = None) -> Proof:
        try:
            literals = self._with_facts().literals[1:]
        except LimitReached as error:  # No time is left to draw the consequences of the facts.
            literals, limit = self.presolved.literals[1:], limit or error.limit
        is_true = np.zeros(2 * len(self.presolved.literals), np.bool_)
        is_true[np.concatenate([[TRUE], *self.facts])] = True
        return Proof(is_true[literals ^ 1], is_true[literals], self.consistent, limit)

    def _find_solution(self) -> None:
        self._substitute_facts()
        self.values = find_values(self.presolved, self.budget)
        self.consistent = True

    def _use_tight_total(self) -> None:
        values = self.values
        for part in bounded_parts(self.presolved, values, self.budget):
            self._prove(part, literals_in(values, part.variables), values.copy(), linear=True)
        self._substitute_facts()
        left = np.append(self.presolved.tied, self.presolved.pool_firsts)
        self.candidates = literals_in(values, left)

    def _prove_without_layout(self, sweep: _Sweep) -> None:
        """This comes first, since a layout of the whole board may be out of reach."""
        presolved = self.presolved
        values = np.zeros(len(presolved.literals), np.bool_)
        for batch in batches(presolved, presolved.tied, sweep.candidates):
            variables = presolved.tied[batch]
            equations = equations_near(presolved, variables, sweep.reach)
            window = Window(presolved, self.budget, equations)
            found = attempt(window, values, self.budget, linear=False)
            if found is False:
                raise InconsistentBoard
            if found:
                self._prove(window, literals_in(values, variables), values)

    def _settle_in_windows(self, sweep: _Sweep) -> None:
        """Keep only the candidates left open. `values` moves from solution to solution."""
        presolved, candidates, values = self.presolved, self.candidates, self.values
        linear = not has_ample_far_cells(presolved, values)
        left = [candidates[:0]]
        for batch in batches(presolved, candidates >> 1, sweep.candidates):
            group = candidates[batch][holds(candidates[batch], values)]
            equations = equations_near(presolved, group >> 1, sweep.reach)
            pinned = Window(presolved, self.budget, equations, group >> 1)
            pinned.pin_rim(values)
            if presolved.total is not None:
                pinned.model.add(pinned.extra_mines(values) == 0)
            group, _ = self._try_to_break(pinned, group, values, linear=linear)
            if len(group) and sweep.reach >= _FIRST_SWEEP.reach:
                equations = equations_near(presolved, group >> 1, 2 * sweep.reach)
                alone = Window(presolved, self.budget, equations, group >> 1)
                proved = self._prove(alone, group, values.copy())
                group = np.setdiff1d(group, proved)
            left.append(group)
        self.candidates = np.concatenate(left)

    def _settle_on_whole_board(self) -> None:
        """A group that takes too long is halved, so that one hard cell holds up no easy ones."""
        values, groups = self.values, deque([(self.candidates, 5)])
        while groups:
            group, turns = groups.popleft()
            if not len(group := group[holds(group, values)]):
                continue
            whole = Window(self.presolved, self.budget, wanted=group >> 1)
            whole.require_total()
            group, unbreakable = self._try_to_break(whole, group, values, linear=True, turns=turns)
            if unbreakable:
                self._record(group)
            else:
                groups.extend((half, 2 * turns) for half in np.array_split(group, 2))

    def _prove(
        self, window: Window, candidates: Literals, values: Values, *, linear: bool = False
    ) -> Literals:
        held, unbreakable = self._try_to_break(window, candidates, values, linear=linear)
        proved = held if unbreakable else held[:0]
        self._record(proved)
        return proved

    def _try_to_break(
        self,
        window: Window,
        candidates: Literals,
        values: Values,
        *,
        linear: bool,
        turns: int = 1,
    ) -> tuple[Literals, bool]:
        """The candidates that every solution found keeps, and whether every solution there is does.

        It leaves the last solution in `values`, and the window spent.
        """
        while len(candidates):
            window.require_any(candidates ^ 1)
            window.prefer(candidates ^ 1)
            found = attempt(window, values, self.budget, linear=linear, turns=turns)
            if not found:
                return candidates, found is False
            candidates = candidates[holds(candidates, values)]
        return candidates, True

    def _record(self, proved: Literals) -> None:
        self.facts.append(proved)
        for literal in proved[self.presolved.uses[proved >> 1] == 0].tolist():
            pool = self.presolved.pools[int(self.presolved.mines[literal >> 1])]
            self.facts.append((2 * pool + (literal & 1)).astype(np.int32))

    def _substitute_facts(self) -> None:
        self.presolved = self._with_facts()
        self.facts.clear()

    def _with_facts(self) -> Presolved:
        if not self.facts:
            return self.presolved
        facts = np.concatenate(self.facts)
        return self.presolved.given(facts, np.full_like(facts, TRUE), self.budget)
