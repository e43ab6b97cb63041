"""Model rotation (Marques-Silva and Lynce, 2011): many needed clues from one search.

A layout that breaks just one clue of a core shows that this clue is needed. Mending it by one cell
often breaks just one other, which is then needed too, and so on along a chain of numbers.
"""

from collections import defaultdict
from collections.abc import Sequence

from cpmines.budget import Budget
from cpmines.reasons.clues import Claim, Clue


def mark_needed(
    needed: set[Clue],
    core: Sequence[Clue],
    claim: Claim,
    mines: frozenset[int],
    broken: Clue,
    budget: Budget,
) -> None:
    """Add to `needed`, given mines that go against the claim and fit all clues but `broken`."""
    needed.add(broken)
    if any(clue.weighted for clue in core):  # One cell need not mend such a clue.
        return
    owners = defaultdict(list)
    for clue in core:
        for cell in clue.cells:
            owners[cell].append(clue)
    # Cells that only the broken clue touches were left empty, and are free to bring it closer.
    free = sorted(cell for cell in broken.cells if len(owners[cell]) == 1 and cell not in claim)
    mines |= frozenset(free[: max(0, broken.need - len(broken.cells & mines))])

    waiting = [(broken, mines)]
    while waiting:
        budget.check()
        clue, mines = waiting.pop()
        excess = len(clue.cells & mines) - clue.need
        if abs(excess) != 1:
            continue
        for cell in clue.cells:
            others = [other for other in owners[cell] if other is not clue]
            mends = (cell in mines) == (excess > 0) and cell not in claim
            if mends and len(others) == 1 and others[0] not in needed:
                needed.add(others[0])
                waiting.append((others[0], mines ^ {cell}))
