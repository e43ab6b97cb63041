"""What each seed has given so far.

All but the simulations rest on streams that NumPy and Python may change. If a test here fails
after an upgrade, users' seeds have changed too: keep the old stream, or say so in the changelog.
"""

from hashlib import sha256

import numpy as np
import pytest

import cpmines
from cpmines.mastermind.rules import Size
from cpmines.simulation.playout import deal, new_dealer
from cpmines.strategy.position import new_position
from tests.boards import board_of


def digest(layouts):
    return sha256(np.packbits(np.array(list(layouts))).tobytes()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("shape", "start", "seed", "expected"),
    [((16, 30, 99), "safe", 1, "293722346067"), ((9, 9, 10), "opening", 2**63 - 1, "2d7c9c4f4651")],
)
def test_the_boards_of_a_simulation(shape, start, seed, expected):
    position, dealer, layouts = new_position(*shape), new_dealer(*shape, start, seed), []
    for game in (0, 1, 10**11):
        deal(position, dealer, game)
        layouts.append(dealer.layout[1:-1, 1:-1].copy())
    assert digest(layouts) == expected


@pytest.mark.parametrize(
    ("shape", "method", "expected"),
    [
        ((16, 30, 99), "random", "a32027af6818"),
        ((200, 200, 100), "random", "9c2ee862ba10"),
        ((200, 200, 8000), "random", "6d134f27331a"),  # NumPy has a second method for these.
        ((9, 9, 10), "rejection", "faea1d648c51"),
        ((16, 30, 99), "rejection", "c316f1837432"),
        ((3, 4, 2), "rejection", "9549a45738e4"),  # So small that every layout is tried.
    ],
)
def test_generated_boards(shape, method, expected):
    deals = list(cpmines.generate(*shape, no_guess=method != "random", count=3, seed=1))
    assert {each.method for each in deals} == {method}
    assert digest(each.layout for each in deals) == expected


@pytest.mark.parametrize(("total", "expected"), [(7, "ac95731fe42f"), (None, "7f431c56306f")])
def test_samples(total, expected):
    board = board_of("HHHHHH/H2H1HH/HH3HHH/HHHHHH", total)
    assert digest(cpmines.sample(board, 50, seed=1)) == expected


def test_the_first_deal_of_a_game():
    game = cpmines.FairGame(9, 9, 10, rules="classic", seed=1)
    assert digest([game._layout]) == "7ecf4514349d"


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        (Size(2, 2), "RO OR RR"),
        (Size(4, 6), "OOGV VYYO RGGG"),
        (Size(4, 10, repeats=False), "YOKG CYGR ORGP"),
        (Size(12, 10), "WYGGBKGBKCVK PPBORKCCVPKO RKOCCCPWGKBP"),
    ],
)
def test_the_secrets_of_mastermind(size, expected):
    assert list(size.random_codes(3, seed=1)) == expected.split()
