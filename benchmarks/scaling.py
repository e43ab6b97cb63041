"""Time and memory against size, on square boards with scattered numbers."""

from contextlib import closing
from itertools import takewhile
from pathlib import Path
from statistics import median

import click

from benchmarks.child import Timed
from benchmarks.peer import expert_solve_seconds
from benchmarks.positions import wide_board
from benchmarks.report import duration, figure, print_table
from benchmarks.solvers import agreed, time_engine
from cpmines import Board
from cpmines.cli.terminal import progress
from cpmines.engines.comparison import TOLERANCE

ENGINES = ("dp", "cpsat")
SIDES = (50, 100, 150, 200, 300, 400, 500)
GROWTH_BOARDS = 5
MIB = 2**20


@click.command(help=__doc__)
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option("--time-limit", type=click.FloatRange(min=1), default=60, show_default=True)
@click.option("--plot", type=Path, default="docs/images/scaling.png", show_default=True)
def main(seed: int, time_limit: float, plot: Path) -> None:
    boards = [wide_board(side, seed) for side in SIDES]
    runs = {engine: run_until_stopped(engine, boards, time_limit) for engine in ENGINES}
    for side, board, *both in zip(SIDES, boards, *runs.values(), strict=False):
        agreed(f"{side}x{side}", board, [run.answer for run in both])
    print_table(
        "One board of each size, with 20% mines and 30% of the safe cells revealed: CPU time and "
        f"peak memory. The engines agree to {TOLERANCE:g}; each stops at the first board it cannot "
        f"finish in {time_limit:g} s and its memory budget.",
        ["size", *ENGINES],
        [
            [f"{side}x{side}", *(_cost(runs[engine], index) for engine in ENGINES)]
            for index, side in enumerate(SIDES)
        ],
    )
    print_growth(seed, time_limit)
    plot_costs(runs, plot)


def run_until_stopped(engine: str, boards: list[Board], time_limit: float) -> list[Timed]:
    """One process takes them smallest first, so its peak so far is that of the latest board."""
    finished = []
    with (
        progress(engine, len(boards)) as advance,
        closing(time_engine(engine, boards, time_limit)) as runs,
    ):
        for run in takewhile(lambda run: run.answer is not None, runs):
            finished.append(run)
            advance(1)
    return finished


def _cost(runs: list[Timed], index: int) -> str:
    if index >= len(runs):
        return "stopped" if index == len(runs) else "-"
    return f"{duration(runs[index].seconds)}, {figure(runs[index].peak_bytes / MIB)} MiB"


def print_growth(seed: int, time_limit: float) -> None:
    boards = [wide_board(side, seed + n) for n in range(GROWTH_BOARDS) for side in (100, 200)]
    times = [run.seconds for run in time_engine("dp", boards, time_limit)]
    small, large = median(times[0::2]), median(times[1::2])
    print_table(
        f"`dp`, median of {GROWTH_BOARDS} boards of each size",
        ["100x100", "200x200", "ratio", "200x200 in ms-toollib's median expert solves"],
        [
            [
                duration(small),
                duration(large),
                figure(large / small),
                figure(large / expert_solve_seconds()),
            ]
        ],
    )


def plot_costs(runs: dict[str, list[Timed]], path: Path) -> None:
    # Here, so that Matplotlib adds nothing to the memory of a child process.
    from cpmines.pictures.figures import new_figure, save_figure

    picture = new_figure(9, 3.8)
    times, memory = picture.subplots(1, 2)
    for (engine, finished), marker in zip(runs.items(), "sD", strict=True):
        sides = SIDES[: len(finished)]
        times.plot(sides, [run.seconds for run in finished], marker=marker, label=engine)
        memory.plot(sides, [run.peak_bytes / MIB for run in finished], marker=marker, label=engine)
    times.set(yscale="log", ylabel="CPU seconds")
    memory.set(ylim=0, ylabel="peak memory of the process (MiB)")
    for axes in times, memory:
        axes.set(xscale="log", xlabel="cells along a side")
        axes.set_xticks(SIDES, map(str, SIDES))
        axes.set_xticks([], minor=True)
        axes.grid(alpha=0.3)
        axes.legend()
    picture.suptitle("Exact answers on square boards with scattered numbers")
    path.parent.mkdir(parents=True, exist_ok=True)
    save_figure(picture, path)


if __name__ == "__main__":
    main()
