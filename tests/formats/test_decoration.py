"""One position as programs print it and as people keep it."""

import pytest

from cpmines import InputError, parse_board
from cpmines.reading import load
from tests.boards import players_board
from tests.formats.samples import COUNTED, POSITION, UNCOUNTED, parse

ROWS = "???/12?/01?"
NO_COUNT = {
    "numpy": "array([[10, 10, 10],/       [ 1,  2, 10],/       [ 0,  1, 10]], dtype=int8)",
    "numpy floats": "[[nan nan nan]/ [ 1.  2. nan]/ [ 0.  1./  nan]]",
    "a list a line": "['?', '?', '?']/['1', '2', '?']/['0', '1', '?']",
    "tuples": "((-1, -1, -1), (1, 2, -1), (0, 1, -1))",
    "c": "int b[3][3] = {{9,9,9},{1,2,9},{0,1,9}};",
    "essence": "language ESSENCE' 1.0/letting game be [[-1,-1,-1],[1,2,-1],[0,1,-1]]",
    "kata": 'gamemap = """/? ? ?/1 2 ?/0 1 ?/""".strip()',
    "r": '"","V1","V2","V3"/"1",NA,NA,NA/"2",1,2,NA/"3",0,1,NA',
    "boxes": "[#][#][#]/[1][2][#]/[ ][1][#]",
    "border": "#####/#???#/#12?#/#01?#/#####",
    "chess": "3 ? ? ?/2 1 2 ?/1 0 1 ?/  a b c",
    "labels all around": "  a b c/1|? ? ?|1/2|1 2 ?|2/3|0 1 ?|3/  a b c",
    "empty header": "| | | |/|-|-|-|/|?|?|?|/|1|2|?|/|0|1|?|",
    "emotes": ":brick::brick::brick:/:one::two::brick:/:zero::one::brick:",
    "colours": "???/\x1b[34m1\x1b[0m\x1b[32m2\x1b[0m?/01?",
    "writeFile": "UUN/12U/B1U",
    "size": f"3x3/{ROWS}",
    "trimmed spaces": "###/12#/ 1#",
    "footer": f"{ROWS}/good luck",
    "mines in passing": f"I found 3 mines here, is that right?/{ROWS}",
    "a question": f"Are these 3 mines?/{ROWS}",
    "a name": f"Mines 3x3/{ROWS}",
    "two totals": f"Easy has 10 mines, hard has 99 mines/{ROWS}",
    "flagged mines": f"Flagged mines: 1, found: 1 mine/{ROWS}",
    "a row's mines": f"Row 3 has 2 mines./{ROWS}",
    "a legend": f"Legend: ? = covered, 1 = 1 mine/{ROWS}",
    "a density": f"Game 3 - Mines/Mines: 15%/{ROWS}",
    "inline code": "`???`/`12?`/`01?`",
    "strings": "'???',/'12?',/'01?'",
    "a reply": "> ? ? ?/> 1 2 ?/> 0 1 ?/Try the corner",
    "continued": "???\\/12?\\/01?",
    "a banner": f"# ========/# Puzzle/# ========/# 2024-01-05/{ROWS}",
    "labels on both sides": "1 ? ? ? 1/2 1 2 ? 2/3 0 1 ? 3",
    "commented list": "[ # mine/[-1,-1,-1], # stuck here/[1,2,-1],/[0,1,-1]]",
    "a comment": f"# with 3 mines/{ROWS}",
}
COUNT = {
    "label": f"Mines: 2/{ROWS}",
    "status": f"Time: 44, mines: 2/{ROWS}",
    "fields close together": f"Time: 12 Mines left: 2/{ROWS}",
    "fields": f"Time: 12  Mines left: 2  Flags: 0/{ROWS}",
    "settings": f"width=3 height=3 mines=2/{ROWS}",
    "bold": f"**Mines:** 2/{ROWS}",
    "dash": f"Mines - 2/{ROWS}",
    "and more": f"Minesweeper with 2 mines and no flag/{ROWS}",
    "after a colon": f"Daily challenge: 2 mines/{ROWS}",
    "dictionary": "{'board': ['???', '12?', '01?'], 'total_mines': 2}",
    "level": f"Custom (2 mines)/{ROWS}",
    "size in a title": f"My game, 3x3x2/{ROWS}",
    "below": f"{ROWS}/2 mines left",
    "total before left": f"Mines left: 1, total mines: 2/{ROWS}",
    "header before title": "Expert, 99 mines/2/UUU/12U/B1U",
    "assignment": "num_mines = 2/g = [[None,None,None],[1,2,None],[0,1,None]]/print(solve(g))",
    "float": "2.0,,/U,U,U/1.0,2.0,U/B,1.0,U",
    "decimal comma": "2,0;;/U;U;U/1,0;2,0;U/B;1,0;U",
    "quoted": '"2"/"U","U","U"/"1","2","U"/"B","1","U"',
    "empty column": ",2/,U,U,U/,1,2,U/,B,1,U",
    "json string": '{"board": [[-1,-1,-1],[1,2,-1],[0,1,-1]], "total_mines": "2", "width": 3}',
    "json lines": '{"board": "? ? ?\\n1 2 ?\\n0 1 ?", "mines": 2}',
    "json white space": '{"board": "xxx 12x\\n.1x", "mines": 2}',
    "json float": '{"rows": 3, "grid": ["???", "12?", "01?"], "minesLeft": 2.0}',
    "messages": "Bot - Today at 10:32/||:boom:||||:one:||||:zero:||/Bot/10:33/:one::two:||:one:||"
    "//[10:34]/0\u20e31\u20e3||:boom:||",
    "own emotes": "||:pog:||||:one:||||:dot:||/:one::two:||:one:||/:dot::one:||:pog:||",
}


