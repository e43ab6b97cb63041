"""Arguments of the form "suppose it were so; then ...; but then ...", one easy move at a time."""

from collections.abc import Sequence
from itertools import combinations

from cpmines.reasons.clues import Claim, Clue
from cpmines.reasons.counting import Comparison, Side, compare
from cpmines.reasons.phrases import Names
from cpmines.support.words import counted_noun

_MOST_CLUES = 12  # Nobody follows a longer chain.


def refutation(names: Names, clues: Sequence[Clue], supposed: Claim) -> list[str] | None:
    """Moves from the supposition to a broken clue; None if one and two clues do not get there."""
    if len(clues) > _MOST_CLUES:
        return None
    moves: list[str] = []
    while True:
        clues = [clue.given(supposed) for clue in clues]
        groups = [*combinations(clues, 1), *combinations(clues, 2)]
        options = [option for group in groups if (option := compare(group))]
        conflicts = [option for option in options if option.room < 0]
        advances = [option for option in options if _useful(option, clues)]
        if not conflicts and not advances:
            return None
        easiest = min(conflicts + advances, key=lambda option: len(_clues_of(option)))
        if easiest.room < 0:
            return [*moves, f"but {'then ' if supposed else ''}{_failure(names, easiest)}"]
        then = "then " if supposed else ""
        supposed = _useful(easiest, clues)
        moves.append(f"{then}{_cause(names, easiest)}, so {names.claim(supposed)}")


def _clues_of(comparison: Comparison) -> tuple[Clue, ...]:
    return comparison.heavy.clues + comparison.light.clues


def _useful(comparison: Comparison, clues: Sequence[Clue]) -> Claim:
    """The part of what it proves that matters to another clue."""
    others = [clue for clue in clues if clue not in _clues_of(comparison)]
    claim = comparison.claim.items()
    return {cell: mine for cell, mine in claim if any(cell in other.cells for other in others)}


def _name(names: Names, side: Side) -> str:
    return names.clues(side.clues).replace("the mine total", "the board as a whole")


def _cause(names: Names, comparison: Comparison) -> str:
    heavy, light = (_name(names, side) for side in comparison)
    if not heavy:
        return f"{light} needs no more mines"
    if not light:
        return f"{heavy} needs a mine in each cell it has left"
    if comparison.heavy.cells <= comparison.light.cells:
        return f"what {heavy} still needs is all that {light} still needs"
    return _shortfall(names, comparison)


def _failure(names: Names, comparison: Comparison) -> str:
    heavy, light = (_name(names, side) for side in comparison)
    if not heavy:
        return f"{light} has too many mines"
    if not light:
        return f"{heavy} has too few cells left for its mines"
    own = len(comparison.heavy.cells - comparison.light.cells)
    others = f"only {counted_noun(own, 'other cell')}" if own else "no other cell"
    return f"{_shortfall(names, comparison)}, and it has {others}"


def _shortfall(names: Names, comparison: Comparison) -> str:
    heavy, light = comparison
    return (
        f"{_name(names, heavy)} still needs {counted_noun(heavy.need, 'mine')} "
        f"while {_name(names, light)} allows at most {light.need} in the cells they share"
    )
