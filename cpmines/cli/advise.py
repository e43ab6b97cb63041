"""`cpmines advise`: the best next click, and why."""

from collections.abc import Callable

import click

from cpmines.app import questions, serialiser
from cpmines.app.answers import Diagnosis
from cpmines.board import Cell, Minefield
from cpmines.budget import Budget
from cpmines.cli import answers, options, terminal
from cpmines.cli.boards import fragment_options
from cpmines.cli.json_lines import print_json
from cpmines.cli.status import Status
from cpmines.cli.views.advice import draw_advice
from cpmines.engines.density import DensityChoice
from cpmines.errors import LimitReached
from cpmines.strategy.settings import STRATEGIES


@click.command(epilog="Example: cpmines advise models/hill-1008.mine --cell 1,12")
@click.argument("file", type=options.INPUT, required=False)
@click.option("--cell", type=options.CELL, metavar="R,C", help="Judge this cell instead.")
@click.option(
    "--strategy",
    type=click.Choice(list(STRATEGIES), case_sensitive=False),
    default="deep",
    show_default=True,
    help="How hard to think.",
)
@options.density("auto")
@options.as_json
@fragment_options
@options.time_limit
def command(
    file: str,
    cell: Cell | None,
    strategy: str,
    density: DensityChoice,
    as_json: bool,
    load: Callable[[str], Minefield],
    time_limit: float,
) -> Status:
    """Give the best next click, why, and how the others compare."""
    board = load(file)
    answers.note_unused_density(board)
    budget = Budget(time_limit)
    advice = questions.advise(board, budget, strategy, cell, density)
    if as_json:
        print_json(serialiser.advise(advice))
    if isinstance(advice, Diagnosis):
        return answers.give_diagnosis(advice, budget, as_json)
    if isinstance(advice, LimitReached):
        return answers.report_limit(board, advice)
    if not as_json:
        answers.show(draw_advice(board, advice, terminal.console().width))
    if advice.unproved_flags:
        answers.note_unproved_flags()
    return answers.status_at(advice.limit)
