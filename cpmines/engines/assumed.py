"""The chance that a puzzle's assumptions hold: its layouts, as a share of those without them."""

import math
from dataclasses import replace
from fractions import Fraction

from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.flags import facts_of
from cpmines.errors import LimitReached, memory_as_limit
from cpmines.puzzle import Puzzle
from cpmines.result import Result, kept_uncertain, rounded


def with_assumed_chance(
    result: Result, puzzle: Puzzle, density: Density | None, budget: Budget
) -> Result:
    """It takes two more counts, which `cpsat` makes. If they fail, the result names their limit."""
    with budget.paused():
        from cpmines.engines.cpsat import count_board

    try:
        with memory_as_limit():
            every = count_board(facts_of(puzzle.without_assumptions()), budget, density)
            given = count_board(facts_of(puzzle), budget, density)
    except LimitReached as error:
        cause = LimitReached(f"for the chance of the assumptions, {error}", error.cause)
        return replace(result, limit=result.limit or cause.limit)

    # A density weighs layouts unequally, so their ratio then serves only if it is 1.
    if given.layouts and every.layouts and (not density or given.layouts == every.layouts):
        share = Fraction(given.layouts, every.layouts)
        exact = None if result.exact_chances is None else share
        return replace(result, assumed_chance=rounded(share), assumed_fraction=exact)
    chance = math.exp(given.log_weight - every.log_weight)
    return replace(result, assumed_chance=kept_uncertain(chance))
