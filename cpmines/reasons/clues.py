"""What a player knows: the cells settled so far, and what the numbers say about the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from cpmines.board import Board, Cell, cells_of
from cpmines.budget import Budget
from cpmines.errors import LimitReached
from cpmines.model.equations import NO_CELL, equations_of

MAX_COVERED = 500_000  # Beyond this, the Python objects would fill gigabytes.

Claim: TypeAlias = Mapping[Cell, bool]
"""True for a mine."""


class Clue(NamedTuple):
    """Exactly `need` of `cells` are mines, says a number; or the total, if `number` is None."""

    number: Cell | None
    cells: frozenset[Cell]
    need: int

    @property
    def is_total(self) -> bool:
        return self.number is None

    @property
    def is_broken(self) -> bool:
        return not 0 <= self.need <= len(self.cells)

    def given(self, claim: Claim) -> "Clue":
        """What is left of this clue once the claim is known."""
        known = [cell for cell in self.cells if cell in claim]
        found = sum(claim[cell] for cell in known)
        return Clue(self.number, self.cells.difference(known), self.need - found)


class Knowledge:
    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.settled: dict[Cell, bool] = {}
        self.clues = dict(_read_clues(board, budget))
        self._numbers_beside: defaultdict[Cell, list[Cell]] = defaultdict(list)
        for number, clue in self.clues.items():
            for cell in clue.cells:
                self._numbers_beside[cell].append(number)

    def total(self) -> Clue:
        """The mine total as a clue. The board must have one."""
        assert self.board.mines_left is not None
        everything = Clue(None, frozenset(cells_of(self.board.covered)), self.board.mines_left)
        return everything.given(self.settled)

    def clue(self, number: Cell | None) -> Clue:
        return self.total() if number is None else self.clues[number]

    def numbers_beside(self, cells: Iterable[Cell]) -> list[Cell]:
        beside = self._numbers_beside
        return sorted({number for cell in cells for number in beside.get(cell, ())})

    def nearest(self, cells: Iterable[Cell]) -> Iterator[Clue]:
        """The clues beside the cells, then those that overlap them, and so on outwards."""
        seen: set[Cell] = set()
        while ring := [number for number in self.numbers_beside(cells) if number not in seen]:
            seen.update(ring)
            yield from (self.clues[number] for number in ring)
            cells = [cell for number in ring for cell in self.clues[number].cells]

    def settle(self, claim: Claim) -> list[Cell]:
        """Take the claim as known. Returns the numbers whose clues that changes."""
        self.settled.update(claim)
        changed = self.numbers_beside(claim)
        for number in changed:
            self.clues[number] = self.clues[number].given(claim)
        return changed


def numbers_of(clues: Iterable[Clue]) -> tuple[Cell, ...]:
    return tuple(sorted(clue.number for clue in clues if clue.number is not None))


def _read_clues(board: Board, budget: Budget) -> Iterator[tuple[Cell, Clue]]:
    equations = equations_of(board)
    if max(len(equations.cells), len(equations.numbers)) > MAX_COVERED:
        raise LimitReached(
            f"reasons are limited to {MAX_COVERED:,} covered cells, and as many numbers beside them"
        )
    cols = board.cols
    neighbours = equations.cells[equations.terms] if len(equations.cells) else equations.terms
    neighbours[equations.terms == NO_CELL] = NO_CELL
    for flat, around, need in zip(
        equations.numbers.tolist(), neighbours.tolist(), equations.needs.tolist(), strict=True
    ):
        budget.check()
        number = divmod(flat, cols)
        cells = frozenset([divmod(cell, cols) for cell in around if cell != NO_CELL])
        yield number, Clue(number, cells, need)
