"""Whether an inconsistent board would fit as a fragment, and with which edges open."""

from contextlib import suppress
from itertools import combinations

from cpmines.board import Minefield
from cpmines.budget import Budget
from cpmines.edges import ALL_EDGES, NO_EDGES, Edges, in_order
from cpmines.engines import find_layout
from cpmines.errors import LimitReached
from cpmines.puzzle import puzzle_of


def mending_edges(facts: Minefield, budget: Budget) -> Edges:
    """The fewest open edges with which a layout fits, or all four if time ran out before those.

    There are none if opening edges is not seen to help, or if the numbers fit as they are: then
    the fault is in the flags, the total or the assumptions.
    """
    puzzle, found = puzzle_of(facts).without_assumptions().with_total(None), NO_EDGES
    closed = in_order(ALL_EDGES - puzzle.open_edges)

    def fits(edges: Edges) -> bool:
        return find_layout(puzzle.with_open_edges(edges), budget) is not None

    with suppress(LimitReached):
        if closed and find_layout(puzzle.without_flags(), budget) is None and fits(ALL_EDGES):
            found = ALL_EDGES
            added = (some for size in range(1, len(closed)) for some in combinations(closed, size))
            found = next(filter(fits, map(puzzle.open_edges.union, added)), found)
    return found
