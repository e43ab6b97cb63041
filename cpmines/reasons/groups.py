"""The search for the smallest group of three or more clues that settles a certain cell."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from cpmines.budget import Budget
from cpmines.model.boxes import find_boxes
from cpmines.reasons.clues import Claim, Clue, Knowledge
from cpmines.reasons.cores import find_core, improved
from cpmines.reasons.counting import packed_first, proved_by_counting

_FIRST_REACH = 16  # How many of its nearest clues are first asked about a cell.
_SMALLEST_GROUP = 3
# How many cells compete where cores are dear: beyond the first reach, or with the total.
_TRIES = 8


class GroupSearch:
    """Remembers what it found for each cell, until one of the clues that it asked changes."""

    def __init__(self, knowledge: Knowledge, goal: Claim, budget: Budget) -> None:
        self._knowledge = knowledge
        self._goal = goal
        self._budget = budget
        self._open = sorted(goal)
        self._cores: dict[tuple[int, int], list[Clue] | None] = {}
        self._askers: defaultdict[int | None, set[tuple[int, int]]] = defaultdict(set)
        self._need_total: set[int] = set()

    def forget(self, changed: Iterable[int]) -> None:
        for number in changed:
            for search in self._askers.pop(number, ()):
                self._cores.pop(search, None)

    def smallest(self) -> tuple[list[Clue], Claim]:
        """The clues, and what they prove. Some cell of the goal must still be open."""
        self._open = [cell for cell in self._open if cell not in self._knowledge.settled]
        cell, core = self._from_numbers() or self._with_total()
        return core, self._claim(cell, core)

    def _from_numbers(self) -> tuple[int, list[Clue]] | None:
        """Ask ever more of each open cell's nearest clues, until some cell gives way."""
        reach = _FIRST_REACH
        while cells := [cell for cell in self._open if cell not in self._need_total]:
            found = {}
            for cell in cells:
                if core := self._core_within(cell, reach):
                    found[cell] = core
                    if len(core) <= _SMALLEST_GROUP or (
                        reach > _FIRST_REACH and len(found) >= _TRIES
                    ):
                        break
            if found:
                cell, core = min(found.items(), key=lambda item: len(item[1]))
                if len(core) > _SMALLEST_GROUP:
                    near = self._near(cell, reach)
                    core = improved(core, near, {cell: self._goal[cell]}, self._budget)
                return cell, core
            reach *= 4
        return None

    def _core_within(self, cell: int, reach: int) -> list[Clue] | None:
        search = cell, reach
        if search not in self._cores:
            near = self._near(cell, reach)
            core = find_core(near, {cell: self._goal[cell]}, self._budget) if near else None
            if not core and len(near) < reach:
                self._need_total.add(cell)
                return None
            self._cores[search] = core
            for clue in near:
                self._askers[clue.number].add(search)
        return self._cores[search]

    def _near(self, cell: int, reach: int) -> list[Clue]:
        return list(islice(self._knowledge.nearest([cell]), reach))

    def _with_total(self) -> tuple[int, list[Clue]]:
        self._need_total.clear()  # What the total settles may be enough for the numbers.
        knowledge = self._knowledge
        live = [clue for clue in knowledge.clues if clue.cells]
        pool = [knowledge.total(), *packed_first(live, weight=lambda clue: len(clue.cells))]
        kinds = {tuple(knowledge.numbers_beside([cell])): cell for cell in self._open}
        found = {}
        for kind in sorted(kinds, key=len)[:_TRIES]:
            cell = kinds[kind]
            core = find_core(pool, {cell: self._goal[cell]}, self._budget)
            assert core, "a certain cell follows from all the clues"
            found[cell] = core
            if len(core) == 1:
                break
        cell, core = min(found.items(), key=lambda item: len(item[1]))
        return cell, improved(core, pool, {cell: self._goal[cell]}, self._budget)

    def _claim(self, cell: int, core: list[Clue]) -> Claim:
        """All that counting gives; or else the cell and its twins, the rest of its box."""
        if cell in (claim := proved_by_counting(core)):
            return claim
        boxes = find_boxes((clue.weights for clue in core), self._budget)
        twins = next(box.variables for box in boxes if cell in box.variables)
        return dict.fromkeys(twins, self._goal[cell])
