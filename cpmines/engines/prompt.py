"""Counting for someone who waits, and should not have to wait for a compile.

`cpsat` needs none, and counts a position of a real game in milliseconds. So it goes first, with
little memory, and `dp` gets the large and tangled boards that do not fit in that. The choice rests
on the board alone, so the answer is the same whether or not compiled code is at hand.

This module is an `Engine`, but not one that users name.
"""

from cpmines.board import Board
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.methods import load_engine
from cpmines.errors import LimitReached
from cpmines.result import Result

_TABLE_BYTES = 2**24  # What `cpsat` fills in about a second.
_TIME_SHARE = 0.5


def count(board: Board, budget: Budget, density: Density | None = None) -> Result:
    """The result names the engine that served."""
    try:
        small = budget.share(_TIME_SHARE).with_memory(_TABLE_BYTES)
        return load_engine("cpsat", budget).count(board, small, density)
    except LimitReached:
        budget.check()
    return load_engine("dp", budget).count(board, budget, density)
