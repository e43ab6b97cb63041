"""Choosing the methods that answer a question within its budget, and checking a player's flags."""

import math
from dataclasses import replace

import numpy as np

from cpmines.board import Board, Mask
from cpmines.budget import Budget, TimeLimit
from cpmines.engines.density import Density, DensityChoice, density_of
from cpmines.engines.flags import doubted_flags, facts_behind, facts_without, judge_flags
from cpmines.engines.methods import load_engine, prove_cells
from cpmines.errors import Cause, LimitReached
from cpmines.model.boards import system_of
from cpmines.model.presolve import presolve
from cpmines.result import Certainty, Result
from cpmines.support.arguments import Seed, new_rng, whole_number

_COUNTING_SHARE = 0.75  # Of a time limit; if counting fails, the rest goes to proving cells.
_PROOF_SECONDS = 60  # With no time limit: on a board too hard to count, proving may never end.
_FIRST_SHARE = 0.25  # Of a time limit, for each first try at the certain cells.
_FIRST_PROOF_SECONDS = 10
_FEW_NUMBERS = 1000
_NARROW_TABLE_BYTES = 2**14  # For each number. Played and scattered boards need less.
_MOST_SAMPLED = 10**9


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
    weighing = density_of(density)
    weighing = weighing if board.total_mines is None else None
    return _solve(board, engine, Budget.of(time_limit), weighing)


def certain_cells(board: Board, budget: Budget, *, until_safe: bool = False) -> Certainty:
    """The cells that are the same in every layout; or raise `InconsistentBoard`.

    With `until_safe`, the answer may leave out any of them once it has one safe cell.
    """
    doubted = doubted_flags(board)
    facts = facts_without(board, doubted)
    if counted := _quick_count(facts, budget.share(_FIRST_SHARE)):
        return judge_flags(counted, doubted)

    first_turn = budget.share(_FIRST_SHARE).at_most(_FIRST_PROOF_SECONDS)
    proved = prove_cells(facts, first_turn, _has_safe_cell if until_safe else None)
    if proved.complete:
        return judge_flags(proved, doubted)
    # A total that leaves little slack can make a board hard to prove, and still easy to count.
    return _solve(board, "cpsat", budget, None, until_safe)


def sample(board: Board, count: int, seed: Seed = None, *, time_limit: TimeLimit = None) -> Mask:
    """Layouts drawn uniformly and independently: a bool array (count, rows, cols).

    Trusted flags are mines in every layout; other flags count as covered cells.
    Raises `InconsistentBoard` if there is none, and `LimitReached` if they cannot be counted.
    """
    count, rng = whole_number("the number of layouts", count, 0, _MOST_SAMPLED), new_rng(seed)
    budget = Budget.of(time_limit)
    with budget.paused():
        from cpmines.engines.dp.sampling import sample_grid

    if doubted_flags(board).any():
        board = facts_behind(board, solve(board, "dp", budget))
    return sample_grid(board.grid, board.total_mines, count, rng, budget)


def _quick_count(facts: Board, budget: Budget) -> Result | None:
    """Where the tables stay narrow, a count finds the certain cells sooner than a proof does."""
    system = system_of(facts)
    numbers = max(len(system.equations), _FEW_NUMBERS)
    # Wires, such as those of a reduction, vanish in a proof's presolve and not in a count.
    if numbers > _FEW_NUMBERS and presolve(system, budget).merged > _FEW_NUMBERS:
        return None
    try:
        counter = load_engine("cpsat", budget)
        return counter.count(facts, budget.with_memory(numbers * _NARROW_TABLE_BYTES))
    except LimitReached:
        return None


def _solve(
    board: Board, engine: str, budget: Budget, density: Density | None, until_safe: bool = False
) -> Result:
    counter = load_engine(engine, budget)

    def count_or_prove(facts: Board, doubted: Mask | None = None) -> Result:
        try:
            return counter.count(facts, budget.share(_COUNTING_SHARE), density)
        except LimitReached as error:
            limit = error.limit  # Going on outside this block lets the tables be freed.

        def is_enough(proved: Certainty) -> bool:
            settles_flags = doubted is not None and proved.is_mine[doubted].all()
            return bool(settles_flags) or (until_safe and _has_safe_cell(proved))

        rest = budget if budget.seconds < math.inf else budget.at_most(_PROOF_SECONDS)
        proved = prove_cells(facts, rest, is_enough if until_safe or doubted is not None else None)
        if proved.limit and proved.limit.cause is Cause.CANCELLED:
            limit = proved.limit
        return Result.uncounted(engine, replace(proved, limit=limit))

    if board.flags_trusted or not (doubted := doubted_flags(board)).any():
        return count_or_prove(board)
    result = count_or_prove(facts_without(board, doubted), doubted)
    is_open = not (result.complete or (until_safe and _has_safe_cell(result)))
    if is_open and (proved := doubted & result.is_mine).any():
        # Flags cut the frontier, so those now proved may bring the count within reach.
        again = count_or_prove(facts_without(board, doubted & ~proved))
        result = replace(
            again if again.complete else result,
            probabilities=np.fmax(result.probabilities, again.probabilities),
            is_safe=result.is_safe | again.is_safe,
            is_mine=result.is_mine | again.is_mine,
        )
    return judge_flags(result, doubted)


def _has_safe_cell(certain: Certainty) -> bool:
    return bool(certain.is_safe.any())
