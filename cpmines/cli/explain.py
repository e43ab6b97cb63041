"""`cpmines explain`: why the certain cells are certain."""

from collections.abc import Callable

import click

from cpmines.app import questions, serialiser
from cpmines.app.answers import Diagnosis
from cpmines.board import Cell, Minefield
from cpmines.budget import Budget
from cpmines.cli import answers, options, terminal
from cpmines.cli.boards import puzzle_options
from cpmines.cli.json_lines import print_json
from cpmines.cli.status import Status
from cpmines.cli.views.reasons import draw_steps
from cpmines.reading import Loaded
from cpmines.reasons.explanation import Explanation
from cpmines.reasons.phrases import place


@click.command(epilog="Example: cpmines explain models/expert.mine --cell 5,26")
@click.argument("file", type=options.INPUT, required=False)
@click.option("--cell", type=options.CELL, metavar="R,C", help="Only the steps this cell needs.")
@options.as_json
@puzzle_options
@options.time_limit
def command(
    file: str, cell: Cell | None, as_json: bool, load: Callable[[str], Loaded], time_limit: float
) -> Status:
    """Say why the certain cells are certain, easiest first."""
    board = load(file).board
    budget = Budget(time_limit)
    explanation = questions.explain(board, budget, cell)
    if as_json:
        print_json(serialiser.explain(explanation))
    if isinstance(explanation, Diagnosis):
        return answers.give_diagnosis(explanation, budget, as_json)
    if not as_json:
        _show(board, explanation, cell)
    # A proof of one cell holds whatever the flags are.
    if explanation.unproved_flags and not (cell and explanation.steps):
        answers.note_unproved_flags()
    return answers.status_at(explanation.limit)


def _show(board: Minefield, explanation: Explanation, cell: Cell | None) -> None:
    if explanation.steps:
        answers.show(draw_steps(board, explanation, terminal.console().width))
    elif explanation.complete and cell:
        print(f"{place(cell)} is not certain: it is a mine in some layouts and safe in others.")
    elif explanation.complete:
        print("No covered cell is certain, so there is nothing to explain.")
