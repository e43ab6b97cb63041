"""The general case of a board: clues over any cells, with holes, open edges and rules."""

from __future__ import annotations  # OR-Tools is loaded only when a rule is made.

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from cpmines.assumptions import Assumptions, assumed_values
from cpmines.board import (
    COVERED,
    FLAG,
    MAX_CELLS,
    MINE,
    NO_NUMBER,
    Board,
    Cell,
    Mask,
    Minefield,
    check_board,
    covered_cell,
    frozen,
)
from cpmines.edges import NO_EDGES, EdgeChoice, Edges, edges_of, edges_text, padded
from cpmines.errors import InputError
from cpmines.labels import Labels, named_cells, place_of
from cpmines.rule import Rule, title_of
from cpmines.support.arguments import check_type, whole_number, wrong_type
from cpmines.support.words import counted_noun

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar


class ListedClue(NamedTuple):
    """Exactly `mines` of these cells hold a mine."""

    cells: tuple[Cell, ...]
    mines: int


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle(Minefield):
    """Build one with `Puzzle.from_clues` or `Puzzle.from_board`, or read one from text.

    A puzzle from clues is kept as one row of covered cells, so the engines need no special case.
    """

    labels: Labels | None = None
    """The names of those cells; None for a puzzle that has a grid."""
    listed_clues: tuple[ListedClue, ...] = ()
    assumed: tuple[Cell, ...] = ()
    """The cells that are covered, though the grid shows what is assumed of them."""
    rules: tuple[Rule, ...] = ()
    """Their variables are cells, as row * cols + col."""
    open_edges: Edges = NO_EDGES
    """Unseen covered cells lie beyond these. A puzzle that has any is a fragment."""

    def __post_init__(self) -> None:
        check_type(self.grid, np.ndarray, "an array", "Puzzle.from_clues(clues) builds a puzzle")
        object.__setattr__(self, "grid", frozen(self.grid))
        object.__setattr__(self, "open_edges", edges_of(self.open_edges))
        if self.open_edges and self.labels:
            raise InputError("a puzzle with no grid has no edges to open")
        if self.open_edges and self.total_mines is not None:
            raise InputError("no total applies to a fragment: mines may lie beyond its open edges")
        if self.total_mines is not None:
            total = whole_number("the mine total", self.total_mines, 0, self.grid.size)
            object.__setattr__(self, "total_mines", total)
        object.__setattr__(self, "flags_trusted", self.flags_trusted or not self.flags.any())

    @classmethod
    def from_board(cls, board: Board) -> Puzzle:
        check_board(board)
        return cls(board.grid, board.total_mines, board.flags_trusted, board.from_screenshot)

    @classmethod
    def from_clues(
        cls,
        clues: Iterable[tuple[Iterable[Hashable], int]],
        cells: Iterable[Hashable] | None = None,
        total_mines: int | None = None,
    ) -> Puzzle:
        """Each clue is some cells, and how many of them are mines. A cell is any hashable value.

        `cells` lists them all, and is needed only where some are in no clue.
        """
        check_type(clues, Iterable, "a list of clues")
        given = [_checked_clue(index, clue) for index, clue in enumerate(clues)]
        if cells is None:
            cells = dict.fromkeys(name for own, _ in given for name in own.names).keys()
        if not (labels := Labels.of(cells, "the puzzle")).names:
            raise InputError("a puzzle needs at least one cell")
        listed = (ListedClue(tuple(map(labels.place, own.names)), mines) for own, mines in given)
        row = np.full((1, len(labels.names)), COVERED, np.int8)
        return cls(row, total_mines, labels=labels, listed_clues=tuple(listed))

    @property
    def mined(self) -> Mask:
        mined: Mask = self.flags | (self.grid == MINE)
        return mined

    @property
    def is_classic(self) -> bool:
        """Whether a game could show it, as a whole board or as a fragment."""
        return not (self.labels or self.assumed or self.rules or self.grid.max() > FLAG)

    @cached_property
    def cells(self) -> tuple[Any, ...]:
        """Every cell that may hold a mine, flagged and assumed ones included."""
        return tuple(named_cells(self._unopened, self.labels))

    @cached_property
    def _unopened(self) -> Mask:
        before = self.without_assumptions()
        return before.covered | before.mined

    def place(self, cell: Any) -> Cell:
        """Where in the grid a caller's cell is."""
        return place_of(cell, self.labels, self.grid.shape)

    def covered_place(self, cell: Any) -> Cell:
        """The same, for a cell that must be covered and have no trusted flag."""
        if (place := self.place(cell)) in self.assumed:
            raise InputError(f"cell {self.cell_text(place)} is assumed: ask about a covered cell")
        return covered_cell(self, place)

    def cell_text(self, place: Cell) -> str:
        return str(self.labels.name(place)) if self.labels else "{},{}".format(*place)

    def assuming(self, assumptions: Assumptions) -> Puzzle:
        """What if these covered cells are mines, are safe, or show these numbers?"""
        grid, before, assumed = self.grid.copy(), self.without_assumptions(), set(self.assumed)
        for cell, value in assumed_values(assumptions):
            place = before.covered_place(cell)
            if self.labels and value < COVERED:
                raise InputError("with no grid a cell shows no number: assume it mine or safe")
            if place in assumed and value != grid[place]:
                # Only "safe" and a number can both hold. The number, which sorts first, is kept.
                value, other = sorted([value, int(grid[place])])
                if value == MINE or other != NO_NUMBER:
                    raise InputError(f"the assumptions on cell {self.cell_text(place)} disagree")
            grid[place] = value
            assumed.add(place)
        return replace(self, grid=grid, assumed=tuple(sorted(assumed)))

    def without_assumptions(self) -> Puzzle:
        grid = self.grid.copy()
        for place in self.assumed:
            grid[place] = COVERED
        return replace(self, grid=grid, assumed=())

    def with_open_edges(self, open_edges: EdgeChoice) -> Puzzle:
        """A fragment with these edges open, and so with no total; or a whole board for "none"."""
        edges = edges_of(open_edges)
        return replace(self, open_edges=edges, total_mines=None if edges else self.total_mines)

    def with_rule(
        self, rule: Callable[[CpModel, Mapping[Any, IntVar]], object], name: str | None = None
    ) -> Puzzle:
        """A puzzle that also has the constraints which `rule(model, mine)` adds to the model.

        `mine` maps each cell to a boolean. The function is called once, now.
        Steps and conflicts call the rule by its `name`.
        """
        from ortools.sat.python.cp_model import BoundedLinearExpression, CpModel
        from ortools.sat.python.cp_model_helper import Literal

        if not callable(rule):
            raise wrong_type("a function of a model and its mines", rule)
        check_type(name, str | None, "the rule's name as a str")
        name = name or f"rule {len(self.rules)}"
        model = CpModel()
        mine = _Mines(self, model)
        returned = rule(model, mine)
        # Listing them also runs a generator, which would otherwise add nothing.
        values = list(returned) if isinstance(returned, Iterator | Collection) else [returned]
        cells = {each.index: row * self.cols + col for (row, col), each in mine.made.items()}
        for value in values:
            is_mine = isinstance(value, Literal) and max(value.index, ~value.index) in cells
            if is_mine or isinstance(value, BoundedLinearExpression):
                remedy = "it must give it to model.add"
                raise InputError(f"{title_of(name)} returned a constraint: {remedy}")
        return replace(self, rules=(*self.rules, Rule.recorded(name, model, cells)))

    def _values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, each.name) for each in fields(self))

    def _key(self) -> tuple[Any, ...]:
        grid, total, flags_trusted, _, *own = self._values()
        return grid.shape, grid.tobytes(), total, flags_trusted, *own

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Puzzle, self._values()

    def __repr__(self) -> str:
        size = counted_noun(self.cols, "cell") if self.labels else f"{self.cols}x{self.rows}"
        counts = {
            "clue": len(self.listed_clues),
            "mine": self.total_mines,
            "assumption": len(self.assumed),
            "rule": len(self.rules),
        }
        parts = (counted_noun(count, noun) for noun, count in counts.items() if count)
        edges = [edges_text(self.open_edges)] if self.open_edges else []
        return f"<Puzzle {', '.join([size, *parts, *edges])}>"


