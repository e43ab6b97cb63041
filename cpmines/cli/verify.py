"""`cpmines verify`: a grid against its formula, or the tiles against their truth tables."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from cpmines.app import serialiser
from cpmines.board import Board
from cpmines.cli import options, terminal
from cpmines.cli.boards import board_options
from cpmines.cli.json_lines import print_json
from cpmines.cli.reduce import layout_option, load_formula
from cpmines.cli.status import Status
from cpmines.cli.views.verification import findings, gadget_states, gadget_table
from cpmines.edges import edges_of
from cpmines.formats import source
from cpmines.pictures import check_picture
from cpmines.reduction.building import reduce
from cpmines.reduction.pieces import Tile
from cpmines.reduction.tiles import TILES
from cpmines.reduction.verification import verify

_TILES = {tile.name: tile for tile in TILES}


@click.command(epilog="Example: cpmines verify models/xor.cnf models/xor.mine --count")
@click.argument("formula_file", type=options.INPUT, metavar="[FORMULA.cnf]", required=False)
@click.argument("file", type=options.INPUT, metavar="[GRID.mine]", required=False)
@layout_option
@click.option("--count", is_flag=True, help="Compare all layouts with the models, not just one.")
@click.option("--gadgets", is_flag=True, help="Prove each tile against its truth table instead.")
@click.option(
    "--gadget",
    "names",
    type=click.Choice(list(_TILES), case_sensitive=False),
    multiple=True,
    metavar="NAME",
    help=f"Prove one tile and show its states; may be repeated. One of {', '.join(_TILES)}.",
)
@click.option(
    "--image", type=options.OUTPUT, metavar="F", help="Draw the tiles in each state: .png or .svg."
)
@board_options
@options.time_limit
@options.as_json
def command(
    formula_file: str | None,
    file: str | None,
    layout: str,
    count: bool,
    gadgets: bool,
    names: tuple[str, ...],
    image: Path | None,
    load: Callable[[str], Board],
    time_limit: float,
    as_json: bool,
) -> Status:
    """Check a grid against its SAT formula.

    Solves the grid as an ordinary board, reads the assignment from its variable cells, and
    compares that with the formula solved directly. Without a grid file, it builds the grid.
    A grid that is not the formula's reduction can pass only with --count.
    """
    if (gadgets or bool(names)) != (formula_file is None):
        raise click.UsageError(f"give either a formula or {'--gadget' if names else '--gadgets'}")
    if formula_file is None:
        tiles = [_TILES[name] for name in dict.fromkeys(names or _TILES)]
        return _prove_gadgets(tiles, image, with_states=bool(names), as_json=as_json)
    if image:
        raise click.UsageError("--image goes with --gadgets; reduce --image draws a formula's grid")
    if formula_file == file == source.STANDARD_INPUT:
        raise click.UsageError("only one of the formula and the grid can be standard input")

    formula = load_formula(formula_file)
    if file is None:
        with source.naming(source.name_of(formula_file)):
            built = reduce(formula, layout).board
        board = _as_asked(built)
    else:
        board = load(file)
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
    if edges_of(asked["open_edges"] or "none"):
        raise click.UsageError("a formula's grid is a whole board: leave out --open-edges")
    if asked["mines_left"] is not None:
        board = board.with_total(asked["mines_left"] + int(board.flags.sum()))
    if asked["no_mine_count"] or asked["mines"] is not None:
        board = board.with_total(asked["mines"])
    return board.with_flags(asked["flags"])


def _prove_gadgets(
    tiles: Sequence[Tile], image: Path | None, *, with_states: bool, as_json: bool
) -> Status:
    if image:
        options.check_outputs([], image)
        check_picture(image)
    from cpmines.reduction.gadgets import prove_tile  # Loads OR-Tools.

    proofs = {tile: prove_tile(tile) for tile in tiles}
    gadgets = list(proofs.values())
    if image:
        from cpmines.pictures import figures, gadgets as sheet  # Loads Matplotlib.

        figures.save_figure(sheet.draw_gadgets(proofs), image)
    if as_json:
        print_json(serialiser.verify_gadgets(gadgets))
    else:
        click.echo("\n".join(gadget_table(gadgets)))
        if with_states:
            click.echo("\n".join(gadget_states(proofs)))
    return Status.DONE if all(gadget.proved for gadget in gadgets) else Status.NO
