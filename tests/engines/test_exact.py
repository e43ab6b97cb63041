"""Fractions, small counts, and what `solve` lists and exports beside its answer."""

import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import cpmines
from cpmines.board import cells_of
from cpmines.engines.cpsat import counting
from cpmines.support.words import decimals
from tests.boards import all_layouts, board_of, lattice, puzzle
from tests.command import run
from tests.drawn import boards
from tests.puzzles.brute import dealt, fractions_of

BOARD = "3x3x2\nHHH\n12H\n01H\n"


@pytest.mark.parametrize("engine", ["cpsat", "plain", "dfs"])
@settings(max_examples=200)
@given(board=boards(), density=st.sampled_from([None, None, 0.15, "auto"]))
def test_fractions_equal_brute_force(engine, board, density):
    if layouts := [frozenset(cells_of(layout)) for layout in all_layouts(board)]:
        is_weighed = density and board.total_mines is None
        weight = dealt(density, board.grid.size) if is_weighed else lambda layout: 1
        result = cpmines.solve(board, engine, density=density, exact=True)
        assert result.fractions == fractions_of(cells_of(board.covered), layouts, weight)
        assert cpmines.solve(board, engine, density=density).fractions is None


def test_fractions_of_a_large_board_add_up_to_its_total():
    board = puzzle(30, 30, seed=1)
    result = cpmines.solve(board, exact=True)
    assert sum(result.fractions.values()) == board.total_mines


def test_the_command_gives_fractions_in_rows_and_to_twenty_decimals():
    board = "6x1x2\nF1HHHH"
    answer = json.loads(run("solve - --exact --json --flags trust", board).stdout)
    assert answer["fractions"] == [[None, None, "0", "1/3", "1/3", "1/3"]]
    assert json.loads(run("solve - --exact --json", board).stdout)["fractions"][0][0] == "1/2"
    assert (
        "0.33333333333333333333 = 1/3\n    (0,3) (0,4) (0,5)"
        in run("solve - --exact", board).stdout
    )
    assert json.loads(run("solve - --exact --json", "2x1x?\n2H").stdout)["fractions"] is None


def test_a_percentage_is_taken_as_it_is_written():
    answer = json.loads(run("solve - --exact --json --density 12.3%", "1x1x?\nH").stdout)
    assert answer["fractions"] == [["123/1000"]]


def test_decimals_read_as_certain_only_if_they_are():
    shares = [Fraction(0), Fraction(1, 10**9), Fraction(2, 3), 1 - Fraction(1, 10**9), Fraction(1)]
    assert [decimals(each, 3) for each in shares] == ["0.000", "<0.001", "0.667", ">0.999", "1.000"]


def test_a_count_in_floats_says_why_it_has_no_fractions(monkeypatch):
    refused = run("solve - --exact --engine dp", BOARD)
    assert refused.exit_code == 2 and "floating point" in refused.stderr
    monkeypatch.setattr(counting, "_EXACT_CELLS", 0)
    outcome = run("solve - --exact --json", "30x16x99\nH1" + "H" * 28 + ("\n" + "H" * 30) * 15)
    answer = json.loads(outcome.stdout)
    assert outcome.exit_code == 3 and "floating point" in outcome.stderr
    assert answer["fractions"] is None and answer["log10_solutions"] > 30


@pytest.mark.parametrize("engine", ["cpsat", "dp"])
def test_a_small_count_is_exact_on_a_large_grid(engine):
    # A wire has two states, and three far cells share the mines that it leaves.
    board = board_of("H" + "1H" * 3000 + "HHH", total=1502)
    assert cpmines.solve(board, engine).solutions == 3 + 3


@pytest.mark.parametrize("engine", ["dfs", "plain", "cpsat"])
def test_it_is_said_when_cpsat_proved_another_engines_cells(engine):
    outcome = run(f"solve - --json --engine {engine} --time-limit 0.3", str(lattice(60)[0]))
    is_other = engine != "cpsat"
    assert json.loads(outcome.stdout).get("proved_by") == ("cpsat" if is_other else None)
    assert ("proved by CP-SAT" in outcome.stderr) == is_other
    assert "proved_by" not in json.loads(run(f"solve - --json --engine {engine}", BOARD).stdout)


def test_the_command_lists_layouts():
    every = sorted(
        np.argwhere(layout).tolist() for layout in all_layouts(board_of("HHH/12H/01H", 2))
    )
    answer = json.loads(run("solve - --json --layouts 4", BOARD).stdout)
    assert (sorted(answer["layouts"]), answer["more_layouts"]) == (every, False)
    answer = json.loads(run("solve - --json --layouts 3", BOARD).stdout)
    assert (len(answer["layouts"]), answer["more_layouts"]) == (3, True)
    assert run("solve - --layouts 3", BOARD).stdout.endswith("3 layouts; there are more\n")
    assert json.loads(run("solve - --json --layouts 3", "2x1x?\n2H").stdout)["layouts"] == []


def test_only_so_many_layouts_are_drawn():
    text = run("solve - --layouts 9", "100x100x1\n" + ("H" * 100 + "\n") * 100).stdout
    assert text.count("Layout ") == 5 and "Only the first 5 are drawn" in text


@pytest.mark.parametrize(
    "line",
    [
        "solve - --layouts 9 --cells 0,0 0,1 0,2",
        "solve --cells 0,0 0,1 0,2 -",
        "solve - --cells=0,0 0,1 --cells 0,2",
    ],
)
def test_the_command_gives_a_truth_table(line):
    assert (
        "(0,0)  (0,1)  (0,2)\n  0      1      0\n  1      0      0\n\n" in run(line, BOARD).stdout
    )
    assert sorted(json.loads(run(f"{line} --json", BOARD).stdout)["layouts"]) == [
        [[0, 0]],
        [[0, 1]],
    ]


@pytest.mark.parametrize("name", ["a.lp", "a.MPS", "a.cnf", "a.json", "a.pb.gz"])
def test_a_model_is_not_written_under_another_formats_name(name, tmp_path):
    outcome = run(["solve", "-", "--export-model", str(tmp_path / name)], BOARD)
    assert outcome.exit_code == 2 and "name a .pb or a .txt" in outcome.stderr
    assert not list(tmp_path.iterdir())