class _Mines(Mapping[Any, "IntVar"]):
    """The booleans that a rule sees. Each is made when it is asked for, since a grid may be huge.

    Open cells and holes are not among the keys. A rule may still ask for one, which is never true.
    """

    def __init__(self, puzzle: Puzzle, model: CpModel) -> None:
        self._puzzle, self._model = puzzle, model
        self.made: dict[Cell, IntVar] = {}

    def __getitem__(self, cell: Any) -> IntVar:
        try:
            place = self._puzzle.place(cell)
        except InputError as error:
            raise UnknownCell(error.cause) from None
        if place not in self.made:
            self.made[place] = self._model.new_bool_var(str(cell))
        return self.made[place]

    def __contains__(self, cell: object) -> bool:
        try:
            return bool(self._puzzle._unopened[self._puzzle.place(cell)])
        except InputError:
            return False

    def __iter__(self) -> Iterator[Any]:
        return iter(self._puzzle.cells)

    def __len__(self) -> int:
        return len(self._puzzle.cells)


class UnknownCell(InputError, KeyError):
    """A `KeyError` too, so that `mine.get` works."""


def _checked_clue(index: int, clue: Any) -> tuple[Labels, int]:
    try:
        cells, mines = clue
    except (TypeError, ValueError):
        raise InputError(f"clue {index} must be a pair: its cells, and their mines") from None
    name = f"clue {index}"
    return Labels.of(cells, name), whole_number(f"the mines of {name}", mines, 0, MAX_CELLS)


def assumptions_of(board: Minefield) -> tuple[Cell, ...]:
    return board.assumed if isinstance(board, Puzzle) else ()


def labels_of(board: Minefield) -> Labels | None:
    return board.labels if isinstance(board, Puzzle) else None


def open_edges_of(board: Minefield) -> Edges:
    return board.open_edges if isinstance(board, Puzzle) else NO_EDGES


def puzzle_of(board: Minefield) -> Puzzle:
    return board if isinstance(board, Puzzle) else Puzzle.from_board(cast(Board, board))


def board_or_fragment(board: Minefield) -> Minefield:
    """For what serves only the classic game. A whole board comes back as a `Board`."""
    if not (isinstance(board, Puzzle) and board.is_classic):
        check_board(board)
    elif not board.open_edges:
        return Board(board.grid, board.total_mines, board.flags_trusted)
    return board


def with_unseen_cells(board: Minefield) -> Minefield:
    """A fragment's grid within its ring of covered cells, with no rules; or any other as it is."""
    if not (edges := open_edges_of(board)):
        return board
    return Puzzle(padded(board.grid, edges, COVERED), None, board.flags_trusted)


def covered_place(board: Minefield, cell: Any) -> Cell:
    """`covered_cell`, for a board or a puzzle."""
    return board.covered_place(cell) if isinstance(board, Puzzle) else covered_cell(board, cell)
