"""How far `deep` searches exactly: `python -m benchmarks.strategy_endgames`."""

import argparse
import math
import sys
from collections.abc import Iterator
from itertools import islice, pairwise
from statistics import median

from benchmarks.report import duration, print_table, timed
from benchmarks.selfplay import EXPERT
from cpmines.simulation.playout import MUST_GUESS, click, deal, new_dealer
from cpmines.strategy.choice import choose, new_player
from cpmines.strategy.ranking import ENDGAME, LOOKAHEAD
from cpmines.strategy.settings import STRATEGIES

DEEP = STRATEGIES["deep"]
BOUNDS = (100, 1000, 2000, 4000, DEEP.endgame_layouts)


def searches(seed: int, fewest: int, most: int) -> Iterator[tuple[bool, float]]:
    """For guesses of expert games with so many layouts: was the search finished, and its time."""
    player, dealer = new_player(*EXPERT, DEEP), new_dealer(*EXPERT, "opening", seed)
    position = player.position
    for game in range(sys.maxsize):
        deal(position, dealer, game)
        state, count = click(position, dealer, dealer.first_click)
        while state == MUST_GUESS:
            wanted = fewest < round(math.exp(count.log_layouts)) <= most
            cell, seconds = timed(choose, player, DEEP if wanted else STRATEGIES["standard"], count)
            method = player.ranking.choice["method"]
            if wanted and method in (ENDGAME, LOOKAHEAD):
                yield method == ENDGAME, seconds
            state, count = click(position, dealer, cell)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--positions", type=int, default=20, help="in the last band; more in others"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    next(searches(options.seed, 0, 100))  # So that no compile is timed.
    table = []
    for fewest, most in pairwise(BOUNDS):
        size = options.positions * round((BOUNDS[-1] / most) ** 0.7)
        finished, times = zip(*islice(searches(options.seed, fewest, most), size), strict=True)
        band, share = f"{fewest + 1:,} to {most:,}", f"{sum(finished)} of {size}"
        table.append([band, share, duration(median(times)), duration(max(times))])
    header = ["layouts", "solved exactly", "median time", "worst time"]
    print_table("`deep` on endgames from expert games", header, table)


if __name__ == "__main__":
    main()
