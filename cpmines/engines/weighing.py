"""What a density makes of one board: the weight of a layout, by its mines outside the far cells."""

from fractions import Fraction
from itertools import accumulate
from operator import mul
from typing import NamedTuple

import numpy as np

from cpmines.board import HOLE, Minefield
from cpmines.engines.density import Density
from cpmines.puzzle import with_unseen_cells


class Weighing(NamedTuple):
    density: Density
    cells: int
    """All the board's cells, with the unseen ones of a fragment."""
    settled_mines: int
    """The mines that are already known, and so are not among those counted."""

    @classmethod
    def of(cls, board: Minefield, density: Density | None) -> "Weighing | None":
        if density is None:
            return None
        cells = np.count_nonzero(with_unseen_cells(board).grid != HOLE)
        return cls(density, int(cells), int(np.count_nonzero(board.mined)))

    def exact_weights(self, mines: range, far: int) -> list[int]:
        """Whole numbers in proportion to the weights that `log_weight` gives so many mines."""
        mean, spread = self.density.exactly()
        odds = [
            (mean + spread * count) / (1 - mean + spread * (self.cells - far - count - 1))
            for count in range(self.settled_mines + mines[0], self.settled_mines + mines[-1])
        ]
        # Each weight is the one before times the odds. All are scaled to clear the denominators.
        before = accumulate((each.numerator for each in odds), mul, initial=1)
        after = accumulate((each.denominator for each in reversed(odds)), mul, initial=1)
        return list(map(mul, before, reversed(list(after))))

    def exact_share(self, mean_mines: Fraction, far: int) -> Fraction:
        """`expected_density` as a fraction. It is also the chance of a far cell."""
        mean, spread = self.density.exactly()
        mines, cells = self.settled_mines + mean_mines, self.cells - far
        return (mean + spread * mines) / (1 + spread * cells)