@pytest.mark.parametrize("name", [*NO_COUNT, *COUNT])
def test_it_is_the_same_board(name):
    assert parse((NO_COUNT | COUNT)[name]) == (COUNTED if name in COUNT else UNCOUNTED)


@pytest.mark.parametrize(
    "count",
    [
        *["Mines: 1 left", "Remaining: 1 mine", "Unflagged mines: 1", "Mines left:\n1"],
        *["Flags: 1  Mines left: 1", "Mines: 1/2", "#mines 1\n#first_bloc 1,2"],
    ],
)
def test_the_mines_left_are_told_from_the_total(count):
    assert parse_board(f"{count}\n?,?,?,?\n1,2,?,?\n0,1,F,?").total_mines == 2


def test_a_total_may_have_a_thousands_separator():
    assert parse_board("With 1,200 mines\n" + ("?" * 100 + "\n") * 100).total_mines == 1200


@pytest.mark.parametrize(
    "lines", ["???  Mines: 2/12?/01?", "? ? ?/1 2 ?/0 1 ?  <- this row", "|??| time 7/|1?|"]
)
def test_a_row_with_a_remark_beside_it_is_never_skipped(lines):
    with pytest.raises(InputError):
        parse(lines)


def test_a_wrong_flag_does_not_swap_flags_and_covered_cells():
    with pytest.raises(InputError, match=r'"\*=flag,.=zero,x=covered" or'):
        parse("..1*/..2x/..2x")
    assert parse("..1*/..2x/..2x", flags="ignore") == players_board("001H/002H/002H")


def test_rows_may_share_a_line():
    assert parse_board(POSITION) == UNCOUNTED


def test_columns_may_be_labelled_in_tens_and_units():
    lines = "          111/0123456789012/?????????????/1????????????"
    assert parse(lines) == players_board("HHHHHHHHHHHHH/1HHHHHHHHHHHH")


@pytest.mark.parametrize(
    ("lines", "rows", "total"),
    [
        ("---/111/???", "000/111/HHH", None),  # Tatham's zeros,
        ("---/???/?1?/---", "HHH/H1H", None),  # but not beside covered cells.
        ("? ? 1/1 1 2/0 0 3/0 0 4", "HH/11/00/00", None),  # Labels at the right.
        ("?1/?1/# a note/?1/??", "H1/H1/H1/HH", None),
        ("Mines: 3/--------/----2111/----1   ", "HHHHHHHH/HHHH2111/HHHH1000", 3),
        ("|###|/|12#|/| 1#|", "HHH/12H/01H", None),
        ("###/###/##1", "HHH/HHH/HH1", None),
        ("01***", "01HHH", None),  # As flags, the last two would be unproved.
        ("10,10,11,1/10,10,2,1/10,10,1,0", "HHF1/HH21/HH10", None),
        ("Mines left: 1/-1!/-11/-1?", "01F/011/01H", 2),
        ("-1!/-11/???", "01H/011/HHH", None),  # Tatham's lost game.
        ("-1!?/-12?/-1!?", "01FH/012H/01FH", None),
        ("..1x?/..1xx/..1x?", "001HH/001HH/001HH", None),
        ("??x??/?x1x?/?????", "HHFHH/HF1FH/HHHHH", None),  # Wrong flags, and no zeros.
        ("11/UU/UU/UU/UU/UU/UU", "HH/HH/HH/HH/HH/HH", 11),
        ("11/M1/11/BB/BB/BB/BB", "11/F1/11/00/00/00/00", None),  # No layout has 11 mines.
        ("EM1B/EE1B", "HH10/HH10", 1),
        ("EEM2B/EEE2B/EEE1B", "HHF20/HHH20/HHH10", None),  # Not all mines, so they are flags.
    ],
)
def test_the_numbers_settle_what_is_meant(lines, rows, total):
    assert parse(lines) == players_board(rows, total)


def test_of_two_readings_that_fit_the_one_with_proved_flags_wins():
    # Both fit, but only with 11 for a flag does the 3 prove them all.
    assert parse("3,11,10/11,11,10/10,10,10") == players_board("3FH/FFH/HHH")


def test_symbols_that_fit_in_no_way_are_refused():
    with pytest.raises(InputError, match=r"no meaning of its symbols fits|do not settle"):
        parse("@@@@@@/888888/000000")


def test_puzz_link():
    assert parse_board("https://puzz.link/p?mines/3/2/i12g.") == players_board("HHH/12H")
    for data, cause in ("i12", "cut short"), ("i12h", "runs past"), ("i1.g", "no number"):
        with pytest.raises(InputError, match=cause):
            parse_board(f"http://pzv.jp/p.html?mines/3/2/{data}")


def test_the_notes_come_as_data():
    notes = load("My game\nMines: 2\n###\n12#\n01#\nThanks\n", {}).notes
    assert [(note.kind, note.line) for note in notes] == [
        ("skipped", 1),
        ("skipped", 6),
        ("count", 2),
        ("symbols", None),
    ]
    assert 'symbols="#=covered", the only reading that fits' in notes[-1].text
