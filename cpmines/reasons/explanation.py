"""Why the certain cells are certain, in steps that a person can follow."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from cpmines.board import Cell, Minefield, check_minefield
from cpmines.budget import Budget, TimeLimit
from cpmines.engines import certain_cells
from cpmines.engines.flags import facts_behind
from cpmines.errors import Limit, LimitReached, memory_as_limit
from cpmines.model.boards import BoardSystem, system_of
from cpmines.puzzle import covered_place
from cpmines.reasons.clues import Claim, Knowledge, numbers_of, rules_of
from cpmines.reasons.deductions import Deduction, Reasoner
from cpmines.reasons.phrases import Names
from cpmines.reasons.pruning import Pruner
from cpmines.reasons.shortest import shortest_way
from cpmines.reasons.wording import Narrator
from cpmines.result import Certainty


@dataclass(frozen=True)
class Step:
    """Cells that follow from `clues`, the flags and earlier steps. No clue is spare.

    Only `text` has the unseen cells of a fragment, so a step there may list no cell at all.
    """

    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    clues: tuple[Cell, ...]
    uses_mine_count: bool
    text: str
    rules: tuple[str, ...] = ()
    """The names of those that it needs."""


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]
    limit: Limit | None = None
    """Which limit ended the work, in words; None if none did."""
    unproved_flags: tuple[Cell, ...] = ()
    wrong_flags: tuple[Cell, ...] = ()
    """As in `Result`. The steps take both kinds for covered cells."""
    shortest: tuple[Step, ...] = ()
    """The shortest way to a safe cell that was found, worded to be read first."""

    @property
    def complete(self) -> bool:
        return self.limit is None


@memory_as_limit()
def explain(board: Minefield, cell: Any = None, *, time_limit: TimeLimit = None) -> Explanation:
    """Steps that settle every certain cell, easiest first; or only those that `cell` needs.

    A cell that is not certain has no steps. At a limit, the steps are those found until then.
    """
    check_minefield(board)
    place = None if cell is None else covered_place(board, cell)
    budget = Budget.of(time_limit)
    certain = certain_cells(board, budget.share(0.5))
    board = facts_behind(board, certain)
    if place:
        covered_place(board, cell)  # Its flag may have been proved.
    explained = partial(
        Explanation, unproved_flags=certain.unproved_flags, wrong_flags=certain.wrong_flags
    )
    is_certain = certain.is_safe | certain.is_mine
    if certain.complete and not (is_certain[place] if place else is_certain.any()):
        return explained(())  # Even on a board too large for steps.

    steps: list[Step] = []
    try:
        if place:
            steps = steps_to(board, place, certain, budget)
            return explained(tuple(steps), None if steps else certain.limit)
        system, chain = system_of(board, budget), []
        knowledge = Knowledge(system, budget)
        for deduction in Reasoner(knowledge, partial(_goal, system, certain), budget):
            steps.append(_step(system, knowledge, deduction))  # At once, so that a limit keeps it.
            chain.append(deduction)
        if system.unseen:
            steps = _without_idle_steps(system, chain, budget)
    except LimitReached as error:
        return explained(tuple(steps), error.limit)

    shortest = []
    with suppress(LimitReached):  # The steps are complete without it.
        start = Knowledge(system, budget)
        shortest = _retold(system, start, shortest_way(chain, start, budget))
    return explained(tuple(steps), certain.limit, shortest=tuple(shortest))


def steps_to(facts: Minefield, cell: Cell, certain: Certainty, budget: Budget) -> list[Step]:
    """Those that one cell needs, once the certain cells are known; or raise `LimitReached`."""
    system = system_of(facts, budget)
    variable, find_goal = system.variable(cell), partial(_goal, system, certain)
    return _steps_until(lambda claim: variable in claim, system, find_goal, budget)


def hint(board: Minefield, budget: Budget) -> list[Step]:
    """The steps to the easiest safe cell of a board known to be consistent; none if none is safe.

    The last step has the safe cell. Raises `LimitReached` if the budget does not suffice.
    """
    system = system_of(board, budget)

    def find_goal() -> Claim:
        certain = certain_cells(board, budget)
        if certain.is_safe.any():
            return _goal(system, certain)
        if certain.limit:
            raise certain.limit.error()
        return {}

    return _steps_until(lambda claim: not all(claim.values()), system, find_goal, budget)


def _steps_until(
    is_wanted: Callable[[Claim], bool],
    system: BoardSystem,
    find_goal: Callable[[], Claim],
    budget: Budget,
) -> list[Step]:
    chain = []
    for deduction in Reasoner(Knowledge(system, budget), find_goal, budget):
        chain.append(deduction)
        if is_wanted(deduction.claim):
            start = Knowledge(system, budget)
            return _retold(system, start, Pruner(chain, start, budget).way_to(len(chain) - 1))
    return []


def _without_idle_steps(system: BoardSystem, chain: list[Deduction], budget: Budget) -> list[Step]:
    """A step that settles only unseen cells is worth telling only if another rests on it."""
    wanted = [at for at, each in enumerate(chain) if not system.unseen.issuperset(each.claim)]
    start = Knowledge(system, budget)
    return _retold(system, start, Pruner(chain, start, budget).way_through(wanted))


def _retold(system: BoardSystem, knowledge: Knowledge, way: list[Deduction]) -> list[Step]:
    """Some deductions, worded for a reader who has seen no others. Nothing is settled at first."""
    steps = []
    for clues, claim in way:
        clues = [knowledge.clue(clue.number) for clue in clues]
        steps.append(_step(system, knowledge, Deduction(clues, claim)))
        knowledge.settle(claim)
    return steps


def _step(system: BoardSystem, knowledge: Knowledge, deduction: Deduction) -> Step:
    clues, claim = deduction
    variables = sorted(claim.keys() - system.unseen)
    return Step(
        safe=tuple(system.cell(each) for each in variables if not claim[each]),
        mines=tuple(system.cell(each) for each in variables if claim[each]),
        clues=tuple(map(system.number, numbers_of(clues))),
        uses_mine_count=any(clue.is_total for clue in clues),
        text=Narrator(knowledge, Names.of(system)).deduction(clues, claim),
        rules=rules_of(clues),
    )


def _goal(system: BoardSystem, certain: Certainty) -> Claim:
    if not certain.consistent:  # Undecided: the search for groups must not meet a conflict.
        return {}
    safe, mines = system.among(certain.is_safe).tolist(), system.among(certain.is_mine).tolist()
    return dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
