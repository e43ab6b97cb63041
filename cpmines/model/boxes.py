"""Boxes: variables that weigh the same in every equation are alike, so only their sum matters."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from cpmines.budget import Budget
from cpmines.errors import Cause, LimitReached
from cpmines.model.blocks import paced
from cpmines.model.equations import Indices, System, Values
from cpmines.model.presolve import TRUE, Presolved, presolve
from cpmines.rule import Rule

_MOST_EQUATIONS = 300_000


class Box(NamedTuple):
    variables: list[int]
    weights: dict[int, int]
    """For each equation that they are in, the weight of one of them."""

    def span(self, equation: int) -> int:
        """How much the box can vary the equation's sum."""
        return abs(self.weights[equation]) * len(self.variables)

    def least(self, equation: int) -> int:
        """The least that it can add to the sum."""
        return min(self.weights[equation], 0) * len(self.variables)


def find_boxes(equations: Iterable[Mapping[int, int]], budget: Budget) -> list[Box]:
    """The boxes, in the order that they first occur. An equation maps variables to weights."""
    columns = defaultdict(list)
    for index, weights in paced(enumerate(equations), budget):
        for variable, weight in weights.items():
            columns[variable].append((index, weight))
    alike = defaultdict(list)
    for variable, column in paced(columns.items(), budget):
        alike[tuple(column)].append(variable)
    return [Box(variables, dict(column)) for column, variables in paced(alike.items(), budget)]


class Tie(NamedTuple):
    """Boxes that rules hold together, so that they can only be enumerated as one."""

    boxes: list[int]
    rules: list[Rule]


@dataclass(frozen=True, eq=False)
class Frontier:
    """What single equations leave unsettled, as boxes. Variables are numbered as in the system.

    Sums are measured from the least that they can be. So each box *gives* an equation an amount
    from 0 to its span, which is its number of mines where every weight is 1.
    """

    boxes: list[Box]
    needs: list[int]
    spans: list[int]
    """For each equation, the sum of the spans of its boxes."""
    far: Indices
    """The unsettled variables in no equation or rule."""
    total: int | None
    """The mines that the boxes and the far variables share."""
    mines: Values
    """The variables that are settled as true."""
    ties: list[Tie]

    def allowed(self, equation: int, span: int) -> range:
        """What some boxes with this span may give an equation, so that the others can meet it."""
        need = self.needs[equation]
        return range(max(0, need - (self.spans[equation] - span)), min(need, span) + 1)

    def choices(self, box: Box) -> range:
        """How many mines a box may hold, by each of its equations alone."""
        size = len(box.variables)
        fewest, most = 0, size
        for equation, weight in box.weights.items():
            step = abs(weight)
            allowed = self.allowed(equation, step * size)
            low, high = -(-allowed.start // step), (allowed.stop - 1) // step
            if weight < 0:  # The box then gives more, the fewer mines it holds.
                low, high = size - high, size - low
            fewest, most = max(fewest, low), min(most, high)
        return range(fewest, most + 1)


def frontier_of(system: System, budget: Budget) -> Frontier:
    presolved = presolve(system, budget, merging=False)
    equations, room = presolved.equations, budget.room_for(_MOST_EQUATIONS)
    if len(equations) > room:
        budget.check()  # With more time, the presolve might have left fewer.
        raise LimitReached(f"the board has over {room:,} numbers left to count with", Cause.MEMORY)
    listed = equations.shifted(-1).listed(budget)
    rules = [_unsettled(rule, presolved) for rule in system.rules]
    # A rule's kinds serve as its weights, so that a box has only cells that it treats alike.
    sums = chain((equation.weights for equation in listed), (rule.scope for rule in rules))
    boxes, far = find_boxes(sums, budget), presolved.free - 1
    ties = _take_ties(boxes, rules, first=len(equations)) if rules else []
    for rule in rules:
        far = far[~np.isin(far, list(rule.scope))]
    return Frontier(
        boxes,
        needs=(equations.needs - equations.sums(np.minimum(equations.weights, 0))).tolist(),
        spans=equations.sums(np.abs(equations.weights)).tolist(),
        far=far,
        total=presolved.total,
        mines=presolved.equal_to(TRUE),
        ties=ties,
    )


def _unsettled(rule: Rule, presolved: Presolved) -> Rule:
    literals = {variable: int(presolved.literals[variable + 1]) for variable in rule.scope}
    return rule.given(
        {variable: each == TRUE for variable, each in literals.items() if each <= TRUE}
    )


def _take_ties(boxes: list[Box], rules: list[Rule], first: int) -> list[Tie]:
    """Group the rules that share a box. They are the weights from `first` on, which it removes."""
    tie_of = [Tie([], [rule]) for rule in rules]
    for index, box in enumerate(boxes):
        tie = None
        for number in [each for each in box.weights if each >= first]:
            del box.weights[number]
            other = tie_of[number - first]
            if tie is None:
                tie = other
                tie.boxes.append(index)
            elif other is not tie:
                tie.boxes.extend(other.boxes)
                tie.rules.extend(other.rules)
                tie_of = [tie if each is other else each for each in tie_of]
    return list({id(tie): tie for tie in tie_of}.values())
