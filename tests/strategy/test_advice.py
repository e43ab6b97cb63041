import json
import pickle
import threading
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings, strategies as st

import cpmines
from cpmines import COVERED, Board, InputError, advise
from cpmines.board import cells_of
from cpmines.budget import Budget
from cpmines.cli import main
from cpmines.errors import Cause, LimitReached
from cpmines.result import Certainty, Result
from cpmines.strategy.exact.endgame import choose_exactly
from cpmines.support.compiled import load
from cpmines.support.compiled.notices import Notices
from tests.boards import all_layouts, board_of, random_board, shown
from tests.strategy.perfect import win_chances

HILL = str(Path(__file__).parents[2] / "models" / "hill-1008.mine")
STRATEGIES = ["safest", "standard", "deep"]
BOARDS = (
    st.integers(0, 2**32)
    .map(lambda seed: random_board(seed, most_covered=9, spoil=0))
    .filter(lambda board: (board.covered & ~all_layouts(board)).any())
)
"""Small boards with something left to click."""
BOARDS_WITH_TOTAL = BOARDS.filter(lambda board: board.total_mines is not None)


def corner_opened(rows, cols, mines):
    grid = np.full((rows, cols), COVERED)
    grid[0, 0] = 1
    return Board.from_array(grid, mines)


def above_a_field(picture):
    """Rows of "." open, "F" flag, "x" hidden mine, "o" hidden safe; below, too much to search."""
    rows = picture.split("/")
    cells = np.array([list(row) for row in [*rows, "F" * len(rows[0])] + ["o" * len(rows[0])] * 15])
    layout = np.isin(cells, ["F", "x"])
    grid = np.select([cells == ".", cells == "F"], [shown(layout), cpmines.FLAG], COVERED)
    return Board.from_array(grid, int(layout.sum()) + 12)


@pytest.mark.parametrize("strategy", ["standard", "deep"])
def test_the_click_is_perfect_in_small_endgames(strategy):
    methods = Counter()

    @given(BOARDS_WITH_TOTAL)
    @settings(max_examples=300, deadline=None)
    def check(board):
        chances, advice = win_chances(board), advise(board, strategy)
        assert chances[advice.cell] == advice.win_chance == max(chances.values())
        for move in advice.alternatives:
            assert move.win_chance in (None, chances[move.cell])
        methods[advice.method] += 1

    check()
    assert methods["endgame"] > 15
    assert methods["safe"] > 15


@given(BOARDS_WITH_TOTAL)
@settings(max_examples=60, deadline=None)
def test_any_cell_gets_its_exact_chance_to_win(board):
    for cell, chance in win_chances(board).items():
        assert advise(board, cell=cell).win_chance == chance


@given(BOARDS)
@settings(max_examples=60, deadline=None)
def test_safety_and_the_chances_of_numbers_match_brute_force(board):
    layouts = all_layouts(board)
    for cell in cells_of(board.covered):
        counts = Counter(shown(layout)[cell] for layout in layouts if not layout[cell])
        advice = advise(board, "standard", cell=cell, density="none")
        assert advice.values == pytest.approx({n: k / len(layouts) for n, k in counts.items()})
        assert advice.safety == pytest.approx(counts.total() / len(layouts))
        assert advice.dead == (len(counts) == 1)


