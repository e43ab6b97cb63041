"""Results files and clusters rely on this: the same version plays the same games."""

from hashlib import sha256

import numpy as np

from cpmines.simulation.playout import new_dealer, play_all
from cpmines.strategy.choice import new_player
from cpmines.strategy.settings import strategy_named, suited
from cpmines.support.version import VERSION

# When play changes, raise the version and add its line. Never edit the line of a release.
PLAY = {"2.0.0": "e063cf65078935ba"}

GAMES = [
    (16, 30, 99, "safe", "safest", 500),
    (16, 30, 99, "safe", "standard", 2000),
    (16, 30, 99, "opening", "deep", 20),
    (9, 9, 16, "opening", "standard", 1000),
    (20, 40, 120, "safe", "standard", 50),
]


def digest_of_play():
    """Of how each game ends. Its last position shows far more changes than a win or a loss."""
    digest, ending = sha256(), np.zeros(1, np.int8)
    for rows, cols, mines, start, name, games in GAMES:
        strategy = suited(strategy_named(name), rows * cols, mines)
        player = new_player(rows, cols, mines, strategy)
        dealer = new_dealer(rows, cols, mines, start, seed=1)
        for game in range(games):
            play_all(player, dealer, strategy, game, ending)
            digest.update(ending.tobytes() + player.position.grid.tobytes())
    return digest.hexdigest()[:16]


def test_seeded_games_change_only_with_the_version():
    assert digest_of_play() == PLAY[VERSION]


def test_seeded_games_do_not_rest_on_the_streams_of_numpy(monkeypatch):
    """Only the keys of the transposition tables come from them. So a resumed run mixes nothing."""
    other = np.random.default_rng(99)
    monkeypatch.setattr("numpy.random.default_rng", lambda _: other)
    assert digest_of_play() == PLAY[VERSION]
