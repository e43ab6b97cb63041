"""Small sets of clues that cannot all hold."""

from dataclasses import replace
from itertools import islice

from cpmines.budget import Budget
from cpmines.engines.methods import find_solution
from cpmines.reasons.clues import Clue, Knowledge
from cpmines.reasons.cores import find_core, improved, mine_range
from cpmines.reasons.counting import compare, packed_first

_REACH = 24


def conflict_of_numbers(knowledge: Knowledge, budget: Budget) -> list[Clue] | None:
    """Numbers that conflict whatever the total, or None if they all fit together."""
    if few := _one_or_two(knowledge, budget):
        return few
    core = find_core(knowledge.clues, {}, budget)
    if core is None:
        return None
    # The first core may wander far from the fault; one grown from beside the fault is smaller.
    for clue in list(core):
        if len(core) > 3:
            near = list(islice(knowledge.nearest(clue.cells), _REACH))
            if local := find_core(near, {}, budget):
                core = min(core, improved(local, near, {}, budget), key=len)
    return core


def conflict_with_total(knowledge: Knowledge, budget: Budget) -> list[Clue]:
    """The total, and numbers that rule it out. The numbers must fit together without it."""
    total = knowledge.total()
    layout = find_solution(replace(knowledge.system, total=None), budget)
    too_few = layout is not None and total.need < layout.sum()
    numbers = packed_first(
        knowledge.clues,
        weight=lambda clue: clue.need if too_few else len(clue.cells) - clue.need,
    )
    pool = [total, *numbers]
    core = find_core(pool, {}, budget)
    assert core, "the board is inconsistent"
    return improved(core, pool, {}, budget)


def possible_totals(knowledge: Knowledge, budget: Budget) -> tuple[int, int]:
    """The least and the most mines that fit the numbers."""
    least, most = 0, knowledge.system.size
    waiting = {clue.number: clue for clue in knowledge.clues}
    while waiting:
        component = list(knowledge.nearest(waiting.popitem()[1].cells))
        for clue in component:
            waiting.pop(clue.number, None)
        low, high = mine_range(component, budget)
        least += low
        most -= len({cell for clue in component for cell in clue.cells}) - high
    return least, most


def _one_or_two(knowledge: Knowledge, budget: Budget) -> list[Clue] | None:
    clues = knowledge.clues
    if broken := next((clue for clue in clues if clue.is_broken), None):
        return [broken]
    for number, clue in enumerate(clues):
        budget.check()
        for other in knowledge.numbers_beside(clue.cells):
            pair = [clue, clues[other]]
            if other > number and (comparison := compare(pair)) and comparison.room < 0:
                return pair
    return None
