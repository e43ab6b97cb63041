"""`cpmines verify`: a grid against its formula, or the tiles against their truth tables."""

from collections.abc import Callable
from dataclasses import asdict

import click

import cpmines
from cpmines.board import Board
from cpmines.cli import options
from cpmines.cli.boards import board_options
from cpmines.cli.reduce import layout_option
from cpmines.cli.status import Status
from cpmines.formats import source
from cpmines.reduction.building import reduce
from cpmines.reduction.dimacs import read_formula
from cpmines.reduction.formula import Formula
from cpmines.reduction.verification import Verification, verify
from cpmines.support.words import digits
from cpmines.ui import terminal

_ROW = "{:6}  {:4}  {:5}  {:23}  {:5}  {}"
_VERDICTS = ("satisfiable", "consistent", "is_reduction", "agree", "assignment")
_COUNTS = ("models", "solutions", "solutions_without_total")


@click.command(epilog="Example: cpmines verify models/xor.cnf models/xor.mine --count")
@click.argument("formula_file", type=options.INPUT, metavar="[FORMULA.cnf]", required=False)
@click.argument("grid_file", type=options.INPUT, metavar="[GRID.mine]", required=False)
@layout_option
@click.option("--count", is_flag=True, help="Compare all layouts with the models, not just one.")
@click.option("--gadgets", is_flag=True, help="Prove each tile against its truth table instead.")
@board_options
@options.time_limit
@options.as_json
def command(
    formula_file: str | None,
    grid_file: str | None,
    layout: str,
    count: bool,
    gadgets: bool,
    load: Callable[[str], Board],
    time_limit: float,
    as_json: bool,
) -> Status:
    """Check a grid against its SAT formula.

    Solves the grid as an ordinary board, reads the assignment from its variable cells, and
    compares that with the formula solved directly. Without a grid file, it builds the grid.
    A grid that is not the formula's reduction can pass only with --count.
    """
    if gadgets != (formula_file is None):
        raise click.UsageError("give either a formula or --gadgets")
    if formula_file is None:
        return _prove_gadgets(as_json)
    if formula_file == grid_file == source.STANDARD_INPUT:
        raise click.UsageError("only one of the formula and the grid can be standard input")

    formula = read_formula(formula_file)
    if grid_file is None:
        with source.naming(source.name_of(formula_file)):
            built = reduce(formula, layout).board
        board = _as_asked(built)
    else:
        board = load(grid_file)
    found = verify(formula, board, count=count, time_limit=time_limit)
    if as_json:
        terminal.print_json(_json(found, count))
    else:
        _describe(found, formula, board, count)
    if count and formula.projected:
        terminal.note("The formula's projection is not applied: the count is over all variables.")
    if found.limit:
        terminal.note(f"Stopped early: {found.limit}.")
    return {True: Status.DONE, False: Status.NO, None: Status.LIMIT}[found.agree]


def _as_asked(board: Board) -> Board:
    """Apply the board options to a grid that was built rather than read."""
    asked = click.get_current_context().params
    if asked["no_mine_count"] or asked["mines"] is not None:
        board = board.with_total(asked["mines"])
    return board.with_flags(asked["flags"])


def _json(found: Verification, count: bool) -> dict[str, object]:
    answer = {name: vars(found)[name] for name in _VERDICTS}
    if count:
        answer |= {name: _digits(vars(found)[name]) for name in _COUNTS}
    return answer | {name: text for name in ("reason", "limit") if (text := vars(found)[name])}


def _digits(count: int | None) -> str | None:
    return None if count is None else digits(count)


def _describe(found: Verification, formula: Formula, board: Board, count: bool) -> None:
    lines = {
        "Formula": {True: "satisfiable", False: "unsatisfiable", None: None}[found.satisfiable],
        "Grid": {True: "consistent", False: "inconsistent", None: None}[found.consistent],
    }
    if found.assignment:
        lines["Assignment"] = " ".join(map(str, found.assignment))
    if count:
        models = "Models over all variables" if formula.projected else "Models"
        lines[models] = _digits(found.models)
        if board.total_mines is not None:
            lines[f"Layouts with {board.total_mines} mines"] = _digits(found.solutions)
        lines["Layouts with any total"] = _digits(found.solutions_without_total)
    for label, value in lines.items():
        click.echo(f"{label}: {value or 'unknown'}")
    if found.agree and not found.is_reduction:
        click.echo("The grid is not the formula's reduction, but they match one to one.")
    if found.agree is not None:
        click.echo("They agree." if found.agree else f"They disagree: {found.reason}.")


def _prove_gadgets(as_json: bool) -> Status:
    gadgets = cpmines.verify_gadgets()
    proved = all(gadget.proved for gadget in gadgets)
    if as_json:
        terminal.print_json({"proved": proved, "gadgets": list(map(asdict, gadgets))})
    else:
        click.echo(_ROW.format("Tile", "Size", "Ports", "Layouts", "Mines", "Verdict"))
        for gadget in gadgets:
            size, ports = f"{gadget.cols}x{gadget.rows}", f"{gadget.inputs}>{gadget.outputs}"
            table = " ".join(map(">".join, gadget.table))
            mines = ",".join(map(str, gadget.mines))
            verdict = "proved" if gadget.proved else "FAILED"
            click.echo(_ROW.format(gadget.name, size, ports, table, mines, verdict))
    return Status.DONE if proved else Status.NO
