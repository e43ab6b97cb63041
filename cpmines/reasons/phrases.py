"""The small pieces of English that reasons are made of."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import Any

from cpmines.board import FLAG, MINE, NO_NUMBER, Cell, Minefield
from cpmines.model.boards import BoardSystem, FragmentSystem, ListedSystem
from cpmines.puzzle import assumptions_of, labels_of
from cpmines.reasons.clues import Claim, Clue, numbers_of, rules_of
from cpmines.reasons.unseen import unseen_names
from cpmines.rule import title_of
from cpmines.support.words import counted_noun, listed

MOST_LISTED = 10


def place(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def places(cells: Collection[Cell], conjunction: str = "and") -> str:
    """The cells in reading order; a long list is cut short."""
    return listed(_shortened(cells, place, "more cell"), conjunction)


def cell_name(board: Minefield, cell: Cell) -> str:
    """A place in the grid as the user knows it."""
    labels = labels_of(board)
    return repr(labels.name(cell)) if labels else place(cell)


def if_assumed(board: Minefield) -> str:
    """An ending for a sentence, such as " if (0,2) is a mine"; empty if nothing is assumed."""
    return f" if {assumed(board)}" if assumptions_of(board) else ""


def assumed(board: Minefield) -> str:
    """Such as "(0,2) is a mine and (1,4) shows 3"."""

    def statement(cell: Cell) -> str:
        value = int(board.grid[cell])
        what = {MINE: "is a mine", NO_NUMBER: "is safe"}.get(value, f"shows {value}")
        return f"{cell_name(board, cell)} {what}"

    return listed(_shortened(assumptions_of(board), statement, "more assumption"))


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


class Names:
    """What a player calls the variables and equations of a board."""

    clue_cell = "covered neighbour"

    @staticmethod
    def of(system: BoardSystem) -> "Names":
        if isinstance(system, FragmentSystem):
            return _FragmentNames(system)
        return _ListedNames(system) if isinstance(system, ListedSystem) else Names(system)

    def __init__(self, system: BoardSystem) -> None:
        self._system, self._board = system, system.board

    def cell(self, variable: int) -> str:
        return cell_name(self._board, self._system.place(variable))

    def cells(self, variables: Collection[int], conjunction: str = "and") -> str:
        return listed(_shortened(variables, self.cell, "more cell"), conjunction)

    def how_many_unseen(self, variables: Collection[int]) -> str:
        """An ending for a count of cells, such as ", 3 of them unseen"; empty if none is."""
        if not (unseen := len(self._system.unseen.intersection(variables))):
            return ""
        return f", {unseen} of them unseen" if unseen < len(variables) else ", beyond the edge"

    def clues(self, clues: Sequence[Clue]) -> str:
        """Such as "the 1 at (0,2), the 3 at (1,2) and the mine total"."""
        names = [
            *_shortened(numbers_of(clues), self._number, "more number"),
            *map(title_of, rules_of(clues)),
        ]
        return listed([*names, *("the mine total" for clue in clues if clue.is_total)])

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
        """The known mines beside a number, with these mined cells of its clue."""
        known = [cell for cell in self._around(number) if self._board.grid[cell] in (FLAG, MINE)]
        return self._places([*known, *map(self._system.place, mined)])

    @property
    def known_mine(self) -> str:
        """What to call the mines that the board shows."""
        return "known mine" if (self._board.grid == MINE).any() else "flag"

    def _places(self, cells: Collection[Cell]) -> str:
        return listed(_shortened(cells, partial(cell_name, self._board), "more cell"))

    def _around(self, number: int) -> Iterable[Cell]:
        return self._board.neighbours(self._system.number(number))

    def _number(self, number: int) -> str:
        return f"the {self.figure(number)} at {place(self._system.number(number))}"


class _FragmentNames(Names):
    """Of a fragment. Its unseen cells come last in a list."""

    def __init__(self, system: FragmentSystem) -> None:
        super().__init__(system)
        self._unseen_names = partial(unseen_names, system)

    def cell(self, variable: int) -> str:
        return self.cells([variable])

    def cells(self, variables: Collection[int], conjunction: str = "and") -> str:
        return self._places(list(map(self._system.place, variables)), conjunction)

    def _places(self, cells: Collection[Cell], conjunction: str = "and") -> str:
        rows, cols = range(self._board.rows), range(self._board.cols)
        seen = {(row, col) for row, col in cells if row in rows and col in cols}
        names = _shortened(seen, place, "more cell") + self._unseen_names(set(cells) - seen)
        return listed(names, conjunction)


class _ListedNames(Names):
    """Of a puzzle with no grid."""

    clue_cell = "covered cell"

    def __init__(self, system: ListedSystem) -> None:
        super().__init__(system)
        self._listed = system.listed_clues

    def figure(self, number: int | None) -> int:
        return super().figure(None) if number is None else self._listed[number].mines

    def _around(self, number: int) -> Iterable[Cell]:
        return self._listed[number].cells

    def _number(self, number: int) -> str:
        return f"clue {number}"


def _shortened(items: Collection[Any], name: Callable[[Any], str], noun: str) -> list[str]:
    """The names of the items in order; or of the first few, and then how many more there are."""
    if len(items) <= MOST_LISTED:
        return list(map(name, sorted(items)))
    first = list(map(name, sorted(items)[: MOST_LISTED // 2]))
    return [*first, counted_noun(len(items) - len(first), noun)]
