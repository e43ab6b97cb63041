"""Choosing among the readings of a text, with the solver's help. A wrong board is the worst outcome."""

import shlex
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED, Board, count_around
from cpmines.errors import InputError, LimitReached
from cpmines.formats.document import Reading
from cpmines.limits import Deadline
from cpmines.words import listed

_SECONDS = 5


class Candidate(NamedTuple):
    reading: Reading
    board: Board
    """With the total that will be used, and with its flags as they are written."""


def choose(candidates: Sequence[Candidate], *, minds_flags: bool) -> Candidate:
    """The sole survivor of these tests, each of which is skipped if no reading passes it."""
    deadline = Deadline(_SECONDS)
    fits = not any(each.reading.oddities for each in candidates)
    if fits and len(candidates) > 1:
        fitting = [each for each in candidates if _may_have_layout(each.board, deadline)]
        candidates, fits = fitting or candidates, bool(fitting)
    if fits:
        candidates = _unbeaten(candidates, lambda one, other: _is_played(one) > _is_played(other))
        candidates = _unbeaten(
            candidates, lambda one, other: _has_better_flags(one.board, other.board, deadline)
        )
    candidates = _unbeaten(candidates, _is_more_conventional)
    candidates = _unbeaten(
        candidates,
        lambda one, other: (
            one.reading.arrangement.preference > other.reading.arrangement.preference
        ),
    )
    if len({each.board if minds_flags else each.board.without_flags() for each in candidates}) == 1:
        return candidates[0]
    cause = "more than one reading fits" if fits else "no reading fits"
    raise InputError(
        f"it is ambiguous, and {cause}: {_choices([each.reading for each in candidates])}"
    )


def _unbeaten(
    candidates: Sequence[Candidate], beats: Callable[[Candidate, Candidate], bool]
) -> list[Candidate]:
    return [
        each
        for each in candidates
        if not any(other is not each and beats(other, each) for other in candidates)
    ]


def _may_have_layout(board: Board, deadline: Deadline) -> bool:
    from cpmines.engines.satisfy import find_layout

    try:
        return find_layout(board, deadline) is not None
    except LimitReached:
        return True


def _is_played(candidate: Candidate) -> bool:
    """A game opens all around a zero. A puzzle need not, but it writes its zeros as 0."""
    grid = candidate.board.grid
    return (
        "=zero" not in candidate.reading.symbols
        or not count_around(grid == 0)[grid == COVERED].any()
    )


def _has_better_flags(one: Board, other: Board, deadline: Deadline) -> bool:
    """Whether two boards differ only in their flags, and the numbers prove just those of the first.

    Having no flag at all counts only against a board that has no covered cell left.
    """
    if one.without_flags().with_total(None) != other.without_flags().with_total(None):
        return False
    if not one.flags.any() and other.covered.any():
        return False
    return _are_flags_proved(one, deadline) is True and _are_flags_proved(other, deadline) is False


def _are_flags_proved(board: Board, deadline: Deadline) -> bool | None:
    """None where time ran out."""
    from cpmines.engines.satisfy import prove_cells

    if not board.flags.any():
        return True
    try:
        proof = prove_cells(board.without_flags(), deadline)
    except LimitReached:
        return None
    return True if np.all(proof.mines[board.flags]) else False if proof.complete else None


def _is_more_conventional(one: Candidate, other: Candidate) -> bool:
    has_same_cells = one.reading.arrangement.choices == other.reading.arrangement.choices
    return has_same_cells and one.reading.is_conventional > other.reading.is_conventional


def _choices(readings: Sequence[Reading]) -> str:
    """What tells the readings apart. How the lines are taken must be settled before the symbols."""
    ways = list(dict.fromkeys(each.arrangement.choices for each in readings))
    if len(ways) == 1:
        return "give " + " or ".join(f"--symbols {shlex.quote(each.symbols)}" for each in readings)
    differences = [
        [str(choice) for choice in way if not all(choice in other for other in ways)]
        for way in ways
    ]
    return "read " + ", or ".join(listed(choices) or "it as it stands" for choices in differences)
