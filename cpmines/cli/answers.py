"""What the commands on one board print in common, and their answers as JSON objects."""

from collections.abc import Iterable

import click
import numpy as np
from click.core import ParameterSource
from rich.text import Text

from cpmines.board import Board, cells_of
from cpmines.budget import Budget
from cpmines.cli.status import Status
from cpmines.engines.flags import Judged
from cpmines.reasons.flags import facts_in_conflict
from cpmines.reasons.verdict import Verdict, diagnose
from cpmines.result import Result
from cpmines.support.words import digits
from cpmines.ui import terminal
from cpmines.ui.reasons import draw_verdict

Fields = dict[str, object]


def show(lines: Iterable[Text]) -> None:
    console = terminal.console()
    for line in lines:
        console.print(line)


def show_verdict(board: Board, verdict: Verdict) -> None:
    show(draw_verdict(board, verdict, terminal.console().width))


def give_verdict(board: Board, verdict: Verdict, as_json: bool, **fields: object) -> Status:
    """Answer with a verdict. In JSON, `fields` come before its own."""
    if as_json:
        terminal.print_json(fields | verdict_fields(verdict))
    else:
        show_verdict(board, verdict)
    status = status_at(verdict.limit)
    return Status.NO if verdict.consistent is False else status


def diagnosis(board: Board, budget: Budget) -> tuple[Board, Verdict]:
    """Why a board could not be solved, and the board that this reason speaks of."""
    facts = facts_in_conflict(board, budget.share(0.3))
    return facts, diagnose(board, facts, budget)


def note_on(source: str | None, message: str) -> None:
    """A note that names its input, where there are several."""
    terminal.note(f"{source}: {message}" if source else message)


def note_unproved_flags(source: str | None = None) -> None:
    note_on(
        source,
        "Flags that the numbers do not prove count as covered cells;"
        " --flags trust takes them as mines.",
    )


def note_unused_density(board: Board, source: str | None = None) -> None:
    """Say so if `--density` was given for a board that has a total."""
    given = click.get_current_context().get_parameter_source("density")
    if given is ParameterSource.COMMANDLINE and board.total_mines is not None:
        note_on(
            source,
            "--density is not used, since the board has a total; --no-mine-count drops the total.",
        )


def status_at(limit: str | None) -> Status:
    """Say which limit ended the work, if one did."""
    if limit is None:
        return Status.DONE
    terminal.note(f"Incomplete: {limit}. What is shown was proved; the rest is unknown.")
    return Status.LIMIT


def result_fields(board: Board, result: Result) -> Fields:
    chances = result.probabilities
    return _board_fields(board, result.engine) | {
        "consistent": result.consistent,
        "complete": result.complete,
        "solutions": None if result.solutions is None else digits(result.solutions),
        "log10_solutions": result.log10_solutions,
        "safe": cells_of(chances == 0),
        "mines": cells_of(chances == 1),
        "probabilities": [np.where(np.isnan(row), np.array(None), row).tolist() for row in chances],
        **flag_fields(result),
        **density_fields(result.density),
    }


def no_result_fields(board: Board, engine: str, verdict: Verdict) -> Fields:
    return _board_fields(board, engine) | {
        "consistent": False,
        "complete": True,
        "solutions": "0",
        "log10_solutions": None,
        "safe": [],
        "mines": [],
        "probabilities": None,
        "unproved_flags": [],
        "wrong_flags": [],
        "reason": verdict_fields(verdict),
    }


def verdict_fields(verdict: Verdict) -> Fields:
    fields: Fields = {"consistent": verdict.consistent}
    if verdict.consistent:
        fields["layout"] = verdict.layout
    elif verdict.consistent is False:
        fields["conflict"] = verdict.conflict
        fields["uses_mine_count"] = verdict.uses_mine_count
        fields["wrong_flags"] = verdict.wrong_flags
        if verdict.uses_mine_count:
            fields["possible_totals"] = verdict.possible_totals
        fields["text"] = verdict.text
    return fields | limit_fields(verdict.limit)


def flag_fields(answer: Judged) -> Fields:
    return {"unproved_flags": answer.unproved_flags, "wrong_flags": answer.wrong_flags}


def density_fields(density: float | None) -> Fields:
    return {} if density is None else {"density": density}


def limit_fields(limit: str | None) -> Fields:
    return {"complete": False} if limit else {}


def _board_fields(board: Board, engine: str) -> Fields:
    return {
        "rows": board.rows,
        "cols": board.cols,
        "total_mines": board.total_mines,
        "engine": engine,
    }
