"""The ways to get an answer: four engines that count, and CP-SAT's search and proofs.

Each takes every flag for a mine, and loads its code off the budget's clock.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

import numpy as np

from cpmines.board import Mask, Minefield
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.errors import Limit, LimitReached, memory_as_limit
from cpmines.model.boards import system_of
from cpmines.model.equations import System, Values
from cpmines.puzzle import Puzzle
from cpmines.result import Certainty, Result

if TYPE_CHECKING:
    from cpmines.engines.proofs import Proof

ENGINES = {"cpsat": "cpsat", "plain": "plain", "dp": "dp.driver", "dfs": "dfs"}
"""The module of each engine."""
PROMPT = "prompt"
"""An engine for our own use, which gives each board to `cpsat` or to `dp`."""


class Engine(Protocol):
    def count(
        self, board: Minefield, budget: Budget, density: Density | None = None, exact: bool = False
    ) -> Result:
        """The whole answer; or raise `InconsistentBoard` or `LimitReached`.

        A density is given only for a board with no total. `exact` asks for fractions too.
        """


_loaded: dict[str, Engine] = {}


def refusal(engine: str, board: Minefield, exact: bool = False) -> str | None:
    """Why an engine cannot do this job; None if it can."""
    if engine == "dp" and exact:
        return "dp counts in floating point, so it has no fractions"
    if engine == "dp" and isinstance(board, Puzzle) and not board.is_classic:
        return "dp takes only a classic board, and no puzzle, holes or assumptions"
    if engine == "dfs" and isinstance(board, Puzzle) and board.rules:
        return "dfs reads only clues, and cannot take a puzzle with a rule"
    return None


def load_engine(name: str, budget: Budget) -> Engine:
    if name not in _loaded:
        with budget.paused():
            _loaded[name] = import_module(f"cpmines.engines.{ENGINES.get(name, name)}")
    return _loaded[name]


@memory_as_limit()
def find_layout(board: Minefield, budget: Budget) -> Mask | None:
    """The covered cells mined in one layout, or None if there is none; or raise `LimitReached`."""
    system = system_of(board, budget)
    values = find_solution(system, budget)
    return None if values is None else system.on_grid(values)


def find_solution(system: System, budget: Budget) -> Values | None:
    """The same for any system."""
    with budget.paused():
        from cpmines.engines import proofs

    return (proofs.solve_with_rules if system.rules else proofs.find_solution)(system, budget)


class CellProver:
    """Proves cells certain with no count. It raises `InconsistentBoard` if there is no layout."""

    def __init__(self, board: Minefield, budget: Budget) -> None:
        with budget.paused():
            from cpmines.engines.proofs import Prover, RuleProver

        self._shape = board.grid.shape
        self._limit: Limit | None = None
        """What ended the work on a large board before the proof could begin."""
        try:
            with memory_as_limit():
                self._system = system_of(board, budget)
                self._prover = (RuleProver if self._system.rules else Prover)(self._system, budget)
        except LimitReached as error:
            self._limit = error.limit

    def run(self, budget: Budget, until: Callable[[Certainty], bool] | None = None) -> Certainty:
        """Every cell that can be proved in time, with those of earlier runs.

        It stops early once it has a layout and has proved enough to satisfy `until`.
        """
        if self._limit:
            safe, mines = np.zeros((2, *self._shape), np.bool_)
            return Certainty(is_safe=safe, is_mine=mines, consistent=None, limit=self._limit)
        if until is None:
            return self._on_grid(self._prover.run(budget))
        return self._on_grid(self._prover.run(budget, lambda proof: until(self._on_grid(proof))))

    def _on_grid(self, proof: "Proof") -> Certainty:
        safe, mines = self._system.on_grid(proof.safe), self._system.on_grid(proof.mines)
        return Certainty(
            is_safe=safe, is_mine=mines, consistent=proof.consistent, limit=proof.limit
        )
