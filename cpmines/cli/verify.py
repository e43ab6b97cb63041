"""`cpmines verify`: a grid against its formula, or the tiles against their truth tables."""

from collections.abc import Callable

import click

import cpmines
from cpmines.app import serialiser
from cpmines.board import Board
from cpmines.cli import options, terminal
from cpmines.cli.boards import board_options
from cpmines.cli.json_lines import print_json
from cpmines.cli.reduce import layout_option, load_formula
from cpmines.cli.status import Status
from cpmines.cli.views.verification import findings, gadget_table
from cpmines.formats import source
from cpmines.reduction.building import reduce
from cpmines.reduction.verification import verify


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

    formula = load_formula(formula_file)
    if grid_file is None:
        with source.naming(source.name_of(formula_file)):
            built = reduce(formula, layout).board
        board = _as_asked(built)
    else:
        board = load(grid_file)
    found = verify(formula, board, count=count, time_limit=time_limit)
    if as_json:
        print_json(serialiser.verify(found, counted=count))
    else:
        click.echo("\n".join(findings(found, formula, board, counted=count)))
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


def _prove_gadgets(as_json: bool) -> Status:
    gadgets = cpmines.verify_gadgets()
    if as_json:
        print_json(serialiser.verify_gadgets(gadgets))
    else:
        click.echo("\n".join(gadget_table(gadgets)))
    return Status.DONE if all(gadget.proved for gadget in gadgets) else Status.NO
