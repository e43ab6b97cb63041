"""Boxes: cells beside exactly the same numbers are alike, so only their count of mines matters."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Board
from cpmines.budget import Budget
from cpmines.errors import LimitReached
from cpmines.model.merging import FALSE, TRUE, merge

_MOST_EQUATIONS = 300_000


class Box(NamedTuple):
    cells: list[int]
    """Flat: row * cols + col."""
    equations: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Frontier:
    """What single numbers leave unsettled: `needs[e]` of the `sizes[e]` cells of `e` are mines."""

    boxes: list[Box]
    needs: list[int]
    sizes: list[int]
    far: NDArray[np.intp]
    """The unsettled cells beside no number."""
    mines: int | None
    """How many the boxes and the far cells share."""
    settled: NDArray[np.float64]
    """The board's probabilities so far: 0, 1 or NaN."""

    def allowed(self, equation: int, cells: int) -> range:
        """How many mines this many of an equation's cells may hold."""
        need = self.needs[equation]
        return range(max(0, need - (self.sizes[equation] - cells)), min(need, cells) + 1)

    def values(self, box: int) -> range:
        """How many mines a box may hold, by each of its equations alone."""
        cells, equations = self.boxes[box]
        ranges = [self.allowed(equation, len(cells)) for equation in equations]
        return range(max(each.start for each in ranges), min(each.stop for each in ranges))


def frontier_of(board: Board, budget: Budget) -> Frontier:
    merged = merge(board, budget, pairs=False)
    if len(merged.terms) > _MOST_EQUATIONS:
        raise LimitReached(f"the board has over {_MOST_EQUATIONS:,} numbers left to count with")

    equations_of = defaultdict(list)
    for equation, literals in enumerate(merged.terms.tolist()):
        budget.check()
        for literal in literals:
            if literal != FALSE:
                equations_of[literal // 2].append(equation)
    cells_of = defaultdict(list)
    for variable, equations in equations_of.items():
        cells_of[tuple(equations)].append(int(merged.cells[variable - 1]))

    settled = np.full(board.grid.shape, np.nan)
    settled[merged.cells_equal_to(FALSE)] = 0
    settled[merged.cells_equal_to(TRUE)] = 1
    return Frontier(
        boxes=[Box(cells, equations) for equations, cells in cells_of.items()],
        needs=merged.needs.tolist(),
        sizes=np.count_nonzero(merged.terms, axis=1).tolist(),
        far=merged.cells[merged.free - 1],
        mines=merged.total,
        settled=settled,
    )
