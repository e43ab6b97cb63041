"""Counting and sampling for someone who waits, and should not have to wait for a compile.

`cpsat` needs none, and counts a position of a real game in milliseconds. So it goes first, with
little memory, and `dp` gets the large and tangled boards that do not fit in that. The choice rests
on the board alone, so the answer is the same whether or not compiled code is at hand.

This module is an `Engine`, but not one that users name.
"""

import numpy as np

from cpmines.board import FLAG, Board, Cell, Mask
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.methods import load_engine
from cpmines.errors import LimitReached
from cpmines.model.boards import system_of
from cpmines.result import Result

_TABLE_BYTES = 2**24  # What `cpsat` fills in about half a second.


def count(
    board: Board, budget: Budget, density: Density | None = None, exact: bool = False
) -> Result:
    """The result names the engine that served."""
    assert not exact, "dp may serve, and it has no fractions"
    try:
        return load_engine("cpsat", budget).count(board, budget.with_memory(_TABLE_BYTES), density)
    except LimitReached:
        budget.check()
    return load_engine("dp", budget).count(board, budget, density)


def sample(board: Board, given: dict[Cell, bool], rng: np.random.Generator, budget: Budget) -> Mask:
    """A uniform layout of a board with a total and no flags. `given` fixes some cells."""
    with budget.paused():
        from cpmines.engines.cpsat.sampling import sample_system

    system = system_of(board, budget)
    fixed = system.given({system.variable(cell): mined for cell, mined in given.items()})
    try:
        return system.on_grid(sample_system(fixed, rng, budget.with_memory(_TABLE_BYTES)))
    except LimitReached:
        budget.check()

    with budget.paused():
        from cpmines.engines.dp import CLEARED
        from cpmines.engines.dp.sampling import sample_grid

    grid = board.grid.copy()
    for cell, mined in given.items():
        grid[cell] = FLAG if mined else CLEARED
    layout: Mask = sample_grid(grid, board.total_mines, 1, rng, budget)[0]
    return layout
