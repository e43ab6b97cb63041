"""`cpmines check`: whether any layout fits, and whether a guess is needed."""

from collections.abc import Callable

import click

from cpmines.app import questions, serialiser
from cpmines.app.answers import Diagnosis, Outlook
from cpmines.board import Minefield
from cpmines.budget import Budget
from cpmines.cli import answers, options
from cpmines.cli.boards import puzzle_options
from cpmines.cli.json_lines import print_json
from cpmines.cli.status import Status, report
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.puzzle import open_edges_of
from cpmines.reading import Loaded


@click.command(epilog="Example: cpmines check models/expert.mine --must-guess")
@click.argument("file", type=options.INPUT, required=False)
@click.option("--must-guess", is_flag=True, help="Say only whether some cell is provably safe.")
@options.as_json
@puzzle_options
@options.time_limit
def command(
    file: str, must_guess: bool, as_json: bool, load: Callable[[str], Loaded], time_limit: float
) -> Status:
    """Find a layout that fits the board, or why none does."""
    board = load(file).board
    budget = Budget(time_limit)
    if must_guess:
        return _without_spoilers(board, budget, as_json)
    verdict = questions.check(board, budget)
    if as_json:
        print_json(serialiser.check(verdict))
    if verdict.consistent is False:
        return answers.give_diagnosis(Diagnosis(board, verdict), budget, as_json)
    return answers.give_verdict(board, verdict, as_json)


def _without_spoilers(board: Minefield, budget: Budget, as_json: bool) -> Status:
    outlook = questions.must_guess(board, budget)
    if as_json:
        print_json(serialiser.must_guess(outlook))
    if isinstance(outlook, InconsistentBoard):
        status = report(outlook)
        answers.suggest_open_edges(board.without_untrusted_flags(), budget, as_note=True)
        return status
    if isinstance(outlook, LimitReached):
        return answers.report_limit(board, outlook)
    if not as_json:
        click.echo(_in_words(outlook, is_fragment=bool(open_edges_of(board))))
    # Trusting flags could only prove more cells safe.
    if outlook.must_guess and outlook.has_unproved_flags:
        answers.note_unproved_flags()
    return Status.DONE


def _in_words(outlook: Outlook, is_fragment: bool) -> str:
    if is_fragment and not outlook.has_safe_cell:
        if outlook.must_guess:
            return "No cell of this fragment is provably safe; the rest of the board may have one."
        return "You need not guess in this fragment: all its safe cells are open."
    if outlook.must_guess:
        return "No covered cell is provably safe: any further click is a guess."
    if outlook.has_safe_cell:
        return "You need not guess: some cell is provably safe."
    return "You need not guess: every safe cell is open, and the game is won."
