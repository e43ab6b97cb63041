"""From the solutions that the `plain` engine lists to each cell's chance, in whole numbers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.weighing import Weighing
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.model.blocks import paced
from cpmines.model.boards import BoardSystem
from cpmines.result import Result, rounded

_MOST_FAR_CELLS = 100_000  # One binomial of more takes too long, and nothing can stop it.


class Tally:
    """Solutions by their number of mines, since that decides what the far cells may hold."""

    def __init__(self, system: BoardSystem) -> None:
        self._system, self._far = system, system.size - len(system.frontier)
        if self._far > _MOST_FAR_CELLS:
            cells = f"{_MOST_FAR_CELLS:,} covered cells beside no number"
            raise LimitReached(f"plain is limited to {cells}")
        self._found: Counter[int] = Counter()
        self._mined: dict[int, Any] = defaultdict(lambda: np.zeros(len(system.frontier), np.int64))

    def add(self, solution: Sequence[int]) -> None:
        solution = solution[: len(self._system.frontier)]  # A clue with no cell adds a constant.
        mines = sum(solution)
        self._found[mines] += 1
        self._mined[mines] += np.array(solution, np.int64)

    def result(
        self,
        layouts_of: Callable[[int], int],
        density: Density | None,
        exact: bool,
        nodes: int | None,
        budget: Budget,
    ) -> Result:
        system, found, far = self._system, self._found, self._far
        if not found:
            raise InconsistentBoard
        weights = {}
        for mines in found:
            budget.check()
            weights[mines] = layouts_of(mines)
        layouts = sum(weights[mines] * found[mines] for mines in found)
        if weighing := Weighing.of(system.board, density):
            counts = range(min(found), max(found) + 1)
            weights = dict(zip(counts, weighing.exact_weights(counts, far), strict=True))

        whole = sum(weights[mines] * found[mines] for mines in found)
        mined: Any = sum(weights[mines] * self._mined[mines].astype(object) for mines in found)
        mean_mines = Fraction(sum(mined), whole)
        if weighing:
            far_chance = weighing.exact_share(mean_mines, far)
        elif system.total is None:
            far_chance = Fraction(1, 2)
        else:
            far_chance = (system.total - mean_mines) / max(far, 1)

        chances = np.full(system.size, far_chance, object)
        chances[system.frontier] = [Fraction(each, whole) for each in paced(mined, budget)]
        share = rounded(far_chance) if weighing else None
        fractions = system.on_grid(chances, elsewhere=None)
        return Result.from_fractions("plain", fractions, layouts, exact, density=share, nodes=nodes)
