"""Advice where a cell is safe, which comes from plain code."""

import json
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

import cpmines
from cpmines import FLAG, Board, advise
from cpmines.board import cells_of
from cpmines.budget import Budget
from cpmines.cli import main
from cpmines.engines.proofs import Prover
from cpmines.errors import Cause
from cpmines.strategy.exact.uncompiled import UncompiledSearch
from tests.boards import all_layouts, board_of, lattice, puzzle, random_board
from tests.strategy.perfect import win_chances

TWO_FIFTY_FIFTIES = "2x7x2\nHH\n11\n00\n11\nHH\nHH\nHH\n"


def ends_of_games(rows, cols, mines, seeds):
    """The last few positions of fair games, with the proved mines flagged."""
    for seed in range(seeds):
        game = cpmines.FairGame(rows, cols, mines, seed=seed)
        game.reveal((0, 0))
        while game.state == "playing":
            result = cpmines.solve(game.board, "dp")
            if result.log10_solutions < 2.3:
                yield Board(np.where(result.is_mine, FLAG, game.board.grid), mines)
            chances = result.probabilities
            for cell in result.safe or cells_of(chances == np.nanmin(chances))[:1]:
                game.reveal(cell)


def test_a_fifty_fifty_is_named_beside_the_safe_cell():
    text = CliRunner().invoke(main, ["advise", "-"], TWO_FIFTY_FIFTIES).stdout
    assert text.startswith("Click row 5, column 0. Rows and columns count from 0.\n")
    assert "(0,0) and (0,1) form an unavoidable 50/50." in text
    assert "\n0 | ?  ?" in text and "\n? unavoidable 50/50\n" in text
    answer = json.loads(
        CliRunner().invoke(main, ["advise", "-", "--json"], TWO_FIFTY_FIFTIES).stdout
    )
    assert (answer["method"], answer["win_chance"]) == ("safe", 0.25)
    assert answer["fifty_fifties"] == [[[0, 0], [0, 1]], [[4, 0], [4, 1]]]


@pytest.mark.parametrize(
    ("rows", "total", "found"),
    [
        ("HH/11/00/HH", None, (((0, 0), (0, 1)),)),
        ("F22F/2HH2/2HH2/F22F/HHHH", 6, (((1, 1), (1, 2), (2, 1), (2, 2)),)),
        ("HHH/11H/00H", 1, ()),  # A safe cell will tell the two apart.
        ("H1H1H", None, ()),  # Only the total could, but its sides differ in their mines.
    ],
)
def test_which_chains_are_unavoidable(rows, total, found):
    assert advise(board_of(rows, total)).fifty_fifties == found


def test_each_fifty_fifty_is_even_and_can_be_taken_now_at_no_cost():
    seen = Counter()
    boards = [random_board(seed, most_covered=9, spoil=0) for seed in range(300)]
    for board in *boards, *ends_of_games(5, 5, 8, seeds=40):
        if board.total_mines is None or board.covered.sum() > 9:
            continue
        layouts = all_layouts(board)
        if not (board.covered & ~layouts).any():
            continue
        advice = advise(board, "safest")
        for cells in advice.fifty_fifties:
            chances = win_chances(board)
            assert chances[cells[0]] == max(chances.values())
            assert all(layouts[:, row, col].mean() == 0.5 for row, col in cells)
            seen[advice.method, len(cells) > 2] += 1
    assert seen["safe", False] > 10 and seen["safest", False] > 10
    assert seen["safe", True] + seen["safest", True] > 2


def test_the_plain_code_agrees_with_the_kernels():
    seen = Counter()
    for board in ends_of_games(9, 9, 22, seeds=25):
        advice = advise(board)
        if advice.method == "safe":
            continue
        search = UncompiledSearch(board, Budget())
        for move in advice, *advice.alternatives:
            assert move.win_chance in (None, search.win_chance(move.cell))
        even = "form an unavoidable 50/50" in advice.reason
        assert not advice.fifty_fifties or "unavoidable 50/50" in advice.reason
        assert not even or any(advice.cell in cells for cells in advice.fifty_fifties)
        seen[even] += 1
    assert seen[True] > 5 and seen[False] > 5


def test_a_search_that_runs_out_of_work_leaves_the_safe_cell(monkeypatch):
    board = board_of("0HHHHHHH", 2)
    assert advise(board).win_chance == win_chances(board)[0, 1]
    monkeypatch.setattr("cpmines.strategy.exact.uncompiled._MOST_WORK", 0)
    advice = advise(board)
    assert (advice.cell, advice.win_chance, advice.complete) == ((0, 1), None, True)


@pytest.mark.parametrize("total", [True, False])
def test_a_board_too_large_for_cpsat_to_be_prompt_gets_the_same_advice(total, monkeypatch):
    board = puzzle(20, 20, seed=0)
    board = board if total else board.with_total(None)
    usual = advise(board)
    monkeypatch.setattr("cpmines.engines.prompt._TABLE_BYTES", 1)
    compiled = advise(board)
    assert compiled.cell == usual.cell and len(usual.values) > 2
    assert compiled.values == pytest.approx(usual.values)


def test_a_lack_of_time_never_changes_the_engine(monkeypatch):
    def run_out(board, budget, density):
        clock.now += budget.remaining
        raise budget.error()

    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("cpmines.budget.time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr("cpmines.engines.cpsat.count", run_out)
    monkeypatch.setattr("cpmines.engines.dp.driver.count", None)
    with pytest.raises(cpmines.LimitReached):
        advise(board_of("1H/HH", 1), time_limit=8)


def test_a_board_that_cannot_be_counted_gets_only_a_short_proof(monkeypatch):
    (board, layout), run, allowed = lattice(41), Prover.run, []

    def note_the_time_allowed(prover, budget):
        allowed.append(budget.remaining)
        return run(prover, budget)

    monkeypatch.setattr(Prover, "run", note_the_time_allowed)
    advice = advise(board, time_limit=3600)
    assert advice.method == "safe" and not layout[advice.cell]
    assert advice.limit.cause is not Cause.TIME and sum(allowed) < 3


@pytest.mark.parametrize("rows", ["HHHHH/11211", "0" + "H1" * 12 + "H"], ids=["short", "long"])
def test_advice_on_a_certain_cell_gives_its_proof(rows):
    board = board_of(rows)
    for cell in cpmines.solve(board).safe:
        *earlier, last = cpmines.explain(board, cell).steps
        reason = cpmines.advise(board, cell=cell).reason
        is_whole = all(step.text in reason for step in earlier)
        assert last.text in reason and is_whole == (len(earlier) < 6)
        assert is_whole or f"The proof has {len(earlier) + 1} steps." in reason
