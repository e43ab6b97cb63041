"""Deductions and conflicts as a player would say them."""

from collections.abc import Sequence

from cpmines.board import FLAG, Cell
from cpmines.reasons.clues import Claim, Clue, Knowledge
from cpmines.reasons.counting import Comparison, Side, compare
from cpmines.reasons.phrases import named, place, places, sentence, stated
from cpmines.reasons.supposing import refutation
from cpmines.support.words import counted_noun


def deduction_text(knowledge: Knowledge, clues: Sequence[Clue], claim: Claim) -> str:
    """Why the claim follows from the clues, for a reader who has this knowledge."""
    if len(clues) == 1:
        parts = [f"{_one_clue(knowledge, clues[0])}, so {stated(claim)}"]
    elif (comparison := compare(clues)) and claim.items() <= comparison.claim.items():
        parts = _by_counting(knowledge, comparison, claim)
    else:
        parts = _by_supposing(knowledge, clues, claim) or _by_trying(knowledge, clues, claim)
    return " ".join(map(sentence, parts))


def conflict_text(knowledge: Knowledge, clues: Sequence[Clue]) -> str:
    """Why the clues cannot all hold."""
    if len(clues) == 1:
        parts = [_broken_clue(knowledge, clues[0])]
    elif (comparison := compare(clues)) and comparison.room < 0:
        parts = _miscount(knowledge, comparison)
    else:
        parts = [f"{named(knowledge.board, clues)} cannot all hold"]
        parts += refutation(knowledge.board, clues, {}) or []
    return " ".join(map(sentence, parts))


def _one_clue(knowledge: Knowledge, clue: Clue) -> str:
    if clue.need:
        return f"{_needs(knowledge, [clue])} and has only {_left(knowledge, clue)}"
    if clue.number is None:
        return "by the mine total, no mine is left to find"
    name = named(knowledge.board, [clue])
    found = [cell for cell in knowledge.board.neighbours(clue.number) if _is_mine(knowledge, cell)]
    if not found:
        return f"{name} touches no mine"
    return f"{name} already has its {'mine' if len(found) == 1 else 'mines'}, at {places(found)}"


def _by_counting(knowledge: Knowledge, comparison: Comparison, claim: Claim) -> list[str]:
    heavy, light = comparison
    mines = {cell: True for cell, mine in claim.items() if mine}
    safe = {cell: False for cell, mine in claim.items() if not mine}
    own = heavy.cells - light.cells
    if not own:
        return [_needs_where(knowledge, heavy), f"{_fills(knowledge, light)}, so {stated(safe)}"]
    parts = [_needs_where(knowledge, heavy), _allows(knowledge, light, heavy)]
    rest = "mine has only one place" if len(own) == 1 else f"{len(own)} have only {len(own)} places"
    outcome = f", so {stated(mines)}" if mines else f": {places(own)}"
    parts.append(f"the other {rest} to go{outcome}")
    if safe:
        shared = places(heavy.cells & light.cells, "or" if light.need == 1 else "and")
        parts.append(f"that still leaves {counted_noun(light.need, 'mine')} in {shared}")
        parts.append(f"{_fills(knowledge, light)}, so {stated(safe)}")
    return parts


def _miscount(knowledge: Knowledge, comparison: Comparison) -> list[str]:
    heavy, light = comparison
    own = len(heavy.cells - light.cells)
    elsewhere = [f"there is room for only {own} elsewhere"] if own else []
    return [_needs_where(knowledge, heavy), f"but {_allows(knowledge, light, heavy)}", *elsewhere]


def _by_supposing(knowledge: Knowledge, clues: Sequence[Clue], claim: Claim) -> list[str] | None:
    cell, *twins = sorted(claim)
    if any((cell in clue.cells) != (twin in clue.cells) for clue in clues for twin in twins):
        return None
    opposite = {cell: not claim[cell]}
    if not (chain := refutation(knowledge.board, clues, opposite)):
        return None
    ending = f"so {stated({cell: claim[cell]})}"
    if twins:
        ending += f", and in the same way {stated(dict.fromkeys(twins, claim[cell]))}"
    total = [_needs(knowledge, [clue]) for clue in clues if clue.is_total]
    return [
        *total,
        f"suppose {place(cell)} were {'safe' if claim[cell] else 'a mine'}",
        *chain,
        ending,
    ]


