"""Generated layouts, replayed by a player who has only an independent engine."""

import errno
import io
import json
import threading
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner

import cpmines
from cpmines import COVERED, Board, InputError, LimitReached
from cpmines.budget import Budget
from cpmines.cli import main
from cpmines.errors import Cause
from tests.boards import shown


def needs_no_guess(layout, first_click, engine="dfs"):
    grid, numbers, safe = np.full(layout.shape, COVERED), shown(layout), {first_click}
    while safe:
        for cell in safe:
            assert not layout[cell]
            grid[cell] = numbers[cell]
        safe = cpmines.solve(Board.from_array(grid, int(layout.sum())), engine).safe
    return ((grid == COVERED) == layout).all()


def every_no_guess_layout(rows, cols, mines, first_click):
    others = [cell for cell in np.ndindex(rows, cols) if cell != first_click]
    for cells in combinations(others, mines):
        layout = np.zeros((rows, cols), bool)
        layout[tuple(zip(*cells, strict=True))] = True
        if needs_no_guess(layout, first_click):
            yield layout.tobytes()


def run(*arguments):
    return CliRunner().invoke(main, ["generate", *map(str, arguments)])


def test_plain_layouts_spare_the_first_click_alone():
    deals = list(cpmines.generate(3, 4, 6, first_click=(1, 2), count=50, seed=0))
    assert all(len(deal.mines) == 6 and deal.method == "random" for deal in deals)
    assert np.argwhere(~np.any([deal.layout for deal in deals], axis=0)).tolist() == [[1, 2]]


@pytest.mark.parametrize(("rows", "cols", "mines"), [(5, 5, 6), (1, 9, 2), (3, 3, 8), (4, 4, 0)])
def test_rejection_gives_layouts_that_need_no_guess(rows, cols, mines):
    for deal in cpmines.generate(rows, cols, mines, no_guess=True, count=10, seed=0):
        assert (deal.method, len(deal.mines)) == ("rejection", mines)
        assert needs_no_guess(deal.layout, deal.first_click)


@pytest.mark.parametrize(
    ("rows", "cols", "mines", "engine", "count"), [(5, 5, 10, "dfs", 15), (12, 12, 50, "cpsat", 2)]
)
def test_repair_gives_layouts_that_need_no_guess(monkeypatch, rows, cols, mines, engine, count):
    monkeypatch.setattr("cpmines.game.no_guess._REJECTION_EFFORT", 0)
    for deal in cpmines.generate(rows, cols, mines, no_guess=True, count=count, seed=0):
        assert (deal.method, len(deal.mines)) == ("repair", mines)
        assert needs_no_guess(deal.layout, deal.first_click, engine)


@pytest.mark.parametrize("exhaustion", [0, 200_000])
@pytest.mark.parametrize("mines", [2, 4])
def test_rejection_is_uniform_among_all_layouts_that_need_no_guess(monkeypatch, exhaustion, mines):
    monkeypatch.setattr("cpmines.game.no_guess._EXHAUSTION_CELLS", exhaustion)
    solvable = set(every_no_guess_layout(3, 4, mines, (0, 0)))
    deals = cpmines.generate(
        3, 4, mines, no_guess=True, first_click=(0, 0), count=36 * len(solvable), seed=0
    )
    dealt = Counter(deal.layout.tobytes() for deal in deals)
    assert set(dealt) == solvable
    assert all(abs(times - 36) <= 4 * 6 for times in dealt.values())


@pytest.mark.parametrize(("rows", "cols", "mines"), [(2, 2, 1), (2, 2, 2), (16, 30, 475)])
def test_an_impossible_request_is_refused(rows, cols, mines):
    with pytest.raises(InputError, match="needs a guess"):
        next(cpmines.generate(rows, cols, mines, no_guess=True))


def test_the_time_limit_gives_no_board():
    with pytest.raises(LimitReached, match="time limit") as raised:
        next(cpmines.generate(40, 40, 1000, no_guess=True, time_limit=0.05))
    assert raised.value.cause is Cause.TIME


def test_another_thread_can_cancel_the_search():
    budget = Budget()
    threading.Timer(0.1, budget.cancel).start()
    with pytest.raises(LimitReached, match=r"^the work was cancelled$") as raised:
        next(cpmines.generate(40, 40, 1000, no_guess=True, time_limit=budget))
    assert raised.value.cause is Cause.CANCELLED


