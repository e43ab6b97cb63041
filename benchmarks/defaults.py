"""What the defaults for a player's board give: density with no total, and checked flags."""

from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

import click
import numpy as np

import cpmines
from benchmarks.positions import positions
from benchmarks.report import duration, print_table, timed
from cpmines import FLAG, Board

DENSITY_SAMPLES = {"beginner": 500, "intermediate": 500, "expert": 1000, "dense": 100}
FLAG_SAMPLES = {"expert": 100, "dense": 30, "large": 10}
REPEATS = 7


def mean_error(board: Board, density: str) -> float:
    """How far the chances of uncertain cells are from the true ones, without the total."""
    true = cpmines.solve(board, "dp").probabilities
    chances = cpmines.solve(board.with_total(None), "dp", density=density).probabilities
    return float(np.abs(chances - true)[(true > 0) & (true < 1)].mean())


def added_risk(board: Board, density: str) -> float:
    """How much likelier the advised click is to be a mine without the total."""
    true = cpmines.solve(board, "dp").probabilities
    blind = cpmines.advise(board.with_total(None), density=density)
    return float(true[blind.cell] - true[cpmines.advise(board).cell])


def in_points(measure: Callable[[Board, str], float], boards: list[Board]) -> str:
    if not boards:
        return ""
    none, auto = (mean(measure(board, density) for board in boards) for density in ("none", "auto"))
    return f"{100 * none:.1f} / {100 * auto:.1f} ({len(boards)})"


def density_row(kind: str, boards: list[Board]) -> list[object]:
    uncertain, guesses, safe_by_total = [], [], []
    for board in boards:
        result = cpmines.solve(board, "dp")
        if len(result.safe | result.mines) < board.covered.sum():
            uncertain.append(board)
        if not cpmines.solve(board.with_total(None), "dp").safe:
            (safe_by_total if result.safe else guesses).append(board)
    return [
        kind,
        in_points(mean_error, uncertain),
        in_points(added_risk, guesses),
        in_points(added_risk, safe_by_total),
    ]


def with_proved_flags(board: Board) -> Board:
    mines = cpmines.solve(board, "dp").probabilities == 1
    return Board(np.where(mines, FLAG, board.grid), board.total_mines)


def flags_row(kind: str, boards: list[Board], engine: str) -> list[object]:
    trusted, checked = [], []
    for board in map(with_proved_flags, boards):
        pair = board, board.with_flags("check")
        runs = [[timed(cpmines.solve, one, engine)[1] for one in pair] for _ in range(REPEATS)]
        trust, check = np.min(runs, axis=0)
        trusted.append(trust)
        checked.append(check)
    times = median(trusted), median(checked)
    return [kind, engine, *map(duration, times), f"{times[1] / times[0]:.2f}x"]


@click.command(help=__doc__)
@click.option("--seed", default=0, show_default=True)
@click.option("--folder", type=Path, help="Read FOLDER/KIND/*.mine in place of seeded positions.")
def main(seed: int, folder: Path | None) -> None:
    samples = {kind: positions(kind, n, seed, folder) for kind, n in DENSITY_SAMPLES.items()}
    print_table(
        "With the total removed: points with density none / auto, and (positions).",
        ("kind", "error of chances", "added risk of a guess", "where the total proves a safe cell"),
        [density_row(kind, boards) for kind, boards in samples.items() if boards],
    )
    samples = {kind: positions(kind, n, seed, folder) for kind, n in FLAG_SAMPLES.items()}
    print_table(
        "Median CPU time of a solve, with a flag on every proved mine.",
        ("kind", "engine", "trust", "check", "ratio"),
        [
            flags_row(kind, boards, engine)
            for kind, boards in samples.items()
            for engine in ("cpsat", "dp")
            if boards
        ],
    )


if __name__ == "__main__":
    main()
