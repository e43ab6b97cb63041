"""The small pieces of English that reasons are made of."""

from collections.abc import Collection, Sequence

from cpmines.board import Board, Cell
from cpmines.reasons.clues import Claim, Clue, numbers_of
from cpmines.support.words import counted_noun, listed

MOST_LISTED = 10


def place(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def places(cells: Collection[Cell], conjunction: str = "and") -> str:
    """The cells in reading order; a long list is cut short."""
    if len(cells) <= MOST_LISTED:
        return listed([place(cell) for cell in sorted(cells)], conjunction)
    first = [place(cell) for cell in sorted(cells)[: MOST_LISTED // 2]]
    return listed([*first, counted_noun(len(cells) - len(first), "more cell")], conjunction)


def named(board: Board, clues: Sequence[Clue]) -> str:
    """Such as "the 1 at (0,2), the 3 at (1,2) and the mine total"."""
    numbers = numbers_of(clues)
    shown = numbers if len(numbers) <= MOST_LISTED else numbers[: MOST_LISTED // 2]
    names = [f"the {board.grid[number]} at {place(number)}" for number in shown]
    if len(shown) < len(numbers):
        names.append(counted_noun(len(numbers) - len(shown), "more number"))
    if len(numbers) < len(clues):
        names.append("the mine total")
    return listed(names)


def stated(claim: Claim) -> str:
    """Such as "(0,1) is a mine, and (0,2) and (0,3) are safe"."""
    parts = []
    if mines := [cell for cell, mine in claim.items() if mine]:
        parts.append(f"{places(mines)} {'is a mine' if len(mines) == 1 else 'are mines'}")
    if safe := [cell for cell, mine in claim.items() if not mine]:
        parts.append(f"{places(safe)} {'is' if len(safe) == 1 else 'are'} safe")
    return ", and ".join(parts)


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
