"""The engines and ms-toollib on the same positions."""

import math
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import TypeAlias

import click

from benchmarks.child import Timed, run_each
from benchmarks.peer import solve_with_peer
from benchmarks.positions import KINDS, positions
from benchmarks.report import duration, figure, print_table
from benchmarks.solvers import agreed, time_engine
from cpmines import Board
from cpmines.budget import Budget
from cpmines.cli.terminal import progress
from cpmines.engines.comparison import TOLERANCE, Comparison, differing_chances
from cpmines.engines.runs import Run

PEER = "ms-toollib"
POSITIONS = {"expert": 60, "dense": 21, "large": 6, "scattered": 20, "huge": 3}
LIMITS = {PEER: 10, "dp": 10, "cpsat": 10, "dfs": 1, "plain": 1}
"""Seconds for a position. The last two get less, because they use it all on so many."""

Runs: TypeAlias = dict[str, list[Timed]]
"""Each solver's runs, one for each position."""


@click.command(help=__doc__)
@click.option("--kind", "chosen", type=click.Choice(list(KINDS)), multiple=True)
@click.option("--positions", "number", type=click.IntRange(min=1), help="How many of each kind.")
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Read FOLDER/KIND/*.mine instead of generating positions.",
)
@click.option("--plot", type=Path, default="docs/images/engines.png", show_default=True)
def main(
    chosen: tuple[str, ...], number: int | None, seed: int, folder: Path | None, plot: Path
) -> None:
    kinds, boards = [], []
    for kind in chosen or POSITIONS:
        found = positions(kind, number or POSITIONS.get(kind, 6), seed, folder)
        kinds += [kind] * len(found)
        boards += found
    if not boards:
        raise click.UsageError(f"{folder} has no folders such as expert/ with .mine files in them")
    runs = run_all(boards)
    comparisons = [
        compare(
            f"{kind} {index - kinds.index(kind)}", board, {name: runs[name][index] for name in runs}
        )
        for index, (kind, board) in enumerate(zip(kinds, boards, strict=True))
    ]
    print(f"All answers to the {len(boards)} positions agree to {TOLERANCE:g}.\n")
    print_times(kinds, runs)
    # Here, so that Matplotlib adds nothing to the memory of a child process.
    from cpmines.pictures.comparison import plot_comparisons

    plot.parent.mkdir(parents=True, exist_ok=True)
    plot_comparisons(comparisons, plot)
    print_start_up()


def run_all(boards: list[Board]) -> Runs:
    runs: Runs = {name: [] for name in LIMITS}
    with progress("Solving", len(runs) * len(boards)) as advance:
        for name, limit in LIMITS.items():
            if name == PEER:
                timed = run_each(solve_with_peer, boards, limit)
            else:
                timed = time_engine(name, boards, limit)
            for run in timed:
                runs[name].append(run)
                advance(1)
    return runs


def compare(name: str, board: Board, times: dict[str, Timed]) -> Comparison:
    """The peer gives only chances, so nothing else of its answer can be checked."""
    chances, seconds, _ = times.pop(PEER)
    runs = [each.answer or _stopped(engine) for engine, each in times.items()]
    comparison = agreed(name, board, runs)
    if chances is None:
        return replace(comparison, runs=(*comparison.runs, _stopped(PEER)))
    for run in runs:
        if run.result and (difference := differing_chances(chances, run.result.chances)):
            raise click.ClickException(f"{name}: {PEER} and {run.engine} disagree on {difference}")
    return replace(comparison, runs=(*comparison.runs, Run(PEER, seconds, consistent=True)))


def _stopped(solver: str) -> Run:
    return Run(solver, LIMITS[solver], limit=Budget(LIMITS[solver]).error().limit)


def print_times(kinds: list[str], runs: Runs) -> None:
    seconds = {name: {kind: [] for kind in kinds} for name in runs}
    for name in runs:
        for kind, run in zip(kinds, runs[name], strict=True):
            seconds[name][kind].append(run.seconds)
    print_table(
        "CPU time for a position: median / worst (time-outs)",
        ["solver", *(f"{kind} ({len(times)})" for kind, times in seconds[PEER].items())],
        [
            [name, *(_summary(times, LIMITS[name]) for times in by_kind.values())]
            for name, by_kind in seconds.items()
        ],
    )
    peer = seconds.pop(PEER)
    print_table(
        f"Median speed as a multiple of {PEER}'s",
        ["solver", *peer],
        [
            [name, *(_multiple(peer[kind], times) for kind, times in by_kind.items())]
            for name, by_kind in seconds.items()
        ],
    )


def _summary(times: list[float], limit: float) -> str:
    middle, worst = (
        duration(value) if math.isfinite(value) else f">{limit} s"
        for value in (median(times), max(times))
    )
    time_outs = times.count(math.inf)
    return f"{middle} / {worst}" + (f" ({time_outs})" if time_outs else "")


def _multiple(peer: list[float], times: list[float]) -> str:
    ratio = median(peer) / median(times)
    return f"{figure(ratio)}x" if 0 < ratio < math.inf else "-"


def print_start_up() -> None:
    solve = "solve models/expert.mine --engine"
    print_table(
        "The whole command, start-up included: median wall time, with the kernels already compiled",
        ["command", "time"],
        [
            [f"`cpmines {line}`", duration(median(_wall_seconds(line) for _ in range(5)))]
            for line in ("solve --help", f"{solve} cpsat", f"{solve} dp")
        ],
    )


def _wall_seconds(line: str) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "cpmines", *line.split()]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
