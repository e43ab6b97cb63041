"""The `dp` engine's workspace and limits, and its kernels against their readable twins."""

import math
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from numpy.random import default_rng

import cpmines
from cpmines.budget import MEMORY, Budget
from cpmines.engines.density import AUTO, Density
from cpmines.engines.dp import COUNTED, NO_TOTAL, count_grid, driver, new_workspace, stop_counting
from cpmines.engines.dp.logs import count_in_logs
from cpmines.engines.dp.sampling import sample_grid
from cpmines.engines.dp.status import STOPPED
from cpmines.engines.dp.workspace import links_within
from cpmines.errors import Cause
from tests.boards import board_of, puzzle, random_board

seeds = st.integers(0, 2**32)


@settings(max_examples=60, deadline=None)
@given(seeds, st.sampled_from(["total", None, AUTO, Density(0.4, 0.0)]))
def test_the_compiled_passes_match_those_in_numpy(seed, weighing):
    board = puzzle(7, 9, seed)
    total, density = (board.total_mines, None) if weighing == "total" else (None, weighing)
    answer, _, work, outline, _ = driver.count_tables(board.grid, total, Budget(), density)
    expected, box_chances, _ = count_in_logs(work, outline, Budget())
    assert answer.log_layouts == pytest.approx(expected.log_layouts, abs=1e-9)
    assert answer.far_chance == pytest.approx(expected.far_chance)
    np.testing.assert_allclose(work.outside.box_chances[: outline.boxes], box_chances, rtol=1e-9)


@settings(max_examples=100, deadline=None)
@given(seeds, st.integers(0, 255))
def test_a_count_does_not_depend_on_what_the_workspace_held(seed, rubbish):
    board = random_board(seed, spoil=0)
    work, chances = new_workspace(board.rows, board.cols, links=2000), np.empty(board.grid.shape)
    for array in arrays_of(work[1:]):
        array.view(np.uint8).fill(rubbish)
    total = NO_TOTAL if board.total_mines is None else board.total_mines
    count = count_grid(work, board.grid.copy(), total, chances)
    expected = cpmines.solve(board, "dfs")
    assert count.status == COUNTED
    assert count.log_layouts == pytest.approx(math.log(expected.solutions), abs=1e-9)
    np.testing.assert_allclose(chances, expected.probabilities)


def arrays_of(records):
    for each in records:
        yield from arrays_of(each) if isinstance(each, tuple) else [each]


@pytest.mark.parametrize("memory", [10**6, 10**8, MEMORY])
def test_a_workspace_keeps_to_the_memory_of_its_budget(memory):
    side = math.isqrt(
        links_within(Budget(memory=memory)) // 16
    )  # Large enough that no array is cut short.
    work = new_workspace(side, side, links_within(Budget(memory=memory)))
    assert memory / 2 < sum(array.nbytes for array in arrays_of(work)) < memory + 50 * side**2


def test_a_workspace_of_another_size_is_refused():
    with pytest.raises(AssertionError, match="another size"):
        count_grid(new_workspace(1, 2), board_of("H1H").grid.copy(), 1, np.empty((1, 3)))


def test_a_stopped_workspace_counts_no_more():
    stop_counting(work := new_workspace(1, 3))
    assert count_grid(work, board_of("H1H").grid.copy(), 1, np.empty((1, 3))).status == STOPPED


def test_a_large_count_is_cancelled_from_another_thread(monkeypatch):
    board, budget, run = puzzle(500, 500, seed=0), Budget(), Budget.run

    def cancel_once_running(self, task, stop):
        threading.Timer(0.001, budget.cancel).start()
        return run(self, task, stop)

    monkeypatch.setattr(Budget, "run", cancel_once_running)
    with pytest.raises(cpmines.LimitReached) as raised:
        driver.count(board, budget)
    assert raised.value.cause is Cause.CANCELLED


JOBS = {
    "small": lambda budget: sample_grid(puzzle(9, 9, 0).grid, None, 1, default_rng(0), budget),
    "scaled": lambda budget: driver.count(puzzle(40, 180, 1), budget),
    "no guess": lambda budget: next(
        cpmines.generate(16, 30, 99, no_guess=True, count=100, seed=0, time_limit=budget)
    ),
}


@pytest.mark.parametrize("job", JOBS)
def test_compiling_is_not_charged_and_is_in_the_callers_thread(job, monkeypatch):
    JOBS[job](Budget())
    clock, threads = SimpleNamespace(now=0.0), set()
    kernel_type, compile_now = type(count_grid), type(count_grid).compile

    def compile_for_an_hour(kernel, types):
        clock.now += 3600
        threads.add(threading.current_thread())
        return compile_now(kernel, types)

    monkeypatch.setattr("cpmines.budget.time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr("cpmines.support.compiled._loaded", {})
    monkeypatch.setattr(kernel_type, "compile", compile_for_an_hour)
    JOBS[job](budget := Budget(1))
    assert budget.remaining == 1 and threads == {threading.current_thread()}
