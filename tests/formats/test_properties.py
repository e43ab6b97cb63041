"""Writing then reading returns the board, and no damage raises anything but `InputError`."""

import random
from contextlib import suppress

import numpy as np
import pytest

from cpmines import COVERED, FLAG, Board, InputError, parse_board, solve
from cpmines.formats.readers import READERS
from cpmines.formats.text import link, mine, readfile
from tests.boards import board_of, random_board
from tests.formats.samples import COUNTED, SAMPLES, text_of

SCRAPS = [
    *"0189UBMHFmxX?.*!-#%|:,;=&\"'`[]() \t\n\r\0\x1b\xb2\u0663\ufeff\ud800",
    "||",
    "11",
    "9" * 30,
]


def any_board(seed):
    """Any cells at all, in runs both short and long."""
    rng = np.random.default_rng(seed)
    values = [*range(9), COVERED, FLAG]
    grid = rng.choice(values, rng.integers(1, 13, 2), p=rng.dirichlet([0.3] * len(values)))
    total = int(rng.integers((grid == FLAG).sum(), grid.size + 1))
    return Board(grid, total, flags_trusted=False)


@pytest.mark.parametrize("write", [mine.write, readfile.write, link.write])
def test_a_board_with_a_total_comes_back(write):
    for board in map(any_board, range(400)):
        assert parse_board(write(board)) == board


def test_a_board_with_no_total_comes_back_or_is_refused_but_never_changes():
    refused = 0
    for seed in range(400):
        board = random_board(seed, spoil=0).with_total(None).with_flags("check")
        assert parse_board(mine.write(board)) == board
        try:
            text = readfile.write(board)
        except InputError:
            refused += 1
        else:
            assert parse_board(text) == board
    assert refused < 10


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


def mutated(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 1, 2, 8, 100])
        scrap = rng.choice(["", rng.choice(SCRAPS), rng.choice(SCRAPS), text[start:end] * 2])
        text = text[:start] + scrap + text[end:]
    return text


@pytest.mark.parametrize("name", [*SAMPLES, "mbf"])
def test_mutated_input_raises_only_input_error(name):
    rng = random.Random(name)
    clean = "\3\3\0\2\0\0\2\2" if name == "mbf" else text_of(SAMPLES[name][0])
    for _ in range(300):
        text = mutated(clean, rng)
        data = rng.choice(
            [text, text.encode("utf-8", "replace"), text.encode("latin-1", "replace")]
        )
        format_name, click = rng.choice([None, rng.choice(list(READERS))]), (2, 0)
        try:
            assert isinstance(parse_board(data, format=format_name, first_click=click), Board)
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
