"""Each format reads as the right board, and shows no more than a player sees."""

import logging
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from cpmines import COVERED, InputError, parse_board, read_board
from cpmines.formats import mbf
from tests.boards import players_board, shown
from tests.formats.samples import COUNTED, SAMPLES, UNCOUNTED, parse

MBF = bytes([3, 3, 0, 2, 0, 0, 2, 2])


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_detected(name):
    lines, board = SAMPLES[name]
    assert parse(lines) == board


@pytest.mark.parametrize(
    ("lines", "rows", "total"),
    [
        ("3x2x3/hm?/1MF", "HHH/1FF", 3),
        ("2x1x1/H1/Game number 1234/2024-05-01 12:30", "H1", 1),
        ("3x3x2/FFH/12H/01H", "FFH/12H/01H", 2),
        ("adadaaac29SblSblS", "FFH/12H/01H", 2),  # The second flag is one too many.
        ("acabaaabOb", "H1", 1),  # A covered cell that is counted as a flag would be.
        ("xxx 12x .1x", "HHH/12H/01H", None),
        ('{"board": ".1* .11 ..."}', "01F/011/000", None),  # Here a dot is a zero even with no x.
        ('{"board": "... ..."}', "000/000", None),
        ("HHH/12m/01F", "HHH/12H/01F", None),
        ("?!?/12*/-1?", "HHH/12F/01H", None),
        ("???/12?/.1?", "HHH/12H/01H", None),
        ("1x2x1/?????", "1F2F1/HHHHH", None),
        ("5x1x1/?1???", "H1HHH", 1),
        ("11.0,1.1e+01/1.0,1.000e+00", "HH/11", None),
        ("game = array2d(1..1, 1..2, [-1, 1])", "H1", None),
        ("||1\ufe0f\u20e3|| || \U0001f4a3 ||/1\u20e3 ||:one:||", "HH/1H", 1),
        ("Good luck!/||:one:||||<:pog:12>||/:one::one:/1 to go", "HH/11", 1),
        ("||:one:||:triangular_flag_on_post:", "HF", 1),
        ("mines.html#3x3n2%3A0%2C2%2C808", "HHH/12H/01H", 2),
    ],
)
def test_corners_of_the_formats(lines, rows, total):
    assert parse(lines) == players_board(rows, total)


@pytest.mark.parametrize(
    ("lines", "rows", "total"),
    [
        ("111/UUU", "111/HHH", None),  # Too many for a count.
        ("000000011/00000001U/00000001U", "000000011/00000001H/00000001H", None),
        ("002/UUU/12U/B1U", "HHH/12H/01H", 2),  # As the game's counter shows it.
        ("1/U/U", "H/H", 1),
        ("1/11/1U", "11/1H", 1),
        ("11/..", "11/HH", None),
        ("2/1/././", "H/H", None),
    ],
)
def test_a_first_line_of_digits(lines, rows, total):
    assert parse(lines) == players_board(rows, total)


def test_a_count_that_could_be_a_row_is_noted_and_can_be_overruled(caplog):
    with caplog.at_level(logging.INFO):
        parse("1/U/U")
    assert 'format="grid"' in caplog.text
    assert parse("1/U/U", format="grid") == players_board("1/H/H")
    assert parse("0/B/1/U") == players_board("0/0/1/H")
    assert parse("0/B/1/U", format="readfile") == players_board("0/1/H", 0)


@pytest.mark.parametrize(
    ("lines", "rows", "symbols"),
    [
        ("xxx/12x/01x", "HHH/12H/01H", "x=covered"),
        ("--1/121", "HH1/121", "-=covered"),
        ("10,10,10/1,2,10/0,1,10", "HHH/12H/01H", "10=covered"),
    ],
)
def test_the_only_reading_that_fits_is_used_and_named(lines, rows, symbols, caplog):
    with caplog.at_level(logging.INFO):
        assert parse(lines) == players_board(rows)
    assert f'symbols="{symbols}", the only reading that fits' in caplog.text


def test_a_reading_is_dropped_where_only_a_search_shows_that_nothing_fits():
    # Two flags would satisfy each number, but not the total.
    assert parse("01xx", total_mines=1) == players_board("01HH", 1)


def test_where_two_readings_fit_the_user_chooses():
    with pytest.raises(InputError, match='symbols="x=covered" or symbols="x=flag"'):
        parse("x10/110")
    assert parse("x10/110", symbols="x=flag") == players_board("F10/110")
    assert parse("x10/110", flags="ignore") == players_board("H10/110")


def test_symbols_that_the_user_names_win_and_count_as_company():
    assert parse("..x/121", symbols="x=mine") == players_board("HHF/121")
    assert parse("###/12#/_1#", symbols="#=covered, _=0") == UNCOUNTED
    assert parse("10,11/1,1", symbols="10=covered,11=flag") == players_board("HF/11")
    assert parse("UUN/12U/B1G", symbols="G=flag,N=covered") == players_board("HHH/12H/01F")


def test_the_options_on_counts_and_flags():
    lines = "1/UUU/12U/B1M"
    assert parse(lines, flags="ignore") == COUNTED
    assert parse(lines, total_mines=3).total_mines == 3
    assert parse(lines, mine_count=False).total_mines is None
    assert parse("3x3x99/HHH/12H/01H", total_mines=2) == COUNTED


def test_an_mbf_file_is_read_after_its_first_click():
    assert parse_board(MBF, first_click=(2, 0)) == COUNTED
    assert mbf.write(mbf.layout_of(MBF)) == MBF
    for click, cause in (None, "first_click="), ((0, 0), "on a mine"), ((3, 0), "off the board"):
        with pytest.raises(InputError, match=cause):
            parse_board(MBF, first_click=click)


def test_a_first_click_overrules_the_ids_and_opens_a_spoiler():
    assert parse("3x3:0,2,u808", first_click=(1, 1)) == players_board("HHH/H2H/HHH", 2)
    assert parse("||:one:||||:boom:||", first_click=(0, 0)) == players_board("1H", 1)


@settings(max_examples=100)
@given(rows=st.integers(1, 13), cols=st.integers(1, 13), data=st.data())
def test_a_click_opens_what_a_game_would_and_no_more(rows, cols, data):
    cells = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    layout, click = np.zeros((rows, cols), bool), data.draw(cells)
    for mine in data.draw(st.lists(cells, min_size=rows * cols // 16)):
        layout[mine] = True
    layout[click] = False
    board = parse_board(mbf.write(layout), first_click=click)

    numbers, expected, waiting = shown(layout), np.full(layout.shape, COVERED), [click]
    while waiting:
        if expected[cell := waiting.pop()] == COVERED:
            expected[cell] = numbers[cell]
            waiting += board.neighbours(cell) if numbers[cell] == 0 else []
    assert (board.grid == expected).all()
    assert board.total_mines == layout.sum()


def test_a_link_or_id_may_stand_for_the_path():
    assert read_board("https://example.org/?board=3x3x2&analysis=adadaaacUlsSblS") == COUNTED
    assert read_board("adadaaacUlsSblS") == read_board("3x3:0,2,u808") == COUNTED


def test_a_file_wins_over_a_code_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "adadaaacUlsSblS").write_text("1U")
    assert read_board("adadaaacUlsSblS") == players_board("1H")


def test_reading_loads_no_solver_where_single_numbers_settle_the_symbols():
    script = "import cpmines, sys; cpmines.parse_board('xxx\\n12x\\n01x'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"ortools", "numba"} & set(loaded)