def _by_trying(knowledge: Knowledge, clues: Sequence[Clue], claim: Claim) -> list[str]:
    """For the rare deduction that has no short argument."""
    numbers = [clue for clue in clues if not clue.is_total]
    total = [_needs(knowledge, [clue]) for clue in clues if clue.is_total]
    task = f"try every way to place mines around {named(knowledge.board, numbers)}"
    ways = "each way that fits the numbers and the total" if total else "each way that fits"
    if any(cell in clue.cells for clue in numbers for cell in claim):
        outcome = f"in {ways}, {stated(claim)}"
    elif any(claim.values()):
        outcome = f"{ways} leaves a mine for every cell elsewhere, so {stated(claim)}"
    else:
        outcome = f"{ways} leaves no mine for any cell elsewhere, so {stated(claim)}"
    return [*total, task, outcome]


def _broken_clue(knowledge: Knowledge, clue: Clue) -> str:
    flags, mines = (counted_noun(_found(knowledge, clue), noun) for noun in ("flag", "mine"))
    if clue.need >= 0:
        only = "only " if clue.cells else ""
        return f"{_needs(knowledge, [clue])} but has {only}{_left(knowledge, clue)}"
    if clue.is_total:
        return f"the mine total is {knowledge.board.total_mines}, but flags already mark {mines}"
    return f"{named(knowledge.board, [clue])} touches {flags}"


def _needs(knowledge: Knowledge, clues: Sequence[Clue]) -> str:
    need = sum(clue.need for clue in clues)
    noun = "more mine" if any(_found(knowledge, clue) for clue in clues) else "mine"
    mines = counted_noun(need, noun) if need else f"no {noun}s"
    if clues[0].is_total:
        return f"by the mine total, the board holds {mines}"
    if len(clues) == 1:
        return f"{named(knowledge.board, clues)} needs {mines}"
    return f"{named(knowledge.board, clues)} share no cell, and together need {mines}"


def _needs_where(knowledge: Knowledge, side: Side) -> str:
    needs = _needs(knowledge, side.clues)
    if side.clues[0].is_total:
        return needs
    if side.need == 1:
        return f"{needs}, in {places(side.cells, 'or')}"
    return f"{needs} among {places(side.cells)}"


def _allows(knowledge: Knowledge, light: Side, heavy: Side) -> str:
    """How few of `heavy`'s mines can be in the cells that it shares with `light`."""
    needs = _needs(knowledge, light.clues)
    if light.clues[0].is_total:
        return needs
    most = f"at most {light.need}" if light.need else "none"
    return f"{needs}, so {places(light.cells & heavy.cells)} can hold {most}"


def _fills(knowledge: Knowledge, light: Side) -> str:
    """That the mines just spoken of are all that this side needs."""
    one = light.need == 1
    if light.clues[0].is_total:
        those = "that is the only mine" if one else "those are all the mines"
        return f"by the mine total, {those} left"
    name = named(knowledge.board, light.clues)
    if len(light.clues) > 1:
        return f"those mines also touch {name}, and are all that those still need"
    if one:
        return f"that mine also touches {name}, which needs no other"
    return f"those mines also touch {name}, which needs no others"


def _left(knowledge: Knowledge, clue: Clue) -> str:
    """The cells in which a clue can still have mines."""
    if clue.number is None:
        some_settled = bool(knowledge.settled)
    else:
        some_settled = any(c in knowledge.settled for c in knowledge.board.neighbours(clue.number))
    if some_settled or _found(knowledge, clue):
        them = "it" if clue.need == 1 else "them"
        return f"{counted_noun(len(clue.cells), 'cell')} left for {them}"
    return counted_noun(len(clue.cells), "covered cell" if clue.is_total else "covered neighbour")


def _found(knowledge: Knowledge, clue: Clue) -> int:
    """How many of a clue's mines are flagged or settled."""
    board = knowledge.board
    figure = board.total_mines if clue.number is None else board.grid[clue.number]
    return int(figure or 0) - clue.need


def _is_mine(knowledge: Knowledge, cell: Cell) -> bool:
    return knowledge.settled.get(cell) or knowledge.board.grid[cell] == FLAG
