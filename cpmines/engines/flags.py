"""A player's flag is a guess until the numbers prove it.

The engines take every flag in a grid for a mine. So they are handed a board's *facts*: the board
with the flags that are in doubt covered again. Their answer then says what each of those is.
"""

from dataclasses import replace
from typing import Any, Protocol, TypeVar

import numpy as np

from cpmines.board import COVERED, Cell, Mask, Minefield, count_around
from cpmines.edges import cropped
from cpmines.puzzle import open_edges_of, with_unseen_cells
from cpmines.result import Certainty, Result

Answer = TypeVar("Answer", bound=Certainty)
AnyBoard = TypeVar("AnyBoard", bound=Minefield)


class Judged(Protocol):
    """An answer that lists the flags which it did not take for mines."""

    @property
    def unproved_flags(self) -> tuple[Cell, ...]: ...

    @property
    def wrong_flags(self) -> tuple[Cell, ...]: ...


def doubted_flags(board: Minefield) -> Mask:
    """The flags that are neither trusted nor proved by a single number.

    A single number proves most of a player's flags, and each flag kept shortens the count.
    """
    if board.flags_trusted:
        return np.zeros(board.grid.shape, np.bool_)
    whole = with_unseen_cells(board)
    room = cropped(count_around(whole.covered | whole.mined), open_edges_of(board))
    full_numbers = board.grid == room
    doubted: Mask = board.flags & (count_around(full_numbers) == 0)
    return doubted


def facts_of(board: AnyBoard) -> AnyBoard:
    """A board with the same layouts, whose flags are all mines."""
    return board if board.flags_trusted else facts_without(board, doubted_flags(board))


def facts_without(board: AnyBoard, flags: Mask) -> AnyBoard:
    """The board with these flags covered, and the others trusted."""
    return replace(board, grid=np.where(flags, np.int8(COVERED), board.grid), flags_trusted=True)


def facts_behind(board: AnyBoard, answer: Certainty) -> AnyBoard:
    """The board that an answer holds for: with only the flags that were trusted or proved."""
    if board.flags_trusted:
        return board
    dropped = answer.is_dropped_flag
    return board.with_flags("trust") if dropped is None else facts_without(board, dropped)


def judge_flags(answer: Answer, doubted: Mask) -> Answer:
    """Sort the flags that were covered for an answer: proved, unproved or wrong."""
    proved, dropped = doubted & answer.is_mine, doubted & ~answer.is_mine
    changes: dict[str, Any] = {
        "is_mine": answer.is_mine ^ proved,
        "is_dropped_flag": dropped if dropped.any() else None,
    }
    if isinstance(answer, Result):
        changes["chances"] = np.where(proved, np.nan, answer.chances)
        if answer.exact_chances is not None:
            changes["exact_chances"] = np.where(proved, np.array(None), answer.exact_chances)
    return replace(answer, **changes)
