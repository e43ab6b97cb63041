"""A player who never guesses."""

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Board, Cell, Grid, Mask
from cpmines.budget import Budget
from cpmines.engines import solve
from cpmines.engines.dp import COUNTED, count_grid, new_workspace
from cpmines.game.opening import fill_numbers, new_stack, settle_all
from cpmines.support.compiled import load

_COUNT_OVERHEAD = 300  # Any count costs about as much as this many more cells would.


class Logician:
    """Plays layouts of one size as far as proof goes. `grid` is where the last one ended."""

    def __init__(self, rows: int, cols: int, mines: int, start: Cell) -> None:
        self.mines = mines
        self.grid: Grid = np.full((rows, cols), COVERED, np.int8)
        self.effort = 0
        """The cells of all counts so far: a measure of time that is the same on every machine."""
        self._start = start
        self._numbers = np.empty((rows, cols), np.int8)
        self._stack = new_stack(rows, cols)
        self._workspace = new_workspace(rows, cols)
        self._chances = np.empty((rows, cols))

    def can_clear(self, layout: Mask, budget: Budget) -> bool:
        """Play from the first click."""
        self._lay(layout, budget)
        self.grid.fill(COVERED)
        self.grid[self._start] = self._numbers[self._start]
        return self._play(budget)

    def can_finish(self, layout: Mask, budget: Budget) -> bool:
        """Play on after a change of layout, taking the cells settled so far as still known."""
        self._lay(layout, budget)
        np.copyto(self.grid, np.where(layout, FLAG, self._numbers), where=self.grid != COVERED)
        return self._play(budget)

    def _lay(self, layout: Mask, budget: Budget) -> None:
        load(budget, fill_numbers, self._numbers, layout)
        fill_numbers(self._numbers, layout)

    def _play(self, budget: Budget) -> bool:
        grid = self.grid
        load(budget, settle_all, grid, self._numbers, self._stack)
        while True:
            settle_all(grid, self._numbers, self._stack)
            if np.count_nonzero(grid >= COVERED) == self.mines:
                return True
            chances = self._count(budget)
            safe = chances == 0
            grid[chances == 1] = FLAG
            if not safe.any():
                return False
            grid[safe] = self._numbers[safe]

    def _count(self, budget: Budget) -> NDArray[np.float64]:
        budget.check()
        self.effort += self.grid.size + _COUNT_OVERHEAD
        arguments = self._workspace, self.grid, self.mines, self._chances
        if load(budget, count_grid, *arguments)(*arguments).status == COUNTED:
            return self._chances
        # Too tangled for the fixed workspace, which is rare.
        result = solve(Board(self.grid, self.mines), "dp", budget)
        if result.limit:
            budget.check()
            raise result.limit.error()
        return result.probabilities
