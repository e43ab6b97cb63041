"""Whether a grid is a formula's reduction, and if not, where it first differs."""

from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED, Board
from cpmines.reduction.building import STYLES, reduce
from cpmines.reduction.formula import Formula
from cpmines.support.words import listed


class Difference(NamedTuple):
    text: str
    only_in_total: bool = False


def first_difference(formula: Formula, board: Board) -> Difference | None:
    """None for the reduction in either style, with or without its flags and total."""
    sizes = {name: style.size(formula) for name, style in STYLES.items()}
    differences = [
        _difference(board, reduce(formula, name).board, name)
        for name, size in sizes.items()
        if size == board.grid.shape
    ]
    if differences:
        return differences[0] if all(differences) else None
    expected = [f"{cols}x{rows} ({name})" for name, (rows, cols) in sizes.items()]
    return Difference(f"its size is {board.cols}x{board.rows}, not {listed(expected, 'or')}")


def _difference(board: Board, built: Board, style: str) -> Difference | None:
    ours, theirs = board.without_flags().grid, built.without_flags().grid
    if (differs := ours != theirs).any():
        row, col = np.unravel_index(differs.argmax(), differs.shape)
        found, expected = _word(ours.item(row, col)), _word(theirs.item(row, col))
        return Difference(f"cell ({row},{col}) is {found}, but {expected} in the {style} layout")
    if board.total_mines not in (None, built.total_mines):
        return Difference(f"its total is {board.total_mines} mines, not {built.total_mines}", True)
    return None


def _word(value: int) -> str:
    return "covered" if value == COVERED else str(value)
