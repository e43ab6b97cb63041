"""Memory or a thread that the system refuses is a limit, and bulk output is not held in memory."""

import json
import threading
import weakref

import pytest

import cpmines
from cpmines import LimitReached
from cpmines.budget import Budget
from cpmines.errors import Cause
from cpmines.simulation import runner
from tests.boards import board_of, puzzle
from tests.command import run

BOARD = board_of("H1HHH", 1)
FORMULA = cpmines.Formula(1, [[1]])


def out_of_memory(*_, **__):
    raise MemoryError("std::bad_alloc")


@pytest.fixture
def no_threads(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


def test_more_samples_than_any_machine_holds_are_refused():
    with pytest.raises(LimitReached, match="out of memory") as reached:
        cpmines.sample(puzzle(1000, 1000, seed=0), 10**9)
    assert reached.value.cause is Cause.MEMORY


def test_a_count_that_runs_out_of_memory_leaves_the_proofs(monkeypatch):
    monkeypatch.setattr("cpmines.engines.cpsat.count", out_of_memory)
    result = cpmines.solve(BOARD)
    assert result.safe == {(0, 3), (0, 4)} and result.limit.cause is Cause.MEMORY
    assert cpmines.must_guess(BOARD) is False


@pytest.mark.parametrize(
    "ask",
    [
        lambda: cpmines.solve(BOARD),
        lambda: cpmines.check(puzzle(9, 9, seed=0)),
        lambda: cpmines.explain(BOARD),
        lambda: cpmines.verify(FORMULA),
    ],
)
def test_an_allocation_that_fails_in_cp_sat_leaves_the_answer_unknown(monkeypatch, ask):
    monkeypatch.setattr("ortools.sat.python.cp_model.CpSolver.solve", out_of_memory)
    monkeypatch.setattr("cpmines.engines.cpsat.count", out_of_memory)
    assert ask().limit.cause is Cause.MEMORY


@pytest.mark.parametrize(
    ("failing", "ask"),
    [
        ("cpmines.reduction.building.paint", lambda: cpmines.reduce(FORMULA)),
        ("cpmines.simulation.batches.play_games", lambda: cpmines.simulate(9, 9, 10, games=1)),
    ],
)
def test_where_there_is_no_partial_answer_the_error_is_ours(monkeypatch, failing, ask):
    monkeypatch.setattr(failing, out_of_memory)
    with pytest.raises(LimitReached, match="out of memory"):
        ask()


def test_a_thread_that_cannot_start_is_a_limit(no_threads):
    assert "another thread" in cpmines.check(puzzle(9, 9, seed=0)).limit
    assert cpmines.solve(puzzle(9, 9, seed=0), time_limit=Budget(memory=1)).consistent is None
    ended = run("simulate --level beginner --games 1")
    assert ended.exit_code == 3 and "another thread" in ended.stderr


def test_a_simulation_starts_no_more_threads_than_there_are_cores(monkeypatch):
    monkeypatch.setattr(runner, "usable_cores", lambda: 2)
    before, threads = set(threading.enumerate()), set()

    def note_threads(_):
        threads.update(set(threading.enumerate()) - before)

    cpmines.simulate(9, 9, 10, games=20_000, workers=1024, progress=note_threads)
    assert 1 <= len(threads) <= 2


def generating(monkeypatch, after_each):
    def generate(*arguments, **keywords):
        for deal in cpmines.generate(*arguments, **keywords):
            yield deal
            after_each(deal)

    monkeypatch.setattr("cpmines.cli.generate.generate", generate)


def test_generated_boards_are_let_go_one_by_one(monkeypatch, tmp_path):
    alive, held = weakref.WeakSet(), []
    generating(monkeypatch, lambda deal: (alive.add(deal), held.append(len(alive))))
    file = tmp_path / "boards.jsonl"
    assert "50 boards" in run(["generate", "--count", "50", "--output", str(file)]).stdout
    assert max(held) == 1
    assert [len(json.loads(line)["mines"]) for line in file.read_text().splitlines()] == [99] * 50


def test_a_limit_after_some_boards_leaves_the_old_file(monkeypatch, tmp_path):
    def give_up(_):
        raise Budget(1).error()

    generating(monkeypatch, give_up)
    (file := tmp_path / "boards.jsonl").write_text("old")
    ended = run(["generate", "--count", "5", "--output", str(file)])
    assert ended.exit_code == 3 and "was not written: only 1 of 5 boards" in ended.stderr
    assert file.read_text() == "old" and list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(("board", "status"), [("5x1x1\nH1HHH\n", 3), ("2x1x0\nH1\n", 1)])
def test_a_limit_on_the_export_of_a_model_costs_nothing_else(monkeypatch, tmp_path, board, status):
    def give_up(_, budget):
        raise budget.error()

    monkeypatch.setattr("cpmines.model.cpsat.plain_model", give_up)
    monkeypatch.chdir(tmp_path)
    ended = run("solve - --export-model model.pb --output out.txt", board)
    assert ended.exit_code == status and "model.pb was not written: the time limit" in ended.stderr
    written = {file.name: file.read_text() for file in tmp_path.iterdir()}
    assert written == ({"out.txt": "U1UNN\n"} if status == 3 else {})
