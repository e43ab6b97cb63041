"""The three engines, plain CP-SAT and ms-toollib on the same positions."""

import math
import subprocess
import sys
import time
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import median
from typing import TypeAlias

import click

from benchmarks.child import Run, run_each
from benchmarks.peer import solve_with_peer
from benchmarks.positions import KINDS, frontier_size, positions
from benchmarks.report import duration, figure, print_table
from benchmarks.solvers import TOLERANCE, agree, solve_plainly, solve_with_engine, warm_up_boards
from cpmines import Board
from cpmines.cli.terminal import progress

PEER, PLAIN = "ms-toollib", "plain CP-SAT"
POSITIONS = {"expert": 60, "dense": 21, "large": 6, "scattered": 20, "huge": 3}
LIMITS = {PEER: 10, "dp": 10, "cpsat": 10, "dfs": 1, PLAIN: 1}
"""Seconds for a position. The last two get less, because they use it all on so many."""
GRACE_SECONDS = 5

Runs: TypeAlias = dict[str, list[Run]]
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
    check_agreement(kinds, runs)
    print_times(kinds, runs)
    plot_times(boards, runs, plot)
    print_start_up()


def run_all(boards: list[Board]) -> Runs:
    runs: Runs = {name: [] for name in LIMITS}
    with progress("Solving", len(runs) * len(boards)) as advance:
        for name, limit in LIMITS.items():
            if name == PEER:
                solver, timeout = solve_with_peer, limit
            elif name == PLAIN:
                solver, timeout = partial(solve_plainly, limit), limit + GRACE_SECONDS
            else:
                solver, timeout = partial(solve_with_engine, name, limit), limit + GRACE_SECONDS
            warm_up = warm_up_boards() if name in ("dp", "cpsat") else None
            for run in run_each(solver, boards, timeout, warm_up):
                runs[name].append(run)
                advance(1)
    return runs


def check_agreement(kinds: list[str], runs: Runs) -> None:
    for index, kind in enumerate(kinds):
        finished = [name for name in runs if runs[name][index].probabilities is not None]
        for one, other in combinations(finished, 2):
            if not agree(runs[one][index], runs[other][index]):
                place = index - kinds.index(kind)
                raise click.ClickException(f"{one} and {other} disagree on {kind} position {place}")
    print(f"All answers to the {len(kinds)} positions agree to {TOLERANCE:g}.\n")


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


def plot_times(boards: list[Board], runs: Runs, path: Path) -> None:
    # Here, so that Matplotlib adds nothing to the memory of a child process.
    from cpmines.pictures.figures import new_figure, save_figure

    picture = new_figure(8.5, 5)
    axes = picture.subplots()
    frontiers = [frontier_size(board) for board in boards]
    for index, (name, marker) in enumerate(zip(runs, "osD^v", strict=True)):
        colour = f"C{index}"
        times = [run.seconds for run in runs[name]]
        axes.scatter(frontiers, times, 16, colour, marker=marker, alpha=0.75, label=name)
        failed = [size for size, spent in zip(frontiers, times, strict=True) if spent == math.inf]
        # Raised a little for each solver, so that time-outs at one limit do not hide each other.
        heights = [LIMITS[name] * 1.12**index] * len(failed)
        axes.scatter(failed, heights, 22, colour, marker="x")
    axes.scatter([], [], 22, "0.3", marker="x", label="timed out")
    axes.set(xscale="log", yscale="log", title="Time to solve a position exactly")
    axes.set(xlabel="frontier: covered cells beside a number", ylabel="CPU seconds")
    axes.grid(alpha=0.3)
    picture.legend(loc="outside right upper")
    path.parent.mkdir(parents=True, exist_ok=True)
    save_figure(picture, path)


if __name__ == "__main__":
    main()