def test_hills_endgame_is_won_by_a_cell_that_is_not_the_safest():
    board = cpmines.read_board(HILL)
    advice = advise(board)
    assert (advice.cell, advice.method, advice.layouts) == ((2, 14), "endgame", 1008)
    assert (advice.safety, advice.win_chance) == pytest.approx((2 / 3, 466 / 1008))
    assert {move.cell for move in advice.alternatives if move.dead} == {(0, 16), (0, 17)}
    assert any(move.pruned for move in advice.alternatives)
    assert advise(board, cell=(1, 12)).win_chance == 450 / 1008
    assert advise(board, cell=(3, 10)).win_chance == 336 / 1008
    assert advise(board, "safest").safety == pytest.approx(0.75)
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.parametrize(
    ("picture", "cells", "words"),
    [
        ("xoF./..F.", {(0, 0), (0, 1)}, "form an unavoidable 50/50"),
        ("F..F/.xo./.ox./F..F", {(1, 1), (1, 2), (2, 1), (2, 2)}, "unavoidable 50/50"),
        ("xoF./F.F./FoF.", {(0, 0), (0, 1)}, "either both safe or"),
    ],
)
def test_unavoidable_guesses_come_first_and_are_named(picture, cells, words):
    advice = advise(above_a_field(picture))
    assert advice.method == "forced"
    assert {advice.cell, *(move.cell for move in advice.alternatives)} == cells
    assert words in advice.reason


def test_an_isolated_region_is_searched_alone():
    advice = advise(above_a_field("xooF/o.oF/oooF"))
    chances = win_chances(board_of("HHH/H1H/HHH", 1))
    assert (advice.method, advice.layouts, advice.win_chance) == ("isolated", 8, None)
    assert advice.score == chances[advice.cell] == max(chances.values())
    assert "isolated region of 8 cells" in advice.reason


@pytest.mark.parametrize("strategy", ["standard", "deep"])
def test_look_ahead_prefers_a_cell_likely_to_free_others(strategy):
    board = corner_opened(16, 30, 99)
    advice = advise(board, strategy)
    middle = advise(board, strategy, cell=(8, 15))
    assert (advice.method, advice.win_chance, middle.best) == ("lookahead", None, advice.cell)
    assert advice.safety == pytest.approx(middle.safety)
    assert advice.progress > middle.progress
    assert 0.25 < middle.score < advice.score < 0.4


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("mines", [None, 40])
def test_a_corner_is_chosen_when_every_cell_ties(strategy, mines):
    advice = advise(Board.from_array(np.full((16, 16), COVERED), mines), strategy)
    assert set(advice.cell) <= {0, 15}
    assert advice.win_chance is None


def test_a_very_large_board_still_gets_exact_numbers():
    advice = advise(corner_opened(600, 600, 72_000), cell=(599, 599))
    assert advice.values[0] == pytest.approx(0.8**4, rel=1e-3)


def test_a_time_limit_leaves_the_safest_cell(monkeypatch):
    def run_out(budget, search, stop):
        stop()
        return search()

    monkeypatch.setattr("cpmines.budget.Budget.run", run_out)
    advice = advise(corner_opened(5, 5, 5), time_limit=60)
    assert (advice.method, advice.win_chance, advice.complete) == ("safest", None, False)
    assert advice.safety == pytest.approx(17 / 21)
    assert advice.limit.cause is Cause.TIME


def test_a_search_cancelled_from_another_thread_leaves_the_safest_cell(monkeypatch):
    budget = Budget()
    canceller = threading.Timer(0.01, budget.cancel)

    def load_and_start_canceller(budget, kernel, *arguments):
        load(budget, kernel, *arguments)
        if kernel is choose_exactly:
            canceller.start()

    monkeypatch.setattr("cpmines.strategy.analysis.load", load_and_start_canceller)
    # The search of this strip goes on until all the work of `deep` is spent.
    advice = advise(Board.from_array(np.full((1, 89), COVERED), 2), time_limit=budget)
    canceller.join()
    assert (advice.method, advice.limit.cause) == ("safest", Cause.CANCELLED)
    assert advice.safety == pytest.approx(87 / 89)


