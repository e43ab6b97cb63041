"""One engine on one board, alone and timed.

`solve` will not do for that: it keeps a part of the limit back for CP-SAT's proofs.
"""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from cpmines.board import COVERED, Board, Minefield
from cpmines.budget import Budget
from cpmines.engines.methods import load_engine, refusal
from cpmines.engines.padding import count_with
from cpmines.errors import InconsistentBoard, Limit, LimitReached, memory_as_limit
from cpmines.result import Result


@dataclass(frozen=True)
class Run:
    engine: str
    seconds: float | None = None
    """By the clock of the time limit; None if the engine refused the board."""
    consistent: bool | None = None
    """None if the engine gave no answer."""
    solutions: int | None = None
    log10_solutions: float | None = None
    nodes: int | None = None
    result: Result | None = None
    limit: Limit | None = None
    refusal: str | None = None
    """Why the engine cannot take this kind of puzzle."""

    @property
    def complete(self) -> bool:
        return self.consistent is not None


def run_engine(name: str, facts: Minefield, time_limit: float | None) -> Run:
    """Count a board whose flags are all mines, with the whole time limit."""
    if reason := refusal(name, facts):
        return Run(name, refusal=reason)

    _warm_up(name)
    budget, start = Budget(time_limit), time.perf_counter()

    def spent() -> float:
        """Without the pauses, in which an engine loads code that only some boards need."""
        return round(time.perf_counter() - start - budget.seconds_paused, 6)

    try:
        with memory_as_limit():
            result = count_with(name, facts, budget)
    except InconsistentBoard:
        return Run(name, spent(), consistent=False, solutions=0)
    except LimitReached as error:
        return Run(name, spent(), limit=error.limit)
    return Run(name, spent(), True, result.solutions, result.log10_solutions, result.nodes, result)


@cache
def _warm_up(name: str) -> None:
    """Libraries set themselves up in their first calls, and no board should pay for that."""
    board = Board.from_array([[COVERED, 1, COVERED, 1, COVERED], [COVERED] * 5], total_mines=2)
    with suppress(InconsistentBoard, LimitReached), memory_as_limit():  # The real run reports it.
        load_engine(name, Budget()).count(board, Budget())
