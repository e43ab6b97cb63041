"""Filling the cache with every kernel. A kernel brings along all that it calls."""

import numpy as np

from cpmines.board import COVERED
from cpmines.budget import Budget
from cpmines.engines.dp import count_grid, new_workspace
from cpmines.engines.dp.sampling import sample_grid
from cpmines.game.opening import new_stack, settle_all
from cpmines.mastermind import Codebreaker
from cpmines.simulation.playout import load_kernels
from cpmines.strategy.exact.endgame import new_endgame, win_chance_after
from cpmines.support.compiled import load
from cpmines.support.compiled.notices import notices


def warm_up() -> None:
    """Raises `Error` as soon as some code cannot be saved, since a later run would then wait."""
    budget, grid = Budget(), np.array([[1, COVERED, COVERED]], np.int8)
    with notices.saving_required():
        load_kernels()
        load(budget, win_chance_after, new_endgame(grid.size, 1), 0, 0)
        load(budget, count_grid, new_workspace(*grid.shape), grid, 1, np.empty(grid.shape))
        load(budget, settle_all, grid, grid, new_stack(*grid.shape))
        sample_grid(grid, 1, 1, np.random.default_rng(0), budget)
        for strategy in "knuth", "optimal":
            Codebreaker(pegs=2, colors=3, strategy=strategy).suggest()
