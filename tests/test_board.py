import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st
from hypothesis.extra.numpy import arrays

from cpmines import COVERED, FLAG, Board, InputError
from tests.boards import board_of


def test_a_board_is_an_immutable_value():
    rows = np.array([[1, COVERED]])
    board = Board.from_array(rows, total_mines=1)
    rows[0, 0] = 2
    copy = pickle.loads(pickle.dumps(board))
    assert {board, copy} == {board_of("1H", 1)}
    assert board not in (board_of("1H"), board_of("1/H", 1))
    with pytest.raises(ValueError, match="read-only"):
        copy.grid[0, 0] = 2


def test_a_board_that_an_earlier_release_pickled_still_loads():
    board = pickle.loads(Path(__file__).with_name("board-1.0.0.pickle").read_bytes())
    assert board == board_of("HHH/12H/01F", 2)
    assert not board.grid.flags.writeable


def test_a_masked_cell_is_covered():
    masked = np.ma.array([[1, 0], [-7, 1]], mask=[[False, True], [True, False]])
    for rows in (masked, list(masked), np.ma.masked_invalid([[1, np.nan], [np.inf, 1]])):
        assert Board.from_array(rows, 1) == Board(rows, 1) == board_of("1H/H1", 1)


@pytest.mark.parametrize("build", [Board, Board.from_array])
def test_a_fraction_that_is_not_masked_is_refused(build):
    with pytest.raises(InputError, match=r"cell 0,0 is 1\.5"):
        build(np.ma.masked_invalid([[1.5, np.nan]]))


@given(
    grid=arrays(np.int8, (2, 3), elements=st.sampled_from([*range(9), COVERED, FLAG])),
    mask=arrays(bool, (2, 3)),
    dtype=st.sampled_from([np.int8, np.uint64, np.float16, np.float64, object]),
)
def test_a_masked_array_of_any_type_gives_the_same_board(grid, mask, dtype):
    rows = np.ma.array(np.where(mask, 99, grid).astype(dtype), mask=mask)
    for board in Board(rows), Board.from_array(rows):
        assert board.grid.tolist() == np.where(mask, COVERED, grid).tolist()


@pytest.mark.parametrize(
    ("grid", "total", "cause"),
    [
        ([[1, 9]], None, "cell 0,1 is 9"),
        ([[266]], None, "cell 0,0 is 266"),
        ([[1], [1, 2]], None, "same length"),
        ([1, 2], None, "two dimensions"),
        ([[]], None, "at least one row"),
        ([[0.5]], None, "integers"),
        ([[COVERED]], -1, "from 0"),
        ([[COVERED]], 2, "from 0"),
        ([[COVERED]], 0.5, "whole number"),
        (np.broadcast_to(0, (10**5, 10**5)), None, "past the limit"),
    ],
)
def test_nonsense_is_refused(grid, total, cause):
    with pytest.raises(InputError, match=cause):
        Board.from_array(grid, total)


@pytest.mark.parametrize(
    ("rows", "codes"),
    [
        ([[9, 9], [1, 10]], {"covered": 9, "flag": 10}),
        ([[11, 11], [1, 10]], {"covered": 11, "flag": 10}),
        ([[-1, -3], [1, FLAG]], {"covered": [-1, -3]}),
        ([[COVERED, COVERED], [1, -2]], {"flag": -2}),
        ([[np.nan, np.nan], [1.0, -1.0]], {"covered": np.nan, "flag": -1}),
        ([[-1.0, -1.0], [1.0, np.nan]], {"covered": -1, "flag": float("nan")}),
        ([[-1, -2], [1, "F"]], {"covered": np.array([-1, -2]), "flag": "F"}),
        ([[None, None], [1, "F"]], {"covered": None, "flag": "F"}),
        ([["?", "?"], ["1", "x"]], {"covered": "?", "flag": "x"}),
        (np.ma.masked_invalid([[np.nan, np.nan], [1, FLAG]]), {}),
    ],
)
def test_another_programs_codes(rows, codes):
    assert Board.from_array(rows, 1, **codes) == Board.from_array([[COVERED] * 2, [1, FLAG]], 1)


@pytest.mark.parametrize(
    ("rows", "codes", "cause"),
    [
        ([[9, COVERED]], {"covered": 9}, "cell 0,1 is 10"),
        ([[1.5, np.nan]], {"covered": np.nan}, "cell 0,0 is 1.5"),
        ([[1, 9]], {"covered": 9, "flag": 9}, "different codes"),
    ],
)
def test_codes_that_leave_a_cell_in_doubt_are_refused(rows, codes, cause):
    with pytest.raises(InputError, match=cause):
        Board.from_array(rows, **codes)


def test_printing_a_board_shows_its_rows():
    assert str(Board.from_array([[1, COVERED], [1, FLAG]])) == "2x2x?\n1H\n1F"
