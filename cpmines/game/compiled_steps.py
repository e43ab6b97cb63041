"""The two steps of a `Logician` as kernels, for boards that are many, dense or large."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Board, Grid, Mask
from cpmines.budget import Budget
from cpmines.engines.dp import COUNTED, count_grid, new_workspace
from cpmines.engines.methods import load_engine
from cpmines.game.opening import fill_numbers, new_stack, settle_all
from cpmines.model.blocks import uncut
from cpmines.support.compiled import load


class CompiledSteps:
    """What a method returns is overwritten by its next call."""

    def __init__(self, rows: int, cols: int) -> None:
        self._numbers = np.empty((rows, cols), np.int8)
        self._stack = new_stack(rows, cols)
        self._workspace = new_workspace(rows, cols)
        self._chances = np.empty((rows, cols))

    def lay(self, layout: Mask, budget: Budget) -> Grid:
        load(budget, fill_numbers, self._numbers, layout)(self._numbers, layout)
        return self._numbers

    def settle(self, grid: Grid, numbers: Grid, budget: Budget) -> None:
        arguments = grid, numbers, self._stack
        uncut(partial(load(budget, settle_all, *arguments), *arguments), grid.size, budget)

    def count(self, grid: Grid, mines: int, budget: Budget) -> NDArray[np.float64]:
        arguments = self._workspace, grid, mines, self._chances
        count = partial(load(budget, count_grid, *arguments), *arguments)
        if uncut(count, grid.size, budget).status == COUNTED:
            return self._chances
        # Too tangled for the fixed workspace, which is rare.
        return load_engine("dp", budget).count(Board(grid, mines), budget).probabilities
