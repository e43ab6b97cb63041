"""Where counting is out of reach, the answer is what was proved and otherwise unknown."""

import math

import numpy as np
import pytest

import cpmines
from cpmines import Board
from cpmines.budget import MEMORY, Budget
from cpmines.engines import ENGINES
from cpmines.engines.dp import driver
from cpmines.engines.methods import load_engine
from cpmines.errors import Cause
from tests.boards import lattice, puzzle


@pytest.mark.parametrize("engine", ENGINES)
def test_an_entangled_board_gives_only_what_is_proved(engine):
    board, layout = lattice(61)
    cpmines.solve(puzzle(3, 3, 0), engine)  # Any compiling is done before the clock starts.
    result = cpmines.solve(board, engine, time_limit=2)
    assert not result.complete and result.limit
    assert result.solutions is None and result.log10_solutions is None
    assert result.safe and not any(layout[cell] for cell in result.safe)
    assert all(layout[cell] for cell in result.mines)
    assert np.count_nonzero(~np.isnan(result.probabilities)) == len(result.safe | result.mines)


def test_out_of_memory_the_certain_cells_are_still_all_found():
    board = puzzle(30, 30, seed=2, revealed=0.4)
    whole = cpmines.solve(board, "dp")
    for memory in (1, 180_000, 700_000):
        partial = cpmines.solve(board, "dp", Budget(memory=memory))
        assert partial.limit.cause is Cause.MEMORY and partial.consistent
        assert (partial.safe, partial.mines) == (whole.safe, whole.mines)


def test_an_entangled_board_can_still_be_found_inconsistent():
    grid = lattice(61)[0].grid.copy()
    grid[31, 31], grid[31, 33] = 7, 1
    with pytest.raises(cpmines.InconsistentBoard):
        cpmines.solve(Board(grid), "dp")


def test_the_kernels_stop_at_the_deadline():
    board = puzzle(300, 300, seed=0)
    with pytest.raises(cpmines.LimitReached, match="time limit"):
        driver.count_tables(board.grid, board.total_mines, Budget(1e-9))


@pytest.mark.parametrize(
    ("engine", "side", "memory", "cause", "named"),
    [
        ("dp", 19, MEMORY, Cause.MEMORY, "2,250,000 pairs of table rows in one join"),
        ("dp", 25, MEMORY, Cause.SIZE, "over 15 numbers in one table"),
        ("dp", 25, MEMORY // 9000, Cause.MEMORY, "over 62 numbers or groups of cells left"),
        ("cpsat", 19, MEMORY // 32, Cause.MEMORY, "over 46,875 pairs of table rows"),
        ("cpsat", 61, MEMORY, Cause.SIZE, "over 32 numbers in one table"),
    ],
)
def test_the_limit_that_ended_a_count_is_named(engine, side, memory, cause, named):
    budget = Budget(memory=memory)
    with pytest.raises(cpmines.LimitReached, match=named) as reached:
        load_engine(engine, budget).count(lattice(side, seed=3)[0], budget)
    assert reached.value.cause is cause and "memory" not in str(reached.value)


def test_too_many_terms_are_named(monkeypatch):
    monkeypatch.setattr("cpmines.engines.arithmetic.Integers.most_terms", 10)
    assert "over 10 partial counts" in cpmines.solve(puzzle(9, 9, seed=0)).limit


def test_sampling_an_entangled_board_says_so():
    with pytest.raises(cpmines.LimitReached, match="entangled"):
        cpmines.sample(lattice(61)[0], 1)


@pytest.mark.parametrize("seconds", [-1, math.nan])
def test_a_senseless_time_limit_is_refused(seconds):
    with pytest.raises(cpmines.InputError):
        cpmines.solve(puzzle(3, 3, 0), time_limit=seconds)


def test_the_oracle_refuses_a_count_that_no_deadline_could_stop():
    result = cpmines.solve(Board(np.full((400, 400), cpmines.COVERED), 30_000), "dfs")
    assert "beside no number" in result.limit and result.consistent
