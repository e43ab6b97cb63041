"""One budget holds a job to its time and memory, can be cancelled, and says what ended it."""

import pickle
import threading

import pytest

import cpmines
from cpmines import LimitReached
from cpmines.budget import Budget
from cpmines.engines import certain_cells
from cpmines.errors import Cause
from tests.boards import board_of, lattice, puzzle


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("cpmines.budget.time.monotonic", lambda: now[0])
    return now


def test_shares_end_sooner_and_name_the_whole_limit(clock):
    budget = Budget(10)
    clock[0] = 2
    half, short = budget.share(0.5), budget.at_most(1)
    assert (budget.remaining, half.remaining, short.remaining) == (8, 4, 1)
    assert budget.at_most(9).remaining == 8
    clock[0] = 6
    budget.check()
    with pytest.raises(LimitReached, match="limit of 10 s") as reached:
        half.check()
    assert reached.value.cause is Cause.TIME


def test_a_renewed_budget_has_all_its_time_until_a_cancel(clock):
    budget = Budget(10)
    clock[0] = 50
    task = budget.renewed()
    assert (budget.remaining, task.remaining) == (0, 10)
    budget.cancel()
    assert task.remaining == budget.renewed().remaining == 0


def test_a_pause_is_charged_to_no_share_of_the_job(clock):
    budget = Budget(10)
    half = budget.share(0.5)
    with half.paused():
        clock[0] = 30
        with budget.paused():
            clock[0] = 60
        assert budget.is_paused
    clock[0] = 61
    assert not budget.is_paused
    assert (budget.remaining, half.remaining, budget.share(1 / 3).remaining) == (9, 4, 3)


def test_a_cancel_from_another_thread_stops_native_code():
    budget, stopped = Budget(), threading.Event()

    def task():
        budget.share(0.5).cancel()
        return stopped.wait(60)

    assert budget.run(task, stopped.set)
    assert budget.error().cause is Cause.CANCELLED


@pytest.mark.parametrize("ask", [cpmines.solve, cpmines.explain, cpmines.check])
def test_a_cancelled_question_gives_what_it_has(ask):
    budget = Budget()
    threading.Timer(0.1, budget.cancel).start()
    # Dense, so that its tables fill the memory only long after the cancel.
    answer = ask(puzzle(400, 400, seed=0, revealed=0.35, density=0.25), time_limit=budget)
    assert answer.limit.cause is Cause.CANCELLED


def test_a_cancel_while_proving_is_the_cause_that_is_given(monkeypatch):
    budget = Budget(memory=1)
    monkeypatch.setattr("cpmines.engines.proofs.certain.find_values", lambda *_: cancel(budget))
    assert cpmines.solve(puzzle(9, 9, seed=0), time_limit=budget).limit.cause is Cause.CANCELLED


def cancel(budget):
    budget.cancel()
    budget.check()


def test_memory_ends_a_count_and_leaves_the_certain_cells():
    board = puzzle(16, 30, seed=0)
    whole, partial = cpmines.solve(board), cpmines.solve(board, time_limit=Budget(memory=10**5))
    assert (partial.safe, partial.mines) == (whole.safe, whole.mines)
    limit = pickle.loads(pickle.dumps(partial)).limit
    assert isinstance(limit, str) and limit.cause is Cause.MEMORY


@pytest.mark.parametrize("layout", ["layered", "compact"])
def test_certain_cells_of_a_reduction_wait_for_no_count(monkeypatch, layout):
    monkeypatch.delattr("cpmines.engines.cpsat.count")
    formula = cpmines.Formula(20, [[1], *([-v, v + 1, -v - 2] for v in range(1, 19))])
    reduction = cpmines.reduce(formula, layout)
    certain = certain_cells(reduction.board, Budget())
    assert certain.complete and reduction.variables[1] in certain.mines
    assert cpmines.must_guess(reduction.board) is False


def test_certain_cells_are_complete_where_a_count_is_out_of_reach():
    board, layout = lattice(25)
    certain = certain_cells(board, Budget())
    assert certain.complete and certain.safe
    assert layout[certain.is_mine].all() and not layout[certain.is_safe].any()


def test_certain_cells_are_counted_where_the_proof_takes_too_long(monkeypatch):
    monkeypatch.setattr("cpmines.engines.certainty._NARROW_TABLE_BYTES", 0)
    monkeypatch.setattr("cpmines.engines.certainty._FIRST_PROOF_SECONDS", 1e-9)
    certain = certain_cells(board_of("H1H1HHH/HHHHHHH", 1), Budget())
    assert certain.complete and len(certain.safe | certain.mines) == 10


def test_a_proof_that_ends_after_a_failed_count_is_complete(monkeypatch):
    monkeypatch.setattr("cpmines.engines.certainty._FIRST_PROOF_SECONDS", 1e-9)
    board = puzzle(16, 30, seed=0)
    whole, proved = cpmines.solve(board), certain_cells(board, Budget(memory=1))
    assert proved.complete and (proved.safe, proved.mines) == (whole.safe, whole.mines)


def test_a_narrow_count_gets_the_time_that_solve_gives_it_and_only_once(monkeypatch, clock):
    given = []

    def count(_, budget):
        given.append(budget.remaining)
        raise budget.error()

    monkeypatch.setattr("cpmines.engines.cpsat.count", count)
    assert certain_cells(board_of("H1HHH", 1), Budget(8)).safe == {(0, 3), (0, 4)}
    assert given == [6]


def test_a_cancel_keeps_the_cells_of_the_first_proof(monkeypatch):
    budget, board = Budget(memory=1), puzzle(16, 30, seed=0)
    monkeypatch.setattr("cpmines.engines.proofs.certain.bounded_parts", lambda *_: cancel(budget))
    certain = certain_cells(board, budget)
    assert certain.consistent and certain.limit.cause is Cause.CANCELLED


def test_certainty_does_not_rest_on_the_probabilities():
    result = cpmines.solve(board_of("H1HHH", 1))
    result.probabilities.fill(0)
    assert result.safe == {(0, 3), (0, 4)}
