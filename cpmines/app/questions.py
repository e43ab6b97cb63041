"""The questions that a front end asks about a board, each within one budget.

An inconsistent board, or a limit that left nothing to show, is an answer here and not an error,
since every front end has something to say about it.
"""

from __future__ import annotations  # `solve` starts sooner without the strategies and the reasons.

from collections.abc import Sequence
from fractions import Fraction

import cpmines
from cpmines.app.answers import Diagnosis, Listing, Outlook
from cpmines.board import Cell, Minefield
from cpmines.budget import Budget
from cpmines.edges import Edges
from cpmines.engines.density import DensityChoice
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.puzzle import Puzzle
from cpmines.result import Result

_REASON_SECONDS = 5  # Whoever solves a board did not ask for a reason, and should not wait long.
_MENDING_SECONDS = 2


def solve(
    board: Minefield, budget: Budget, engine: str, density: DensityChoice, exact: bool = False
) -> Result | Diagnosis:
    try:
        return cpmines.solve(board, engine, budget, density=density, exact=exact)
    except InconsistentBoard:
        return _diagnosis(board, budget.at_most(_REASON_SECONDS))


def layouts(board: Minefield, budget: Budget, most: int, cells: Sequence[Cell] | None) -> Listing:
    found: list[list[Cell]] = []
    try:
        for layout in cpmines.layouts(board, cells, time_limit=budget):
            if len(found) == most:
                return Listing(found, more=True)
            found.append(sorted(layout))
    except LimitReached as error:
        return Listing(found, None, error.limit)
    return Listing(found, more=False)


def check(board: Minefield, budget: Budget) -> cpmines.Verdict:
    return cpmines.check(board, time_limit=budget)


def must_guess(board: Minefield, budget: Budget) -> Outlook | InconsistentBoard | LimitReached:
    """An inconsistent board gets no diagnosis, which would give cells away."""
    from cpmines.reasons.phrases import if_assumed
    from cpmines.reasons.verdict import look_for_safe_cell, needs_guess

    try:
        certain = look_for_safe_cell(board, budget)
    except InconsistentBoard as error:
        return InconsistentBoard(f"{error}{if_assumed(board)}")
    except LimitReached as error:
        return error
    has_safe_cell = bool(certain.is_safe.any())
    return Outlook(needs_guess(board, certain), has_safe_cell, bool(certain.unproved_flags))


def explain(board: Minefield, budget: Budget, cell: Cell | None) -> cpmines.Explanation | Diagnosis:
    try:
        return cpmines.explain(board, cell, time_limit=budget)
    except InconsistentBoard:
        return _diagnosis(board, budget)


def advise(
    board: Minefield, budget: Budget, strategy: str, cell: Cell | None, density: DensityChoice
) -> cpmines.Advice | Diagnosis | LimitReached:
    try:
        return cpmines.advise(board, strategy, cell=cell, time_limit=budget, density=density)
    except InconsistentBoard:
        return _diagnosis(board, budget)
    except LimitReached as error:
        return error


def mending_edges(facts: Minefield, budget: Budget) -> Edges:
    """The edges to open so that an inconsistent board fits; none if none are found to help."""
    from cpmines.reasons import mending

    return mending.mending_edges(facts, budget.at_most(_MENDING_SECONDS))


def _diagnosis(board: Minefield, budget: Budget) -> Diagnosis:
    from cpmines.reasons.flags import facts_in_conflict
    from cpmines.reasons.verdict import diagnose, fits_without_assumptions

    share = None
    if isinstance(board, Puzzle) and board.assumed:
        fits = fits_without_assumptions(board.without_untrusted_flags(), budget.share(0.3))
        if fits:
            share = Fraction(0)
        elif fits is False:
            board = board.without_assumptions()
    facts = facts_in_conflict(board, budget.share(0.3))
    return Diagnosis(facts, diagnose(board, facts, budget), share)
