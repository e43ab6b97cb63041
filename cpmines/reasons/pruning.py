"""Cutting a chain of deductions down to those that its last one needs."""

from collections.abc import Sequence

from cpmines.budget import Budget
from cpmines.reasons.clues import Claim, Clue, Knowledge
from cpmines.reasons.cores import proves
from cpmines.reasons.counting import proved_by_counting
from cpmines.reasons.deductions import Deduction
from cpmines.reasons.shrinking import shrunk


def needed_by_last(chain: Sequence[Deduction], start: Knowledge, budget: Budget) -> list[Deduction]:
    """The last deduction and those that it rests on, in order. `start` has nothing settled."""
    settled_by = {cell: index for index, deduction in enumerate(chain) for cell in deduction.claim}
    needed = {len(chain) - 1}

    def grounds(index: int) -> list[int]:
        """The earlier deductions, besides those already needed, that this one cannot do without."""
        clues = [start.clue(clue.number) for clue in chain[index].clues]
        sources = {settled_by.get(cell, index) for clue in clues for cell in clue.cells}
        earlier = {source for source in sources if source < index}

        def suffice(chosen: list[int]) -> bool:
            known: dict[int, bool] = {}
            for source in (*chosen, *(earlier & needed)):
                known.update(chain[source].claim)
            return _follows([clue.given(known) for clue in clues], chain[index].claim, budget)

        return shrunk(sorted(earlier - needed), suffice)

    for index in reversed(range(len(chain))):
        if index in needed:
            needed.update(grounds(index))
    return [chain[index] for index in sorted(needed)]


def _follows(clues: list[Clue], claim: Claim, budget: Budget) -> bool:
    budget.check()
    if claim.items() <= proved_by_counting(clues).items():
        return True
    if len(clues) <= 2 and not any(clue.weighted for clue in clues):
        return False  # Counting finds all that one or two plain clues can prove.
    return proves(clues, claim, budget)
