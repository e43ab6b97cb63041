"""Choosing among the readings of a text, with the solver's help."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from cpmines.board import Minefield
from cpmines.budget import Budget
from cpmines.engines import certain_cells, find_layout
from cpmines.errors import InconsistentBoard, InputError, LimitReached
from cpmines.formats.document import Reading
from cpmines.formats.layout import unopened_by_zeros
from cpmines.support.messages import Keyword, Message, joined

_SECONDS = 5


class Candidate(NamedTuple):
    reading: Reading
    board: Minefield
    """With the total that will be used, and with its flags as they are written."""


def choose(candidates: Sequence[Candidate], *, minds_flags: bool) -> Reading:
    """The reading that no other beats. A wrong board is the worst outcome, so a tie is an error."""
    budget = Budget(_SECONDS)
    fitting = [each for each in candidates if not each.reading.oddities]
    if len(fitting) > 1:
        fitting = [each for each in fitting if _may_have_layout(each.board, budget)]
    if fitting:
        candidates = _unbeaten(fitting, _is_more_like_a_game)
        candidates = _unbeaten(candidates, partial(_has_better_flags, budget=budget))
    candidates = _unbeaten(candidates, _is_more_conventional)
    best = max(each.reading.preference for each in candidates)
    candidates = [each for each in candidates if each.reading.preference == best]
    if len({each.board if minds_flags else each.board.without_flags() for each in candidates}) > 1:
        cause = "more than one reading fits" if fitting else "its numbers do not settle it"
        choices = _choices([each.reading for each in candidates])
        raise InputError(Message(f"it is ambiguous, and {cause}: ", choices))
    return candidates[0].reading


def _unbeaten(
    candidates: Sequence[Candidate], beats: Callable[[Candidate, Candidate], bool]
) -> list[Candidate]:
    return [
        each
        for each in candidates
        if not any(other is not each and beats(other, each) for other in candidates)
    ]


def _may_have_layout(board: Minefield, budget: Budget) -> bool:
    try:
        return find_layout(board, budget) is not None
    except LimitReached:
        return True


def _is_more_like_a_game(one: Candidate, other: Candidate) -> bool:
    """A game opens all around a zero, so dashes or spaces beside covered cells are decoration."""
    if one.reading.choices == other.reading.choices or "=zero" not in other.reading.symbols:
        return False
    return bool(unopened_by_zeros(other.board.grid).any() > unopened_by_zeros(one.board.grid).any())


def _has_better_flags(one: Candidate, other: Candidate, budget: Budget) -> bool:
    """Whether two boards differ only in their flags, and the numbers prove just those of the first.

    Having no flag at all counts only against a board that has no covered cell left.
    """
    first, second = one.board, other.board
    if first.without_flags().with_total(None) != second.without_flags().with_total(None):
        return False
    if not first.flags.any() and second.covered.any():
        return False
    return _are_proved(first, budget) is True and _are_proved(second, budget) is False


def _are_proved(board: Minefield, budget: Budget) -> bool | None:
    """Whether the numbers prove all its flags; None where time ran out."""
    if not board.flags.any():
        return True
    try:
        certain = certain_cells(board.without_flags(), budget)
    except InconsistentBoard:
        return False
    are_proved = bool(certain.is_mine[board.flags].all())
    return are_proved if are_proved or certain.complete else None


def _is_more_conventional(one: Candidate, other: Candidate) -> bool:
    has_same_cells = one.reading.choices == other.reading.choices
    return has_same_cells and one.reading.is_guess < other.reading.is_guess


def _choices(readings: Sequence[Reading]) -> Message:
    """What tells the readings apart. How the lines are taken must be settled before the symbols."""
    ways = list(dict.fromkeys(each.choices for each in readings))
    if len(ways) == 1:
        statements = (Keyword("symbols", each.symbols) for each in readings)
        return Message("give ", joined(" or ", statements))
    shared = set(ways[0]).intersection(*ways)
    own = [[choice.text for choice in way if choice not in shared] for way in ways]
    return Message("read ", joined(", or ", (_all_of(texts) for texts in own)))


def _all_of(choices: Sequence[str]) -> str:
    if len(choices) <= 1:
        return choices[0] if choices else "it as it stands"
    return Message(joined(", ", choices[:-1]), " and ", choices[-1])
