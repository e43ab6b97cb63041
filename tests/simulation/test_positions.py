import numpy as np
import pytest

import cpmines
from benchmarks.positions import KINDS, positions
from cpmines.board import count_around
from cpmines.formats.text import mine
from cpmines.model.boards import system_of


@pytest.mark.parametrize("kind", KINDS)
def test_positions_come_from_their_seed(kind):
    boards = positions(kind, 2, seed=1)
    assert positions(kind, 1, seed=1) == boards[:1] != positions(kind, 1, seed=2)
    assert all(system_of(board).frontier.size and not board.flags.any() for board in boards)


def test_single_numbers_settle_nothing_more_in_positions_from_play():
    for board in positions("beginner", 12):
        result = cpmines.solve(board, "dfs")
        full = board.grid == count_around(board.covered)
        mines = board.covered & (count_around(full) > 0)
        met = board.grid == count_around(mines)
        assert np.all(result.probabilities[mines] == 1)
        assert not np.any(board.covered & ~mines & (count_around(met) > 0))


def test_positions_can_come_from_a_folder(tmp_path):
    boards = positions("expert", 3)
    (tmp_path / "expert").mkdir()
    for index, board in enumerate(boards):
        (tmp_path / "expert" / f"{index}.mine").write_text(mine.write(board))
    assert positions("expert", 2, folder=tmp_path) == boards[:2]
