"""The small pieces of English that reasons are made of."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from cpmines.board import FLAG, Cell
from cpmines.model.boards import BoardSystem
from cpmines.reasons.clues import Claim, Clue, numbers_of
from cpmines.support.words import counted_noun, listed

MOST_LISTED = 10


def place(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def places(cells: Collection[Cell], conjunction: str = "and") -> str:
    """The cells in reading order; a long list is cut short."""
    return listed(_shortened(cells, place, "more cell"), conjunction)


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


class Names:
    """What a player calls the variables and equations of a board."""

    def __init__(self, system: BoardSystem) -> None:
        self._system, self._board = system, system.board

    def cell(self, variable: int) -> str:
        return place(self._system.cell(variable))

    def cells(self, variables: Collection[int], conjunction: str = "and") -> str:
        return listed(_shortened(variables, self.cell, "more cell"), conjunction)

    def clues(self, clues: Sequence[Clue]) -> str:
        """Such as "the 1 at (0,2), the 3 at (1,2) and the mine total"."""
        numbers = numbers_of(clues)
        names = _shortened(numbers, self._number, "more number")
        return listed([*names, "the mine total"] if len(numbers) < len(clues) else names)

    def claim(self, claim: Claim) -> str:
        """Such as "(0,1) is a mine, and (0,2) and (0,3) are safe"."""
        parts = []
        if mines := [cell for cell, mine in claim.items() if mine]:
            parts.append(f"{self.cells(mines)} {'is a mine' if len(mines) == 1 else 'are mines'}")
        if safe := [cell for cell, mine in claim.items() if not mine]:
            parts.append(f"{self.cells(safe)} {'is' if len(safe) == 1 else 'are'} safe")
        return ", and ".join(parts)

    def figure(self, number: int | None) -> int:
        """What the board shows for a number or the total, with its flags included."""
        if number is None:
            return self._board.total_mines or 0
        return int(self._board.grid[self._system.number(number)])

    def mines_beside(self, number: int, mined: Collection[int]) -> str:
        """The flags beside a number, with these mined cells of its clue."""
        around = self._board.neighbours(self._system.number(number))
        flags = [cell for cell in around if self._board.grid[cell] == FLAG]
        return places([*flags, *map(self._system.cell, mined)])

    def _number(self, number: int) -> str:
        return f"the {self.figure(number)} at {place(self._system.number(number))}"


def _shortened(items: Collection[Any], name: Callable[[Any], str], noun: str) -> list[str]:
    """The names of the items in order; or of the first few, and then how many more there are."""
    if len(items) <= MOST_LISTED:
        return list(map(name, sorted(items)))
    first = list(map(name, sorted(items)[: MOST_LISTED // 2]))
    return [*first, counted_noun(len(items) - len(first), noun)]
