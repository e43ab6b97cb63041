"""A piece that rules hold together. It is never cut, however many solutions it has."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from ortools.sat.python.cp_model import LinearExpr

from cpmines.budget import Budget
from cpmines.errors import Cause, LimitReached
from cpmines.model.blocks import paced
from cpmines.model.boxes import Frontier, Tie
from cpmines.model.equations import Indices
from cpmines.model.estimate import has_far_more_than
from cpmines.model.projection import distinct_solutions
from cpmines.model.search import Model

Sum: TypeAlias = tuple[tuple[int, ...], tuple[int, ...], int, int]
"""Some boxes by their places in a piece, their weights, and the least and most of their sum."""

_MOST_VALUES = 10_000_000  # The solutions of a tie, times its cells.


def enumerate_tie(
    frontier: Frontier, tie: Tie, sums: list[Sum], budget: Budget
) -> list[Sequence[int]]:
    """Every way to give the boxes mines that some values of the rules' helpers allow."""
    model, boxes = Model(), [frontier.boxes[box].variables for box in tie.boxes]
    mine = {cell: model.new_bool_var("") for box in boxes for cell in paced(box, budget)}
    counts = [LinearExpr.sum([mine[cell] for cell in box]) for box in boxes]
    for box in boxes:  # Its cells are alike, so one solution stands for all with as many mines.
        for earlier, later in paced(pairwise(box), budget):
            model.add_implication(mine[later], mine[earlier])
    for places, weights, least, most in paced(sums, budget):
        summed = LinearExpr.weighted_sum([counts[place] for place in places], weights)
        model.add_linear_constraint(summed, least, most)
    if (total := frontier.total) is not None:
        cells = len(frontier.far) + sum(len(box.variables) for box in frontier.boxes)
        model.add_linear_constraint(LinearExpr.sum(counts), total - (cells - len(mine)), total)
    for rule in tie.rules:
        rule.post(model, mine)

    found = _listed(model, np.arange(len(mine)), budget)
    ends = np.cumsum([0, *map(len, boxes)])
    values = np.frombuffer(b"".join(found), np.uint8).reshape(len(found), len(mine))
    mines: list[Sequence[int]] = np.add.reduceat(values, ends[:-1], axis=1, dtype=int).tolist()
    return mines


def _listed(model: Model, booleans: Indices, budget: Budget) -> list[bytes]:
    room = budget.room_for(_MOST_VALUES) // max(len(booleans), 1)
    if not has_far_more_than(room, model, booleans, budget):
        found = list(distinct_solutions(model, booleans, budget, most=room + 1))
        if len(found) <= room:
            return found
    raise LimitReached("the rules leave too many layouts to count one by one", Cause.MEMORY)
