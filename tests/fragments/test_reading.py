"""Open edges and the mines left on their way in and out, in Python and in the commands."""

import json

import pytest

import cpmines
from benchmarks.screenshots.crops import saved
from cpmines import InputError
from cpmines.budget import Budget
from cpmines.reading import load
from cpmines.reasons.mending import mending_edges
from tests.boards import board_of
from tests.command import run
from tests.fragments.windows import fragment_of, small_fragment
from tests.screenshots.pictures import draw, game

CUT = "3x2x?\n02H\n01H\n"
"""The 2 has a mine above it."""
SAVED = CUT + "Open edges: top, right\n"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", " \t\n").encode("utf-16"),
        lambda text: f"Look:\n```\n{text}```\n",
        lambda text: text.replace("Open edges:", "\n# OPEN EDGES").rstrip(),
    ],
)
def test_a_written_fragment_is_read_back(saved):
    for seed in range(40):
        fragment = small_fragment(seed).with_flags("check")
        assert cpmines.parse_puzzle(saved(cpmines.format_board(fragment))) == fragment


def test_convert_writes_the_remark_and_no_form_loses_it(tmp_path):
    assert run("convert - --to mine --open-edges right,top", CUT).stdout == SAVED
    for form in ("readfile", "link", "cnf"):
        outcome = run(f"convert - --to {form}", SAVED)
        assert outcome.exit_code == 2 and "would lose its open edges" in outcome.stderr
    with pytest.raises(InputError, match="would lose"):
        cpmines.write_board(cpmines.parse_puzzle(SAVED), tmp_path / "board.txt")
    written = run("solve - --output -", SAVED).stdout
    assert cpmines.parse_puzzle(written).open_edges == {"top", "right"}


def test_a_fragment_is_no_board():
    with pytest.raises(InputError, match=r'top and right: .*read_puzzle.*open_edges="none"'):
        cpmines.parse_board(SAVED)
    with pytest.raises(InputError, match="read_puzzle"):
        cpmines.parse_board(CUT, open_edges="all")
    assert cpmines.parse_board(SAVED, open_edges="none") == board_of("02H/01H")
    assert cpmines.parse_puzzle(SAVED, open_edges={"left"}).open_edges == {"left"}
    assert cpmines.parse_puzzle(SAVED, assume="0,2=mine").open_edges == {"top", "right"}


@pytest.mark.parametrize("remark", ["Open edges: top, lfet", "open edges top lfet", "Open edges:"])
def test_a_misspelt_remark_is_an_error(remark):
    with pytest.raises(InputError, match=r"line 4, column 1\d: unknown edge"):
        cpmines.parse_puzzle(CUT + remark)


def test_other_remarks_are_skipped():
    assert not cpmines.parse_puzzle(CUT + "Open edges are hard").open_edges


def test_symbols_are_chosen_by_how_they_fit_the_fragment():
    text, fragment = "212?\n--11\n", fragment_of("212H/0011")
    assert cpmines.parse_board(text).grid[1, 0] != 0  # Within a border, the 2 needs those cells.
    assert cpmines.parse_puzzle(text, open_edges="all") == fragment
    assert cpmines.parse_puzzle(f"{text}Open edges: all") == fragment


@pytest.mark.parametrize("text", ["1234\n2???\n224?", "1 ? ?\n2 ? ?\n3 ? ?\n4 ? ?"])
def test_numbers_that_count_up_along_an_open_edge_may_be_cells(text):
    with pytest.raises(InputError, match="labels or cells"):
        cpmines.parse_puzzle(text, open_edges="all")
    assert cpmines.parse_puzzle(text, open_edges="all", format="grid").grid.size == 12


@pytest.mark.parametrize("text", ["  0 1\n0 ? ?\n1 1 2", "2x2x?\nHH\n12", "A B\n? ?\n1 2"])
def test_plain_labels_and_headers_are_no_cells_of_a_fragment(text):
    assert cpmines.parse_puzzle(text, open_edges="all") == fragment_of("HH/12")


def test_a_header_is_no_row_where_it_would_mend_a_conflict():
    fragment = fragment_of("33333", "left,right")
    assert cpmines.parse_puzzle(cpmines.format_board(fragment)) == fragment


