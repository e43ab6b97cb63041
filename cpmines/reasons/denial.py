"""The CP-SAT model behind every hard question about some clues."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import IntVar, LinearExpr

from cpmines.budget import Budget
from cpmines.model.blocks import paced
from cpmines.model.boxes import find_boxes
from cpmines.model.search import Model, is_feasible, new_solver
from cpmines.reasons.clues import Claim, Clue

_BRIEF_CLUES = 64


class Denial:
    """The layouts that fit the clues and go against some part of the claim, if there is one.

    If it is `guarded`, each number can be switched off, so that CP-SAT can say which it needed.
    There must then be no rule among the clues.
    """

    def __init__(
        self, clues: Sequence[Clue], claim: Claim, budget: Budget, *, guarded: bool
    ) -> None:
        self._model = model = Model()
        total = next((clue for clue in clues if clue.is_total), None)
        self._clues = [clue for clue in clues if not clue.is_total]
        is_local = total is None and not any(clue.rule for clue in clues)
        self._solver = new_solver(lean=is_local)
        self._brief = is_local and len(clues) <= _BRIEF_CLUES

        # The last sum is at its least where the claim holds, and greater wherever it fails.
        sums = [clue.weights for clue in paced(self._clues, budget)]
        sums.append({cell: -1 if mine else 1 for cell, mine in claim.items()})
        boxes = find_boxes(sums, budget)
        self._boxes: list[tuple[list[int], IntVar]] = []
        parts: list[tuple[list[IntVar], list[int]]] = [([], []) for _ in paced(sums, budget)]
        for box in paced(sorted(boxes, key=lambda box: min(box.variables)), budget):
            cells = sorted(box.variables)
            count = model.new_int_var(0, len(cells), "")
            self._boxes.append((cells, count))
            for index, weight in box.weights.items():
                parts[index][0].append(count)
                parts[index][1].append(weight)
        *arounds, against = (LinearExpr.weighted_sum(*part) for part in paced(parts, budget))
        self._mines = LinearExpr.sum([count for _, count in self._boxes])

        if claim:
            model.add(against >= 1 - sum(claim.values()))
        if total:
            elsewhere = len(total.cells) - sum(len(box.variables) for box in boxes)
            model.add_linear_constraint(self._mines, total.need - elsewhere, total.need)
        self._guards = [model.new_bool_var("") for _ in paced(self._clues, budget) if guarded]
        model.add_assumptions(self._guards)
        for index, clue in paced(enumerate(self._clues), budget):
            if clue.rule:
                clue.rule.post(model, self._booleans(clue.cells))
                continue
            equation = model.add(arounds[index] == clue.need)
            if guarded:
                equation.only_enforce_if(self._guards[index])

    def _booleans(self, cells: frozenset[int]) -> dict[int, IntVar]:
        """One for each cell of some boxes. A box's mines may as well be in its first cells."""
        booleans = {}
        for box, count in self._boxes:
            for place, cell in enumerate(box if box[0] in cells else ()):
                booleans[cell] = mine = self._model.new_bool_var("")
                self._model.add(count > place).only_enforce_if(mine)
                self._model.add(count <= place).only_enforce_if(~mine)
        return booleans

    def is_possible(self, budget: Budget) -> bool:
        return is_feasible(self._solver, self._model, budget, brief=self._brief)

    def layout(self) -> frozenset[int]:
        """The mines of the layout that was found."""
        value = self._solver.value
        return frozenset(cell for cells, count in self._boxes for cell in cells[: value(count)])

    def clues_used(self) -> list[Clue]:
        """The guarded clues that were enough to rule out every layout."""
        used = set(self._solver.sufficient_assumptions_for_infeasibility())
        guarded = zip(self._clues, self._guards, strict=True)
        return [clue for clue, guard in guarded if guard.index in used]

    def mine_range(self, budget: Budget) -> tuple[int, int]:
        """The least and the most mines in the clues' cells. There must be some layout."""
        bounds = []
        for aim in (self._model.minimize, self._model.maximize):
            aim(self._mines)
            solver = new_solver(lean=False)
            solver.parameters.linearization_level = 2
            is_feasible(solver, self._model, budget)
            if solver.objective_value != solver.best_objective_bound:
                raise budget.error()
            bounds.append(round(solver.objective_value))
        return bounds[0], bounds[1]
