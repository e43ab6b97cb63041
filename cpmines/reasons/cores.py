"""Asking CP-SAT which clues prove a claim, and shrinking them until none is spare.

With an empty claim, the same functions find clues that cannot all hold.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cpmines.budget import Budget
from cpmines.reasons.clues import Claim, Clue
from cpmines.reasons.rotation import mark_needed
from cpmines.reasons.shrinking import shrunk

if TYPE_CHECKING:
    from cpmines.reasons.denial import Denial

# One clue less does little for a large core, and is dear to find in a large pool.
_MOST_IMPROVED = 8
_LARGEST_POOL = 64


def find_core(clues: Sequence[Clue], claim: Claim, budget: Budget) -> list[Clue] | None:
    """Some of the clues that prove the claim, none spare and the earlier preferred; or None."""
    if any(clue.is_total or clue.rule for clue in clues):
        # Guards would hide the clues from presolve and the relaxation, which do the counting
        # for a total. And a rule may have constraints that take no guard.
        if not proves(clues, claim, budget):
            return None
        return shrunk(clues, lambda fewer: proves(fewer, claim, budget))
    denial = _denial(clues, claim, budget, guarded=True)
    return None if denial.is_possible(budget) else _minimal(denial.clues_used(), claim, budget)


def improved(core: list[Clue], pool: Sequence[Clue], claim: Claim, budget: Budget) -> list[Clue]:
    """Look for a smaller core in the pool: it would have to do without a number of this one."""
    if len(core) <= _MOST_IMPROVED and len(pool) <= _LARGEST_POOL:
        for banned in (clue for clue in core if not clue.is_total):
            other = find_core([clue for clue in pool if clue != banned], claim, budget)
            if other and len(other) < len(core):
                return improved(other, pool, claim, budget)
    return core


def proves(clues: Sequence[Clue], claim: Claim, budget: Budget) -> bool:
    return not _denial(clues, claim, budget).is_possible(budget)


def mine_range(clues: Sequence[Clue], budget: Budget) -> tuple[int, int]:
    """The least and the most mines that the cells of consistent clues can hold."""
    return _denial(clues, {}, budget).mine_range(budget)


def _minimal(core: list[Clue], claim: Claim, budget: Budget) -> list[Clue]:
    """Try doing without each number, last first, unless it is already known to be needed."""
    needed: set[Clue] = set()
    while tried := next((clue for clue in reversed(core) if clue not in needed), None):
        denial = _denial([clue for clue in core if clue is not tried], claim, budget, guarded=True)
        if denial.is_possible(budget):
            mark_needed(needed, core, claim, denial.layout(), tried, budget)
        else:
            core = denial.clues_used()
    return core


def _denial(clues: Sequence[Clue], claim: Claim, budget: Budget, guarded: bool = False) -> "Denial":
    with budget.paused():  # Most steps need no OR-Tools, so it is loaded only here.
        from cpmines.reasons.denial import Denial

    return Denial(clues, claim, budget, guarded=guarded)
