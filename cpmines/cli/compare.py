"""`cpmines compare`: the engines against each other."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from cpmines.app import serialiser
from cpmines.app.spreadsheet import comparisons_as_csv
from cpmines.budget import Budget
from cpmines.cli import options, terminal
from cpmines.cli.boards import puzzle_options
from cpmines.cli.json_lines import print_json
from cpmines.cli.remedies import error_text
from cpmines.cli.status import Status, report
from cpmines.cli.views.comparison import draw_comparison, tally
from cpmines.engines import ENGINES
from cpmines.engines.comparison import Comparison
from cpmines.engines.flags import facts_of
from cpmines.engines.runs import run_engine
from cpmines.errors import Error, memory_as_limit
from cpmines.pictures import check_picture
from cpmines.reading import Loaded
from cpmines.support.files import write_whole

_STATUSES = {True: Status.DONE, False: Status.NO, None: Status.LIMIT}
"""By whether the engines agree."""


class _Engines(click.ParamType[list[str]]):
    name = "LIST"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> list[str]:
        choice = click.Choice(ENGINES, case_sensitive=False)
        names = [choice.convert(name.strip(), param, ctx) for name in value.split(",")]
        return list(dict.fromkeys(names))


@click.command(epilog="Example: cpmines compare models/expert.mine --engines dfs,cpsat")
@click.argument("files", type=options.INPUT, nargs=-1, metavar="[FILE]...")
@click.option(
    "--engines",
    type=_Engines(),
    default="dfs,plain,cpsat,dp",
    show_default=True,
    help="Which to run. Each gets the whole time limit.",
)
@click.option("--plot", type=options.OUTPUT, metavar="F", help="Draw time and nodes as PNG or SVG.")
@click.option(
    "--csv", type=options.OUTPUT, metavar="F", help="Write a row for each file and engine."
)
@options.as_json
@puzzle_options
@options.time_limit
def command(
    files: tuple[str, ...],
    engines: list[str],
    plot: Path | None,
    csv: Path | None,
    as_json: bool,
    load: Callable[[str], Loaded],
    time_limit: float,
) -> Status:
    """Run each engine alone, check that they agree, and show their time and nodes."""
    if plot:
        check_picture(plot)
    options.check_outputs(list(files), plot, csv)
    Budget(time_limit)  # Refused once, rather than for each file.

    comparisons, statuses = [], []
    for name in files:
        try:
            comparison = _compare(name, load, engines, time_limit)
        except Error as error:
            if as_json:
                print_json(serialiser.for_file(name, serialiser.error(error_text(error))))
            statuses.append(report(error))
            continue
        if as_json:
            print_json(serialiser.for_file(name, serialiser.compare(comparison)))
        else:
            terminal.console().print(draw_comparison(comparison, spaced=len(files) > 1))
        comparisons.append(comparison)
        statuses.append(_STATUSES[comparison.agree])
    if len(files) > 1 and not as_json:
        click.echo(tally(comparisons, len(files)))
    _write(comparisons, csv, plot, time_limit)
    # A disagreement is a fault in an engine, so no other file's status may hide it.
    return Status.NO if Status.NO in statuses else max(statuses)


@memory_as_limit()
def _compare(
    name: str, load: Callable[[str], Loaded], engines: list[str], time_limit: float
) -> Comparison:
    facts, runs = facts_of(load(name).board), []
    with terminal.progress("Engines", len(engines)) as advance:
        for engine in engines:
            runs.append(run_engine(engine, facts, time_limit))
            advance(1)
    return Comparison.of(terminal.printable(name), facts, runs)


def _write(
    comparisons: Sequence[Comparison], csv: Path | None, plot: Path | None, time_limit: float
) -> None:
    if not comparisons:
        for file in filter(None, (csv, plot)):
            terminal.note(f"{file} was not written, since no board was compared.")
        return
    if csv:
        write_whole(csv, comparisons_as_csv(comparisons))
    if plot:
        from cpmines.pictures.comparison import plot_comparisons  # Loads Matplotlib.

        plot_comparisons(comparisons, plot, time_limit)
