"""What the defaults for a player's board give: density with no total, and checked flags."""

from pathlib import Path
from statistics import mean, median

import click
import numpy as np

import cpmines
from benchmarks.positions import positions
from benchmarks.report import duration, print_table, timed
from cpmines import COVERED, FLAG, Board
from cpmines.board import count_around

DENSITY_SAMPLES = {"beginner": 100, "intermediate": 100, "expert": 100, "dense": 30}
FLAG_SAMPLES = {"expert": 100, "dense": 30, "large": 10}
REPEATS = 7


def errors(board: Board, density: str) -> tuple[float, float] | None:
    """Without the total: the mean error of uncertain chances, and the added risk of a guess.

    The guess is among the cells that are uncertain either way, so every position yields one.
    """
    true = cpmines.solve(board, "dp").probabilities
    uncertain = (true > 0) & (true < 1)
    if not uncertain.any():
        return None
    chances = cpmines.solve(board.with_total(None), "dp", density=density).probabilities
    guess = np.where(uncertain, chances, np.inf).argmin()
    return np.abs(chances - true)[uncertain].mean(), true.flat[guess] - true[uncertain].min()


def added_risk(board: Board, density: str) -> float | None:
    """How much riskier the advised click is without the total, where that click is a guess."""
    if cpmines.solve(board.with_total(None), "dp").safe:
        return None
    true = cpmines.solve(board, "dp").probabilities
    blind = cpmines.advise(board.with_total(None), density=density)
    return float(true[blind.cell] - true[cpmines.advise(board).cell])


def density_row(kind: str, boards: list[Board], density: str) -> list[object]:
    gaps = np.array([gap for board in boards if (gap := errors(board, density))])
    risks = [risk for board in boards if (risk := added_risk(board, density)) is not None]
    advised = f"{100 * mean(risks):+.1f} ({len(risks)})" if risks else ""
    return [kind, density, f"{100 * gaps[:, 0].mean():.1f}", f"{100 * gaps[:, 1].mean():+.1f}", advised]


def with_proved_flags(board: Board) -> Board:
    mines = cpmines.solve(board, "dp").probabilities == 1
    return Board(np.where(mines, FLAG, board.grid), board.total_mines)


def flags_row(kind: str, boards: list[Board], engine: str) -> list[object]:
    flagged = [with_proved_flags(board) for board in boards]
    trusted, checked = [], []
    for board in flagged:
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
        "With the total removed, in points of true chance.",
        ("kind", "density", "mean error", "risk of the safest cell", "risk of the advice (guesses)"),
        [
            density_row(kind, boards, density)
            for kind, boards in samples.items()
            for density in ("none", "auto")
            if boards
        ],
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
