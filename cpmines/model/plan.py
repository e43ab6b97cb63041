"""Which tables to join, in what order.

The cost of a table grows exponentially with the number of its open equations, since it has a row
for each way to give them mines. The plan therefore always closes an equation that leaves few others
open: the minimum-degree order of variable elimination. Along a played frontier that is a chain;
among scattered clues it is a tree.
"""

from collections import Counter
from typing import NamedTuple

from cpmines.budget import Budget
from cpmines.errors import Cause, LimitReached
from cpmines.model.blocks import paced
from cpmines.model.boxes import Frontier, Tie

FIRST_LIMIT = 2
"""Sweeps close every equation of up to this degree; when there is none, the limit rises."""
_MOST_OPEN = 32


class Table(NamedTuple):
    open: dict[int, int]
    """For each open equation, the span of the table's boxes in it."""
    parts: tuple[int, ...] = ()
    """The two earlier tables that it joins; none for a box."""
    closed: tuple[int, ...] = ()
    tie: Tie | None = None
    """For the table of a tie, whose parts are all of its boxes."""


def too_entangled(need: str, cause: Cause = Cause.MEMORY) -> LimitReached:
    """What every engine raises for tables that it has no room for. `need` names the limit."""
    return LimitReached(f"the numbers are too entangled: counting would take over {need}", cause)


def too_wide(most_open: int) -> LimitReached:
    """No amount of memory raises this limit."""
    return too_entangled(f"{most_open} numbers in one table", Cause.SIZE)


def plan_joins(frontier: Frontier, budget: Budget) -> list[Table]:
    """A table for each box, then one for each join. The last, the *root*, covers them all."""
    planner = _Planner(frontier, budget)
    pending, limit = list(range(len(frontier.needs))), FIRST_LIMIT
    while pending:
        for equation in pending:
            budget.check()
            if equation in planner.tables_of and planner.degree(equation) <= limit:
                planner.close(equation)
        left = [equation for equation in pending if equation in planner.tables_of]
        limit += len(left) == len(pending)
        if limit > _MOST_OPEN:
            raise too_wide(_MOST_OPEN)
        pending = left

    # The components are joined in pairs, then those in pairs, which keeps polynomials short.
    tied = {box for tie in frontier.ties for box in tie.boxes}
    tables = enumerate(planner.tables)
    components = [index for index, table in tables if not table.open and index not in tied]
    for at in paced(range(0, 2 * len(components) - 2, 2), budget):
        components.append(planner.join(components[at], components[at + 1]))
    return planner.tables


class _Planner:
    def __init__(self, frontier: Frontier, budget: Budget) -> None:
        self.tables: list[Table] = []
        self.tables_of: dict[int, set[int]] = {}
        """For each equation still open, the tables not yet joined that it is open in."""
        self._spans = frontier.spans
        self._degrees: dict[int, int] = {}
        for box in paced(frontier.boxes, budget):
            self._add({equation: box.span(equation) for equation in box.weights})
        for tie in frontier.ties:
            self._add(self._covered(*tie.boxes), tuple(tie.boxes), tie)

    def degree(self, equation: int) -> int:
        """How many equations would be open in the join of all this one's tables."""
        if equation not in self._degrees:
            covered = self._covered(*self.tables_of[equation])
            self._degrees[equation] = sum(n < self._spans[other] for other, n in covered.items())
        return self._degrees[equation]

    def close(self, equation: int) -> None:
        joined, *rest = sorted(self.tables_of[equation], key=lambda at: len(self.tables[at].open))
        for table in rest:
            joined = self.join(joined, table)

    def join(self, left: int, right: int) -> int:
        return self._add(self._covered(left, right), (left, right))

    def _covered(self, *tables: int) -> dict[int, int]:
        covered: Counter[int] = Counter()
        for table in tables:
            for equation, span in self.tables[table].open.items():
                covered[equation] += span
        return covered

    def _add(
        self, covered: dict[int, int], parts: tuple[int, ...] = (), tie: Tie | None = None
    ) -> int:
        index = len(self.tables)
        still_open, closed = {}, []
        for equation, span in covered.items():
            self._degrees.pop(equation, None)
            others = self.tables_of.pop(equation, set()).difference(parts)
            if span < self._spans[equation]:
                still_open[equation] = span
                self.tables_of[equation] = others | {index}
            else:
                closed.append(equation)
        self.tables.append(Table(still_open, parts, tuple(closed), tie))
        return index