def test_the_files_total_is_dropped_with_a_note():
    outcome = run("solve - --open-edges all --json", CUT.replace("?", "99"))
    answer = json.loads(outcome.stdout)
    assert answer["total_mines"] is None and len(answer["open_edges"]) == 4
    assert outcome.stderr.count("\n") == 1 and "no total applies" in outcome.stderr


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ("--mines 2 --open-edges top", CUT, "open edges: give either --mines or --open-edges"),
        ("--mines-left 2 --open-edges all", CUT, "give either --mines-left or --open-edges"),
        ("--mines 2", SAVED, "leave out --mines, or give --open-edges none"),
        ("--open-edges up", CUT, "unknown edge 'up'"),
        ("--mines 1 --mines-left 1", CUT, "give either --mines or --mines-left"),
        ("--mines-left 1 --no-mine-count", CUT, "give either --mines-left or --no-mine-count"),
        ("--mines-left -2", "2x1x?\n1F", "1 flag make a total of -1 mines"),
        ("--mines-left 2", "2x1x?\n1F", "more than the board's 2 cells"),
    ],
)
def test_options_that_do_not_go_together(options, text, cause):
    outcome = run(f"solve - {options}", text)
    assert outcome.exit_code == 2 and cause in outcome.stderr and outcome.stderr.count("\n") == 1


def test_a_total_closes_edges_that_are_only_doubtful():
    board = game(3)
    picture, lattice = draw(board)
    data = saved(picture.crop((0, lattice.y.start, *picture.size)))
    assert load(data, {}).board.open_edges == frozenset({"top"})
    for options in ({"total_mines": board.total_mines}, {"mines_left": board.mines_left}):
        loaded = load(data, options)
        assert loaded.board == board
        assert "whole board" in loaded.messages[0]


@pytest.mark.parametrize("flags", ["check", "trust", "ignore"])
@pytest.mark.parametrize(("left", "total"), [(1, 3), (0, 2), (-1, 1)])
def test_the_total_is_the_mines_left_plus_the_flags_as_written(left, total, flags):
    text = "4x1x99\nF1FH"
    assert cpmines.parse_board(text, mines_left=left, flags=flags).total_mines == total
    written = run(f"convert - --to mine --mines-left {left} --flags {flags}", text).stdout
    assert written.startswith(f"4x1x{total}\n")


@pytest.mark.parametrize("command", ["solve", "explain", "check", "check --must-guess", "advise"])
def test_the_commands_suggest_the_edges_that_mend_a_conflict(command):
    for line in (command, f"{command} --json"):
        outcome = run(f"{line} -", CUT)
        assert outcome.exit_code == 1 and "give --open-edges top:" in outcome.output
    assert "--open-edges" not in outcome.stdout
    assert run(f"{command} - --open-edges top", CUT).exit_code == 0


@pytest.mark.parametrize(
    ("rows", "total", "edges"),
    [
        ("2H/HH/H4", None, {"bottom"}),
        ("3", 0, {"top", "left"}),
        ("8", None, {"top", "bottom", "left", "right"}),
        ("000/010/000", None, set()),
        ("1H", 2, set()),
        ("1HH/H1F", None, set()),
        ("H1H1F", 4, set()),
        ("1F1/F11/111", None, set()),
        ("F1H1", None, set()),
    ],
)
def test_the_fewest_edges_are_found_and_only_where_the_numbers_are_at_fault(rows, total, edges):
    assert mending_edges(board_of(rows, total), Budget()) == edges


def test_no_edges_are_suggested_past_the_time_limit():
    assert not mending_edges(board_of("HHHH/1221/HHHH/5HHH"), Budget(1e-9))


def test_the_drawing_shows_the_open_edges(tmp_path):
    lines = run("check -", SAVED).stdout.splitlines()
    assert [line.count("~") for line in lines[3:7]] == [0, 6, 1, 1]
    assert lines[-1] == "~ open at the top and right: the board goes on there"
    picture = tmp_path / "part.svg"
    assert run(["solve", "-", "--image", str(picture)], SAVED).exit_code == 0
    assert "open edge" in picture.read_text("utf-8")


def test_the_engines_agree_on_a_fragment():
    answer = json.loads(run("compare - --json", SAVED).stdout)
    assert answer["agree"] and all(each["complete"] for each in answer["engines"].values())
