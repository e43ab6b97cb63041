"""`cpmines check`: whether any layout fits, and whether a guess is needed."""

from collections.abc import Callable

import click

from cpmines.board import Board
from cpmines.budget import Budget
from cpmines.cli import answers, options
from cpmines.cli.boards import board_options
from cpmines.cli.status import Status, report
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.reasons import verdict as verdicts
from cpmines.ui import terminal


@click.command(epilog="Example: cpmines check models/expert.mine --must-guess")
@click.argument("file", type=options.INPUT)
@click.option("--must-guess", is_flag=True, help="Say only whether some cell is provably safe.")
@options.as_json
@board_options
@options.time_limit
def command(
    file: str, must_guess: bool, as_json: bool, load: Callable[[str], Board], time_limit: float
) -> Status:
    """Find a layout that fits the board, or why none does."""
    board = load(file)
    if must_guess:
        return _without_spoilers(board, as_json, time_limit)
    return answers.give_verdict(board, verdicts.check(board, time_limit=time_limit), as_json)


def _without_spoilers(board: Board, as_json: bool, time_limit: float) -> Status:
    try:
        result = verdicts.look_for_safe_cell(board, Budget(time_limit))
    except (InconsistentBoard, LimitReached) as error:
        if as_json:
            cause = "complete" if isinstance(error, LimitReached) else "consistent"
            terminal.print_json({"must_guess": None, cause: False})
        if isinstance(error, LimitReached) and not board.flags_trusted:
            answers.note_unproved_flags()
        return report(error)
    must_guess = verdicts.needs_guess(board, result)
    if as_json:
        terminal.print_json({"must_guess": must_guess})
    elif must_guess:
        click.echo("No covered cell is provably safe: any further click is a guess.")
    elif result.is_safe.any():
        click.echo("You need not guess: some cell is provably safe.")
    else:
        click.echo("You need not guess: every safe cell is open, and the game is won.")
    if must_guess and result.unproved_flags:  # Trusting flags could only prove more cells safe.
        answers.note_unproved_flags()
    return Status.DONE
