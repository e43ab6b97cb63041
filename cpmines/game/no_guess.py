"""Layouts that logic alone can clear."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from cpmines.board import COVERED, Cell, Mask
from cpmines.budget import Budget
from cpmines.errors import Cause, InputError, LimitReached
from cpmines.game.dealing import all_but, block_around, deal
from cpmines.game.logic import Logician
from cpmines.game.repair import repair
from cpmines.support.words import counted_noun

# These caps count work, not seconds, so that a seed gives the same boards on any machine.
_EXHAUSTION_CELLS = 200_000  # Of all the layouts together.
_REJECTION_EFFORT = 70_000_000  # As `Logician.effort`: some seconds.
# Rejection is hopeless if none of this many layouts gets within this share of the board's end.
_TRIAL_LAYOUTS = 2000
_NEAR_MISS = 0.2
# Compiling pays for many boards, or for dense ones, of which few need no guess.
_MOST_UNCOMPILED_CELLS = 10_000  # Of all the boards together: twenty of expert's size.
_ORDINARY_DENSITY = 0.22
_MOST_EXCESS_MINES = 8  # Each mine above the ordinary density makes such a board rarer.


class NoGuessDealer:
    """Deals by rejection sampling where that is practical, and else by repair."""

    def __init__(
        self, rows: int, cols: int, mines: int, start: Cell, rng: np.random.Generator, boards: int
    ) -> None:
        """`boards` is how many will be asked for. It changes only the speed."""
        self._mines, self._start, self._rng = mines, start, rng
        self._request = f"{cols}x{rows} board with {counted_noun(mines, 'mine')}"
        self._allowed = _cells_for_mines(rows, cols, mines, start)
        self._few_layouts = _has_few_layouts(self._allowed, mines)
        is_dense = mines - _ORDINARY_DENSITY * rows * cols > _MOST_EXCESS_MINES
        in_bulk = is_dense or boards * rows * cols > _MOST_UNCOMPILED_CELLS
        self._logician = Logician(rows, cols, mines, start, in_bulk=in_bulk)
        self._rejection_works: bool | None = None  # The first board decides.

    def deal(self, budget: Budget) -> tuple[Mask, str]:
        """A layout, and the name of the method that found it."""
        try:
            if self._few_layouts:
                return self._try_every_layout(budget), "rejection"
            layout = None if self._rejection_works is False else self._try_at_random(budget)
            self._rejection_works = self._rejection_works or layout is not None
            if layout is not None:
                return layout, "rejection"
            return repair(self._logician, self._allowed, self._rng, budget), "repair"
        except LimitReached as limit:
            if limit.cause is Cause.CANCELLED:  # Fewer mines would not have helped.
                raise
            raise LimitReached(
                f"found no {self._request} that needs no guess: {limit}; try fewer mines",
                limit.cause,
            ) from None

    def _try_at_random(self, budget: Budget) -> Mask | None:
        logician, cells = self._logician, self._allowed.size
        most_effort = logician.effort + _REJECTION_EFFORT
        tried, nearest = 0, 1.0
        while logician.effort < most_effort and (tried < _TRIAL_LAYOUTS or nearest <= _NEAR_MISS):
            layout = deal(self._allowed, self._mines, self._rng, budget)
            if logician.can_clear(layout, budget):
                return layout
            tried += 1
            nearest = min(nearest, np.count_nonzero(logician.grid == COVERED) / cells)
        return None

    def _try_every_layout(self, budget: Budget) -> Mask:
        """In random order, so that the first to pass is uniform among those that do."""
        for layout in _shuffled_layouts(self._allowed, self._mines, self._rng):
            if self._logician.can_clear(layout, budget):
                return layout
        row, col = self._start
        raise InputError(f"every {self._request} needs a guess after a first click on {row},{col}")


def _cells_for_mines(rows: int, cols: int, mines: int, start: Cell) -> Mask:
    """Where a layout that needs no guess can have mines.

    A first number other than 0 proves no cell safe, unless it counts every mine or is the only
    cell without one. So demanding a 0 in all other cases leaves out no such layout.
    """
    beyond = all_but(block_around(start), rows, cols)
    neighbours = rows * cols - np.count_nonzero(beyond) - 1
    return all_but(start, rows, cols) if mines <= neighbours or mines == rows * cols - 1 else beyond


def _shuffled_layouts(allowed: Mask, mines: int, rng: np.random.Generator) -> Iterator[Mask]:
    if mines in (0, np.count_nonzero(allowed)):
        # There is only one layout, and the board may have too many cells to list.
        yield allowed & bool(mines)
        return
    choices = list(combinations(np.flatnonzero(allowed).tolist(), mines))
    for index in rng.permutation(len(choices)):
        layout = np.zeros_like(allowed)
        layout.flat[list(choices[index])] = True
        yield layout


def _has_few_layouts(allowed: Mask, mines: int) -> bool:
    places = int(np.count_nonzero(allowed))
    if min(mines, places - mines) > 20:  # Far too many, and `comb` could take minutes to say so.
        return False
    return math.comb(places, mines) * allowed.size <= max(_EXHAUSTION_CELLS, allowed.size)
