"""Telling early that a model has far too many solutions to list, by Knuth's estimate (1975).

Fix the booleans one by one, at random wherever both values are possible. If that happens `k` times,
then `2**k` estimates the number of solutions without bias. So it is over 100 times too large in at
most one descent in 100, and two descents are misled together once in 10,000 times.
"""

from random import Random

from ortools.sat.python.cp_model import CpModel

from cpmines.budget import Budget
from cpmines.model.equations import Indices
from cpmines.model.search import copy_of, decide, fix, new_solver

_MARGIN = 100
_DESCENTS = 2
_TURN = 0.1  # In CP-SAT's deterministic seconds.


def has_far_more_than(count: int, model: CpModel, booleans: Indices, budget: Budget) -> bool:
    """Whether the booleans can almost surely be set in over `count` ways. The seed is fixed."""
    forks, rng = (count * _MARGIN).bit_length(), Random(0)
    orders = (rng.sample(booleans.tolist(), len(booleans)) for _ in range(_DESCENTS))
    return all(_has_forks(forks, model, order, rng, budget) for order in orders)


def _has_forks(forks: int, model: CpModel, order: list[int], rng: Random, budget: Budget) -> bool:
    """Whether one random descent meets so many booleans that can take either value."""
    fixed: list[int] = []
    if len(order) < forks or not (values := _solution(model, fixed, budget)):
        return False
    for boolean in order:
        literal = boolean if values[boolean] else ~boolean
        if other := _solution(model, [*fixed, ~literal], budget):
            if not (forks := forks - 1):
                return True
            literal, values = rng.choice([(literal, values), (~literal, other)])
        fixed.append(literal)
    return False


def _solution(model: CpModel, fixed: list[int], budget: Budget) -> list[int] | None:
    """A search that runs out of its turn gives None too, which can only lower the estimate."""
    rest, solver = copy_of(model), new_solver()
    fix(rest, fixed)
    solver.parameters.max_deterministic_time = _TURN
    return list(solver.response_proto.solution) if decide(solver, rest, budget) else None
