"""Bad input gets one `InputError` that says where and why, and is never misread."""

import tracemalloc

import pytest

from cpmines import InputError, parse_board, read_board
from cpmines.formats import source
from tests.formats.samples import parse


@pytest.mark.parametrize(
    ("lines", "line", "column", "cause"),
    [
        ("2/UUU/12/B1U", 3, 3, "has 2 cells, but other rows have 3"),
        ("UU/12U/B1U", 1, 3, "has 2 cells"),
        ("2//  U, U, U/  1, Q, U", 4, 6, "unknown symbol 'Q'"),
        ("2/UUU/1\x1bU", 3, 2, r"'\\x1b'"),
        ("2/U,,U/1,2,U", 2, 2, "empty cell"),
        ("2/,U,U/2,2,", 2, 1, "empty cell"),
        ("2/UUU/good luck/12U/B1U", 3, 1, "go on past this text"),
        ("-1/UUM/12M/B1U", 1, 1, "negative"),
        ("10/UUU/12U/B1U", 1, 1, "more than the board's 9 cells"),
        ("121", 1, 1, 'no rows follow .* format="grid"'),
        ("3x3x" + "9" * 5000 + "/HHH", 1, 1, "past the limit"),
        ("3x3x-2/HHH/12H/01H", 1, 1, "negative"),
        ("3x4x2/HHH/12H/01H", 1, 1, "says 4 rows"),
        ("4x3x2/HHH/12H/01H", 2, 4, "the header says 4"),
        ("3x2x2/HHH/12H/01H", 4, 1, "a row too many"),
        ("3x2x2/HHH/12H/Some words/0QH", 5, 1, "a row too many"),
        ("2x1x1/1H/2x1x1/H1", 3, 1, "a second board"),
        ("3x2x2/HHH/1QH", 3, 2, "unknown symbol 'Q'"),
        ("```/1./```/```/.1/```", 3, 1, "one board at a time"),
        ("4/3/.../12./01.", 1, 1, "says 4 rows"),
        ("UUQU/12UU", 1, 3, 'symbols="Q=covered"'),
        ("#mines x/11,1", 1, 8, "whole number"),
        ("#mines 1/1/11,1", 2, 1, "a second count"),
        ("r = 2; c = 2;/g = array2d(1..r, 1..c, [X,1,/1]);", 2, 26, "has 3 cells"),
        ("g = array2d(1..1, 1..2,/[X,9]);", 2, 4, "unknown symbol '9'"),
        ("g = array2d(1..r, 1..2, [X,1]);", 1, 16, "'r' needs"),
        ("adadaaacUlsSbl", 1, 15, "cut short"),
        ("adadaaacUlsSblT", 1, 15, "runs past"),
        ("?board=3x3x2", 1, 1, "no position"),
        ("acabaaabM2", 1, 1, "above 8"),
        ("9x9n10#12345", 1, 1, "random seed"),
        ("3x3:0,2,u80", 1, 10, "3 hex digits"),
        ("3x3n5:0,2,u808", 1, 5, "says 5 mines"),
        ("||:one:||||:boom:||/:one:||:one:|", 2, 6, "expected an emote"),
        ("||:one:||||:boom:||/:one::one:/:one:", 3, 6, "has 1 cell,"),
        ("||:one:||||:boom:||/:one:||:oen:||", 2, 6, "do not add up"),
        ('{"board": "1x",}', 1, 16, "bad JSON"),
        ("||:one:||||:boom:||/||:one:||||:one:|| have fun", 2, 20, "not 'h'$"),
        ("?board=3x3x2&analysis=adadaaacUmS/b2", 1, 34, "cut short"),
        ("```/11/1./```/```/.1/```", 4, 1, "one board at a time"),
        ("```UQU/12U/```", 1, 5, "unknown symbol 'Q'"),
        ("```.1/1.```/```.1/11```", 2, 1, "one board at a time"),
        ("```1Q/UU```", 1, 5, "unknown symbol 'Q'"),
        ("3 4 2/.../12./01.", 2, 4, "the header says 4"),
        ("2/UUU/#12U/B1U", 3, 4, "has 4 cells"),
        ("#####/#1###/###/#####", 3, 4, "has 3 cells"),
        ("? ? ?/1 2/0 1 ?", 2, 4, "has 2 cells"),
        ("A B C D/? ? ?/1 2 ?", 2, 1, "the labels name 4"),
        ("3 3 2/- - #/1 2 -/0 1 -", 2, 5, "a hole in a janko.at puzzle"),
        ("4 4 2/# # - -/1 2 - -/- 1 - -/- - - #", 2, 1, "a hole"),
        ("000/111/???//000/000", 5, 1, "a second board"),
        ("[[1, -1], [1, -1]]/[[1, -1], [1, -1]]", 2, 2, "a second board"),
        ("Mines left: 1O/?1", 1, 13, "whole number"),
        ("g = [| X, 1 | 1 |];", 1, 7, "differ in length"),
        (
            "||:one:||||:boom:||/||:one:||||:one:||/Again!/||:boom:||||:one:||/:two::one:",
            4,
            1,
            "second",
        ),
        ("||:zero:||||:zero:||/:zero::zero:/:one::one:", 3, 1, "a message of it is missing"),
        ("Just some words", 1, 1, "no board"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_message_gives_the_place_and_the_cause(lines, line, column, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse(lines)
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize("rows", ["UUUU/12UU/B1UU", "..../12../01..", "U,U,U,U/1,2,U,U/B,1,U,U"])
@pytest.mark.parametrize(
    "first",
    [
        *["1O", "l0", "2.5", "2x", "ten", "mines left = 1O", "3y3x2"],
        *["UQUU", "UUQ", "U,Q,U,U"],
    ],
)
def test_a_mistyped_count_or_row_is_no_title(first, rows):
    with pytest.raises(InputError) as caught:
        parse(f"{first}/{rows}")
    assert caught.value.line == 1


@pytest.mark.parametrize(
    "lines",
    ["UUU (top row)/12U/B1U", "about 11,11,11/1,2,11", "#REF!,11,11/1,2,11", "oops,1/U,1"],
)
def test_a_first_row_with_a_word_in_it_is_no_title(lines):
    with pytest.raises(InputError) as caught:
        parse(lines)
    assert caught.value.line == 1


@pytest.mark.parametrize(
    "text",
    [
        "99999x99999x1\nH\n",
        "Huge board\n5001x5000x1\nH\n",
        "99999\n99999\n.\n",
        "https://puzz.link/p?mines/99999/99999/z",
        "99999x99999:0,0,u0",
        "game = array2d(1..99999, 1..99999, [X]);",
        "U" * 6000 + "\n" + ("U" * 6000 + "\n") * 4 + "U\n" * 5000,
    ],
    ids=lambda text: text[:20],
)
def test_a_claim_past_the_size_limit_is_refused_before_allocating(text):
    tracemalloc.start()
    with pytest.raises(InputError, match="past the limit"):
        parse_board(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "empty"),
        ("blank.txt", b"\xef\xbb\xbf \r\n", "empty"),
        ("archive.txt", b"PK\3\4\x14\0\0\0\x08\0", "binary"),
        ("picture.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "damaged"),
        ("short.mbf", bytes([3, 3, 0, 2, 0, 0]), "has 8 bytes, not 6"),
        ("outside.mbf", bytes([3, 3, 0, 1, 3, 0]), "off the 3x3 board"),
        ("twice.mbf", bytes([3, 3, 0, 2, 1, 1, 1, 1]), "twice"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_board(tmp_path / name)


def test_what_is_no_readable_file(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 10)
    (tmp_path / "long").write_text("U" * 11)
    for path, cause in [
        (tmp_path, "folder"),
        (tmp_path / "long", "past the limit"),
        ("beginner12", "no such file"),
        ("", "no such file"),
        ("https://example.org/board", "not a link to"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_board(path)


@pytest.mark.parametrize(
    "options",
    [
        {"format": "png"},
        {"format": "mine"},
        {"flags": "maybe"},
        {"symbols": "x"},
        {"symbols": "x=nothing"},
        {"total_mines": 3},
        {"total_mines": 1, "mine_count": False},
    ],
)
def test_bad_options(options):
    with pytest.raises(InputError):
        parse("1U", **options)


@pytest.mark.parametrize(("lines", "line"), [("#####/12##/01##/01##", 1), ("12##/01##/###", 3)])
def test_a_ragged_row_of_hashes_is_no_comment(lines, line):
    with pytest.raises(InputError, match="this row has") as caught:
        parse(lines, symbols="#=covered")
    assert caught.value.line == line
