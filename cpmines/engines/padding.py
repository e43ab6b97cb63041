"""Fragments for the engines that read the grid themselves: pad it, count, and crop the answer."""

from dataclasses import replace

from cpmines.board import Minefield
from cpmines.budget import Budget
from cpmines.edges import cropped
from cpmines.engines.density import Density
from cpmines.engines.methods import load_engine
from cpmines.puzzle import open_edges_of, with_unseen_cells
from cpmines.result import Result

_GRID_ENGINES = ("dp", "dfs")  # The others get the unseen cells with the system of equations.


def count_with(
    engine: str,
    facts: Minefield,
    budget: Budget,
    density: Density | None = None,
    exact: bool = False,
) -> Result:
    """`Engine.count`, for any board that the engine does not refuse."""
    count, edges = load_engine(engine, budget).count, open_edges_of(facts)
    if not edges or engine not in _GRID_ENGINES:
        return count(facts, budget, density, exact)
    whole = count(with_unseen_cells(facts), budget, density, exact)
    return replace(
        whole,
        chances=cropped(whole.chances, edges),
        is_safe=cropped(whole.is_safe, edges),
        is_mine=cropped(whole.is_mine, edges),
        exact_chances=None if whole.exact_chances is None else cropped(whole.exact_chances, edges),
    )
