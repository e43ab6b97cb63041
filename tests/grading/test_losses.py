"""The grade of the click that lost a game."""

from dataclasses import replace

import pytest

from cpmines import LimitReached, solve
from cpmines.errors import Cause
from cpmines.grading.losses import grade_loss
from tests.boards import board_of


@pytest.mark.parametrize(
    ("row", "total", "col", "expected"),
    [
        ("1H1HHH", 2, 1, ("blunder", 1, True)),
        ("1HHH", 2, 1, ("blunder", 1, False)),
        ("1H1HHH", 2, 5, ("needless-guess", 0.5, True)),
        ("H1H", 1, 0, ("bad-luck", 0.5, False)),
    ],
)
def test_grades(row, total, col, expected):
    assert grade_loss(solve(board_of(row, total), "dfs"), (0, col)) == expected


def test_an_unfinished_count_is_no_proof_of_bad_luck():
    limit = LimitReached("the tables grew too large", Cause.MEMORY).limit
    with pytest.raises(LimitReached, match="is not known") as refusal:
        grade_loss(replace(solve(board_of("H1H", 1), "dfs"), limit=limit), (0, 0))
    assert refusal.value.cause is Cause.MEMORY
