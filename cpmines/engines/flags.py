"""A player's flag is a guess until the numbers prove it.

The engines take every flag in a grid for a mine. So they are handed a board's *facts*: the board
with the flags that are in doubt covered again. Their answer then says what each of those is.
"""

from dataclasses import replace
from typing import Any, Protocol, TypeVar

import numpy as np

from cpmines.board import COVERED, Board, Cell, Mask, cells_of, count_around
from cpmines.result import Certainty, Result

Answer = TypeVar("Answer", bound=Certainty)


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


def judge_flags(answer: Answer, doubted: Mask) -> Answer:
    """Sort the flags that were covered for an answer: proved, unproved or wrong."""
    proved = doubted & answer.is_mine
    changes: dict[str, Any] = {
        "is_mine": answer.is_mine ^ proved,
        "unproved_flags": tuple(cells_of(doubted & ~(answer.is_mine | answer.is_safe))),
        "wrong_flags": tuple(cells_of(doubted & answer.is_safe)),
    }
    if isinstance(answer, Result):
        changes["probabilities"] = np.where(proved, np.nan, answer.probabilities)
    return replace(answer, **changes)
