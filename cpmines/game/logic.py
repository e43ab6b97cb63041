"""A player who never guesses.

It alternates two steps: play out all that single numbers settle, then count the layouts for the
other certain cells. Both steps come in Python and as kernels, which give the same grid. So a
few ordinary boards need no compile, and the change to the kernels can come at any time.
"""

from typing import ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Board, Cell, Grid, Mask, count_around
from cpmines.budget import Budget
from cpmines.engines import prompt

_COUNT_OVERHEAD = 300  # Any count costs about as much as this many more cells would.
_MOST_UNCOMPILED_EFFORT = 800_000  # About three seconds, or 40 expert boards that need no guess.


class Steps(Protocol):
    def lay(self, layout: Mask, budget: Budget) -> Grid:
        """The number under each cell that has no mine."""

    def settle(self, grid: Grid, numbers: Grid, budget: Budget) -> None:
        """Open and flag all that single numbers settle."""

    def count(self, grid: Grid, mines: int, budget: Budget) -> NDArray[np.float64]:
        """Each covered cell's chance of a mine; or raise `LimitReached`."""


class Logician:
    """Plays layouts of one size as far as proof goes. `grid` is where the last one ended."""

    def __init__(self, rows: int, cols: int, mines: int, start: Cell, *, in_bulk: bool) -> None:
        """`in_bulk` says that there is so much to play that the kernels are sure to pay."""
        self.mines = mines
        self.grid: Grid = np.full((rows, cols), COVERED, np.int8)
        self.effort = 0
        """The cells of all counts so far: a measure of time that is the same on every machine."""
        self._start = start
        self._in_bulk = in_bulk
        self._kernels: Steps | None = None

    def can_clear(self, layout: Mask, budget: Budget) -> bool:
        """Play from the first click."""
        steps = self._steps(budget)
        numbers = steps.lay(layout, budget)
        self.grid.fill(COVERED)
        self.grid[self._start] = numbers[self._start]
        return self._play(steps, numbers, budget)

    def can_finish(self, layout: Mask, budget: Budget) -> bool:
        """Play on after a change of layout, taking the cells settled so far as still known."""
        steps = self._steps(budget)
        numbers = steps.lay(layout, budget)
        np.copyto(self.grid, np.where(layout, FLAG, numbers), where=self.grid != COVERED)
        return self._play(steps, numbers, budget)

    def _steps(self, budget: Budget) -> Steps:
        budget.check()
        if not self._in_bulk and UncompiledSteps.effort < _MOST_UNCOMPILED_EFFORT:
            return UncompiledSteps()
        if self._kernels is None:
            with budget.paused():
                from cpmines.game.compiled_steps import CompiledSteps
            self._kernels = CompiledSteps(*self.grid.shape)
        return self._kernels

    def _play(self, steps: Steps, numbers: Grid, budget: Budget) -> bool:
        grid = self.grid
        while True:
            steps.settle(grid, numbers, budget)
            if np.count_nonzero(grid >= COVERED) == self.mines:
                return True
            budget.check()
            self.effort += grid.size + _COUNT_OVERHEAD
            chances = steps.count(grid, self.mines, budget)
            safe = chances == 0
            grid[chances == 1] = FLAG
            if not safe.any():
                return False
            grid[safe] = numbers[safe]


class UncompiledSteps:
    effort: ClassVar[int] = 0
    """The effort spent here by the whole process, so that many small jobs reach the kernels too."""

    def lay(self, layout: Mask, budget: Budget) -> Grid:
        return count_around(layout)

    def settle(self, grid: Grid, numbers: Grid, budget: Budget) -> None:
        while True:
            covered, shown = grid == COVERED, grid < COVERED
            missing = grid - count_around(grid == FLAG)
            safe = covered & (count_around(shown & (missing == 0)) > 0)
            mines = covered & (count_around(shown & (missing == count_around(covered))) > 0)
            if not (safe.any() or mines.any()):
                return
            grid[safe], grid[mines] = numbers[safe], FLAG

    def count(self, grid: Grid, mines: int, budget: Budget) -> NDArray[np.float64]:
        UncompiledSteps.effort += grid.size + _COUNT_OVERHEAD
        return prompt.count(Board(grid, mines), budget).probabilities
