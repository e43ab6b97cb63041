"""Mending a layout until it needs no guess, after an idea in Simon Tatham's Mines."""

import numpy as np

from cpmines.board import COVERED, FLAG, Grid, Mask, count_around
from cpmines.budget import Budget
from cpmines.game.dealing import deal
from cpmines.game.logic import Logician


def repair(logician: Logician, allowed: Mask, rng: np.random.Generator, budget: Budget) -> Mask:
    """Wherever the logician is stuck, move a mine and let it play on.

    A move can spoil an earlier proof, so only a layout cleared from the start is returned.
    """
    layout = deal(allowed, logician.mines, rng, budget)
    while not logician.can_clear(layout, budget):
        _move_a_mine(layout, logician.grid, allowed, rng)
        while not logician.can_finish(layout, budget):
            _move_a_mine(layout, logician.grid, allowed, rng)
    return layout


def _move_a_mine(layout: Mask, grid: Grid, allowed: Mask, rng: np.random.Generator) -> None:
    """Swap a cell at the edge of the unknown with its opposite, from beyond that edge if possible.

    Mines move to the edge as well as from it, or they would pile up where play ends.
    """
    unknown = grid == COVERED
    frontier = unknown & (count_around(grid < COVERED) > 0)
    wall = (grid == FLAG) & (count_around(unknown) > 0)
    here = _pick(rng, frontier, wall)
    opposite = allowed & (layout != layout.flat[here])
    there = _pick(rng, opposite & unknown & ~frontier, opposite)
    layout.flat[[here, there]] = layout.flat[[there, here]]


def _pick(rng: np.random.Generator, *choices: Mask) -> int:
    """A random cell of the first mask that has any."""
    cells = next(np.flatnonzero(mask) for mask in choices if mask.any())
    return int(cells[rng.integers(len(cells))])
