"""Asking CP-SAT which clues prove a claim, and shrinking them until none is spare.

With an empty claim, the same functions find clues that cannot all hold.
"""

from collections import defaultdict
from collections.abc import Sequence

from ortools.sat.python import cp_model

from cpmines.board import Cell
from cpmines.budget import Budget
from cpmines.model.search import is_feasible, new_solver
from cpmines.reasons.clues import Claim, Clue
from cpmines.reasons.rotation import mark_needed
from cpmines.reasons.shrinking import shrunk

_BRIEF_CLUES = 64
_MOST_IMPROVED = 8  # One clue less does little for a larger core, and is dear to find.


def find_core(clues: Sequence[Clue], claim: Claim, budget: Budget) -> list[Clue] | None:
    """Some of the clues that prove the claim, none spare and the earlier preferred; or None."""
    if any(clue.is_total for clue in clues):
        # Guards would hide the clues from presolve and the relaxation, which do the counting.
        if not proves(clues, claim, budget):
            return None
        return shrunk(clues, lambda fewer: proves(fewer, claim, budget))
    denial = _Denial(clues, claim, guarded=True)
    return None if denial.is_possible(budget) else _minimal(denial.clues_used(), claim, budget)


def improved(core: list[Clue], pool: Sequence[Clue], claim: Claim, budget: Budget) -> list[Clue]:
    """Look for a smaller core in the pool: it would have to do without a number of this one."""
    if len(core) <= _MOST_IMPROVED and len(pool) <= _BRIEF_CLUES:
        for banned in (clue for clue in core if not clue.is_total):
            other = find_core([clue for clue in pool if clue != banned], claim, budget)
            if other and len(other) < len(core):
                return improved(other, pool, claim, budget)
    return core


def proves(clues: Sequence[Clue], claim: Claim, budget: Budget) -> bool:
    return not _Denial(clues, claim, guarded=False).is_possible(budget)


def mine_range(clues: Sequence[Clue], budget: Budget) -> tuple[int, int]:
    """The least and the most mines that the cells of consistent clues can hold."""
    fitting = _Denial(clues, {}, guarded=False)
    bounds = []
    for aim in (fitting.model.minimize, fitting.model.maximize):
        aim(fitting.mines)
        solver = new_solver(lean=False)
        solver.parameters.linearization_level = 2
        is_feasible(solver, fitting.model, budget)
        if solver.objective_value != solver.best_objective_bound:
            raise budget.error()
        bounds.append(round(solver.objective_value))
    return bounds[0], bounds[1]


def _minimal(core: list[Clue], claim: Claim, budget: Budget) -> list[Clue]:
    """Try doing without each number, last first, unless it is already known to be needed."""
    needed: set[Clue] = set()
    while doubt := next((clue for clue in reversed(core) if clue not in needed), None):
        denial = _Denial([clue for clue in core if clue is not doubt], claim, guarded=True)
        if denial.is_possible(budget):
            mark_needed(needed, core, claim, denial.layout(), doubt)
        else:
            core = denial.clues_used()
    return core


class _Denial:
    """A model of the layouts that fit the clues and go against some part of the claim.

    Cells that play the same part are one integer: the number of mines among them.
    """

    def __init__(self, clues: Sequence[Clue], claim: Claim, *, guarded: bool) -> None:
        self.model = model = cp_model.CpModel()
        total = next((clue for clue in clues if clue.is_total), None)
        self._clues = [clue for clue in clues if not clue.is_total]
        self._solver = new_solver(lean=total is None)
        self._brief = total is None and len(clues) <= _BRIEF_CLUES

        owners: defaultdict[Cell, tuple[int, ...]] = defaultdict(tuple, dict.fromkeys(claim, ()))
        for index, clue in enumerate(self._clues):
            for cell in clue.cells:
                owners[cell] += (index,)
        boxes = defaultdict(list)
        for cell in sorted(owners):
            boxes[owners[cell], claim.get(cell)].append(cell)

        terms: list[list[cp_model.IntVar]] = [[] for _ in self._clues]
        self._boxes = [(cells, model.new_int_var(0, len(cells), "")) for cells in boxes.values()]
        misses = []
        for (indices, claimed), (cells, count) in zip(boxes, self._boxes, strict=True):
            for index in indices:
                terms[index].append(count)
            if claimed is not None:
                misses.append(len(cells) - count if claimed else count)
        self.mines = cp_model.LinearExpr.sum([count for _, count in self._boxes])

        if claim:
            model.add(cp_model.LinearExpr.sum(misses) >= 1)
        if total:
            elsewhere = len(total.cells) - len(owners)
            model.add_linear_constraint(self.mines, total.need - elsewhere, total.need)
        self._guards = [model.new_bool_var("") for _ in self._clues] if guarded else []
        model.add_assumptions(self._guards)
        for index, clue in enumerate(self._clues):
            equation = model.add(cp_model.LinearExpr.sum(terms[index]) == clue.need)
            if guarded:
                equation.only_enforce_if(self._guards[index])

    def is_possible(self, budget: Budget) -> bool:
        return is_feasible(self._solver, self.model, budget, brief=self._brief)

    def layout(self) -> frozenset[Cell]:
        """The mines of the layout that was found."""
        value = self._solver.value
        return frozenset(cell for cells, count in self._boxes for cell in cells[: value(count)])

    def clues_used(self) -> list[Clue]:
        """The guarded clues that were enough to rule out every layout."""
        used = set(self._solver.sufficient_assumptions_for_infeasibility())
        guarded = zip(self._clues, self._guards, strict=True)
        return [clue for clue, guard in guarded if guard.index in used]
