"""A player's flag is a guess until the numbers prove it, in every function and command."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st

import cpmines
from cpmines import COVERED, FLAG, Board, InputError
from cpmines.board import cells_of
from cpmines.engines import ENGINES
from cpmines.engines.dp import driver
from tests.boards import all_layouts, board_of, players_board, puzzle
from tests.command import run
from tests.drawn import boards
from tests.strategy.perfect import win_chances

GUESSED = "3x1x1\nF1H\n"
PROVED = "5x2x2\nHFHHH\n11211\n"  # No single number proves this flag.
WRONG = "5x2x2\nHHFHH\n11211\n"
NOTE = "--flags trust"


@st.composite
def flagged_boards(draw, most_covered=10):
    """A board with flags anywhere, and the layouts that fit it without them."""
    bare = draw(boards(most_covered, spoilt=False)).without_flags()
    covered = int(bare.covered.sum())
    assume(covered <= most_covered)
    grid = bare.grid.copy()
    marks = st.lists(st.sampled_from([COVERED, FLAG]), min_size=covered, max_size=covered)
    grid[bare.covered] = draw(marks)
    return Board(grid, bare.total_mines, flags_trusted=False), all_layouts(bare)


def assert_judged(answer, board, layouts):
    always, ever = layouts.all(axis=0), layouts.any(axis=0)
    assert list(answer.unproved_flags) == cells_of(board.flags & ever & ~always)
    assert list(answer.wrong_flags) == cells_of(board.flags & ~ever)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=300)
@given(case=flagged_boards())
def test_results_match_brute_force_without_the_flags(engine, case):
    board, layouts = case
    result, proved = cpmines.solve(board, engine), board.flags & layouts.all(axis=0)
    expected = np.where(board.revealed | proved, np.nan, layouts.mean(axis=0))
    np.testing.assert_allclose(result.probabilities, expected, rtol=1e-12)
    assert result.safe == set(cells_of(expected == 0))
    assert result.mines == set(cells_of(expected == 1))
    assert result.solutions in (None, len(layouts))
    assert_judged(result, board, layouts)


@settings(max_examples=100)
@given(case=flagged_boards())
def test_steps_settle_the_certain_cells_and_no_other(case):
    board, layouts = case
    explanation = cpmines.explain(board)
    safe = [cell for step in explanation.steps for cell in step.safe]
    mines = [cell for step in explanation.steps for cell in step.mines]
    assert sorted(safe) == cells_of(~board.revealed & ~layouts.any(axis=0))
    assert sorted(mines) == cells_of(board.covered & layouts.all(axis=0))
    assert_judged(explanation, board, layouts)
    assert cpmines.must_guess(board) == (not safe and len(layouts) > 1)


@settings(max_examples=200)
@given(case=flagged_boards(8))
def test_advice_is_perfect_whatever_the_flags(case):
    board, layouts = case
    if board.total_mines is not None and (~board.revealed & ~layouts).any():
        advice, chances = cpmines.advise(board), win_chances(board.without_flags())
        assert chances[advice.cell] == advice.win_chance == max(chances.values())
        assert ("Take the flag off" in advice.reason) == board.flags[advice.cell]
        assert_judged(advice, board, layouts)


@settings(max_examples=60)
@given(case=flagged_boards(5))
def test_samples_are_the_layouts_without_the_flags(case):
    board, layouts = case
    drawn = cpmines.sample(board, 600, seed=0)
    assert {one.tobytes() for one in drawn} == {one.tobytes() for one in layouts}


def test_flags_that_are_all_proved_give_the_trusted_answer():
    for seed in range(10):
        bare = puzzle(9, 9, seed, revealed=0.6)
        grid = np.where(cpmines.solve(bare).probabilities == 1, FLAG, bare.grid)
        trusted = Board(grid, bare.total_mines)
        checked = trusted.with_flags("check")
        assert cpmines.explain(checked) == cpmines.explain(trusted)
        assert cpmines.advise(checked, "standard") == cpmines.advise(trusted, "standard")
        ours, theirs = cpmines.solve(checked), cpmines.solve(trusted)
        assert (ours.solutions, ours.mines) == (theirs.solutions, frozenset())
        np.testing.assert_array_equal(ours.probabilities, theirs.probabilities)


def test_flags_proved_after_a_limit_bring_the_count_within_reach(monkeypatch):
    count = driver.count

    def only_with_a_flag(board, *arguments):
        if not board.flags.any():
            raise cpmines.LimitReached("too large")
        return count(board, *arguments)

    monkeypatch.setattr("cpmines.engines.dp.driver.count", only_with_a_flag)
    result = cpmines.solve(players_board("HFHHHHF/11211HH"), "dp")
    assert result.complete and result.unproved_flags == ((0, 6),)
    assert (0, 1) not in result.mines and result.probabilities[0, 6] == 0.5
    stuck = cpmines.solve(players_board("F1H"), "dp")
    assert (stuck.complete, stuck.safe, stuck.unproved_flags) == (False, frozenset(), ((0, 0),))


def test_a_file_is_checked_and_an_array_is_trusted():
    read, built = cpmines.parse_board(GUESSED), board_of("F1H", 1)
    assert (cpmines.solve(read).safe, cpmines.solve(built).safe) == (frozenset(), {(0, 2)})
    assert len({read, built}) == 2
    assert read.with_flags("trust") == cpmines.parse_board(GUESSED, flags="trust") == built
    assert pickle.loads(pickle.dumps(read)) == read.with_total(1) == read
    assert replace(read, total_mines=None) == players_board("F1H")
    assert cpmines.parse_board("3x1x1\nH1H") == board_of("H1H", 1)


def test_a_wrong_flag_in_a_game_misleads_no_bot():
    game = cpmines.FairGame.from_board(board_of("H1H", 1))
    game.toggle_flag((0, 0))
    assert cpmines.solve(game.board).safe == frozenset()


def test_only_a_proved_flag_cannot_be_asked_about():
    assert cpmines.advise(cpmines.parse_board(GUESSED), cell=(0, 0)).safety == 0.5
    assert cpmines.explain(cpmines.parse_board(WRONG), (0, 2)).steps[-1].safe == ((0, 2),)
    for ask in (cpmines.advise, cpmines.explain):
        with pytest.raises(InputError, match="flagged"):
            ask(cpmines.parse_board(PROVED), cell=(0, 1))


@pytest.mark.parametrize("command", ["solve", "explain", "advise"])
@pytest.mark.parametrize(
    ("text", "unproved", "wrong"),
    [(GUESSED, [[0, 0]], []), (PROVED, [], []), (WRONG, [], [[0, 2]])],
)
def test_commands_show_doubtful_and_wrong_flags(command, text, unproved, wrong):
    fields = json.loads(run(f"{command} - --json", text).stdout)
    assert (fields["unproved_flags"], fields["wrong_flags"]) == (unproved, wrong)
    outcome = run(f"{command} -", text)
    assert outcome.exit_code == 0
    assert ("wrong" in outcome.stdout) == bool(wrong)
    assert outcome.stderr.count(NOTE) == len(unproved)


def test_the_heat_map_draws_each_kind_of_flag():
    assert "| F?   1  50%" in run("solve -", GUESSED).stdout
    assert "|  S   *   X   *   S" in run("solve -", WRONG).stdout
    assert "|  S   F   S   *   S" in run("solve -", PROVED).stdout


@pytest.mark.parametrize("command", ["solve", "explain", "advise", "check --must-guess"])
@pytest.mark.parametrize("flags", ["trust", "ignore"])
def test_flags_that_the_user_has_ruled_on_bring_no_note(command, flags):
    assert NOTE not in run(f"{command} - --flags {flags}", GUESSED).stderr


def test_must_guess_gives_no_cell_away():
    outcome = run("check - --must-guess", GUESSED)
    assert "any further click is a guess" in outcome.stdout and NOTE in outcome.stderr
    assert not any(character.isdigit() for character in outcome.output)


def test_check_and_convert_take_the_board_as_written():
    assert run("check -", WRONG).exit_code == 1
    assert run("convert - --to mine", WRONG).stdout == WRONG


@pytest.mark.parametrize(("flags", "written"), [("check", "M1U"), ("trust", "M1N")])
def test_the_output_file_calls_no_cell_safe_on_a_guess(flags, written):
    assert run(f"solve - --output - --flags {flags}", GUESSED).stdout.split() == [written]


def test_an_exported_model_rests_on_no_guess(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for flags in ("check", "ignore", "trust"):
        run(f"solve - --flags {flags} --export-model {flags}", GUESSED)
    assert Path("check").read_text() == Path("ignore").read_text() != Path("trust").read_text()
    for flags in ("check", "trust"):
        run(f"solve - --flags {flags} --export-model {flags}", PROVED)
    assert Path("check").read_text() == Path("trust").read_text()


def test_a_wrong_flag_is_named_beside_the_output_grid_and_beside_a_wrong_total():
    assert "The flag at (0,2) is wrong" in run("solve - --output -", WRONG).stderr
    fields = json.loads(run("solve - --mines 4 --json", WRONG).stdout)
    assert fields["reason"]["wrong_flags"] == [[0, 2]]


def test_the_reason_for_an_inconsistent_board_rests_on_no_guess():
    fields = json.loads(run("solve - --json", "7x1x?\nF1FH3HH").stdout)
    assert fields["reason"]["conflict"] == [[0, 4]]
