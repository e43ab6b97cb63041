"""What fractions, puzzles, assumptions and rules cost, against a `cpsat` solve of the board."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from statistics import median

import click
import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar

import cpmines
from benchmarks.positions import positions
from benchmarks.report import duration, print_table, timed
from cpmines import Board, Puzzle
from cpmines.board import Cell, cells_of

POSITIONS = 100
REPEATS = 5


def jobs(board: Board) -> dict[str, Callable[[], object]]:
    chances = cpmines.solve(board).probabilities
    first, *_, last = cells_of((chances > 0) & (chances < 1))
    puzzle = Puzzle.from_board(board)

    def implication(model: CpModel, mine: Mapping[Cell, IntVar]) -> None:
        model.add_implication(mine[first], mine[last])

    return {
        "the board": partial(cpmines.solve, board),
        "with fractions": lambda: cpmines.solve(board, exact=True).fractions,
        "as a puzzle": partial(cpmines.solve, puzzle),
        "with an assumption": partial(cpmines.solve, puzzle.assuming({first: "safe"})),
        "with a rule on two cells": partial(cpmines.solve, puzzle.with_rule(implication)),
    }


@click.command(help=__doc__)
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Read FOLDER/expert/*.mine instead of generating positions.",
)
def main(seed: int, folder: Path | None) -> None:
    boards = positions("expert", POSITIONS, seed, folder)
    every = [jobs(board) for board in boards if cpmines.solve(board).solutions > 1]
    seconds = np.array(
        [[min(timed(job)[1] for _ in range(REPEATS)) for job in own.values()] for own in every]
    )
    ratios = seconds / seconds[:, :1]
    print_table(
        f"`cpmines.solve` on {len(every)} expert positions",
        ["solve", "median time", "median ratio", "worst ratio"],
        [
            [name, duration(median(times)), f"{median(own):.2f}x", f"{max(own):.2f}x"]
            for name, times, own in zip(every[0], seconds.T, ratios.T, strict=True)
        ],
    )


if __name__ == "__main__":
    main()
