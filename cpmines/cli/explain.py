"""`cpmines explain`: why the certain cells are certain."""

from collections.abc import Callable

import click

from cpmines.board import Board, Cell
from cpmines.budget import Budget
from cpmines.cli import answers, options
from cpmines.cli.boards import board_options
from cpmines.cli.status import Status
from cpmines.errors import InconsistentBoard
from cpmines.reasons.explanation import explain
from cpmines.reasons.phrases import place
from cpmines.ui import terminal
from cpmines.ui.reasons import draw_steps


@click.command(epilog="Example: cpmines explain models/expert.mine --cell 5,26")
@click.argument("file", type=options.INPUT)
@click.option("--cell", type=options.CELL, metavar="R,C", help="Only the steps this cell needs.")
@options.as_json
@board_options
@options.time_limit
def command(
    file: str, cell: Cell | None, as_json: bool, load: Callable[[str], Board], time_limit: float
) -> Status:
    """Say why the certain cells are certain, easiest first."""
    board = load(file)
    budget = Budget(time_limit)
    try:
        explanation = explain(board, cell, time_limit=time_limit)
    except InconsistentBoard:
        return answers.give_verdict(*answers.diagnosis(board, budget), as_json, steps=[])
    if as_json:
        steps = [vars(step) for step in explanation.steps]
        fields = answers.flag_fields(explanation) | answers.limit_fields(explanation.limit)
        terminal.print_json({"steps": steps} | fields)
    elif explanation.steps:
        answers.show(draw_steps(board, explanation, terminal.console().width))
    elif explanation.complete and cell:
        print(f"{place(cell)} is not certain: it is a mine in some layouts and safe in others.")
    elif explanation.complete:
        print("No covered cell is certain, so there is nothing to explain.")
    # A proof of one cell holds whatever the flags are.
    if explanation.unproved_flags and not (cell and explanation.steps):
        answers.note_unproved_flags()
    return answers.status_at(explanation.limit)
