"""Where the pieces of a grid go, and the board that they make."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED, FLAG, Board, Cell, Minefield, count_around
from cpmines.reduction.pieces import Piece
from cpmines.reduction.tiles import FOOT, HEAD

VARIABLE_ROW = 1
VARIABLE_COLS = 6
"""The width of the tiles that a variable's wire runs down."""
_WIRE_COL = 4


class Placed(NamedTuple):
    piece: Piece
    row: int
    col: int
    variable: int | None = None
    """For a piece that starts a wire, the variable on it; 0 if it starts false."""

    def at(self, cell: Cell) -> Cell:
        """Where a cell of the piece lies on the grid."""
        return self.row + cell[0], self.col + cell[1]


def variable_ends(variables: int, first_col: int, rows: int) -> Iterator[Placed]:
    """The top and the bottom of each variable's wire. Nothing but the formula ties it down."""
    for variable in range(1, variables + 1):
        left = first_col + VARIABLE_COLS * (variable - 1) + _WIRE_COL - 1
        yield Placed(HEAD, 0, left, variable)
        yield Placed(FOOT, rows - 2, left)


def paint(rows: int, cols: int, pieces: Iterable[Placed]) -> Board:
    """Paste the pieces on a grid of zeros, and then add to each number the flags beside it."""
    grid = np.zeros((rows, cols), np.int8)
    total = 0
    for piece, row, col, _ in pieces:
        height, width = piece.grid.shape
        grid[row : row + height, col : col + width] = piece.grid
        total += piece.mines
    grid += count_around(grid == FLAG) * (grid < COVERED)
    return Board(grid, total)


def variable_cells(board: Minefield) -> list[Cell]:
    """The cells that hold a mine where their variables are true, in either style."""
    _, cols = np.nonzero(board.grid[VARIABLE_ROW : VARIABLE_ROW + 1] == COVERED)
    return [(VARIABLE_ROW, col) for col in cols.tolist()]
