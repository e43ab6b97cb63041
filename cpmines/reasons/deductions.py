"""Finding deductions, easiest first: one number, two, a larger group, then the mine total."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from cpmines.budget import Budget
from cpmines.errors import InconsistentBoard
from cpmines.reasons.clues import Claim, Clue, Knowledge
from cpmines.reasons.counting import proved_by_counting
from cpmines.reasons.groups import GroupSearch


class Deduction(NamedTuple):
    clues: list[Clue]
    claim: Claim


class Reasoner:
    """Yields each deduction, and settles it when asked for the next.

    `find_goal` gives the certain cells. It is called only once one and two numbers give no more.
    """

    def __init__(
        self, knowledge: Knowledge, find_goal: Callable[[], Claim], budget: Budget
    ) -> None:
        self._knowledge = knowledge
        self._find_goal = find_goal
        self._budget = budget
        # Queues without repeats: the numbers that have changed since they were last looked at.
        self._to_try_alone = OrderedDict.fromkeys(range(len(knowledge.clues)))
        self._to_try_in_pairs = self._to_try_alone.copy()
        self._changed: set[int] = set()

    def __iter__(self) -> Iterator[Deduction]:
        while deduction := self._from_one() or self._from_two() or self._from_more():
            yield deduction
            self._budget.check()
            for number in self._knowledge.settle(deduction.claim):
                self._to_try_alone[number] = self._to_try_in_pairs[number] = None
                self._changed.add(number)

    def _from_one(self) -> Deduction | None:
        while self._to_try_alone:
            clue = self._knowledge.clues[self._to_try_alone.popitem(last=False)[0]]
            if clue.is_broken:
                raise InconsistentBoard
            if clue.cells and (claim := clue.forced):
                return Deduction([clue], claim)
        return None

    def _from_two(self) -> Deduction | None:
        clues = self._knowledge.clues
        while self._to_try_in_pairs:
            self._budget.check()
            number = next(iter(self._to_try_in_pairs))
            for other in self._knowledge.numbers_beside(clues[number].cells):
                pair = [clues[number], clues[other]]
                if other != number and (claim := proved_by_counting(pair)):
                    return Deduction(pair, claim)
            del self._to_try_in_pairs[number]
        return None

    def _from_more(self) -> Deduction | None:
        if self._goal.keys() <= self._knowledge.settled.keys():
            return None
        self._groups.forget(self._changed)
        self._changed.clear()
        return Deduction(*self._groups.smallest())

    @cached_property
    def _goal(self) -> Claim:
        return self._find_goal()

    @cached_property
    def _groups(self) -> GroupSearch:
        return GroupSearch(self._knowledge, self._goal, self._budget)
