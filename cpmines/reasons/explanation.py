"""Why the certain cells are certain, in steps that a person can follow."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from cpmines.board import Board, Cell, check_board, covered_cell
from cpmines.budget import Budget, TimeLimit
from cpmines.engines import certain_cells
from cpmines.engines.flags import facts_behind
from cpmines.errors import Limit, LimitReached, memory_as_limit
from cpmines.model.boards import BoardSystem, system_of
from cpmines.reasons.clues import Claim, Knowledge, numbers_of
from cpmines.reasons.deductions import Deduction, Reasoner
from cpmines.reasons.phrases import Names
from cpmines.reasons.pruning import needed_by_last
from cpmines.reasons.wording import Narrator
from cpmines.result import Certainty


@dataclass(frozen=True)
class Step:
    """Cells that follow from `clues`, the flags and earlier steps. No clue is spare."""

    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    clues: tuple[Cell, ...]
    uses_mine_count: bool
    text: str


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]
    limit: Limit | None = None
    """Which limit ended the work, in words; None if none did."""
    unproved_flags: tuple[Cell, ...] = ()
    wrong_flags: tuple[Cell, ...] = ()
    """As in `Result`. The steps take both kinds for covered cells."""

    @property
    def complete(self) -> bool:
        return self.limit is None


@memory_as_limit()
def explain(board: Board, cell: Cell | None = None, *, time_limit: TimeLimit = None) -> Explanation:
    """Steps that settle every certain cell, easiest first; or only those that `cell` needs.

    A cell that is not certain has no steps. At a limit, the steps are those found until then.
    """
    check_board(board)
    if cell is not None:
        cell = covered_cell(board, cell)
    budget = Budget.of(time_limit)
    certain = certain_cells(board, budget.share(0.5))
    board = facts_behind(board, certain)
    if cell is not None:
        covered_cell(board, cell)  # Its flag may have been proved.
    explained = partial(
        Explanation, unproved_flags=certain.unproved_flags, wrong_flags=certain.wrong_flags
    )
    is_certain = certain.is_safe | certain.is_mine
    if certain.complete and not (is_certain[cell] if cell else is_certain.any()):
        return explained(())  # Even on a board too large for steps.

    steps: list[Step] = []
    try:
        system = system_of(board, budget)
        find_goal = partial(_goal, system, certain)
        if cell is None:
            for step in _all_steps(system, find_goal, budget):
                steps.append(step)  # One by one, so that a limit keeps them.
        else:
            variable = system.variable(cell)
            steps += _steps_until(lambda claim: variable in claim, system, find_goal, budget)
    except LimitReached as error:
        return explained(tuple(steps), error.limit)
    return explained(tuple(steps), None if cell and steps else certain.limit)


def hint(board: Board, budget: Budget) -> list[Step]:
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


def _all_steps(
    system: BoardSystem, find_goal: Callable[[], Claim], budget: Budget
) -> Iterator[Step]:
    knowledge = Knowledge(system, budget)
    for deduction in Reasoner(knowledge, find_goal, budget):
        yield _step(system, knowledge, deduction)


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
            return list(_retold(system, chain, budget))
    return []


def _retold(system: BoardSystem, chain: list[Deduction], budget: Budget) -> Iterator[Step]:
    """The deductions that the last one needs, worded for a reader who has seen no others."""
    knowledge = Knowledge(system, budget)
    for clues, claim in needed_by_last(chain, knowledge, budget):
        clues = [knowledge.clue(clue.number) for clue in clues]
        yield _step(system, knowledge, Deduction(clues, claim))
        knowledge.settle(claim)


def _step(system: BoardSystem, knowledge: Knowledge, deduction: Deduction) -> Step:
    clues, claim = deduction
    variables = sorted(claim)
    return Step(
        safe=tuple(system.cell(each) for each in variables if not claim[each]),
        mines=tuple(system.cell(each) for each in variables if claim[each]),
        clues=tuple(map(system.number, numbers_of(clues))),
        uses_mine_count=any(clue.is_total for clue in clues),
        text=Narrator(knowledge, Names(system)).deduction(clues, claim),
    )


def _goal(system: BoardSystem, certain: Certainty) -> Claim:
    if not certain.consistent:  # Undecided: the search for groups must not meet a conflict.
        return {}
    safe, mines = (
        np.flatnonzero(mask.ravel()[system.cells]).tolist()
        for mask in (certain.is_safe, certain.is_mine)
    )
    return dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
