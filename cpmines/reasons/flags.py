"""What the numbers say about the flags of an inconsistent board, and wrong flags in words."""

from collections.abc import Collection
from contextlib import suppress

from cpmines.board import Cell, Minefield
from cpmines.budget import Budget
from cpmines.engines import certain_cells
from cpmines.engines.flags import facts_behind
from cpmines.errors import InconsistentBoard
from cpmines.reasons.phrases import places


def wrong_flags(board: Minefield, budget: Budget) -> tuple[Cell, ...]:
    """The flags on cells that the numbers prove safe, with the total's help if it fits them."""
    if not board.flags.any():
        return ()
    doubted = board.with_flags("check")
    for candidate in dict.fromkeys([doubted, doubted.with_total(None)]):
        with suppress(InconsistentBoard):
            certain = certain_cells(candidate, budget)
            if certain.limit:
                raise certain.limit.error()
            return certain.wrong_flags
    return ()


def facts_in_conflict(board: Minefield, budget: Budget) -> Minefield:
    """An inconsistent board without the player's guesses, on which its reason must not rest.

    Where the numbers conflict among themselves, they prove no flag.
    """
    if board.flags_trusted:
        return board
    try:
        numbers = board.with_total(None)
        facts = facts_behind(numbers, certain_cells(numbers, budget))
    except InconsistentBoard:
        return board.without_flags()
    return facts.with_total(board.total_mines)


def wrong_flags_text(wrong: Collection[Cell]) -> str:
    if len(wrong) == 1:
        return f"The flag at {places(wrong)} is wrong: the numbers prove that cell safe."
    return f"The flags at {places(wrong)} are wrong: the numbers prove those cells safe."
