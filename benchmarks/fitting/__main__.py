"""Refit the look-ahead's network.npz by self-play: `python -m benchmarks.fitting FOLDER`.

Each round plays with the latest network, adds its games to the folder, and fits a new network to
all the games there. The seeds run from 1,000 up; the benchmarks use smaller ones.
It needs the extra `fit`.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import numpy as np

import cpmines.strategy.lookahead
from benchmarks.fitting.examples import Examples, examples_of, joined
from benchmarks.fitting.games import play
from benchmarks.fitting.training import random_network, train
from benchmarks.selfplay import in_threads, spans
from cpmines.strategy.lookahead.features import FEATURE_COUNT
from cpmines.strategy.lookahead.network import fitted_network

SHIPPED = Path(cpmines.strategy.lookahead.__file__).with_name("network.npz")
GAMES = (
    ((16, 30, 99), "safe", 1.0),
    ((16, 30, 99), "opening", 0.15),
    ((16, 16, 40), "safe", 0.25),
    ((16, 16, 40), "opening", 0.1),
    ((9, 9, 10), "safe", 0.3),
    ((16, 16, 56), "safe", 0.02),
    ((10, 10, 22), "safe", 0.02),
    ((16, 30, 120), "opening", 0.005),
    ((16, 30, 80), "safe", 0.02),
)
"""Rows, columns and mines; the start; and how many games to each of classic expert."""


@cache
def load(path: Path) -> Examples:
    return examples_of(GAMES[int(path.stem) % 100][0], np.load(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the games: 2.5 kB for each")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=100_000, help="of classic expert, a round")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--output", type=Path, default=SHIPPED, help="default: the shipped file")
    options = parser.parse_args()

    options.folder.mkdir(exist_ok=True)
    network, rng = fitted_network(), np.random.default_rng(0)
    if len(network.first) != FEATURE_COUNT + 1:  # The features have changed, so start afresh.
        network = random_network(rng)
    for _ in range(options.rounds):
        last = max((int(path.stem) // 100 for path in options.folder.glob("*.npy")), default=9)
        for seed, (shape, start, share) in enumerate(GAMES, 100 * (last + 1)):
            if batches := spans(int(share * options.games), 2000):
                task = partial(play, shape, start, network, seed)
                np.save(options.folder / f"{seed}.npy", in_threads(task, batches, options.workers))
        with ThreadPoolExecutor(options.workers) as pool:
            examples = joined(list(pool.map(load, sorted(options.folder.glob("*.npy")))))
        network = train(examples, options.epochs, rng)
        np.savez(options.output, **network._asdict())
        print(f"Fitted to {len(examples.then):,} guesses.", flush=True)


if __name__ == "__main__":
    main()
