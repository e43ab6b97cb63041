"""Other strategies against `standard` on classic expert: `python -m benchmarks.strategy_paired`.

Both play the same boards, but one different guess changes the rest of a game, so the bare
difference in wins needs a million games. The same difference is also the sum, over the guesses
of the rival's game, of what that one guess gains if `standard` plays on from there (the
performance difference lemma). So wherever the two disagree, both guesses are replayed on layouts
drawn afresh for that position. That estimate has no bias, and is far sharper.
"""

import argparse
import time
from functools import partial

import numpy as np

from benchmarks.report import duration, print_table
from benchmarks.selfplay import EXPERT, in_threads, mean_in_points, replay, spans
from cpmines.engines.dp.sampling import sample_grid
from cpmines.simulation.playout import MUST_GUESS, WON, click, deal, new_dealer, play_games
from cpmines.strategy.choice import choose, new_player
from cpmines.strategy.position import recount
from cpmines.strategy.ranking import ENDGAME, FORCED, ISOLATED
from cpmines.strategy.settings import STRATEGIES, Strategy

GAME = np.dtype(
    [(name, float) for name in ("won", "exact", "other", "differing", "seconds", "slowest")]
)
PERFECT = {FORCED, ISOLATED, ENDGAME}
"""Guesses made by these methods are proved best, so they are equally good."""
WITHOUT = {
    "look-ahead (the safest cell instead)": ({"candidates": 0}, 0.1),
    "the fitted network (Hill's blend instead)": ({"fitted": False}, 1),
    "exact endgames": ({"endgame_layouts": 0}, 4),
    "unavoidable guesses first": ({"forced": False}, 4),
    "isolated regions": ({"region_cells": 0}, 8),
}
"""Changes to `standard`, and how many times `--games` each is played."""


def compare(rival: Strategy, seed: int, replays: int, games: range) -> np.ndarray:
    """A `GAME` for each game of the rival, with its gains by exact search and otherwise."""
    standard = STRATEGIES["standard"]
    player, other = new_player(*EXPERT, rival), new_player(*EXPERT, standard)
    dealer, redealer = (new_dealer(*EXPERT, "safe", seed) for _ in range(2))
    position, records = player.position, np.zeros(len(games), GAME)

    def played_on(guess: int, layouts: np.ndarray) -> float:
        scores = np.empty(len(layouts))
        replay(other, redealer, standard, position.cells, guess, layouts, scores)
        return scores.mean()

    for game, record in zip(games, records, strict=True):
        rng = np.random.default_rng([seed, game])
        deal(position, dealer, game)
        state, count = click(position, dealer, dealer.first_click)
        while state == MUST_GUESS:
            start = time.thread_time()
            cell = choose(player, rival, count)
            seconds = time.thread_time() - start
            record["seconds"] += seconds
            record["slowest"] = max(record["slowest"], seconds)
            other.position.cells[:] = position.cells
            usual = choose(other, standard, recount(other.position))
            method = player.ranking.choice["method"]
            if usual != cell and not {method, other.ranking.choice["method"]} <= PERFECT:
                layouts = sample_grid(position.grid, position.total, replays, rng)
                gain = played_on(cell, layouts) - played_on(usual, layouts)
                record["exact" if method == ENDGAME else "other"] += gain
                record["differing"] += 1
            state, count = click(position, dealer, cell)
        record["won"] = state == WON
    return records


def report_deep(games: int, replays: int, seed: int, workers: int) -> None:
    task = partial(compare, STRATEGIES["deep"], seed, replays)
    task(range(games, games + 10))  # So that no compile is timed.
    deep = in_threads(task, spans(games, 25), workers)
    standard = play_games(*EXPERT, "safe", "standard", seed, 0, games)
    print_table(
        f"`deep` against `standard` on {games:,} boards, with 95% margins",
        ["", "measured"],
        [
            ["lead by replays, in points", mean_in_points(deep["exact"] + deep["other"])],
            ["of which by larger exact endgames", mean_in_points(deep["exact"])],
            ["of which by looking further ahead", mean_in_points(deep["other"])],
            ["lead by bare wins, in points", mean_in_points(deep["won"] - standard)],
            ["wins of `deep`; of `standard`", f"{deep['won'].mean():.2%}; {standard.mean():.2%}"],
            ["disagreements in a game", f"{deep['differing'].mean():.2f}"],
            ["CPU time of `deep`'s guesses in a game", duration(deep["seconds"].mean())],
            ["its slowest guess", duration(deep["slowest"].max())],
        ],
    )


def report_ingredients(games: int, replays: int, seed: int, workers: int) -> None:
    rows = []
    for name, (changes, times) in WITHOUT.items():
        task = partial(compare, STRATEGIES["standard"]._replace(**changes), seed, replays)
        played = in_threads(task, spans(max(2, round(times * games)), 100), workers)
        gain = mean_in_points(played["exact"] + played["other"], decimals=3)
        rows.append([name, gain, f"{played['differing'].mean():.3f}", f"{len(played):,}"])
    header = ["`standard` without", "points", "disagreements in a game", "games"]
    print_table("What each ingredient is worth, with 95% margins", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["deep", "ingredients"], nargs="?", default="deep")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--replays", type=int, default=16, help="for each disagreement")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    report = report_deep if options.table == "deep" else report_ingredients
    report(options.games, options.replays, options.seed, options.workers)


if __name__ == "__main__":
    main()
