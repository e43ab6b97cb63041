"""Positions whose numbers are scattered at random, as those of a printed puzzle are."""

from collections.abc import Iterator

import numpy as np

from cpmines.board import COVERED, Board, Mask, count_around
from cpmines.budget import Budget, TimeLimit
from cpmines.model.blocks import uncut
from cpmines.support.arguments import Seed, new_rng, whole_number


def random_positions(
    rows: int, cols: int, mines: int, share: float, seed: Seed = None, time_limit: TimeLimit = None
) -> Iterator[Board]:
    """Uniform layouts without end, in each of which this share of the safe cells is revealed.

    There is no first click, so a mine may lie anywhere and a 0 opens nothing around it.
    """
    mines = whole_number(f"the number of mines on {cols}x{rows}", mines, 0, rows * cols)
    budget, rng = Budget.of(time_limit), new_rng(seed)

    def position() -> Board:
        layout = pick(np.ones((rows, cols), np.bool_), mines, rng)
        revealed = pick(~layout, round(share * (rows * cols - mines)), rng)
        return Board(np.where(revealed, count_around(layout), np.int8(COVERED)), mines)

    while True:
        yield uncut(position, rows * cols, budget.renewed())


def pick(allowed: Mask, number: int, rng: np.random.Generator) -> Mask:
    """So many of the allowed cells, chosen uniformly."""
    picked = np.zeros_like(allowed)
    picked.flat[rng.choice(np.flatnonzero(allowed), number, replace=False)] = True
    return picked
