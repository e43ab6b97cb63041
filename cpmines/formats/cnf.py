"""A board as a formula in DIMACS CNF, with exactly one model for each layout."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cpmines.board import Board, Cell, cells_of, count_around
from cpmines.errors import InputError
from cpmines.formats.cardinality import Encoder

MAX_COVERED = 250_000


class _Equation(NamedTuple):
    need: int
    variables: list[int]


def write(board: Board) -> str:
    """The covered cells are the first variables, in reading order. A trusted flag has none."""
    board = board.without_untrusted_flags()
    if (covered := np.count_nonzero(board.covered)) > MAX_COVERED:
        raise InputError(
            f"{covered:,} covered cells are past the limit of {MAX_COVERED:,} for a CNF formula"
        )
    variable_at = {cell: variable for variable, cell in enumerate(cells_of(board.covered), 1)}
    encoder = Encoder(len(variable_at))
    numbers = list(_numbers(board, variable_at))
    for number in numbers:
        encoder.add_exactly(*number)

    frontier = {variable for number in numbers for variable in number.variables}
    far = [variable for variable in variable_at.values() if variable not in frontier]
    if board.mines_left is None:
        encoder.add_free(far)
    else:
        # Far cells come last, so that they share adders and can make up what the frontier lacks.
        rest = _less_disjoint(_Equation(board.mines_left, sorted(frontier) + far), numbers)
        encoder.add_exactly(*rest)
    return "".join([*_comments(board, variable_at), encoder.dimacs()])


def _numbers(board: Board, variable_at: dict[Cell, int]) -> Iterator[_Equation]:
    needs, sizes = board.grid - count_around(board.flags), count_around(board.covered)
    for cell in cells_of(board.revealed & (sizes > 0)):
        around = [variable_at[each] for each in board.neighbours(cell) if each in variable_at]
        yield _Equation(int(needs[cell]), around)
    # There may be millions of wrong numbers that touch no covered cell, and one says it all.
    for need in needs[board.revealed & (sizes == 0) & (needs != 0)][:1].tolist():
        yield _Equation(need, [])


def _less_disjoint(total: _Equation, numbers: list[_Equation]) -> _Equation:
    """The total, less some numbers that share no cell, with the largest taken first.

    The mines beside those numbers need no counting. That shortens the sum, and spares a solver
    from learning through the adders what the numbers say outright.
    """
    need, left = total.need, set(total.variables)
    for number in sorted(numbers, key=lambda number: -len(number.variables)):
        if left.issuperset(number.variables):
            left.difference_update(number.variables)
            need -= number.need
    return _Equation(need, [variable for variable in total.variables if variable in left])


def _comments(board: Board, variable_at: dict[Cell, int]) -> Iterator[str]:
    total = "no total" if board.total_mines is None else f"a total of {board.total_mines}"
    yield f"c Minesweeper, {board.cols}x{board.rows} with {total}: one model for each layout.\n"
    yield "c The variable of the cell ROW,COL is true if the cell holds a mine.\n"
    for (row, col), variable in variable_at.items():
        yield f"c cell {row},{col} is variable {variable}\n"