def test_the_command_prints_seeded_json_lines():
    arguments = "--level", "beginner", "--no-guess", "--first-click", "0,8", "--seed", 5
    lines = run(*arguments, "--count", 3).stdout.splitlines()
    assert len(set(lines)) == 3
    assert run(*arguments, "--json").stdout.splitlines() == lines[:1]
    board = json.loads(lines[0])
    deal = next(cpmines.generate(9, 9, 10, no_guess=True, first_click=(0, 8), seed=5))
    assert board == {
        "rows": 9,
        "cols": 9,
        "first_click": [0, 8],
        "mines": np.argwhere(deal.layout).tolist(),
        "method": "rejection",
    }


def test_the_command_writes_files(tmp_path):
    arguments = "--size", "7x4", "--mines", 5, "--seed", 1
    line = run(*arguments).stdout
    assert "First click: 1,1" in run(*arguments, "--output", tmp_path / "a.mbf").stdout
    pairs = [figure for row, col in json.loads(line)["mines"] for figure in (col, row)]
    assert list((tmp_path / "a.mbf").read_bytes()) == [7, 4, 0, 5, *pairs]
    assert run(*arguments, "--output", tmp_path / "a.json", "--json").stdout == line
    assert (tmp_path / "a.json").read_text() == line


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--size 2x2 --mines 1 --no-guess", 2, "every 2x2 board with 1 mine needs a guess"),
        ("--size 40x40 --mines 1000 --no-guess --time-limit 0.05", 3, "time limit"),
        ("--size 3x3 --mines 9", 2, "from 0 to 8 mines"),
        ("--first-click 16,0", 2, "off the board"),
        ("--count 2", 2, "holds one board"),
        ("--size 300x2 --mines 1", 2, "at most 255x255"),
    ],
)
def test_a_failure_has_one_message_and_leaves_no_file(tmp_path, arguments, status, message):
    result = run(*arguments.split(), "--output", tmp_path / "board.mbf")
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


def test_json_is_not_written_under_the_name_of_a_position(tmp_path):
    result = run("--output", tmp_path / "board.mine")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "write .mbf or JSON" in result.stderr


def test_small_numpy_integers_do_not_overflow():
    shape = np.array([16, 30, 99], np.uint8)
    deals = [next(cpmines.generate(*s, no_guess=True, seed=0)) for s in (shape, shape.tolist())]
    assert deals[0].mines == deals[1].mines
    assert cpmines.FairGame(*np.array([20, 20, 50], np.int8)).layout.sum() == 50


@pytest.mark.parametrize("rejection_effort", [70_000_000, 2000, 0])
@pytest.mark.parametrize("game", [(8, 8, 14), (16, 30, 99), (1, 20, 3), (3, 3, 2)])
def test_a_seed_gives_the_same_boards_wherever_the_kernels_take_over(
    monkeypatch, game, rejection_effort
):
    def boards(plain_effort):
        monkeypatch.setattr("cpmines.game.logic.UncompiledSteps.effort", 0)
        monkeypatch.setattr("cpmines.game.logic._MOST_UNCOMPILED_EFFORT", plain_effort)
        deals = cpmines.generate(*game, no_guess=True, count=3, seed=0)
        return [(deal.mines, deal.method) for deal in deals]

    monkeypatch.setattr("cpmines.game.no_guess._REJECTION_EFFORT", rejection_effort)
    plain = boards(10**9)
    assert boards(0) == boards(1500) == plain
    monkeypatch.setattr("cpmines.game.compiled_steps.COUNTED", None)  # As if it were too tangled.
    assert boards(0) == plain


@pytest.mark.parametrize("mines", [0, 2500 * 2500 - 1])
def test_the_only_layout_of_a_huge_board_is_found_without_listing_its_cells(monkeypatch, mines):
    monkeypatch.setattr("cpmines.game.no_guess.combinations", None)
    deal = next(cpmines.generate(2500, 2500, mines, no_guess=True))
    assert deal.layout.sum() == mines and not deal.layout[deal.first_click]


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_limit_does_not_wait_for_the_deal_of_a_huge_board(no_guess):
    budget, released = Budget(), threading.Event()

    class Slow(np.random.Generator):
        def choice(self, *arguments, **options):
            budget.cancel()
            assert released.wait(60)
            return super().choice(*arguments, **options)

    rng = Slow(np.random.PCG64(0))
    with pytest.raises(LimitReached, match="cancelled"):
        next(cpmines.generate(1100, 1000, 50, no_guess=no_guess, seed=rng, time_limit=budget))
    released.set()


def test_a_full_temporary_folder_is_named_as_the_cause(tmp_path, monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("cpmines.cli.generate.TemporaryFile", Full)
    result = run("--output", tmp_path / "boards.json")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "boards.json: cannot keep its boards in the temporary folder" in result.stderr
