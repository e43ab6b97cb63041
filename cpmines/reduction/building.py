"""Building the grid of a formula. No solver is called."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from cpmines.board import MAX_CELLS, Board, Cell
from cpmines.errors import InputError, memory_as_limit
from cpmines.reduction import compact, layered
from cpmines.reduction.formula import Formula, check_formula
from cpmines.reduction.placement import Placed, paint, variable_cells
from cpmines.support.arguments import check_choice


class Style(Protocol):
    """A way to arrange a formula's circuit on the grid. Users choose one with `layout`."""

    def size(self, formula: Formula) -> tuple[int, int]:
        """The rows and columns, found without building anything."""

    def output(self, formula: Formula) -> Cell | None:
        """The cell that holds a mine when the formula is true, if the circuit has one."""

    def place(self, formula: Formula) -> Iterator[Placed]:
        """Each piece of the circuit, with where it goes."""


STYLES: dict[str, Style] = {"layered": layered, "compact": compact}


@dataclass(frozen=True)
class Reduction:
    """A board whose layouts match the models of a formula one to one."""

    board: Board
    rows: int
    cols: int
    total_mines: int
    covered: int
    """Covered cells without a flag."""
    revealed: int
    output: Cell | None
    """The output cell of a layered circuit."""
    variables: dict[int, Cell] = field(hash=False)
    """A variable is true when its cell holds a mine."""


@memory_as_limit()
def reduce(formula: Formula, layout: str = "layered") -> Reduction:
    """Build a position that has a layout of mines exactly if the formula is satisfiable."""
    check_formula(formula)
    rows, cols = checked_size(formula, layout)
    style = STYLES[layout]
    board = paint(rows, cols, style.place(formula))
    assert board.total_mines is not None
    return Reduction(
        board,
        rows,
        cols,
        board.total_mines,
        covered=int(np.count_nonzero(board.covered)),
        revealed=int(np.count_nonzero(board.revealed)),
        output=style.output(formula),
        variables=dict(enumerate(variable_cells(board)[: formula.variables], start=1)),
    )


def checked_size(formula: Formula, style: str) -> tuple[int, int]:
    """The rows and columns of the grid. Refuses one that no board could hold."""
    check_choice("layout", style, STYLES)
    rows, cols = STYLES[style].size(formula)
    if rows * cols <= MAX_CELLS:
        return rows, cols
    (other,) = STYLES.keys() - {style}
    other_rows, other_cols = STYLES[other].size(formula)
    verdict = "would fit" if other_rows * other_cols <= MAX_CELLS else "would not fit either"
    raise InputError(
        f"the {style} grid would be {cols}x{rows} ({rows * cols:,} cells), past the limit of "
        f"{MAX_CELLS:,} cells; the {other} layout {verdict}, at {other_cols}x{other_rows}"
    )
