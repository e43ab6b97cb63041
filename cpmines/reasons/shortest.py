"""The shortest way to a safe cell.

A chain of deductions settles each cell by the first number that can, so its own ways may have
needless steps. Most positions have one of another form: some steps that each find mines from the
start, and then one or two numbers. Those are searched in full, so no way of two steps is missed.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from cpmines.budget import Budget
from cpmines.model.blocks import paced
from cpmines.reasons.clues import Claim, Clue, Knowledge
from cpmines.reasons.counting import proved_by_counting
from cpmines.reasons.deductions import Deduction
from cpmines.reasons.pruning import Pruner, length_of

_MOST_ENDS_OF_THE_CHAIN = 200
_MOST_FIRST_STEPS = 3

_Group: TypeAlias = tuple[Clue, ...]
"""One clue, or two that overlap."""


def shortest_way(chain: Sequence[Deduction], start: Knowledge, budget: Budget) -> list[Deduction]:
    """It is empty if the chain finds no safe cell. `start` has nothing settled."""
    if not (ends := [at for at, each in enumerate(chain) if _frees_a_cell(each.claim)]):
        return []
    best, pruner = _direct_way(start, budget), Pruner(chain, start, budget)
    if not best or len(best) > 2:
        for end in ends[:_MOST_ENDS_OF_THE_CHAIN]:
            way = pruner.way_to(end, length_of(best)[0] if best else math.inf)
            best = min(filter(None, [best, way]), key=length_of)
    return best


def _direct_way(start: Knowledge, budget: Budget) -> list[Deduction]:
    groups: list[_Group] = []
    finders = defaultdict(list)  # For each mine that one step finds, those places in `groups`.
    for group in _groups(start, budget):
        if _frees_a_cell(claim := _claim(group, {})):
            return [Deduction(list(group), claim)]
        for cell in claim:
            finders[cell].append(len(groups))
        groups.append(group)

    mines = dict.fromkeys(finders, True)
    ends = [group for group in paced(groups, budget) if _may_free_a_cell(group, mines)]
    for count in range(1, _MOST_FIRST_STEPS + 1):
        for end in ends:
            near = {at for clue in end for cell in clue.cells for at in finders.get(cell, ())}
            for first in combinations(sorted(near), count):
                budget.check()
                if way := _way([*(groups[at] for at in first), end]):
                    return way
    return []


def _groups(start: Knowledge, budget: Budget) -> Iterator[_Group]:
    """The easier come first."""
    yield from ((clue,) for clue in paced(start.clues, budget))
    for number, clue in enumerate(start.clues):
        budget.check()
        others = start.numbers_beside(clue.cells)
        yield from ((clue, start.clues[other]) for other in others if other > number)


def _way(groups: list[_Group]) -> list[Deduction]:
    """A step from each in turn; none unless each finds something, and the last a safe cell."""
    way, known = [], dict[int, bool]()
    for group in groups:
        if not (claim := _claim(group, known)):
            return []
        way.append(Deduction(list(group), claim))
        known |= claim
    return way if _frees_a_cell(way[-1].claim) else []


def _claim(group: _Group, known: Claim) -> Claim:
    """Two clues make no step where one of them is spare."""
    first, *other = clues = [clue.given(known) for clue in group]
    if not other:
        return first.forced
    claim = proved_by_counting(clues)
    return {} if any(claim.items() <= clue.forced.items() for clue in clues) else claim


def _may_free_a_cell(group: _Group, mines: Claim) -> bool:
    """Knowing more never proves less, so the others need not be tried with only some mines."""
    clues = [clue.given(mines) for clue in group]
    return any(map(_frees_a_cell, [proved_by_counting(clues), *(clue.forced for clue in clues)]))


def _frees_a_cell(claim: Claim) -> bool:
    return not all(claim.values())
