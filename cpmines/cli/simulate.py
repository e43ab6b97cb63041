"""`cpmines simulate`: a strategy's win rate over many games."""

from pathlib import Path

import click

import cpmines
from cpmines.app import serialiser
from cpmines.board import LEVELS
from cpmines.cli import options, terminal
from cpmines.cli.json_lines import print_json
from cpmines.cli.status import Status
from cpmines.pictures import check_picture
from cpmines.simulation.tally import Simulation
from cpmines.strategy.settings import STARTS, STRATEGIES
from cpmines.support.words import percent


@click.command(epilog="Example: cpmines simulate --level expert --games 10000 --seed 1")
@options.level
@options.size
@options.game_mines
@click.option(
    "--start",
    type=click.Choice(STARTS, case_sensitive=False),
    default="safe",
    show_default=True,
    help="The first click is no mine, or it is a 0.",
)
@click.option(
    "--strategy",
    type=click.Choice(list(STRATEGIES), case_sensitive=False),
    default="standard",
    show_default=True,
    help="How to guess.",
)
@click.option("--games", type=int, required=True, metavar="N", help="How many games to play.")
@options.seed
@click.option("--workers", type=int, metavar="N", help="Cores to use.  [default: all]")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@click.option(
    "--results", type=options.OUTPUT, metavar="F", help="Keep the games here, and resume from it."
)
@click.option(
    "--plot", type=options.OUTPUT, metavar="F", help="Draw the win rate settling, as PNG or SVG."
)
@options.as_json
def command(
    level: str | None,
    size: tuple[int, int] | None,
    mines: int | None,
    start: str,
    strategy: str,
    games: int,
    seed: int | None,
    workers: int | None,
    scheduler: str | None,
    results: Path | None,
    plot: Path | None,
    as_json: bool,
) -> Status:
    """Play many games and measure the win rate. The default level is expert."""
    rows, cols, mines = options.game_shape(level, size, mines) or LEVELS["expert"]
    options.check_outputs([], results, plot)
    if results:  # Even as /dev/stdout, since a results file is read back.
        options.check_apart_from_printing(results)
    if plot:
        check_picture(plot)
    with terminal.progress("Playing", games) as advance:
        simulation = cpmines.simulate(
            rows,
            cols,
            mines,
            games=games,
            start=start,
            strategy=strategy,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            results=results,
            progress=advance,
        )
    title = f"{cols}x{rows}/{mines}, {start} start, {strategy} strategy, seed {simulation.seed}"
    if as_json:
        print_json(serialiser.simulate(simulation))
    else:
        print(title, _in_words(simulation), sep="\n", flush=True)
    if plot:
        from cpmines.pictures.convergence import plot_convergence  # Loads Matplotlib.

        plot_convergence(simulation, title, plot)
    return Status.DONE


def _in_words(simulation: Simulation) -> str:
    rate, low, high = (percent(x, 2) for x in (simulation.win_rate, *simulation.ci95))
    return (
        f"Won {simulation.wins:,} of {simulation.games:,}: {rate} (95% interval {low} to {high})\n"
        f"CPU time: {simulation.cpu_seconds:,.2f} s, "
        f"{1000 * simulation.cpu_seconds / simulation.games:,.3f} ms a game"
    )
