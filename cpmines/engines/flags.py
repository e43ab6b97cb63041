"""A player's flag is a guess until the numbers prove it.

The engines take every flag in a grid for a mine. So they are handed a board's *facts*: the board
with the flags that are in doubt covered again. Their answer then says what each of those is.
"""

from dataclasses import replace
from typing import Protocol

import numpy as np

from cpmines.board import COVERED, Board, Cell, Mask, cells_of, count_around
from cpmines.result import Result


class Judged(Protocol):
    """An answer that lists the flags which it did not take for mines."""

    @property
    def unproved_flags(self) -> tuple[Cell, ...]: ...

    @property
    def wrong_flags(self) -> tuple[Cell, ...]: ...


def doubted_flags(board: Board) -> Mask:
    """The flags that are neither trusted nor proved by a single number.

    A single number proves most of a player's flags, and each flag kept shortens the count.
    """
    if board.flags_trusted:
        return np.zeros(board.grid.shape, np.bool_)
    full_numbers = board.grid == count_around(~board.revealed)
    doubted: Mask = board.flags & (count_around(full_numbers) == 0)
    return doubted


def facts_without(board: Board, flags: Mask) -> Board:
    """The board with these flags covered, and the others trusted."""
    return Board(np.where(flags, np.int8(COVERED), board.grid), board.total_mines)


def facts_behind(board: Board, answer: Judged) -> Board:
    """The board that an answer holds for: with only the flags that were trusted or proved."""
    if board.flags_trusted:
        return board
    dropped = np.zeros(board.grid.shape, np.bool_)
    for cell in answer.unproved_flags + answer.wrong_flags:
        dropped[cell] = True
    return facts_without(board, dropped)


def judge_flags(result: Result, doubted: Mask) -> Result:
    """Sort the flags that were covered for a count: proved, unproved or wrong."""
    chances = result.probabilities.copy()
    proved = doubted & (chances == 1)
    chances[proved] = np.nan
    others = cells_of(doubted ^ proved)
    return replace(
        result,
        probabilities=chances,
        unproved_flags=tuple(cell for cell in others if chances[cell] != 0),
        wrong_flags=tuple(cell for cell in others if chances[cell] == 0),
    )
