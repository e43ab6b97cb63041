"""The solvers that the engine benchmarks compare, in the form that `run_each` takes."""

from collections import Counter, defaultdict
from math import comb

import numpy as np

import cpmines
from benchmarks.child import WARM_UP_SEED, Probabilities, Run
from benchmarks.positions import positions
from benchmarks.report import timed
from cpmines import Board
from cpmines.budget import Budget
from cpmines.model.boards import system_of

TOLERANCE = 1e-9


def warm_up_boards() -> list[Board]:
    """Boards that take an engine down each of its paths, and that no benchmark times."""
    kinds = "wide", "huge", "scattered", "large", "dense", "expert"
    boards = [board for kind in kinds for board in positions(kind, 1, WARM_UP_SEED)]
    long_chain = Board.from_array(np.resize([cpmines.COVERED, 1], (1, 5001)), total_mines=1250)
    return [long_chain, *boards]  # The chain takes `dp` to its scaled floats, in little memory.


def agree(one: Run, other: Run) -> bool:
    return np.allclose(
        one.probabilities, other.probabilities, rtol=0, atol=TOLERANCE, equal_nan=True
    )


def solve_with_engine(
    engine: str, time_limit: float, board: Board
) -> tuple[Probabilities | None, float]:
    result, seconds = timed(cpmines.solve, board, engine=engine, time_limit=time_limit)
    return (result.probabilities if result.complete else None), seconds


def solve_plainly(time_limit: float, board: Board) -> tuple[Probabilities | None, float]:
    """CP-SAT with no help: it lists every layout of the whole frontier."""
    try:
        return timed(_enumerate_frontier, board, Budget(time_limit))
    except cpmines.LimitReached:
        return None, time_limit


def _enumerate_frontier(board: Board, budget: Budget) -> Probabilities:
    from ortools.sat.python import cp_model

    from cpmines.model.search import enumerate_solutions

    system = system_of(board)
    frontier = np.unique(system.equations.variables)
    left, others = system.total, system.size - len(frontier)
    model = cp_model.CpModel()
    mined = {variable: model.new_bool_var("") for variable in frontier.tolist()}
    for terms, need in system.equations.listed(budget):
        model.add(sum(mined[term] for term in terms) == need)
    model.add_linear_constraint(sum(mined.values()), left - others, left)

    layouts, hits = Counter(), defaultdict(lambda: np.zeros(len(frontier)))

    def tally(values: list[int]) -> None:
        mines = sum(values)
        layouts[mines] += 1
        hits[mines] += values

    enumerate_solutions(model, tally, budget, brief=True)
    total = sum(count * comb(others, left - mines) for mines, count in layouts.items())
    near = sum(hits[mines] * (comb(others, left - mines) / total) for mines in layouts)
    probabilities = np.where(board.covered, (left - near.sum()) / max(others, 1), np.nan)
    probabilities.flat[system.cells[frontier]] = near
    return probabilities
