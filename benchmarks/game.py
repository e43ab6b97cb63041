"""The cost of a click in the fair game, and of a board that needs no guess."""

from collections import Counter
from collections.abc import Iterator
from statistics import mean, median

import click
import numpy as np

import cpmines
from benchmarks.peer import expert_solve_seconds
from benchmarks.report import duration, figure, print_table, timed
from cpmines.app.setup import DIFFICULTIES
from cpmines.board import LEVELS, cells_of

GAMES = {"expert": LEVELS["expert"], "hard": DIFFICULTIES["hard"]}
NO_GUESS = {(16, 30, 99): 200, (15, 15, 67): 10, (16, 30, 130): 10, (16, 30, 170): 10}
"""How many boards of each shape to make."""


def clicks(shape: tuple[int, int, int], seed: int) -> Iterator[tuple[float, bool]]:
    """Win a game with random clicks; the time of each, and whether it dealt the mines again.

    A game remembers which cells it has proved safe. Each click is timed on a fresh copy of the
    position, so that every one pays for a whole count.
    """
    rng = np.random.default_rng(seed)
    game = cpmines.FairGame(*shape, seed=rng)
    game.reveal((0, 0))
    while game.state == "playing":
        game = cpmines.FairGame.from_board(game.board, seed=rng)
        chances = cpmines.solve(game.board, "dp").probabilities
        cells = cells_of(chances == 0) or cells_of(chances < 1)
        before = game.layout
        _, seconds = timed(game.reveal, cells[rng.integers(len(cells))])
        yield seconds, not np.array_equal(before, game.layout)
    assert game.state == "won"


def click_rows(games: int, unit: float) -> Iterator[list[object]]:
    for name, shape in GAMES.items():
        runs = [run for seed in range(games) for run in clicks(shape, seed)]
        for kind, times in (
            ("all", [seconds for seconds, _ in runs]),
            ("with a re-deal", [seconds for seconds, dealt in runs if dealt]),
        ):
            typical, worst = median(times), max(times)
            ratios = figure(typical / unit), figure(worst / unit)
            yield [name, kind, f"{len(times):,}", duration(typical), duration(worst), *ratios]


def no_guess_rows(unit: float) -> Iterator[list[object]]:
    for (rows, cols, mines), count in NO_GUESS.items():
        times, methods = [], Counter[str]()
        for seed in range(count):
            deal, seconds = timed(first_board, rows, cols, mines, seed)
            times.append(seconds)
            methods[deal.method] += 1
        used = ", ".join(f"{boards} by {method}" for method, boards in methods.most_common())
        average = mean(times)
        cost = duration(average), duration(max(times)), figure(average / unit)
        yield [f"{cols}x{rows}/{mines}", used, *cost]


def first_board(rows: int, cols: int, mines: int, seed: int) -> cpmines.Deal:
    """The first of so many that the kernels deal it."""
    return next(cpmines.generate(rows, cols, mines, no_guess=True, count=1000, seed=seed))


@click.command()
@click.option("--games", default=20, show_default=True, help="Games of each kind.")
def main(games: int) -> None:
    """Time clicks and no-guess boards against ms-toollib's median expert solve."""
    list(clicks(GAMES["hard"], 0))  # Compiles or loads the kernels.
    first_board(*GAMES["expert"], 0)
    unit = expert_solve_seconds()
    print_table(
        f"A click under the fair rules. A solve is ms-toollib's expert median, {duration(unit)}.",
        ["game", "clicks", "timed", "median", "worst", "median in solves", "worst in solves"],
        click_rows(games, unit),
    )
    print_table(
        "The first of many boards that need no guess.",
        ["size/mines", "boards", "mean", "worst", "mean in solves"],
        no_guess_rows(unit),
    )


if __name__ == "__main__":
    main()
