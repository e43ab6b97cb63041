"""What the commands on one board print in common."""

from collections.abc import Iterable
from textwrap import fill

import click
from click.core import ParameterSource
from rich.text import Text

import cpmines
from cpmines.app import questions
from cpmines.app.answers import Diagnosis
from cpmines.board import Minefield
from cpmines.budget import Budget
from cpmines.cli import terminal
from cpmines.cli.status import Status, report
from cpmines.edges import ALL_EDGES, in_order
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
    return status_at(verdict.limit)


def give_diagnosis(diagnosis: Diagnosis, budget: Budget, as_json: bool) -> Status:
    """The same for an inconsistent board."""
    give_verdict(diagnosis.facts, diagnosis.verdict, as_json)
    suggest_open_edges(diagnosis.facts, budget, as_note=as_json)
    return Status.NO


def suggest_open_edges(
    facts: Minefield, budget: Budget, *, as_note: bool, source: str | None = None
) -> None:
    """Name the option, if it would mend an inconsistent board."""
    if not (edges := questions.mending_edges(facts, budget)):
        return
    if facts.from_screenshot:  # It may be cut at any edge, and opening one too many is safe.
        edges = ALL_EDGES
    option = f"--open-edges {'all' if edges == ALL_EDGES else ','.join(in_order(edges))}"
    asked = click.get_current_context().params
    for name in ("mines", "mines_left"):
        option += "" if asked[name] is None else f" in place of --{name.replace('_', '-')}"
    text = f"If this is only a part of a board, give {option}: then a layout fits."
    if edges != ALL_EDGES:  # An edge that is wrongly left closed may give false certain cells.
        text += " Add any other edge at which the board goes on."
    if as_note:
        note_on(source, text)
    else:
        show([Text(), Text(fill(text, max(terminal.console().width, 20), break_on_hyphens=False))])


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
