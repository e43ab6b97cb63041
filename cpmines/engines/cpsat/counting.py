"""Counting the solutions of any system."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.budget import Budget
from cpmines.engines.arithmetic import Integers, Logs, ShortIntegers
from cpmines.engines.cpsat.tables import Piece, build_tables
from cpmines.engines.passes import JoinGraph, Passes
from cpmines.engines.weighing import Weighing
from cpmines.model.blocks import paced
from cpmines.model.boxes import Frontier, frontier_of
from cpmines.model.equations import System
from cpmines.result import chance

_EXACT_CELLS = 2500
_MOST_FAR_CELLS_EXACT = 100_000
_FEW_LAYOUTS = 1e30
"""So few are counted in integers on a board of any size."""


class Counted(NamedTuple):
    chances: NDArray[np.float64]
    """For each variable, the chance that it is true."""
    log10_layouts: float
    layouts: int | None
    """None where they were counted in logs."""
    density: float | None
    """The expected share of mines, under a weighing."""
    log_weight: float
    """The natural log of the layouts' weight; with no weighing, of their number."""
    nodes: int
    """The solutions of pieces, and the links of joins."""
    fractions: NDArray[np.object_] | None
    """The chances exactly, if that was asked and the layouts were counted in integers."""


def count_system(
    system: System, budget: Budget, weighing: Weighing | None = None, exact: bool = False
) -> Counted:
    """Raises `InconsistentBoard` or `LimitReached`. A weighing is for a system with no total."""
    frontier = frontier_of(system, budget)
    graph, pieces = build_tables(frontier, budget)
    counted, in_integers = _count(frontier, graph, budget)
    weighed, exact = counted, exact and in_integers
    if weighing:
        settled = weighing.settled_mines + int(np.count_nonzero(frontier.mines))
        arithmetic = Integers() if exact else Logs()
        weighed = Passes(graph, arithmetic, budget, weighing._replace(settled_mines=settled))

    chances = frontier.mines.astype(np.float64)
    fractions = np.array([Fraction(0), Fraction(1)]).take(frontier.mines) if exact else None
    for variables, mined, clear in _weights(frontier, pieces, weighed, budget):
        chances[variables] = chance(mined, clear)
        if fractions is not None:
            fractions[variables] = Fraction(mined, mined + clear)

    layouts, log10_layouts = None, counted.log_layouts / math.log(10)
    if in_integers:
        layouts = counted.layouts << (graph.far if graph.mines is None else 0)
        log10_layouts = math.log10(layouts)
    share, nodes = weighed.far_chance if weighing else None, len(graph.leaves) + len(graph.links)
    return Counted(chances, log10_layouts, layouts, share, weighed.log_layouts, nodes, fractions)


def _count(frontier: Frontier, graph: JoinGraph, budget: Budget) -> tuple[Passes, bool]:
    """The passes, and whether they are in integers."""
    if not _integers_are_quick(frontier):
        in_logs = Passes(graph, Logs(), budget)
        if in_logs.log_layouts > math.log(_FEW_LAYOUTS):
            return in_logs, False
        return Passes(graph, ShortIntegers(), budget), True
    return Passes(graph, Integers(), budget), True


def _weights(
    frontier: Frontier, pieces: list[Piece], passes: Passes, budget: Budget
) -> Iterator[tuple[Any, Any, Any]]:
    """Variables that are alike, and the weights of the layouts with one of them true and false."""
    if len(frontier.far):
        yield frontier.far, *passes.far_weights
    for piece in paced(pieces, budget):
        shares = passes.leaf_shares[piece.first_leaf :][: len(piece.solutions)]
        boxes = [frontier.boxes[box].variables for box in piece.boxes]
        clear = np.array(list(map(len, boxes)), int) - piece.solutions
        yield from zip(boxes, shares @ piece.solutions, shares @ clear, strict=True)


def _integers_are_quick(frontier: Frontier) -> bool:
    """Their cost grows with the boxes times the digits. True of any board of 2,500 cells."""
    far = len(frontier.far)
    cells = far + sum(len(box.variables) for box in frontier.boxes)
    return far <= _MOST_FAR_CELLS_EXACT and len(frontier.boxes) * cells <= _EXACT_CELLS**2
