"""What a player knows: the cells settled so far, and what the numbers say about the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from cpmines.budget import Budget
from cpmines.errors import Cause, LimitReached
from cpmines.model.blocks import paced
from cpmines.model.equations import Equation, System
from cpmines.rule import Rule

MAX_COVERED = 500_000  # Beyond this, the Python objects would fill gigabytes.

Claim: TypeAlias = Mapping[int, bool]
"""Some cells, each with True for a mine."""
_UNWEIGHTED: frozenset[tuple[int, int]] = frozenset()


class Clue(NamedTuple):
    """Exactly `need` of `cells` are mines, says an equation; or the total, if `number` is None.

    A rule is a clue too, numbered after the equations. Only CP-SAT can tell what it says.
    """

    number: int | None
    cells: frozenset[int]
    need: int
    weighted: frozenset[tuple[int, int]] = _UNWEIGHTED
    """The cells whose weight is not 1, each with that weight."""
    rule: Rule | None = None

    @classmethod
    def of(cls, number: int, equation: Equation) -> "Clue":
        weights, need = equation
        weighted = [term for term in weights.items() if term[1] != 1]
        return cls(
            number, frozenset(weights), need, frozenset(weighted) if weighted else _UNWEIGHTED
        )

    @classmethod
    def of_rule(cls, number: int | None, rule: Rule) -> "Clue":
        return cls(number, frozenset(rule.scope), 0, rule=rule)

    @property
    def is_count(self) -> bool:
        """Whether it says no more than how many of its cells are mines."""
        return not self.weighted and self.rule is None

    @property
    def is_total(self) -> bool:
        return self.number is None

    @property
    def weights(self) -> dict[int, int]:
        """Of a rule, these say only which cells are alike."""
        return self.rule.scope if self.rule else dict.fromkeys(self.cells, 1) | dict(self.weighted)

    @property
    def is_broken(self) -> bool:
        return min(self._margins) < 0

    @property
    def forced(self) -> Claim:
        """The cells that would break the clue if they were otherwise."""
        if self.rule:
            return {}
        above, below = self._margins
        if not self.weighted:
            return {} if above and below else dict.fromkeys(self.cells, above > 0)
        terms = self.weights.items()
        lowering = {cell: weight < 0 for cell, weight in terms if abs(weight) > above}
        return lowering | {cell: weight > 0 for cell, weight in terms if abs(weight) > below}

    def given(self, claim: Claim) -> "Clue":
        """What is left of this clue once the claim is known."""
        if self.rule:
            return Clue.of_rule(self.number, self.rule.given(claim))
        known = [cell for cell in self.cells if cell in claim]
        found, weighted = sum(claim[cell] for cell in known), self.weighted
        if weighted:
            found += sum(weight - 1 for cell, weight in weighted if claim.get(cell))
            weighted = frozenset(term for term in weighted if term[0] not in claim)
        return Clue(self.number, self.cells.difference(known), self.need - found, weighted)

    @property
    def _margins(self) -> tuple[int, int]:
        """How far the need lies above the least sum that is possible, and below the greatest."""
        least, most = 0, len(self.cells)
        for _, weight in self.weighted:
            least, most = least + min(weight, 0), most - 1 + max(weight, 0)
        return self.need - least, most - self.need


class Knowledge:
    def __init__(self, system: System, budget: Budget) -> None:
        if max(system.size, len(system.equations)) > MAX_COVERED:
            raise LimitReached(
                f"reasons are limited to {MAX_COVERED:,} covered cells, "
                "and as many numbers beside them",
                Cause.SIZE,
            )
        self.system = system
        self.settled: dict[int, bool] = {}
        self.clues = [Clue.of(*each) for each in enumerate(system.equations.listed(budget))]
        self.clues += [Clue.of_rule(*each) for each in enumerate(system.rules, len(self.clues))]
        self._at_first = self.clues.copy()
        self._numbers_beside: defaultdict[int, list[int]] = defaultdict(list)
        for number, clue in paced(enumerate(self.clues), budget):
            for cell in clue.cells:
                self._numbers_beside[cell].append(number)

    def total(self) -> Clue:
        """The mine total as a clue. The system must have one."""
        assert self.system.total is not None
        return Clue(None, frozenset(range(self.system.size)), self.system.total).given(self.settled)

    def clue(self, number: int | None) -> Clue:
        return self.total() if number is None else self.clues[number]

    def numbers_beside(self, cells: Iterable[int]) -> list[int]:
        beside = self._numbers_beside
        return sorted({number for cell in cells for number in beside.get(cell, ())})

    def settled_beside(self, number: int | None) -> Claim:
        """The cells that a number's clue, or the total, has lost by being settled."""
        if number is None:
            return self.settled
        lost = self._at_first[number].cells - self.clues[number].cells
        return {cell: self.settled[cell] for cell in lost}

    def nearest(self, cells: Iterable[int]) -> Iterator[Clue]:
        """The clues beside the cells, then those that overlap them, and so on outwards."""
        seen: set[int] = set()
        while ring := [number for number in self.numbers_beside(cells) if number not in seen]:
            seen.update(ring)
            yield from (self.clues[number] for number in ring)
            cells = [cell for number in ring for cell in self.clues[number].cells]

    def settle(self, claim: Claim) -> list[int]:
        """Take the claim as known. Returns the numbers whose clues that changes."""
        self.settled.update(claim)
        changed = self.numbers_beside(claim)
        for number in changed:
            self.clues[number] = self.clues[number].given(claim)
        return changed


def numbers_of(clues: Iterable[Clue]) -> list[int]:
    return sorted(clue.number for clue in clues if clue.number is not None and not clue.rule)


def rules_of(clues: Iterable[Clue]) -> tuple[str, ...]:
    """By their names."""
    return tuple(clue.rule.name for clue in clues if clue.rule)
