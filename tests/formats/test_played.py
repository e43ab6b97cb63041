"""Played boards come back from every convention and decoration, and never as another board."""

import re

import numpy as np
import pytest
from hypothesis import assume, given, note, settings, strategies as st

from cpmines import FLAG, Board, InputError, parse_board
from tests.formats.test_properties import EDITS, mutated
from tests.formats.writing import (
    DECORATIONS,
    DOCUMENTED,
    OTHERS,
    WITH_A_COUNT,
    can_write,
    played,
    played_boards,
    written,
)

CONVENTIONS = DOCUMENTED + OTHERS
PLAIN = ["compact", "spaced", "csv", "count above", "two size lines"]


def texts(decoration, sizes):
    """A fixed sample, for rates of success. Hypothesis would not draw typical boards."""
    rng = np.random.default_rng([0, *decoration.encode()])
    for symbols in CONVENTIONS:
        for size in sizes(rng) if can_write(symbols, decoration) else ():
            if (decoration, symbols.covered, size[1]) == ("table", "-1", 1):
                continue  # "| -1 |" is also a frame around two cells.
            board = played(rng, *size)
            yield symbols, board, *written(board, symbols, decoration)


def small_sizes(rng):
    return [(rng.integers(2, 9), 1), *((rng.integers(1, 9), rng.integers(2, 9)) for _ in "ab")]


def large_sizes(rng):
    return [(9, 9), (rng.integers(9, 17), rng.integers(10, 31))]


def squeezed(text):
    """The manual promises that prose, blank lines, indentation and letter case change nothing."""
    text = re.sub(r"What now\?|```|Thanks!|My game\n=+", "", text)
    return [line.strip(" ,;").upper() for line in text.splitlines() if line.strip()]


def has_the_same_bytes(read, text, decoration):
    """Whether the manual's own conventions write the board that was read as this very text."""
    has_count = read.total_mines is not None
    ways = [way for way in (decoration, *PLAIN) if (way in WITH_A_COUNT) == has_count]
    tathams = text.replace("!", "?") if text.count("!") == 1 and not has_count else text
    return any(
        squeezed(written(read, symbols, way)[0]) in (squeezed(text), squeezed(tathams))
        for symbols in DOCUMENTED
        for way in ways
    )


def without_zero_margins(board):
    rows, cols = np.nonzero(board.grid)
    grid = board.grid[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    return Board(grid, board.total_mines, flags_trusted=False)


def outcome(symbols, board, text, expected, decoration):
    try:
        read = parse_board(text)
    except InputError as error:
        assert "ambiguous" in error.cause or "symbols=" in error.cause, (text, error)
        return "refused"
    # A finished game in emoji shows its total, and spaces at the edge of a text cannot be seen.
    if read == expected or (read == board and not board.covered.any()):
        return "back"
    is_cropped = symbols.zero == " " and without_zero_margins(read) == without_zero_margins(
        expected
    )
    assert is_cropped or has_the_same_bytes(read, text, decoration), f"{text}\nwas read as\n{read}"
    return "same bytes"


@pytest.mark.parametrize("decoration", DECORATIONS)
def test_boards_of_9x9_and_more_come_back(decoration):
    outcomes = [outcome(*case, decoration) for case in texts(decoration, large_sizes)]
    assert outcomes.count("back") >= 0.95 * len(outcomes)


@pytest.mark.parametrize("decoration", DECORATIONS)
def test_a_narrow_board_comes_back_or_is_refused_with_the_choices(decoration):
    outcomes = [outcome(*case, decoration) for case in texts(decoration, small_sizes)]
    assert "back" in outcomes


@pytest.mark.parametrize("symbols", CONVENTIONS, ids=lambda symbols: "".join(symbols[:3]))
@settings(max_examples=10)
@given(board=played_boards(st.just(16), st.just(16)), data=st.data())
def test_a_wrong_flag_is_never_read_as_a_zero_or_a_covered_cell(symbols, board, data):
    assume(board.covered.sum() >= 20 and (symbols.flag != "!" or board.flags.any()))
    grid = board.grid.copy()
    grid.flat[data.draw(st.sampled_from(np.flatnonzero(board.covered).tolist()))] = FLAG
    text, expected = written(Board(grid, flags_trusted=False), symbols, "spaced")
    assert outcome(symbols, expected, text, expected, "spaced") != "same bytes"


@settings(max_examples=120)
@given(played_boards(st.integers(1, 8), st.integers(1, 8)), st.sampled_from(CONVENTIONS), EDITS)
def test_a_mutated_text_raises_only_input_error(board, symbols, edits):
    for decoration in DECORATIONS:
        if can_write(symbols, decoration):
            text = mutated(written(board, symbols, decoration)[0], edits)
            note(repr(text))
            try:
                assert isinstance(parse_board(text), Board)
            except InputError as error:
                assert str(error).isprintable()
