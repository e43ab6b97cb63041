"""Three engines that count layouts, behind one protocol."""

import math
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Protocol

import numpy as np

from cpmines.board import COVERED, Board, Mask
from cpmines.budget import Budget, TimeLimit
from cpmines.engines.density import Density, DensityChoice, density_of
from cpmines.engines.flags import doubted_flags, facts_behind, facts_without, judge_flags
from cpmines.errors import InconsistentBoard, Limit, LimitReached
from cpmines.result import Result
from cpmines.support.arguments import Seed, check_choice, new_rng, whole_number

ENGINES = {"cpsat": "cpsat", "dp": "dp.driver", "dfs": "dfs"}
"""The module of each engine. Only the one in use is loaded."""
_COUNTING_SHARE = 0.75  # Of a time limit; if counting fails, the rest goes to proving cells.
_MOST_SAMPLED = 10**9
_PROOF_SECONDS = 60  # With no time limit: on a board too hard to count, proving may never end.


class Engine(Protocol):
    def count(self, board: Board, budget: Budget, density: Density | None = None) -> Result:
        """The whole answer; or raise `InconsistentBoard` or `LimitReached`.

        Every flag is taken for a mine. A density is given only for a board with no total.
        """


def solve(
    board: Board,
    engine: str = "cpsat",
    time_limit: TimeLimit = None,
    *,
    density: DensityChoice = "none",
) -> Result:
    """Find the certain cells, the number of layouts and each cell's chance of a mine.

    On a board with no total each layout counts once, unless `density` is "auto" or a share.

    Raises `InconsistentBoard` if no layout fits. If `time_limit` seconds or the memory limit do
    not suffice, the result is not `complete`: it has the cells that CP-SAT could prove.
    """
    load_engine(engine)
    return solve_within(board, Budget.of(time_limit), engine, density=density_of(density))


def solve_within(
    board: Board,
    budget: Budget,
    engine: str = "cpsat",
    *,
    density: Density | None = None,
    until_safe: bool = False,
) -> Result:
    """`solve` as one part of a larger job. With `until_safe`, one safe cell is proof enough."""
    density = density if board.total_mines is None else None

    def count_or_prove(facts: Board, doubted: Mask | None = None) -> Result:
        try:
            return load_engine(engine).count(facts, budget.share(_COUNTING_SHARE), density)
        except LimitReached as error:
            limit = error.limit  # Going on outside this block lets the tables be freed.
        return _certain_cells_only(facts, engine, limit, budget, until_safe, doubted)

    if board.flags_trusted or not (doubted := doubted_flags(board)).any():
        return count_or_prove(board)
    result = count_or_prove(facts_without(board, doubted), doubted)
    if result.complete or (until_safe and result.safe):
        return judge_flags(result, doubted)
    if (proved := doubted & (result.probabilities == 1)).any():
        # Flags cut the frontier, so those now proved may bring the count within reach.
        again = count_or_prove(facts_without(board, doubted & ~proved))
        known = np.fmax(result.probabilities, again.probabilities)
        result = replace(again if again.complete else result, probabilities=known)
    return judge_flags(result, doubted)


def sample(
    board: Board,
    count: int,
    seed: Seed = None,
    *,
    time_limit: TimeLimit = None,
) -> Mask:
    """Layouts drawn uniformly and independently: a bool array (count, rows, cols).

    Trusted flags are mines in every layout; other flags count as covered cells.
    Raises `InconsistentBoard` if there is none, and `LimitReached` if they cannot be counted.
    """
    from cpmines.engines.dp.sampling import sample_grid

    count, rng = whole_number("the number of layouts", count, 0, _MOST_SAMPLED), new_rng(seed)
    load_engine("dp")
    budget = Budget.of(time_limit)
    if doubted_flags(board).any():
        board = facts_behind(board, solve_within(board, budget, "dp"))
    return sample_grid(board.grid, board.total_mines, count, rng, budget)


@cache
def load_engine(engine: str) -> Engine:
    """Import an engine and try it once, so that no time limit is spent on compiling it."""
    check_choice("engine", engine, ENGINES)
    counter: Engine = import_module(f"{__name__}.{ENGINES[engine]}")
    counter.count(Board.from_array([[COVERED]]), Budget())
    return counter


def _certain_cells_only(
    board: Board,
    engine: str,
    limit: Limit,
    budget: Budget,
    until_safe: bool,
    doubted: Mask | None,
) -> Result:
    """Proving ends once all `doubted` flags are proved, or at a safe cell with `until_safe`."""
    from cpmines.engines.satisfy import Proof, prove_cells

    def enough(proof: Proof) -> bool:
        settles_flags = doubted is not None and proof.mines[doubted].all()
        return bool(settles_flags or (until_safe and proof.safe.any()))

    stops_early = until_safe or doubted is not None
    budget = budget if budget.seconds < math.inf else Budget(_PROOF_SECONDS)
    proof = prove_cells(board, budget, until=enough if stops_early else None)
    if proof.consistent is False:
        raise InconsistentBoard
    probabilities = np.select([proof.safe, proof.mines], [0.0, 1.0], np.nan)
    return Result(engine, probabilities, None, consistent=proof.consistent, limit=limit)
