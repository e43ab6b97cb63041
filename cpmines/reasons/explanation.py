"""Why the certain cells are certain, in steps that a person can follow."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module

import numpy as np

from cpmines.board import Board, Cell, covered_cell
from cpmines.budget import Budget
from cpmines.engines import solve_within
from cpmines.engines.flags import facts_behind
from cpmines.errors import LimitReached
from cpmines.reasons.clues import Claim, Knowledge, numbers_of
from cpmines.reasons.deductions import Deduction, Reasoner
from cpmines.reasons.pruning import needed_by_last
from cpmines.reasons.wording import deduction_text
from cpmines.result import Result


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
    limit: str | None = None
    """Which limit ended the work, in words; None if none did."""
    unproved_flags: tuple[Cell, ...] = ()
    wrong_flags: tuple[Cell, ...] = ()
    """As in `Result`. The steps take both kinds for covered cells."""

    @property
    def complete(self) -> bool:
        return self.limit is None


def explain(
    board: Board, cell: Cell | None = None, *, time_limit: float | None = None
) -> Explanation:
    """Steps that settle every certain cell, easiest first; or only those that `cell` needs.

    A cell that is not certain has no steps. At a limit, the steps are those found until then.
    """
    if cell is not None:
        cell = covered_cell(board, cell)
    import_module("cpmines.reasons.groups")  # Loading OR-Tools does not count against the limit.
    budget = Budget(time_limit)
    result = solve_within(board, budget.share(0.5))
    board = facts_behind(board, result)
    if cell is not None:
        covered_cell(board, cell)  # Its flag may have been proved.
    explained = partial(
        Explanation, unproved_flags=result.unproved_flags, wrong_flags=result.wrong_flags
    )
    if result.complete and not np.isin(result.probabilities, (0, 1)).any():
        return explained(())  # Even on a board too large for steps.
    find_goal = partial(_certain, result)
    steps: list[Step] = []
    try:
        if cell is None:
            for step in _all_steps(board, find_goal, budget):
                steps.append(step)  # One by one, so that a limit keeps them.
        elif not 0 < result.probabilities[cell] < 1:  # Certain, or left unknown by a limit.
            steps += _steps_until(lambda claim: cell in claim, board, find_goal, budget)
    except LimitReached as limit:
        return explained(tuple(steps), str(limit))
    return explained(tuple(steps), None if cell and steps else result.limit)


def hint(board: Board, budget: Budget) -> list[Step]:
    """The steps to the easiest safe cell of a board known to be consistent; none if none is safe.

    The last step has the safe cell. Raises `LimitReached` at the deadline.
    """

    def find_goal() -> Claim:
        result = solve_within(board, budget)
        if result.limit and not result.safe:
            raise LimitReached(result.limit)
        return _certain(result) if result.safe else {}

    return _steps_until(lambda claim: not all(claim.values()), board, find_goal, budget)


def _all_steps(board: Board, find_goal: Callable[[], Claim], budget: Budget) -> Iterator[Step]:
    knowledge = Knowledge(board, budget)
    for deduction in Reasoner(knowledge, find_goal, budget):
        yield _step(knowledge, deduction)


def _steps_until(
    is_wanted: Callable[[Claim], bool],
    board: Board,
    find_goal: Callable[[], Claim],
    budget: Budget,
) -> list[Step]:
    chain = []
    for deduction in Reasoner(Knowledge(board, budget), find_goal, budget):
        chain.append(deduction)
        if is_wanted(deduction.claim):
            start = Knowledge(board, budget)
            return list(_retold(needed_by_last(chain, start, budget), start))
    return []


def _retold(chain: Iterable[Deduction], knowledge: Knowledge) -> Iterator[Step]:
    """Word each deduction for a reader who has seen only this chain."""
    for clues, claim in chain:
        yield _step(knowledge, Deduction([knowledge.clue(clue.number) for clue in clues], claim))
        knowledge.settle(claim)


def _step(knowledge: Knowledge, deduction: Deduction) -> Step:
    clues, claim = deduction
    cells = sorted(claim)
    return Step(
        safe=tuple(cell for cell in cells if not claim[cell]),
        mines=tuple(cell for cell in cells if claim[cell]),
        clues=numbers_of(clues),
        uses_mine_count=any(clue.is_total for clue in clues),
        text=deduction_text(knowledge, clues, claim),
    )


def _certain(result: Result) -> Claim:
    if not result.consistent:  # Undecided: the search for groups must not meet a conflict.
        return {}
    return dict.fromkeys(result.safe, False) | dict.fromkeys(result.mines, True)
