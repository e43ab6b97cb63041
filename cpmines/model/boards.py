"""A board or a puzzle as a system of equations, and the way back from variables to cells."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, MINE, STEPS, Cell, Mask, Minefield, count_around
from cpmines.budget import Budget
from cpmines.edges import Edges, cropped, padded, ring
from cpmines.labels import Labels
from cpmines.model.blocks import blocks, check_if_long, mapped, paced, sorting_order
from cpmines.model.equations import USUAL_TERMS, Equation, Equations, Indices, System
from cpmines.puzzle import ListedClue, Puzzle, with_unseen_cells
from cpmines.rule import KNOWN_MINE, KNOWN_SAFE, Rule

_NO_VARIABLE = -1


@dataclass(frozen=True, eq=False, kw_only=True)
class BoardSystem(System):
    """A variable for each covered cell and an equation for each number, both in reading order."""

    board: Minefield
    cells: Indices
    """The cell of each variable, as row * cols + col."""
    numbers: Indices
    """Likewise, the number of each equation."""

    def place(self, variable: int) -> Cell:
        return self._unravelled(self.cells.item(variable))

    def cell(self, variable: int) -> Cell:
        """As the user names it. On a grid, that is its place."""
        return self.place(variable)

    def number(self, equation: int) -> Cell:
        return self._unravelled(self.numbers.item(equation))

    def variable(self, cell: Cell) -> int:
        """The variable of a covered cell, by its place in the grid."""
        return int(self.cells.searchsorted(cell[0] * self.board.cols + cell[1]))

    def on_grid(self, values: NDArray[Any], elsewhere: object = False) -> NDArray[Any]:
        """A grid with a value for each variable in its cell."""
        grid = np.full(self.board.grid.shape, elsewhere, values.dtype)
        grid.ravel()[self.cells] = values
        return grid

    def among(self, mask: Mask) -> Indices:
        """The variables whose cells are in a mask."""
        return np.flatnonzero(mask.ravel()[self.cells])

    def variable_name(self, variable: int) -> str:
        return "mine_{}_{}".format(*self.cell(variable))

    def equation_name(self, equation: int) -> str:
        return "number_{}_{}".format(*self.number(equation))

    def local_order(self, variables: Indices, run: int, budget: Budget) -> Indices:
        """Band by band, with bands so high that a run is a roughly square patch."""

        def places(some: Indices) -> Indices:
            rows, cols = np.divmod(self.cells[some], self._cols)
            return np.asarray(rows // (isqrt(2 * run) + 4) * self._cols + cols)

        return sorting_order(mapped(places, variables, budget), budget=budget)

    @property
    def _cols(self) -> int:
        return self.board.cols

    def _unravelled(self, flat: int) -> Cell:
        return divmod(flat, self.board.cols)


@dataclass(frozen=True, eq=False, kw_only=True)
class FragmentSystem(BoardSystem):
    """Of a fragment within its ring of unseen cells, which `cells` and `numbers` count too.

    Places are the fragment's own, so an unseen cell lies off its grid, as in row -1.
    """

    edges: Edges
    shape: tuple[int, ...]
    """With the ring."""

    @cached_property
    def unseen(self) -> frozenset[int]:
        return frozenset(super().among(ring(self.board.grid.shape, self.edges)).tolist())

    def unseen_beside(self, cell: Cell) -> set[Cell]:
        return {(cell[0] + down, cell[1] + right) for down, right in STEPS} & self._unseen_places

    def variable(self, cell: Cell) -> int:
        row, col = cell[0] + ("top" in self.edges), cell[1] + ("left" in self.edges)
        return int(self.cells.searchsorted(row * self._cols + col))

    def on_grid(self, values: NDArray[Any], elsewhere: object = False) -> NDArray[Any]:
        grid = np.full(self.shape, elsewhere, values.dtype)
        grid.ravel()[self.cells] = values
        return cropped(grid, self.edges)

    def among(self, mask: Mask) -> Indices:
        return super().among(padded(mask, self.edges, False))

    def variable_name(self, variable: int) -> str:
        kind = "unseen" if variable in self.unseen else "mine"
        return "{}_{}_{}".format(kind, *self.place(variable))

    @cached_property
    def _unseen_places(self) -> set[Cell]:
        return set(map(self.place, self.unseen))

    @property
    def _cols(self) -> int:
        return self.shape[1]

    def _unravelled(self, flat: int) -> Cell:
        row, col = divmod(flat, self._cols)
        return row - ("top" in self.edges), col - ("left" in self.edges)


@dataclass(frozen=True, eq=False, kw_only=True)
class ListedSystem(BoardSystem):
    """Of a puzzle with no grid. A cell goes by its label, and a clue by its place in the list."""

    labels: Labels
    listed_clues: tuple[ListedClue, ...]

    def cell(self, variable: int) -> Any:
        return self.labels.name(self.place(variable))

    def number(self, equation: int) -> Any:
        return equation

    def variable_name(self, variable: int) -> str:
        return f"mine_{self.cell(variable)}"

    def equation_name(self, equation: int) -> str:
        return f"clue_{equation}"


def system_of(board: Minefield, budget: Budget | None = None) -> BoardSystem:
    """Every flag is taken for a mine. A number that its flags alone meet gets no equation."""
    budget = budget or Budget()
    check_if_long(board.grid.size, budget)
    system = _without_rules(board, budget)
    if isinstance(board, Puzzle) and board.rules:
        return replace(system, rules=_rules_of(board, system))
    return system


def _without_rules(board: Minefield, budget: Budget) -> BoardSystem:
    whole = with_unseen_cells(board)
    covered = whole.covered
    cells = np.flatnonzero(covered)
    if isinstance(board, Puzzle) and board.labels:
        equations = _listed_equations(board, cells, budget)
        parts = len(cells), equations, board.mines_left
        clues = np.arange(len(equations))
        return ListedSystem(
            *parts,
            board=board,
            cells=cells,
            numbers=clues,
            labels=board.labels,
            listed_clues=board.listed_clues,
        )

    equations, numbers = _equations_of_numbers(whole, covered, budget)
    parts = len(cells), equations, board.mines_left
    if isinstance(board, Puzzle) and (edges := board.open_edges):
        return FragmentSystem(
            *parts, board=board, cells=cells, numbers=numbers, edges=edges, shape=covered.shape
        )
    return BoardSystem(*parts, board=board, cells=cells, numbers=numbers)


def _equations_of_numbers(
    board: Minefield, covered: Mask, budget: Budget
) -> tuple[Equations, Indices]:
    """Also the cell of the number that each equation comes from."""
    needs, lengths = board.grid - count_around(board.mined), count_around(covered)
    numbers = np.flatnonzero(board.revealed & ((lengths > 0) | (needs != 0)))

    check_if_long(board.grid.size, budget)
    stride = board.cols + 2
    variable_at = np.full((board.rows + 2, stride), _NO_VARIABLE, np.int32)
    variable_at[1:-1, 1:-1][covered] = np.arange(np.count_nonzero(covered), dtype=np.int32)

    def equations_of(some: Indices) -> Equations:
        rows, cols = np.divmod(some, board.cols)
        centres = (rows + 1) * stride + cols + 1
        around = np.empty((len(some), len(STEPS)), np.int32)
        for place, (down, right) in enumerate(STEPS):
            around[:, place] = variable_at.ravel()[centres + (down * stride + right)]
        variables = around[around != _NO_VARIABLE]
        owners = np.repeat(np.arange(len(some), dtype=np.int32), lengths.ravel()[some])
        return Equations(owners, variables, np.ones(len(owners), np.int8), needs.ravel()[some])

    parts = [equations_of(numbers[some]) for some in blocks(len(numbers), budget, USUAL_TERMS)]
    return Equations.joined(parts, budget), numbers


def _listed_equations(puzzle: Puzzle, cells: Indices, budget: Budget) -> Equations:
    equations, row = [], puzzle.grid[0].tolist()
    variable_at = {col: variable for variable, col in enumerate(cells.tolist())}
    for own, mines in paced(puzzle.listed_clues, budget):
        weights = {variable_at[col]: 1 for _, col in own if row[col] == COVERED}
        equations.append(Equation(weights, mines - sum(row[col] == MINE for _, col in own)))
    return Equations.of(equations)


def _rules_of(puzzle: Puzzle, system: BoardSystem) -> tuple[Rule, ...]:
    def variable(cell: int) -> int:
        if (value := puzzle.grid.item(cell)) == COVERED:
            return system.variable(divmod(cell, puzzle.cols))
        return KNOWN_MINE if value in (FLAG, MINE) else KNOWN_SAFE

    return tuple(rule.renamed(variable) for rule in puzzle.rules)
