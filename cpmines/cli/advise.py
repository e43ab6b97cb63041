"""`cpmines advise`: the best next click, and why."""

from collections.abc import Callable
from dataclasses import asdict

import click

from cpmines.board import Board, Cell
from cpmines.budget import Budget
from cpmines.cli import answers, options
from cpmines.cli.boards import board_options
from cpmines.cli.status import Status, report
from cpmines.engines.density import DensityChoice
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.strategy.advice import advise
from cpmines.strategy.settings import STRATEGIES
from cpmines.ui import terminal
from cpmines.ui.advice import draw_advice


@click.command(epilog="Example: cpmines advise models/hill-1008.mine --cell 1,12")
@click.argument("file", type=options.INPUT)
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
@board_options
@options.time_limit
def command(
    file: str,
    cell: Cell | None,
    strategy: str,
    density: DensityChoice,
    as_json: bool,
    load: Callable[[str], Board],
    time_limit: float,
) -> Status:
    """Give the best next click, why, and how the others compare."""
    board = load(file)
    answers.note_unused_density(board)
    budget = Budget(time_limit)
    try:
        advice = advise(board, strategy, cell=cell, time_limit=time_limit, density=density)
    except InconsistentBoard:
        return answers.give_verdict(*answers.diagnosis(board, budget), as_json, cell=None)
    except LimitReached as limit:
        if as_json:
            terminal.print_json({"cell": None, "complete": False})
        if not board.flags_trusted:
            answers.note_unproved_flags()
        return report(limit)
    if as_json:
        fields = asdict(advice)
        del fields["limit"], fields["density"]
        fields |= answers.density_fields(advice.density) | answers.limit_fields(advice.limit)
        terminal.print_json(fields)
    else:
        answers.show(draw_advice(board, advice, terminal.console().width))
    if advice.unproved_flags:
        answers.note_unproved_flags()
    return answers.status_at(advice.limit)
