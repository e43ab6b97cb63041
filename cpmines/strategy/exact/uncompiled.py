"""Perfect play in plain Python, for advice on a safe cell, which must not wait for a compile.

This is the readable twin of `search.py`, and reaches less far. A set of layouts is an integer with
a bit for each, so splitting it by what a cell shows takes one `&` for each number.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from cpmines.board import Board, Cell
from cpmines.budget import Budget
from cpmines.model.boards import system_of
from cpmines.model.cpsat import plain_model
from cpmines.model.search import enumerate_solutions

Layouts: TypeAlias = int
Parts: TypeAlias = list[Layouts]
"""What a click leaves of a set of layouts: those in which it is safe, split by its number."""

MOST_LAYOUTS = 3000  # With more, the work runs out nearly always.
MOST_CELLS = 256  # The search goes one call deeper for each click.
_MOST_WORK = 300_000  # Cells looked at: about half a second.
_MINE = -1


class GaveUp(Exception):
    """The search has spent all its work."""


class UncompiledSearch:
    """Lists all layouts of a board that has a total, and searches them on request."""

    def __init__(self, board: Board, budget: Budget) -> None:
        system = system_of(board, budget)
        solutions: list[Sequence[int]] = []
        enumerate_solutions(plain_model(system, budget), solutions.append, budget)
        mines, covered = np.array(solutions, np.int8), board.covered
        self.layouts, self.nodes = len(mines), 0
        self._clicks: dict[Cell, Parts] = {}
        for variable in range(system.size):
            cell = system.cell(variable)
            around = [system.variable(n) for n in board.neighbours(cell) if covered[n]]
            shows = np.where(mines[:, variable], _MINE, mines[:, around].sum(axis=1))
            self._clicks[cell] = [
                int.from_bytes(np.packbits(shows == number).tobytes())
                for number in np.unique(shows[shows != _MINE])
            ]
        self._budget, self._work_left = budget, _MOST_WORK
        self._known: dict[Layouts, int] = {}

    def win_chance(self, cell: Cell) -> float:
        """The share of layouts that perfect play wins after this click; or raise `GaveUp`."""
        clicks, parts = list(self._clicks.values()), self._clicks.get(cell, [])
        return sum(self._wins(part, clicks) for part in parts) / self.layouts

    def is_dead(self, cell: Cell) -> bool:
        return len(self._clicks.get(cell, [])) == 1

    def _wins(self, layouts: Layouts, clicks: list[Parts]) -> int:
        size = layouts.bit_count()
        if size == 1 or layouts in self._known:
            return self._known.get(layouts, 1)
        self._spend(len(clicks))
        splits = ([shared for part in parts if (shared := part & layouts)] for parts in clicks)
        living = sorted((parts for parts in splits if len(parts) > 1), key=_survivors, reverse=True)
        most = 1  # Playing as if some one layout were the truth wins that one.
        for parts in living:
            survivors = bound = _survivors(parts)
            for part in sorted(parts, key=int.bit_count):
                if bound > most:
                    bound -= part.bit_count() - self._wins(part, living)
            most = max(most, bound)
            if survivors == size or survivors <= most:  # No later click can do better.
                break
        self._known[layouts] = most
        return most

    def _spend(self, work: int) -> None:
        self._budget.check()
        self.nodes += 1
        self._work_left -= work
        if self._work_left < 0:
            raise GaveUp


def _survivors(parts: Parts) -> int:
    return sum(parts).bit_count()  # The parts share no bit.
