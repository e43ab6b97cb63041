"""The count of a board's layouts, or what can be proved without it, and samples of them."""

import math
from dataclasses import replace
from functools import partial
from types import EllipsisType

import numpy as np

from cpmines.board import Board, Mask, Minefield, check_board, check_minefield
from cpmines.budget import Budget, TimeLimit
from cpmines.engines.assumed import with_assumed_chance
from cpmines.engines.density import Density, DensityChoice, density_of
from cpmines.engines.flags import doubted_flags, facts_behind, facts_without, judge_flags
from cpmines.engines.methods import ENGINES, PROMPT, CellProver, refusal
from cpmines.engines.padding import count_with
from cpmines.errors import Cause, InputError, LimitReached, memory_as_limit
from cpmines.puzzle import Puzzle, open_edges_of
from cpmines.result import Certainty, Result
from cpmines.support.arguments import Seed, check_choice, new_rng, whole_number
from cpmines.support.messages import Keyword, Message

COUNTING_SHARE = 0.75  # Of a time limit; if counting fails, the rest goes to proving cells.
_PROOF_SECONDS = 60
_HURRIED_SECONDS = 2
_MOST_SAMPLED = 10**9


@memory_as_limit()
def solve(
    board: Minefield,
    engine: str = "cpsat",
    time_limit: TimeLimit = None,
    *,
    density: DensityChoice | EllipsisType = ...,
    exact: bool = False,
) -> Result:
    """Find the certain cells, the number of layouts and each cell's chance of a mine.

    On a board with no total each layout counts once, unless `density` is "auto" or a share. It is
    "auto" by default for a board from a screenshot.
    With `exact`, the result has the chances as `fractions` too.

    Raises `InconsistentBoard` if no layout fits. If `time_limit` seconds or the memory limit do
    not suffice, the result is not `complete`: it has the cells that CP-SAT could prove.
    """
    check_minefield(board)
    check_choice("engine", engine, ENGINES)
    if reason := refusal(engine, board, exact):
        raise InputError(Message(f"{reason}: give ", Keyword("engine", "cpsat")))
    budget = Budget.of(time_limit)
    weighing = density_of(default_density(board) if density is ... else density)
    weighing = weighing if board.total_mines is None else None
    result = _solve(board, engine, budget, weighing, exact=exact)
    if not isinstance(board, Puzzle):
        return result
    if board.assumed and result.is_counted:
        result = with_assumed_chance(result, board, weighing, budget)
    return replace(result, labels=board.labels)


def default_density(board: Minefield) -> str:
    return "auto" if board.from_screenshot else "none"


@memory_as_limit()
def solve_promptly(
    board: Minefield, budget: Budget, density: Density | None = None, *, hurried: bool = False
) -> Result:
    """As `solve`, with the engine that answers soonest on a first run.

    If the count fails, a `hurried` caller gets only the cells that a short proof finds.
    """
    density = density if board.total_mines is None else None
    engine = "cpsat" if open_edges_of(board) else PROMPT
    return _solve(board, engine, budget, density, hurried=hurried)


def _solve(
    board: Minefield,
    engine: str,
    budget: Budget,
    density: Density | None,
    *,
    exact: bool = False,
    hurried: bool = False,
) -> Result:
    attempt = partial(_count_or_prove, engine, budget, density, exact, hurried)
    if board.flags_trusted or not (doubted := doubted_flags(board)).any():
        return attempt(board)

    result = attempt(facts_without(board, doubted), doubted)
    if not result.is_counted and budget.remaining and (proved := doubted & result.is_mine).any():
        # Flags cut the frontier, so those now proved may bring the count within reach.
        again = attempt(facts_without(board, doubted & ~proved))
        result = replace(
            again if again.is_counted else result,
            chances=np.fmax(result.chances, again.chances),
            is_safe=result.is_safe | again.is_safe,
            is_mine=result.is_mine | again.is_mine,
        )
    return judge_flags(result, doubted)


@memory_as_limit()
def sample(board: Board, count: int, seed: Seed = None, *, time_limit: TimeLimit = None) -> Mask:
    """Layouts drawn uniformly and independently: a bool array (count, rows, cols).

    Trusted flags are mines in every layout; other flags count as covered cells.
    Raises `InconsistentBoard` if there is none, and `LimitReached` if they cannot be counted.
    """
    check_board(board)
    count, rng = whole_number("the number of layouts", count, 0, _MOST_SAMPLED), new_rng(seed)
    budget = Budget.of(time_limit)
    with budget.paused():
        from cpmines.engines.dp.sampling import sample_grid

    if doubted_flags(board).any():
        board = facts_behind(board, solve(board, "dp", budget))
    return sample_grid(board.grid, board.total_mines, count, rng, budget)


def proving_time(budget: Budget) -> Budget:
    """What a proof gets after a failed count. With no limit at all, it might never end."""
    return budget if budget.seconds < math.inf else budget.at_most(_PROOF_SECONDS)


def _count_or_prove(
    engine: str,
    budget: Budget,
    density: Density | None,
    exact: bool,
    hurried: bool,
    facts: Minefield,
    doubted: Mask | None = None,
) -> Result:
    """Proving ends early once all the `doubted` flags are proved."""
    try:
        with memory_as_limit():
            return count_with(engine, facts, budget.share(COUNTING_SHARE), density, exact)
    except LimitReached as error:
        limit = error.limit  # Going on outside this block lets the tables be freed.

    def settles_flags(proved: Certainty) -> bool:
        return bool(proved.is_mine[doubted].all())

    rest = proving_time(budget)
    prover = CellProver(facts, rest)
    rest = rest.at_most(_HURRIED_SECONDS) if hurried else rest
    proved = prover.run(rest, None if doubted is None else settles_flags)
    if proved.limit and proved.limit.cause is Cause.CANCELLED:
        limit = proved.limit
    return Result.uncounted(engine, replace(proved, limit=limit))
