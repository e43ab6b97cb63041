"""A uniform layout, from a random walk down the joins of a count. It needs no compiled code."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from cpmines.budget import Budget
from cpmines.engines.arithmetic import Logs
from cpmines.engines.cpsat.tables import build_tables
from cpmines.engines.passes import JoinGraph, Passes
from cpmines.model.boxes import frontier_of
from cpmines.model.equations import System, Values

T = TypeVar("T")


def sample_system(system: System, rng: np.random.Generator, budget: Budget) -> Values:
    """One solution of a system that has a total; or raise `InconsistentBoard` or `LimitReached`."""
    assert system.total is not None, "without a total, the passes do not count mines"
    frontier = frontier_of(system, budget)
    graph, pieces = build_tables(frontier, budget)
    passes = Passes(graph, Logs(), budget)
    # The leaves are numbered piece by piece, so sorting pairs each with its piece.
    leaves = sorted(_walk_down(graph, passes, rng, budget)) if pieces else []

    values = frontier.mines.copy()
    for piece, leaf in zip(pieces, leaves, strict=True):
        for box, mines in zip(piece.boxes, piece.solutions[leaf - piece.first_leaf], strict=True):
            values[rng.choice(frontier.boxes[box].variables, mines, replace=False)] = True
    values[rng.choice(frontier.far, system.total - np.count_nonzero(values), replace=False)] = True
    return values


def _walk_down(
    graph: JoinGraph, passes: Passes, rng: np.random.Generator, budget: Budget
) -> list[int]:
    """A leaf of each piece. Every step is taken in proportion to the layouts that lie below it."""
    parts, leaves = defaultdict(list), defaultdict(list)
    for left, right, row in graph.links:
        parts[row].append((left, right))
    for index, leaf in enumerate(graph.leaves):
        leaves[leaf.row, leaf.mines].append(index)

    def pick(options: Sequence[T], log_weights: Sequence[float]) -> T:
        # With Gumbel noise on the logs, each option is the greatest in proportion to its weight.
        return options[int(np.argmax(rng.gumbel(size=len(options)) + log_weights))]

    root = graph.rows - 1
    totals = passes.mine_counts(root)
    chosen, pending = [], [(root, pick(totals, [passes.uses(root, each) for each in totals]))]
    while pending:
        budget.check()
        row, mines = pending.pop()
        if row in parts:
            splits = [
                ((left, some), (right, mines - some))
                for left, right in parts[row]
                for some in passes.mine_counts(left)
                if mines - some in passes.mine_counts(right)
            ]
            pending += pick(splits, [passes.term(*a) + passes.term(*b) for a, b in splits])
        else:
            fitting = leaves[row, mines]
            chosen.append(pick(fitting, [math.log(graph.leaves[i].layouts) for i in fitting]))
    return chosen
