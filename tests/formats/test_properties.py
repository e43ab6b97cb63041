"""Writing then reading returns the board, and no damage raises anything but `InputError`."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, note, settings, strategies as st
from hypothesis.extra.numpy import arrays

from cpmines import COVERED, FLAG, Board, InputError, parse_board, solve
from cpmines.formats.readers import READERS
from cpmines.formats.text import link, mine, readfile
from tests.boards import board_of, shown
from tests.formats.samples import COUNTED, SAMPLES, text_of

SCRAPS = [
    *"0189UBMHFmxX?.*!-#%|:,;=&\"'`[]() \t\n\r\0\x1b\xb2\u0663\ufeff\ud800",
    "||",
    "11",
    "9" * 30,
]


@st.composite
def any_boards(draw):
    """Any cells at all, in runs both short and long."""
    shape = draw(st.tuples(st.integers(1, 12), st.integers(1, 12)))
    grid = draw(arrays(np.int8, shape, elements=st.sampled_from([*range(9), COVERED, FLAG])))
    total = draw(st.integers(int((grid == FLAG).sum()), grid.size))
    return Board(grid, total, flags_trusted=False)


@st.composite
def consistent_boards(draw):
    """Small boards with no total, whose flags are all on mines."""
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(2, 6))
    kinds = st.sampled_from(["open", "covered", "mine", "flagged mine"])
    cells = np.reshape(
        draw(st.lists(kinds, min_size=rows * cols, max_size=rows * cols)), (rows, -1)
    )
    hidden = np.where(cells == "flagged mine", FLAG, COVERED)
    numbers = shown(np.isin(cells, ["mine", "flagged mine"]))
    return Board(np.where(cells == "open", numbers, hidden), flags_trusted=False)


@settings(max_examples=400)
@given(any_boards())
def test_a_board_with_a_total_comes_back(board):
    assert parse_board(mine.write(board)) == parse_board(link.write(board)) == board
    # With no B, U or M, nothing marks the text as a readFile.txt. No layout fits such a board.
    if np.isin(board.grid, [0, COVERED, FLAG]).any():
        assert parse_board(readfile.write(board)) == board


@settings(max_examples=400)
@given(consistent_boards())
def test_a_board_with_no_total_comes_back_or_is_refused_but_never_changes(board):
    assert parse_board(mine.write(board)) == board
    try:
        text = readfile.write(board)
    except InputError:
        assert (board.grid[0] < COVERED).all()  # Only a row of numbers can look like a count.
    else:
        assert parse_board(text) == board


def test_the_writers_give_the_text_of_their_formats():
    flagged = board_of("HHH/12H/01F", 2)
    assert mine.write(flagged) == "3x3x2\nHHH\n12H\n01F\n"
    assert readfile.write(flagged) == "1\nUUU\n12U\nB1M\n"
    assert link.write(flagged).endswith("?board=3x3x2&analysis=adadaaacUmSc2\n")
    assert readfile.write_result(COUNTED, solve(COUNTED, "dfs")) == "UUN\n12U\nB1U\n"
    row = board_of("1HH", 1)
    assert readfile.write_result(row, solve(row, "dfs")) == "1GN\n"


@pytest.mark.parametrize(
    ("write", "board"),
    [
        (link.write, board_of("1H")),
        (link.write, board_of("H" * 4000, 1)),
        (readfile.write, board_of("FF", 1)),
        (readfile.write, board_of("1/H")),
    ],
)
def test_a_board_that_a_format_cannot_hold_is_refused(write, board):
    with pytest.raises(InputError):
        write(board)


class Edit(NamedTuple):
    place: int
    length: int
    scrap: str | None
    """What replaces that stretch of the text. With None, the stretch is doubled."""


EDITS = st.lists(
    st.builds(
        Edit,
        place=st.integers(0, 255),
        length=st.sampled_from([0, 0, 1, 1, 2, 8, 100]),
        scrap=st.sampled_from(["", None]) | st.sampled_from(SCRAPS),
    ),
    min_size=1,
    max_size=3,
)


def mutated(text, edits):
    for place, length, scrap in edits:
        start = place % (len(text) + 1)
        end = start + length
        text = text[:start] + (text[start:end] * 2 if scrap is None else scrap) + text[end:]
    return text


@settings(max_examples=300)
@given(
    edits=EDITS,
    encoding=st.sampled_from([None, "utf-8", "latin-1"]),
    format_name=st.none() | st.sampled_from(list(READERS)),
)
def test_mutated_input_raises_only_input_error(edits, encoding, format_name):
    for clean in [*(text_of(lines) for lines, _ in SAMPLES.values()), "\3\3\0\2\0\0\2\2"]:
        text = mutated(clean, edits)
        data = text.encode(encoding, "replace") if encoding else text
        note(repr(data))
        try:
            assert isinstance(parse_board(data, format=format_name, first_click=(2, 0)), Board)
        except InputError as error:
            assert str(error).isprintable()


@pytest.mark.parametrize(
    "name", ["readfile", "readfile with no count", "mine", "puzzle", "typed", "kata", "csv"]
)
def test_one_wrong_key_never_loses_a_row(name):
    lines, board = SAMPLES[name]
    for place in range(len(lines)):
        # A # would turn the first line into a comment, or join two lines into a row.
        for key in "Qo#" if place and lines[place] != "/" else "Qo":
            with suppress(InputError):
                typo = parse_board(text_of(lines[:place] + key + lines[place + 1 :]))

                assert typo.grid.shape == board.grid.shape
