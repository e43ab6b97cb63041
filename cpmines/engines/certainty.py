"""The certain cells of a board, by whichever of a count and a proof is likely to be quicker.

A count is quicker where its tables stay narrow, as in games and printed puzzles, so one is tried
first, with little memory. A proof is quicker where the numbers are tangled. But a total near the
least or the most that fits can make a board hard to prove and still possible to count. So a slow
proof is interrupted once for a count with all the memory.
"""

import math
from dataclasses import replace

from cpmines.board import Mask, Minefield
from cpmines.budget import Budget
from cpmines.engines.flags import doubted_flags, facts_without, judge_flags
from cpmines.engines.methods import CellProver, load_engine
from cpmines.engines.solving import COUNTING_SHARE, proving_time
from cpmines.errors import Cause, Limit, LimitReached, memory_as_limit
from cpmines.model.boards import system_of
from cpmines.model.presolve import presolve
from cpmines.result import Certainty

_FEW_NUMBERS = 1000
_NARROW_TABLE_BYTES = 2**14  # For each number.
_FIRST_PROOF_SHARE = 0.5
_FIRST_PROOF_SECONDS = 10


@memory_as_limit()
def certain_cells(board: Minefield, budget: Budget, *, until_safe: bool = False) -> Certainty:
    """The cells that are the same in every layout; or raise `InconsistentBoard`.

    With `until_safe`, the answer may leave out any of them once it has one safe cell.
    """
    doubted = doubted_flags(board)
    certain = _certain_cells(board, doubted, budget, until_safe)
    return judge_flags(certain, doubted) if doubted.any() else certain


def _certain_cells(board: Minefield, doubted: Mask, budget: Budget, until_safe: bool) -> Certainty:
    facts = facts_without(board, doubted)
    counted = _count_if_narrow(facts, budget)
    if isinstance(counted, Certainty):
        return counted

    prover, until = CellProver(facts, budget), _has_safe_cell if until_safe else None
    if counted is None or counted.cause in (Cause.MEMORY, Cause.SIZE):
        proved = prover.run(budget.share(_FIRST_PROOF_SHARE).at_most(_FIRST_PROOF_SECONDS), until)
        if proved.complete or not budget.remaining:
            return proved
        # Flags cut the frontier, so those proved by now may bring the count within reach.
        counted = _count(facts_without(board, doubted & ~proved.is_mine), budget)
        if isinstance(counted, Certainty):
            is_mine = counted.is_mine | proved.is_mine
            return Certainty(is_safe=counted.is_safe, is_mine=is_mine)

    proved = prover.run(proving_time(budget), until)
    if proved.limit and proved.limit.cause is Cause.TIME and budget.seconds == math.inf:
        # The caller set no time limit, so name the limit that stopped the count.
        return replace(proved, limit=counted)
    return proved


def _count_if_narrow(facts: Minefield, budget: Budget) -> Certainty | Limit | None:
    """The answer of a count with little memory, or its limit; None if it is not worth trying."""
    try:
        system = system_of(facts, budget)
        numbers = max(len(system.equations), _FEW_NUMBERS)
        # Wires, such as those of a reduction, vanish in a proof's presolve and not in a count.
        if numbers > _FEW_NUMBERS and presolve(system, budget).merged > _FEW_NUMBERS:
            return None
    except LimitReached as error:
        return error.limit
    return _count(facts, budget.with_memory(numbers * _NARROW_TABLE_BYTES))


def _count(facts: Minefield, budget: Budget) -> Certainty | Limit:
    try:
        with memory_as_limit():
            return load_engine("cpsat", budget).count(facts, budget.share(COUNTING_SHARE))
    except LimitReached as error:
        return error.limit


def _has_safe_cell(certain: Certainty) -> bool:
    return bool(certain.is_safe.any())
