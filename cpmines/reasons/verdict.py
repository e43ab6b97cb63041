"""Whether any layout fits a board, and if none does, why."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from cpmines.board import Board, Cell, cells_of
from cpmines.budget import Budget
from cpmines.engines import load_engine, solve_within
from cpmines.errors import LimitReached
from cpmines.reasons.clues import Knowledge, numbers_of
from cpmines.reasons.flags import wrong_flags, wrong_flags_text
from cpmines.reasons.phrases import sentence
from cpmines.reasons.wording import conflict_text
from cpmines.result import Result


@dataclass(frozen=True)
class Verdict:
    """A layout, or the reason that there is none. What a limit left unknown is None."""

    consistent: bool | None
    layout: tuple[Cell, ...] | None = None
    """The covered, unflagged cells that are mined in one layout."""
    conflict: tuple[Cell, ...] | None = None
    """Numbers that cannot all hold, none of them spare."""
    uses_mine_count: bool = False
    wrong_flags: tuple[Cell, ...] | None = ()
    possible_totals: tuple[int, int] | None = None
    """The least and the most mines that fit, where only the total is at fault."""
    text: str = ""
    limit: str | None = None
    """Which limit ended the work, in words; None if none did."""

    @property
    def complete(self) -> bool:
        return self.limit is None

    def __bool__(self) -> bool:
        """Whether the board was shown to be consistent."""
        return self.consistent is True


def check(board: Board, *, time_limit: float | None = None) -> Verdict:
    """Find one layout that fits the board, or a small conflict and the flags that are wrong.

    It judges the board as it is written: with a mine under every flag, trusted or not.
    """
    from cpmines.engines.satisfy import find_layout  # Loads OR-Tools.

    budget = Budget(time_limit)
    try:
        layout = find_layout(board, budget)
    except LimitReached as limit:
        return Verdict(None, text="Whether any layout fits is unknown.", limit=str(limit))
    if layout is None:
        return diagnose(board, board, budget)
    return Verdict(True, tuple(cells_of(layout)), text="This board is consistent.")


def must_guess(board: Board, *, time_limit: float | None = None) -> bool:
    """Whether some safe cell is still covered, and none is provably safe.

    Raises `InconsistentBoard` or `LimitReached`.
    """
    return needs_guess(solve_until_safe(board, time_limit))


def solve_until_safe(board: Board, time_limit: float | None) -> Result:
    """A result that is complete, or that at least has a safe cell; or raise `LimitReached`."""
    load_engine("cpsat")
    result = solve_within(board, Budget(time_limit), until_safe=True)
    if result.limit and not (result.consistent and (result.probabilities == 0).any()):
        raise LimitReached(result.limit)
    return result


def needs_guess(result: Result) -> bool:
    """Whether no cell is safe and some cell is uncertain. A won board has neither kind."""
    chances = result.probabilities
    return bool((chances < 1).any() and not (chances == 0).any())


def diagnose(board: Board, facts: Board, budget: Budget) -> Verdict:
    """As much of the reason for an inconsistent board as can be found in time.

    The conflict is sought in `facts`: the board with only the flags that count as mines.
    """
    from cpmines.reasons import conflicts  # Loads OR-Tools.

    verdict, why = Verdict(False, wrong_flags=None), ""
    with suppress(LimitReached):
        verdict = replace(verdict, wrong_flags=wrong_flags(board, budget.share(0.3)))
    try:
        knowledge = Knowledge(facts, budget)
        clues = conflicts.conflict_of_numbers(knowledge, budget)
        if clues is None:
            verdict = replace(verdict, uses_mine_count=True)
            with suppress(LimitReached):
                totals = conflicts.possible_totals(knowledge, budget.share(0.7))
                verdict = replace(verdict, possible_totals=totals)
            clues = conflicts.conflict_with_total(knowledge, budget)
        verdict, why = replace(verdict, conflict=numbers_of(clues)), conflict_text(knowledge, clues)
        if verdict.wrong_flags is None or (verdict.uses_mine_count and not verdict.possible_totals):
            raise budget.error()
    except LimitReached as limit:
        verdict = replace(verdict, limit=str(limit))
    parts = ["This board is inconsistent.", why, *_advice(facts, verdict)]
    return replace(verdict, text=" ".join(filter(None, parts)))


def _advice(board: Board, verdict: Verdict) -> Iterator[str]:
    if verdict.possible_totals:
        least, most = verdict.possible_totals
        fitting = f"a total of {least:,}" if least == most else f"totals from {least:,} to {most:,}"
        if least < (board.total_mines or 0) < most:
            fitting = f"some {fitting}"
        given = "numbers and flags" if board.flags.any() else "numbers"
        yield sentence(f"the {given} fit {fitting}, but not {board.total_mines:,}")
    elif verdict.uses_mine_count:
        yield "The numbers fit each other, but not the mine total."
    if verdict.wrong_flags:
        yield wrong_flags_text(verdict.wrong_flags)
