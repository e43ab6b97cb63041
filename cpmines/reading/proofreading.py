"""Proof-reading a picture's cells with CP-SAT.

Each cell may take any value that it looks somewhat like, at a cost: the log of how much less it
looks like that than like its best value. The reading is the cheapest that some layout of mines
fits, with flags ignored, since players misplace them. A cell is doubtful if a reading that costs
little more gives it another value.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from ortools.sat.python.cp_model import IntVar, LinearExpr

from cpmines.board import COVERED, STEPS, Cell, Grid, Mask, cells_of, count_around
from cpmines.budget import Budget
from cpmines.edges import ALL_EDGES, Edges, ring
from cpmines.errors import LimitReached
from cpmines.formats.screenshot.sighting import UNREADABLE, Sighting
from cpmines.model.search import Model, is_feasible, new_solver

_MARGIN = 2.5  # A reading that is 12 times less likely than the best raises no doubt.
_UNOPENED = 7  # For a zero beside a covered cell, which a game would have opened.
_MOST_FOR_EDGES = 8  # For opening the edges that were seen: a pasted crop may seem to have a frame.
_GIVING_UP = 9  # For taking a number as unreadable, so that some reading always fits.
_UNITS = 10  # To 1 of cost, since CP-SAT takes whole numbers.
_NAMING_SECONDS = 0.5  # To find more doubtful cells, once there is one.


class Proofread(NamedTuple):
    grid: Grid
    open_edges: Edges
    doubts: dict[Cell, set[int]]
    """The values that each doubtful cell may have, `UNREADABLE` among them."""


def proofread(sighting: Sighting, budget: Budget) -> Proofread:
    """Raises `LimitReached` if time runs out.

    Unlikely values are allowed only near the cells at which the best reading so far has a cost.
    So a clear picture takes one small search.
    """
    costs = sighting.costs.copy()
    is_open = sighting.grid < COVERED
    costs[is_open, UNREADABLE] = costs[is_open, UNREADABLE].clip(max=_GIVING_UP)
    is_offered = costs <= _MARGIN
    while True:
        readings = _Readings(np.where(is_offered, costs, np.inf), sighting.field.seen_edges)
        wider = is_offered.copy()
        if readings.minimise(budget):
            near = count_around(count_around(readings.paying()) > 0) > 0
            wider[near] = costs[near] <= _GIVING_UP
        else:
            wider[is_open, UNREADABLE] = True
        if not (wider > is_offered).any():
            return readings.with_doubts(budget)
        is_offered |= wider


class _Readings:
    """The model whose solutions are the readings, each with a layout of mines."""

    def __init__(self, costs: np.ndarray, seen_edges: dict[str, float]) -> None:
        self._model, self._solver = Model(), new_solver()
        self._solver.parameters.optimize_with_core = True  # It tries the likeliest values first.
        self._open_edges = ALL_EDGES.difference(seen_edges)
        self._grid = costs.argmin(axis=2).astype(np.int8)
        self._shows: dict[Cell, dict[int, IntVar]] = {}
        """For each cell that has a choice, a boolean for each of its values."""
        self._mines: dict[Cell, IntVar] = {}
        self._costs: list[tuple[IntVar, int, Cell | None]] = []

        may_show = np.isfinite(costs)
        may_be_open = may_show[..., :UNREADABLE].any(axis=2)
        may_be_mined = may_show[..., UNREADABLE:].any(axis=2)
        for cell in cells_of(may_be_mined & (count_around(may_be_open) > 0)):
            self._mines[cell] = self._model.new_bool_var("")
        for cell in cells_of(may_show.sum(axis=2) > 1):
            self._add_choice(cell, costs[cell])
        self._is_cut = self._at_cost(min([_MOST_FOR_EDGES, *seen_edges.values()]), None)
        self._add_ring()
        for cell in cells_of(may_be_open):
            self._add_numbers(cell)
        self._add_zeros(may_show[..., 0], may_show[..., COVERED])
        literals, weights, _ = zip(*self._costs, strict=True)
        self._cost = LinearExpr.weighted_sum(literals, weights)
        self._model.minimize(self._cost)

    def minimise(self, budget: Budget) -> bool:
        """Whether any reading fits."""
        fits = is_feasible(self._solver, self._model, budget)
        budget.check()  # A search that was cut short has a reading, but maybe not the cheapest.
        return fits

    def paying(self) -> Mask:
        """Where the cheapest reading has a cost. That of a misjudged edge falls on the rim."""
        paying = np.full(self._grid.shape, bool(self._solver.value(self._is_cut)))
        paying[1:-1, 1:-1] = False
        for literal, weight, cell in self._costs:
            if weight and cell and self._solver.value(literal):
                paying[cell] = True
        return paying

    def with_doubts(self, budget: Budget) -> Proofread:
        """The cheapest reading, and where its rivals differ from it."""
        grid, is_cut = self._found(), self._solver.value(self._is_cut)
        doubts = {cell: {UNREADABLE} for cell in cells_of(grid == UNREADABLE)}
        self._model.add(self._cost <= round(self._solver.objective_value + _UNITS * _MARGIN))
        if doubts or self._find_doubts(grid, doubts, budget):
            naming = budget.at_most(_NAMING_SECONDS)
            with suppress(LimitReached):
                while self._find_doubts(grid, doubts, naming):
                    pass
        return Proofread(grid, ALL_EDGES if is_cut else self._open_edges, doubts)

    def _find_doubts(self, grid: Grid, doubts: dict[Cell, set[int]], budget: Budget) -> bool:
        """Whether a rival differs in a cell that is not yet doubted. If so, add its differences."""
        sure = [shows[grid[cell]] for cell, shows in self._shows.items() if cell not in doubts]
        self._model.add_bool_or([~shown for shown in sure])
        if not (sure and is_feasible(self._solver, self._model, budget)):
            return False
        for cell in cells_of((rival := self._found()) != grid):
            doubts.setdefault(cell, {int(grid[cell])}).add(int(rival[cell]))
        return True

    def _found(self) -> Grid:
        grid: Grid = self._grid.copy()
        for cell, shows in self._shows.items():
            grid[cell] = next(value for value, shown in shows.items() if self._solver.value(shown))
        return grid

    def _at_cost(self, cost: float, cell: Cell | None) -> IntVar:
        literal = self._model.new_bool_var("")
        self._costs.append((literal, round(_UNITS * cost), cell))
        return literal

    def _add_choice(self, cell: Cell, costs: np.ndarray) -> None:
        values = np.flatnonzero(np.isfinite(costs)).tolist()
        shows = self._shows[cell] = {value: self._at_cost(costs[value], cell) for value in values}
        self._model.add_exactly_one(shows.values())
        if cell in self._mines:
            numbers = (shown for value, shown in shows.items() if value < UNREADABLE)
            self._model.add_at_most_one(self._mines[cell], *numbers)

    def _add_ring(self) -> None:
        """Mines may lie beyond open edges, and beyond the others if those were misjudged."""
        rows, cols = self._grid.shape
        for row, col in (np.argwhere(ring((rows, cols), ALL_EDGES)) - 1).tolist():
            mine = self._mines[row, col] = self._model.new_bool_var("")
            beyond = {"top": row < 0, "bottom": row == rows, "left": col < 0, "right": col == cols}
            if any(beyond[edge] for edge in ALL_EDGES - self._open_edges):
                self._model.add_implication(mine, self._is_cut)

    def _add_numbers(self, cell: Cell) -> None:
        mines = LinearExpr.sum([self._mines[at] for at in _around(cell) if at in self._mines])
        if cell not in self._shows:
            self._model.add(mines == int(self._grid[cell]))
        for value, shown in self._shows.get(cell, {}).items():
            if value < UNREADABLE:
                self._model.add(mines == value).only_enforce_if(shown)

    def _add_zeros(self, may_be_zero: Mask, may_be_covered: Mask) -> None:
        covers = set(cells_of(may_be_covered))
        for cell in cells_of(may_be_zero & (count_around(may_be_covered) > 0)):
            is_unopened = self._at_cost(_UNOPENED, cell)
            for other in sorted(covers.intersection(_around(cell))):
                pair = (cell, 0), (other, COVERED)
                unless = (~self._shows[at][value] for at, value in pair if at in self._shows)
                self._model.add_bool_or(is_unopened, *unless)


def _around(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS]
