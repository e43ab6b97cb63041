import numpy as np
from hypothesis import given, settings, strategies as st

from cpmines import COVERED, FLAG
from cpmines.game import opening
from cpmines.support.flood import flood
from tests.boards import shown


def deal(seed):
    rng = np.random.default_rng(seed)
    layout = rng.random(rng.integers(1, 14, 2)) < rng.uniform(0.02, 0.25)
    click = tuple(int(rng.integers(side)) for side in layout.shape)
    layout[click] = False
    numbers = np.empty(layout.shape, np.int8)
    opening.fill_numbers(numbers, layout)
    return layout, numbers, click


def played_slowly(grid, layout, *, zeros_only):
    """Sweep the whole grid until nothing changes."""
    grid, before = grid.copy(), None
    while not np.array_equal(grid, before):
        before = grid.copy()
        for row, col in np.argwhere(grid == 0 if zeros_only else grid < COVERED):
            around = np.s_[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]
            covered = grid[around] == COVERED
            missing = grid[row, col] - (grid[around] == FLAG).sum()
            if missing in (0, covered.sum()):
                grid[around][covered] = FLAG if missing else shown(layout)[around][covered]
    return grid


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 2**32))
def test_a_click_plays_out_as_a_plain_sweep_does(seed):
    layout, numbers, click = deal(seed)
    assert np.array_equal(numbers, np.where(layout, opening.MINE, shown(layout)))
    stack = opening.new_stack(*layout.shape)
    clicked = np.full(layout.shape, COVERED, np.int8)
    clicked[click] = numbers[click]
    flooded = played_slowly(clicked, layout, zeros_only=True)
    assert np.array_equal(flood(shown(layout) == 0, click), flooded < COVERED)

    grid = np.full_like(clicked, COVERED)
    assert opening.open_and_settle(grid, numbers, stack, *click) == (grid < COVERED).sum()
    assert np.array_equal(grid, played_slowly(clicked, layout, zeros_only=False))
    assert opening.open_and_settle(grid, numbers, stack, *click) == 0
    opening.settle_all(clicked, numbers, stack)
    assert np.array_equal(clicked, grid)

    for row, col in np.argwhere(layout)[:3].tolist():
        clicked[row, col] = FLAG
        opening.flag_and_settle(grid, numbers, stack, row, col)
    assert np.array_equal(grid, played_slowly(clicked, layout, zeros_only=False))
    assert not stack.waiting.any()
