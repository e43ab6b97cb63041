"""Pieces: the largest tables of the plan that CP-SAT can enumerate in a millisecond or so."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from ortools.sat.python.cp_model import CpModel, LinearExpr

from cpmines.budget import Budget
from cpmines.model.boxes import Frontier
from cpmines.model.plan import Table
from cpmines.model.search import enumerate_solutions

_MOST_BOXES = 32
_MOST_SOLUTIONS = 40
_SHARE_THAT_FITS = 0.4  # Of the solutions so far, when an equation is closed: a rough guess.

_Sum: TypeAlias = tuple[tuple[int, ...], range]
"""Some boxes, by their places in a piece, and how many mines they may hold together."""


class _Size(NamedTuple):
    boxes: list[int]
    solutions: float


def cut_pieces(frontier: Frontier, tables: list[Table]) -> dict[int, list[int]]:
    """For each table that is to be enumerated whole, its boxes."""
    pieces: dict[int, _Size] = {}
    for index, table in enumerate(tables):
        if not table.parts:
            pieces[index] = _Size([index], len(frontier.values(index)))
        elif all(part in pieces for part in table.parts):
            left, right = (pieces[part] for part in table.parts)
            solutions = left.solutions * right.solutions * (_SHARE_THAT_FITS if table.closed else 1)
            boxes = left.boxes + right.boxes
            if len(boxes) <= _MOST_BOXES and solutions <= _MOST_SOLUTIONS:
                pieces[index] = _Size(boxes, solutions)
                del pieces[table.parts[0]], pieces[table.parts[1]]
    return {index: size.boxes for index, size in pieces.items()}


class Enumerator:
    """Finds every way to give some boxes mines. An equation with cells outside is an inequality."""

    def __init__(self, frontier: Frontier, budget: Budget) -> None:
        self._frontier, self._budget = frontier, budget
        self._model = CpModel()  # Reused, as making one takes longer than solving it.
        self._solve = cache(self._enumerate)  # On a large board, small pieces recur.

    def solutions(self, boxes: list[int]) -> list[Sequence[int]]:
        places, cells = defaultdict(list), Counter[int]()
        for place, box in enumerate(boxes):
            for equation in self._frontier.boxes[box].equations:
                places[equation].append(place)
                cells[equation] += len(self._frontier.boxes[box].cells)
        sums = tuple((tuple(places[e]), self._frontier.allowed(e, cells[e])) for e in places)
        return self._solve(tuple(map(self._frontier.values, boxes)), sums)

    def _enumerate(self, ranges: tuple[range, ...], sums: tuple[_Sum, ...]) -> list[Sequence[int]]:
        if not all(ranges):
            return []
        if len(ranges) == 1:
            return [[mines] for mines in ranges[0]]

        model = self._model
        model.proto.variables.clear()
        model.proto.constraints.clear()
        mines = [model.new_int_var(values[0], values[-1], "") for values in ranges]
        for places, allowed in sums:
            summed = LinearExpr.sum([mines[place] for place in places])
            model.add_linear_constraint(summed, allowed.start, allowed.stop - 1)
        solutions: list[Sequence[int]] = []
        enumerate_solutions(model, solutions.append, self._budget, brief=True)
        return solutions
