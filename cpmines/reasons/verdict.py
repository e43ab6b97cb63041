"""Whether any layout fits a board, and if none does, why."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from cpmines.board import Cell, Minefield, check_minefield
from cpmines.budget import Budget, TimeLimit
from cpmines.engines import certain_cells, find_layout
from cpmines.errors import Limit, LimitReached, memory_as_limit
from cpmines.labels import named_cells
from cpmines.model.boards import system_of
from cpmines.puzzle import Puzzle, labels_of
from cpmines.reasons import conflicts
from cpmines.reasons.clues import Knowledge, numbers_of, rules_of
from cpmines.reasons.flags import wrong_flags, wrong_flags_text
from cpmines.reasons.phrases import Names, if_assumed, sentence
from cpmines.reasons.wording import Narrator
from cpmines.result import Certainty
from cpmines.support.words import listed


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
    limit: Limit | None = None
    """Which limit ended the work, in words; None if none did."""
    rules: tuple[str, ...] = ()
    """The names of those that are part of the conflict."""

    @property
    def complete(self) -> bool:
        return self.limit is None

    def __bool__(self) -> bool:
        """Whether the board was shown to be consistent."""
        return self.consistent is True


@memory_as_limit()
def check(board: Minefield, *, time_limit: TimeLimit = None) -> Verdict:
    """Find one layout that fits the board, or a small conflict and the flags that are wrong.

    It judges the board as it is written: with a mine under every flag, trusted or not.
    """
    check_minefield(board)
    budget = Budget.of(time_limit)
    try:
        layout = find_layout(board, budget)
    except LimitReached as error:
        return Verdict(None, text="Whether any layout fits is unknown.", limit=error.limit)
    if layout is None:
        if isinstance(board, Puzzle) and board.assumed:
            fits = fits_without_assumptions(board, budget.share(0.3))
            board = board.without_assumptions() if fits is False else board
        return diagnose(board, board, budget)
    text = f"This board is consistent{if_assumed(board)}."
    return Verdict(True, tuple(named_cells(layout, labels_of(board))), text=text)


def must_guess(board: Minefield, *, time_limit: TimeLimit = None) -> bool:
    """Whether some safe cell is still covered, and none is provably safe.

    Raises `InconsistentBoard` or `LimitReached`.
    """
    check_minefield(board)
    return needs_guess(board, look_for_safe_cell(board, Budget.of(time_limit)))


def look_for_safe_cell(board: Minefield, budget: Budget) -> Certainty:
    """Some safe cell, or else all the certain cells; or raise `LimitReached`."""
    certain = certain_cells(board, budget, until_safe=True)
    if certain.limit and not (certain.consistent and certain.is_safe.any()):
        raise certain.limit.error()
    return certain


def needs_guess(board: Minefield, certain: Certainty) -> bool:
    """Whether no cell is safe and some cell is uncertain. A won board has neither kind."""
    is_open = certain.is_dropped_flag is not None or (board.covered & ~certain.is_mine).any()
    return bool(is_open and not certain.is_safe.any())


def fits_without_assumptions(puzzle: Puzzle, budget: Budget) -> bool | None:
    """Whether its assumptions alone make a puzzle inconsistent; None if a limit came first.

    Its flags are taken as mines.
    """
    try:
        return find_layout(puzzle.without_assumptions(), budget) is not None
    except LimitReached:
        return None


def diagnose(board: Minefield, facts: Minefield, budget: Budget) -> Verdict:
    """As much of the reason for an inconsistent board as can be found in time.

    The conflict is sought in `facts`: the board with only the flags that count as mines.
    """
    verdict, why = Verdict(False, wrong_flags=None), ""
    with suppress(LimitReached):
        # What rests on an impossible assumption says nothing about a flag.
        real = board.without_assumptions() if isinstance(board, Puzzle) else board
        verdict = replace(verdict, wrong_flags=wrong_flags(real, budget.share(0.3)))
    try:
        system = system_of(facts, budget)
        knowledge = Knowledge(system, budget)
        clues = conflicts.conflict_of_numbers(knowledge, budget)
        if clues is None:
            verdict = replace(verdict, uses_mine_count=True)
            with suppress(LimitReached):
                least, most = conflicts.possible_totals(knowledge, budget.share(0.7))
                flags = int(facts.mined.sum())
                verdict = replace(verdict, possible_totals=(flags + least, flags + most))
            clues = conflicts.conflict_with_total(knowledge, budget)
        numbers = tuple(map(system.number, numbers_of(clues)))
        verdict = replace(verdict, conflict=numbers, rules=rules_of(clues))
        why = Narrator(knowledge, Names.of(system)).conflict(clues)
        if verdict.wrong_flags is None or (verdict.uses_mine_count and not verdict.possible_totals):
            raise budget.error()
    except LimitReached as error:
        verdict = replace(verdict, limit=error.limit)
    parts = [f"This board is inconsistent{if_assumed(facts)}.", why, *_advice(facts, verdict)]
    return replace(verdict, text=" ".join(filter(None, parts)))


def _givens(board: Minefield) -> str:
    """What the total conflicts with, such as "numbers and flags"."""
    kinds = {"clues" if labels_of(board) else "numbers": True, "flags": board.flags.any()}
    if isinstance(board, Puzzle):
        kinds |= {"assumptions": bool(board.assumed), "rules": bool(board.rules)}
    return listed([kind for kind, is_present in kinds.items() if is_present])


def _advice(board: Minefield, verdict: Verdict) -> Iterator[str]:
    if verdict.possible_totals:
        least, most = verdict.possible_totals
        fitting = f"a total of {least:,}" if least == most else f"totals from {least:,} to {most:,}"
        has_rules = isinstance(board, Puzzle) and bool(board.rules)
        if least < (board.total_mines or 0) < most or (has_rules and most - least > 1):
            fitting = f"some {fitting}"
        yield sentence(f"the {_givens(board)} fit {fitting}, but not {board.total_mines:,}")
    elif verdict.uses_mine_count:
        yield f"The {_givens(board)} fit each other, but not the mine total."
    if verdict.wrong_flags:
        yield wrong_flags_text(verdict.wrong_flags)
