"""What the commands on one board print in common."""

from collections.abc import Iterable

import click
from click.core import ParameterSource
from rich.text import Text

import cpmines
from cpmines.board import Minefield
from cpmines.cli import terminal
from cpmines.cli.status import Status, report
from cpmines.errors import LimitReached


def show(lines: Iterable[Text]) -> None:
    console = terminal.console()
    for line in lines:
        console.print(line)


def show_verdict(board: Minefield, verdict: "cpmines.Verdict") -> None:
    from cpmines.cli.views.reasons import draw_verdict  # `solve` starts sooner without it.

    show(draw_verdict(board, verdict, terminal.console().width))


def give_verdict(board: Minefield, verdict: "cpmines.Verdict", as_json: bool) -> Status:
    """Show a verdict, unless it was printed as JSON, and give its status."""
    if not as_json:
        show_verdict(board, verdict)
    status = status_at(verdict.limit)
    return Status.NO if verdict.consistent is False else status


def report_limit(board: Minefield, error: LimitReached) -> Status:
    """For a limit that left no answer. Trusting the flags may bring one within reach."""
    if not board.flags_trusted:
        note_unproved_flags()
    return report(error)


def note_on(source: str | None, message: str) -> None:
    """A note that names its input, where there are several."""
    terminal.note(f"{source}: {message}" if source else message)


def note_unproved_flags(source: str | None = None) -> None:
    note_on(
        source,
        "Flags that the numbers do not prove count as covered cells;"
        " --flags trust takes them as mines.",
    )


def note_unused_density(board: Minefield, source: str | None = None) -> None:
    """Say so if `--density` was given for a board that has a total."""
    given = click.get_current_context().get_parameter_source("density")
    if given is ParameterSource.COMMANDLINE and board.total_mines is not None:
        note_on(
            source,
            "--density is not used, since the board has a total; --no-mine-count drops the total.",
        )


def status_at(limit: str | None, *, cells_are_known: bool = False) -> Status:
    """Say which limit ended the work, if one did."""
    if limit is None:
        return Status.DONE
    rest = "" if cells_are_known else " What is shown was proved; the rest is unknown."
    terminal.note(f"Incomplete: {limit}.{rest}")
    return Status.LIMIT
