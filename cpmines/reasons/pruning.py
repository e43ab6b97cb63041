"""Cutting a chain of deductions down to those that one of them needs."""

import math
from collections.abc import Collection, Sequence

from cpmines.budget import Budget
from cpmines.reasons.clues import Claim, Clue, Knowledge
from cpmines.reasons.cores import proves
from cpmines.reasons.counting import proved_by_counting
from cpmines.reasons.deductions import Deduction
from cpmines.reasons.shrinking import shrunk


class Pruner:
    def __init__(self, chain: Sequence[Deduction], start: Knowledge, budget: Budget) -> None:
        """`start` has nothing settled."""
        self._chain, self._start, self._budget = chain, start, budget
        self._settled_by = {cell: at for at, each in enumerate(chain) for cell in each.claim}

    def way_to(self, last: int, longest: float = math.inf) -> list[Deduction]:
        """A deduction and those that it rests on, in order; none if longer than `longest`."""
        return self.way_through([last], longest)

    def way_through(self, wanted: Collection[int], longest: float = math.inf) -> list[Deduction]:
        """The same for several deductions."""
        needed, waiting = set(wanted), set(wanted)
        while waiting:
            if longest < math.inf and length_of([self._chain[at] for at in needed])[0] > longest:
                return []
            waiting.remove(index := max(waiting))
            grounds = self._grounds(index, needed)
            needed.update(grounds)
            waiting.update(grounds)
        return [self._chain[index] for index in sorted(needed)]

    def _grounds(self, index: int, needed: set[int]) -> list[int]:
        """The earlier deductions, besides those already needed, that this one cannot do without."""
        chain = self._chain
        clues = [self._start.clue(clue.number) for clue in chain[index].clues]
        sources = {self._settled_by.get(cell, index) for clue in clues for cell in clue.cells}
        earlier = {source for source in sources if source < index}

        def suffice(chosen: list[int]) -> bool:
            known: dict[int, bool] = {}
            for source in (*chosen, *(earlier & needed)):
                known.update(chain[source].claim)
            given = [clue.given(known) for clue in clues]
            return _follows(given, chain[index].claim, self._budget)

        return shrunk(sorted(earlier - needed), suffice)


def length_of(way: Sequence[Deduction]) -> tuple[int, int]:
    """Its steps, then its clues. A step of three or more clues counts as one step for each."""
    sizes = [len(deduction.clues) for deduction in way]
    return sum(size if size > 2 else 1 for size in sizes), sum(sizes)


def _follows(clues: list[Clue], claim: Claim, budget: Budget) -> bool:
    budget.check()
    if claim.items() <= proved_by_counting(clues).items():
        return True
    if len(clues) <= 2 and all(clue.is_count for clue in clues):
        return False  # Counting finds all that one or two such clues can prove.
    return proves(clues, claim, budget)
