"""How `simulate` scales: speed against workers, and memory against games."""

import tempfile
import time
from pathlib import Path

import click

import cpmines
from benchmarks.child import in_fresh_process, peak_bytes
from benchmarks.report import duration, figure, print_table
from cpmines.board import LEVELS
from cpmines.simulation.batches import usable_cores

ROUNDS = 2


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=1), default=8000, help="For the timing.")
@click.option("--most-games", type=click.IntRange(min=100), default=10**6, help="For the memory.")
@click.option("--seed", type=click.IntRange(min=0), default=0)
def main(games: int, most_games: int, seed: int) -> None:
    print_speed(games, seed)
    print_memory([most_games // 100, most_games // 10, most_games], seed)


def print_speed(games: int, seed: int) -> None:
    cpmines.simulate(*LEVELS["expert"], games=100, seed=seed)
    times, wins = {workers: [] for workers in sorted({1, 2, usable_cores()})}, set()
    for workers in ROUNDS * list(times):
        start = time.perf_counter()
        simulation = cpmines.simulate(*LEVELS["expert"], games=games, seed=seed, workers=workers)
        times[workers].append((time.perf_counter() - start, simulation.cpu_seconds))
        wins.add(simulation.wins)
    if len(wins) > 1:
        raise click.ClickException(f"the wins depend on the workers: {wins}")
    best = {workers: min(runs) for workers, runs in times.items()}
    alone, _ = best[1]
    print_table(
        f"{games:,} expert games of `standard`, best of {ROUNDS} runs, all with the same wins",
        ["workers", "wall time", "CPU time", "games a second", "against one worker"],
        [
            [workers, duration(wall), duration(cpu), figure(games / wall), f"{alone / wall:.2f}x"]
            for workers, (wall, cpu) in best.items()
        ],
    )


def print_memory(sizes: list[int], seed: int) -> None:
    peaks = [in_fresh_process(_peak_of_run, games, seed) for games in sizes]
    print_table(
        "Beginner games of `standard` on all cores, with a results file, each run in a new process",
        ["games", "peak memory"],
        [[f"{n:,}", f"{peak / 2**20:.1f} MiB"] for n, peak in zip(sizes, peaks, strict=True)],
    )


def _peak_of_run(games: int, seed: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.jsonl")
        cpmines.simulate(*LEVELS["beginner"], games=games, seed=seed, results=results)
    return peak_bytes()


if __name__ == "__main__":
    main()
