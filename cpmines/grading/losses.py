"""Whether the click that lost a game was the player's fault."""

from typing import Literal, NamedTuple

from cpmines.board import Cell
from cpmines.errors import LimitReached
from cpmines.result import Result


class Loss(NamedTuple):
    grade: Literal["blunder", "needless-guess", "bad-luck"]
    """The click was on a provable mine; or a guess beside a safe cell; or a guess with none."""
    risk: float
    """The chance that the cell held a mine. NaN if a limit left it unknown."""
    safe_cell_existed: bool


def grade_loss(before: Result, cell: Cell) -> Loss:
    """Grade a click on a mine, from the result for the position in which it was made."""
    risk, had_safe_cell = float(before.probabilities[cell]), has_safe_cell(before)
    if before.is_mine[cell]:
        return Loss("blunder", risk, had_safe_cell)
    return Loss("needless-guess" if had_safe_cell else "bad-luck", risk, had_safe_cell)


def has_safe_cell(result: Result) -> bool:
    """Raises `LimitReached` where an unfinished result has none, since it may have missed one."""
    if result.limit and not result.safe:
        message = f"whether any cell is safe is not known: {result.limit}"
        raise LimitReached(message, result.limit.cause)
    return bool(result.safe)
