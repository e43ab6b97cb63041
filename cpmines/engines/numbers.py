"""The chance of each number that a covered cell may show."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Protocol, cast

import numpy as np

from cpmines.board import FLAG, Cell, Minefield, count_around
from cpmines.budget import Budget
from cpmines.edges import cropped, ring
from cpmines.engines.density import Density
from cpmines.engines.methods import load_engine
from cpmines.errors import InconsistentBoard
from cpmines.puzzle import open_edges_of
from cpmines.result import Result, kept_uncertain, safety_of


class _Recounter(Protocol):
    def log_layouts(self, board: Minefield, budget: Budget, density: Density | None) -> float:
        """The natural log of the number of layouts, or of their weight under a density."""


def number_chances(
    facts: Minefield, result: Result, cell: Cell, density: Density | None, budget: Budget
) -> dict[int, float]:
    """By a count with each number revealed, in the engine that gave the complete `result`."""
    if result.is_mine[cell]:
        return {}
    grid = np.where(result.is_mine, np.int8(FLAG), facts.grid)
    neighbours = list(facts.neighbours(cell))
    least = sum(int(grid[near] == FLAG) for near in neighbours)
    uncertain = sum(int(0 < result.probabilities[near] < 1) for near in neighbours)
    if edges := open_edges_of(facts):
        uncertain += int(cropped(count_around(ring(grid.shape, edges)), edges)[cell])
    safety = safety_of(result.probabilities[cell])
    if not uncertain:
        return {least: safety}

    engine, logs = cast(_Recounter, load_engine(result.engine, budget)), {}
    for number in range(least, least + uncertain + 1):
        grid[cell] = number
        with suppress(InconsistentBoard):
            logs[number] = engine.log_layouts(replace(facts, grid=grid), budget, density)
    if len(logs) == 1:
        return dict.fromkeys(logs, safety)
    weights = {number: math.exp(log - max(logs.values())) for number, log in logs.items()}
    whole = math.fsum(weights.values())
    return {number: kept_uncertain(safety * weight / whole) for number, weight in weights.items()}