def test_a_limit_that_leaves_no_advice_keeps_its_cause(monkeypatch):
    limit = LimitReached("out of memory", Cause.MEMORY).limit
    none = np.zeros((2, 2), bool)
    nothing = Result.uncounted("dp", Certainty(is_safe=none, is_mine=none, limit=limit))
    monkeypatch.setattr("cpmines.strategy.advice.solve_promptly", lambda *_, **__: nothing)
    with pytest.raises(LimitReached, match="out of memory, so the chances") as raised:
        advise(board_of("1H/HH", 1))
    assert raised.value.cause is Cause.MEMORY


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("1H/HH", {"strategy": "best"}, "unknown strategy"),
        ("1H/HH", {"cell": (2, 0)}, "off the board"),
        ("1H/HH", {"cell": (0, 0)}, "already open"),
        ("1F/HH", {"cell": (0, 1)}, "flagged"),
        ("1H/HH", {"cell": "0,1"}, "a row and a column"),
        ("1H/11", {}, "nothing left to click"),
    ],
)
def test_bad_requests_are_refused(rows, options, message):
    with pytest.raises(InputError, match=message):
        advise(board_of(rows, 1), **options)


def test_the_command_prints_the_reason_and_the_table():
    text = CliRunner().invoke(main, ["advise", HILL]).stdout
    assert text.startswith("Click row 2, column 14.")
    assert "a  (2,14)  66.67%  46.23%  best" in text
    assert "Searched 1,008 layouts" in text


def test_the_safest_cells_are_told_before_a_compile(monkeypatch):
    def compile_and_give_up(*_):
        with Notices().compiling("choose"):
            return

    monkeypatch.setattr("cpmines.strategy.analysis.analyse", compile_and_give_up)
    run = CliRunner().invoke(main, ["advise", "-"], "3x2x2\n1HH\nHHH\n")
    first, second = run.stderr.splitlines()
    assert first.endswith("are (0,1) at 66.67%, (1,0) at 66.67% and (1,1) at 66.67%.")
    assert second.startswith("Compiling")


def test_the_command_prints_json():
    run = CliRunner().invoke(main, ["advise", HILL, "--cell", "1,12", "--json"])
    answer = json.loads(run.stdout)
    assert (run.exit_code, answer["cell"], answer["best"]) == (0, [1, 12], [2, 14])
    assert answer["alternatives"][0]["win_chance"] == 466 / 1008
    assert sum(answer["values"].values()) == pytest.approx(0.75)


def test_the_command_says_why_a_board_is_inconsistent():
    run = CliRunner().invoke(main, ["advise", "-", "--json"], input="2x2x1\n3H\nHH\n")
    assert (run.exit_code, json.loads(run.stdout)["consistent"]) == (1, False)


def test_no_move_is_drawn_like_a_flag_and_each_note_is_explained():
    text = CliRunner().invoke(main, ["advise", HILL]).stdout
    (row,) = (line for line in text.splitlines() if line.startswith("0 |"))
    assert row.count("F") == cpmines.read_board(HILL).flags[0, 7:21].sum()
    assert "\ndead: " in text and "\npruned: proved" in text


def test_scores_from_the_longest_look_come_first_and_the_best_leads_them():
    grid = np.full((16, 30), COVERED)
    grid[:2, :2], grid[2, 2] = [[0, 1], [1, 2]], 2
    advice = advise(Board.from_array(grid, 99))
    pruned = [move.pruned for move in advice.alternatives]
    assert pruned == sorted(pruned) and len(set(pruned)) == 2
    assert all(move.score <= advice.score for move in advice.alternatives if not move.pruned)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("rows", ["1HHHH\nHHHHH\n", "HHHHH\nHHHHH\n"])
def test_a_cell_that_is_all_but_safe_is_never_called_safe(strategy, rows):
    command = ["advise", "-", "--strategy", strategy, "--density", "1e-30"]
    for asked in ([], ["--cell", "0,4"]):
        text = CliRunner().invoke(main, command + asked, input=rows).stdout
        assert "%" in text and "100" not in text
        answer = json.loads(CliRunner().invoke(main, [*command, *asked, "--json"], rows).stdout)
        assert answer["method"] != "safe"
        for move in [answer, *answer["alternatives"]]:
            assert max(move[name] or 0 for name in ("safety", "score", "progress")) < 1
        assert max(answer["values"].values()) < 1
    assert answer["safety"] == pytest.approx(1)
