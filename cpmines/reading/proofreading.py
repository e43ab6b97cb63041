"""Proof-reading a picture's cells with CP-SAT.

Each cell may take any value that it looks somewhat like, at a cost: the log of how much less it
looks like that than like its best value. The reading is the cheapest that some layout of mines
fits, with flags ignored, since players misplace them. A cell is doubtful if a reading that costs
little more gives it another value.
"""

from typing import NamedTuple

import numpy as np
from ortools.sat.python.cp_model import IntVar, LinearExpr

from cpmines.board import COVERED, STEPS, Board, Cell, Grid, cells_of, count_around
from cpmines.budget import Budget
from cpmines.edges import ALL_EDGES, Edges, padded
from cpmines.engines import find_layout
from cpmines.formats.layout import unopened_by_zeros
from cpmines.formats.screenshot.sighting import UNREADABLE, Sighting
from cpmines.model.search import Model, is_feasible, new_solver
from cpmines.puzzle import Puzzle

_MARGIN = 2.5  # A reading that is 12 times less likely than the best raises no doubt.
_PLAUSIBLE = 9  # No cell is corrected to a value that costs more.
_GIVING_UP = 12  # On a number, so that some reading always fits and shows where the fault is.
_UNOPENED = 7  # For a zero beside a covered cell, which a game would have opened.
_MOST_FOR_EDGES = 8  # A crop may have been pasted on something that looks just like a frame.
_MOST_SEARCHES = 12
_UNITS = 10  # To 1 of cost, since CP-SAT takes whole numbers.


class Proofread(NamedTuple):
    grid: Grid
    open_edges: Edges
    doubts: dict[Cell, set[int]]
    """The values that each doubtful cell may have, `UNREADABLE` among them."""


def proofread(sighting: Sighting, budget: Budget) -> Proofread:
    """Raises `LimitReached` if time runs out."""
    open_edges = ALL_EDGES.difference(sighting.seen_edges)
    grid = sighting.costs.argmin(axis=2).astype(np.int8)
    is_clear = (sighting.costs <= _MARGIN).sum() == grid.size and UNREADABLE not in grid
    if is_clear and not unopened_by_zeros(grid).any() and has_layout(grid, open_edges, None, budget):
        return Proofread(grid, open_edges, {})
    return _Readings(sighting, open_edges).best(budget)


def has_layout(grid: Grid, open_edges: Edges, total: int | None, budget: Budget) -> bool:
    board = Puzzle(grid, open_edges=open_edges) if open_edges else Board(grid, total)
    return find_layout(board.without_flags(), budget) is not None


class _Readings:
    """The model whose solutions are the readings, each with a layout."""

    def __init__(self, sighting: Sighting, open_edges: Edges) -> None:
        self._model, self._open_edges = Model(), open_edges
        costs = sighting.costs.copy()
        self._grid = costs.argmin(axis=2).astype(np.int8)
        is_possible = costs <= _PLAUSIBLE
        costs[..., UNREADABLE] = costs[..., UNREADABLE].clip(max=_GIVING_UP)
        is_possible[..., UNREADABLE] |= self._grid < COVERED
        self._shows: dict[Cell, dict[int, IntVar]] = {}
        self._costs: list[tuple[IntVar, float]] = []
        self._mines: dict[Cell, IntVar] = {}
        near_open = count_around(is_possible[..., :COVERED].any(axis=2)) > 0
        for cell in cells_of(near_open | (is_possible.sum(axis=2) > 1) | (self._grid < COVERED)):
            values = np.flatnonzero(is_possible[cell]).tolist()
            self._add_cell(cell, {value: costs[cell][value] for value in values})
        self._is_cut = self._model.new_bool_var("")
        self._costs.append((self._is_cut, min([_MOST_FOR_EDGES, *sighting.seen_edges.values()])))
        self._add_ring()
        for cell in self._shows:
            self._add_numbers(cell)

    def best(self, budget: Budget) -> Proofread:
        model, solver = self._model, new_solver()
        solver.parameters.optimize_with_core = True
        weights = [round(_UNITS * each) for _, each in self._costs]
        cost = LinearExpr.weighted_sum([literal for literal, _ in self._costs], weights)
        model.minimize(cost)
        is_feasible(solver, model, budget)
        budget.check()  # A search that was cut short has a reading, but maybe not the best.

        def values() -> dict[Cell, int]:
            return {
                cell: next(value for value, shows in choices.items() if solver.value(shows))
                for cell, choices in self._shows.items()
            }

        best, is_cut = values(), solver.value(self._is_cut)
        doubts = {cell: {value} for cell, value in best.items() if value == UNREADABLE}
        model.add(cost <= round(solver.objective_value + _UNITS * _MARGIN))
        for _ in range(_MOST_SEARCHES):
            model.add_bool_or(~self._shows[at][best[at]] for at in best if at not in doubts)
            if not is_feasible(solver, model, budget):
                break
            for cell, value in values().items():
                if value != best[cell]:
                    doubts.setdefault(cell, {best[cell]}).add(value)
        grid = self._grid.copy()
        for cell, value in best.items():
            grid[cell] = value
        return Proofread(grid, ALL_EDGES if is_cut else self._open_edges, doubts)

    def _add_cell(self, cell: Cell, costs: dict[int, float]) -> None:
        shows = self._shows[cell] = {value: self._model.new_bool_var("") for value in costs}
        self._model.add_exactly_one(shows.values())
        self._costs += [(shows[value], cost) for value, cost in costs.items() if cost]
        if max(costs) >= COVERED:
            mine = self._mines[cell] = self._model.new_bool_var("")
            self._model.add_at_most_one([mine, *(shows[value] for value in costs if value < UNREADABLE)])

    def _add_ring(self) -> None:
        """Mines may lie beyond the open edges, and beyond the others if those were misjudged."""
        rows, cols = self._grid.shape
        is_unseen = padded(np.zeros((rows, cols), np.bool_), ALL_EDGES, True)
        for row, col in (np.argwhere(is_unseen) - 1).tolist():
            mine = self._mines[row, col] = self._model.new_bool_var("")
            beyond = {"top": row < 0, "bottom": row == rows, "left": col < 0, "right": col == cols}
            if any(beyond[edge] for edge in ALL_EDGES - self._open_edges):
                self._model.add_implication(mine, self._is_cut)

    def _add_numbers(self, cell: Cell) -> None:
        around = [(cell[0] + down, cell[1] + right) for down, right in STEPS]
        mines = LinearExpr.sum([self._mines[each] for each in around if each in self._mines])
        for value, shows in self._shows[cell].items():
            if value < UNREADABLE:
                self._model.add(mines == value).only_enforce_if(shows)
        covers = [self._shows[at][COVERED] for at in around if COVERED in self._shows.get(at, ())]
        if covers and 0 in self._shows[cell]:
            is_unopened = self._model.new_bool_var("")
            self._costs.append((is_unopened, _UNOPENED))
            for cover in covers:
                self._model.add_bool_or(~self._shows[cell][0], ~cover, is_unopened)
