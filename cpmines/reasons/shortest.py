"""The shortest way to a safe cell.

A *way* is a list of steps that ends in a safe cell. The chain of all deductions settles each cell
by the first number that can, so a way cut from it may have needless steps. Most positions also have
a *direct* way: a few steps that each find mines with no earlier step, and then a last one. Each of
those steps uses one or two numbers. All are tried, so no way of one or two such steps is missed.

An unseen cell cannot be opened. So even if it is safe, it only leads on, as a mine does.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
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
    if not (ends := [at for at, each in enumerate(chain) if _freed(each.claim, start)]):
        return []
    certain = {cell: is_mine for each in chain for cell, is_mine in each.claim.items()}
    best = _direct_way(certain, start, budget)
    if not best or len(best) > 2:
        pruner = Pruner(chain, start, budget)
        for end in ends[:_MOST_ENDS_OF_THE_CHAIN]:
            way = pruner.way_to(end, length_of(best)[0] if best else math.inf)
            best = min(filter(None, [best, way]), key=length_of)
    return best


def _direct_way(certain: Claim, start: Knowledge, budget: Budget) -> list[Deduction]:
    safe = _freed(certain, start)
    ends = []
    for end in _groups_beside(safe, start, budget):
        if way := _way([end], start):
            return way
        ends.append(end)

    @cache
    def finders(mine: int) -> list[_Group]:
        groups = _groups_beside([mine], start, budget)
        return [group for group in groups if mine in _claim(group, {})]

    mines = {cell: certain[cell] for cell in certain.keys() - safe}
    for count in range(1, _MOST_FIRST_STEPS + 1):
        for end in (end for end in paced(ends, budget) if _may_free_a_cell(end, mines, start)):
            own = sorted({cell for clue in end for cell in clue.cells if cell in mines})
            near = sorted(dict.fromkeys(group for mine in own for group in finders(mine)), key=len)
            for first in combinations(near, count):
                budget.check()
                if way := _way([*first, end], start):
                    return way
    return []


def _groups_beside(cells: list[int], start: Knowledge, budget: Budget) -> Iterator[_Group]:
    """The groups that touch any of the cells. The easier come first."""
    numbers = dict.fromkeys(start.numbers_beside(cells))
    yield from ((start.clues[number],) for number in paced(numbers, budget))
    for number in numbers:
        budget.check()
        for other in start.numbers_beside(start.clues[number].cells):
            if other > number or other not in numbers:
                yield start.clues[min(number, other)], start.clues[max(number, other)]


def _way(groups: list[_Group], start: Knowledge) -> list[Deduction]:
    """A step from each in turn; none unless each finds something, and the last a safe cell."""
    way, known = [], dict[int, bool]()
    for group in groups:
        if not (claim := _claim(group, known)):
            return []
        way.append(Deduction(list(group), claim))
        known |= claim
    return way if _freed(way[-1].claim, start) else []


def _claim(group: _Group, known: Claim) -> Claim:
    """What the group proves. A pair proves nothing here if one of its clues would do."""
    first, *other = clues = [clue.given(known) if known else clue for clue in group]
    if not other:
        return first.forced
    claim = proved_by_counting(clues)
    return {} if not claim or any(claim.items() <= clue.forced.items() for clue in clues) else claim


def _may_free_a_cell(group: _Group, mines: Claim, start: Knowledge) -> bool:
    """Whether it finds a safe cell once all the mines are known. If not, fewer will not do."""
    clues = [clue.given(mines) for clue in group]
    claims = [proved_by_counting(clues), *(clue.forced for clue in clues)]
    return any(_freed(claim, start) for claim in claims)


def _freed(claim: Claim, start: Knowledge) -> list[int]:
    """The cells that the claim lets a player open."""
    unseen = start.system.unseen
    return [cell for cell, is_mine in claim.items() if not is_mine and cell not in unseen]
