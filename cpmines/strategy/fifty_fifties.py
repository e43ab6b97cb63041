"""The 50/50s of a counted board that nothing can ever settle, whether or not a cell is safe.

This is the readable twin of `exact/forced.py`, whose docstring gives the argument. It leaves out
the pairs that may both be safe, since opening a safe cell may yet show them to be so.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from cpmines.board import Board, Cell, Mask, cells_of, count_around
from cpmines.budget import Budget
from cpmines.result import Result
from cpmines.strategy.moves import Groups

Sides: TypeAlias = dict[Cell, int]
"""The cells of a chain, each with 1 or -1. The mines fill the cells of one sign."""


def find_fifty_fifties(facts: Board, result: Result, budget: Budget) -> Groups:
    """The 50/50s that can be taken now at no cost. Each lists the cell to click first."""
    mines = facts.flags | result.is_mine
    uncertain = facts.covered & ~(result.is_mine | result.is_safe)
    found = []
    for sides in _chains(facts, uncertain, budget):
        budget.check()
        if _is_balanced(facts, sides, mines):
            firsts = (min(cell for cell in sides if sides[cell] == side) for side in (1, -1))
            if clicks := [cell for cell in firsts if _tells_all(facts, sides, cell, uncertain)]:
                click = min(clicks)
                found.append((click, *sorted(sides.keys() - {click})))
    return tuple(sorted(found))


def _chains(facts: Board, uncertain: Mask, budget: Budget) -> Iterator[Sides]:
    """Cells linked by numbers that have just two uncertain cells, and so one mine in those."""
    partners = defaultdict(list)
    for number in cells_of(facts.revealed & (count_around(uncertain) == 2)):
        budget.check()
        one, other = (cell for cell in facts.neighbours(number) if uncertain[cell])
        partners[one].append(other)
        partners[other].append(one)
    while partners:
        pending = [next(iter(partners))]
        sides = {pending[0]: 1}
        while pending:
            cell = pending.pop()
            for partner in partners.pop(cell, ()):
                sides[partner] = -sides[cell]
                pending.append(partner)
        yield sides


def _is_balanced(facts: Board, sides: Sides, mines: Mask) -> bool:
    """Whether neither the total nor a number outside the chain could tell its sides apart."""
    excess: defaultdict[Cell, int] = defaultdict(int)
    for cell, side in sides.items():
        for witness in facts.neighbours(cell):
            if witness not in sides and not mines[witness]:
                excess[witness] += side
    return sum(sides.values()) == 0 and not any(excess.values())


def _tells_all(facts: Board, sides: Sides, click: Cell, uncertain: Mask) -> bool:
    """Whether the numbers on the side of `click` give away every number on the other side."""
    views = {
        cell: {near for near in facts.neighbours(cell) if uncertain[near] and near not in sides}
        for cell in sides
    }
    own = [view for cell, view in views.items() if view and sides[cell] == sides[click]]
    for rival, untold in views.items():
        if untold and sides[rival] != sides[click]:
            for view in own:
                if view <= untold:
                    untold -= view
            if untold:
                return False
    return True
