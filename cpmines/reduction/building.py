"""Building the grid of a formula. No solver is called."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from cpmines.board import MAX_CELLS, Board, Cell
from cpmines.errors import InputError
from cpmines.reduction import compact, layered
from cpmines.reduction.formula import Formula
from cpmines.reduction.plan import Placed, paint, variable_cells
from cpmines.support.arguments import check_choice


class Layout(Protocol):
    def size(self, formula: Formula) -> tuple[int, int]:
        """The rows and columns, found without building anything."""

    def output(self, formula: Formula) -> Cell | None: ...

    def plan(self, formula: Formula) -> Iterator[Placed]: ...


LAYOUTS: dict[str, Layout] = {"layered": layered, "compact": compact}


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


def reduce(formula: Formula, layout: str = "layered") -> Reduction:
    """Build a position that has a layout of mines exactly if the formula is satisfiable."""
    rows, cols = checked_size(formula, layout)
    board = paint(rows, cols, LAYOUTS[layout].plan(formula))
    assert board.total_mines is not None
    return Reduction(
        board,
        rows,
        cols,
        board.total_mines,
        covered=int(np.count_nonzero(board.covered)),
        revealed=int(np.count_nonzero(board.revealed)),
        output=LAYOUTS[layout].output(formula),
        variables=dict(enumerate(variable_cells(board)[: formula.variables], start=1)),
    )


def checked_size(formula: Formula, layout: str) -> tuple[int, int]:
    """The rows and columns of the grid. Refuses one that no board could hold."""
    check_choice("layout", layout, LAYOUTS)
    rows, cols = LAYOUTS[layout].size(formula)
    if rows * cols <= MAX_CELLS:
        return rows, cols
    (other,) = LAYOUTS.keys() - {layout}
    other_rows, other_cols = LAYOUTS[other].size(formula)
    verdict = "would fit" if other_rows * other_cols <= MAX_CELLS else "would not fit either"
    raise InputError(
        f"the {layout} grid would be {cols}x{rows} ({rows * cols:,} cells), past the limit of "
        f"{MAX_CELLS:,} cells; the {other} layout {verdict}, at {other_cols}x{other_rows}"
    )
