"""Pieces: the largest tables of the plan that CP-SAT can enumerate in a millisecond or so."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ortools.sat.python.cp_model import LinearExpr

from cpmines.budget import Budget
from cpmines.engines.cpsat.ties import Sum, enumerate_tie
from cpmines.model.blocks import paced
from cpmines.model.boxes import Frontier, Tie
from cpmines.model.plan import Table
from cpmines.model.search import Model, enumerate_solutions

_MOST_BOXES = 32
_MOST_SOLUTIONS = 40
_SHARE_THAT_FITS = 0.4  # Of the solutions so far, when an equation is closed: a rough guess.


class _Size(NamedTuple):
    boxes: list[int]
    solutions: float


def cut_pieces(choices: list[range], tables: list[Table], budget: Budget) -> dict[int, list[int]]:
    """For each table that is to be enumerated whole, its boxes. `choices` are those of each box."""
    pieces: dict[int, _Size] = {}
    for index, table in paced(enumerate(tables), budget):
        if table.tie:
            pieces[index] = _Size(table.tie.boxes, math.inf)
            for box in table.tie.boxes:
                del pieces[box]
        elif not table.parts:
            pieces[index] = _Size([index], len(choices[index]))
        elif all(part in pieces for part in table.parts):
            left, right = (pieces[part] for part in table.parts)
            solutions = left.solutions * right.solutions * (_SHARE_THAT_FITS if table.closed else 1)
            boxes = left.boxes + right.boxes
            if len(boxes) <= _MOST_BOXES and solutions <= _MOST_SOLUTIONS:
                pieces[index] = _Size(boxes, solutions)
                del pieces[table.parts[0]], pieces[table.parts[1]]
    return {index: size.boxes for index, size in pieces.items()}


class Enumerator:
    """Finds every way to give some boxes mines. An equation with boxes outside is an inequality."""

    def __init__(self, frontier: Frontier, budget: Budget) -> None:
        self._frontier, self._budget = frontier, budget
        self.choices = list(map(frontier.choices, paced(frontier.boxes, budget)))
        self._solve = cache(self._enumerate)  # On a large board, small pieces recur.

    def solutions(self, boxes: list[int], tie: Tie | None) -> list[Sequence[int]]:
        frontier, terms = self._frontier, defaultdict(list)
        for place, index in enumerate(boxes):
            box = frontier.boxes[index]
            for equation, weight in box.weights.items():
                terms[equation].append((place, weight, box.span(equation), box.least(equation)))
        sums = []
        for equation, own in terms.items():
            places, weights, spans, leasts = zip(*own, strict=True)
            allowed, least = frontier.allowed(equation, sum(spans)), sum(leasts)
            sums.append((places, weights, least + allowed.start, least + allowed.stop - 1))
        if tie:
            return enumerate_tie(frontier, tie, sums, self._budget)
        return self._solve(tuple(self.choices[box] for box in boxes), tuple(sums))

    def _enumerate(self, ranges: tuple[range, ...], sums: tuple[Sum, ...]) -> list[Sequence[int]]:
        if not all(ranges):
            return []
        if len(ranges) == 1:
            return [[mines] for mines in ranges[0]]

        model = Model()
        mines = [model.new_int_var(values[0], values[-1], "") for values in ranges]
        for places, weights, least, most in sums:
            summed = LinearExpr.weighted_sum([mines[place] for place in places], weights)
            model.add_linear_constraint(summed, least, most)
        solutions: list[Sequence[int]] = []
        enumerate_solutions(model, solutions.append, self._budget, brief=True)
        return sorted(solutions, key=list)  # So that no seeded draw rests on CP-SAT's order.
