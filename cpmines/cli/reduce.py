"""`cpmines reduce`: the Minesweeper grid of a SAT formula."""

from pathlib import Path

import click

from cpmines.app import serialiser
from cpmines.cli import options, terminal
from cpmines.cli.json_lines import print_json
from cpmines.errors import InputError
from cpmines.formats import source
from cpmines.formats.text import mine
from cpmines.pictures import check_picture
from cpmines.reduction import dimacs
from cpmines.reduction.building import STYLES, Reduction, checked_size, reduce
from cpmines.reduction.formula import Formula
from cpmines.support.files import write_whole

layout_option = click.option(
    "--layout",
    type=click.Choice(list(STYLES), case_sensitive=False),
    default="layered",
    show_default=True,
    help="A tree of gates, or a smaller grid with one wire for each clause.",
)


@click.command(epilog="Example: cpmines reduce models/xor.cnf --output xor.mine --image xor.png")
@click.argument("formula_file", type=options.INPUT, metavar="FORMULA.cnf")
@click.option(
    "--output",
    type=options.OUTPUT,
    required=True,
    metavar="GRID.mine",
    help="Where to write the grid; - for standard output.",
)
@layout_option
@click.option("--image", type=options.OUTPUT, metavar="F", help="Draw the circuit: .png or .svg.")
@options.as_json
def command(
    formula_file: str, output: Path, layout: str, image: Path | None, as_json: bool
) -> None:
    """Build a Minesweeper grid from a SAT formula.

    The formula is in DIMACS CNF. The grid has one layout of mines for each of its models.
    """
    file = options.file_of(output, as_json=as_json)
    options.check_outputs([formula_file], file, image)
    if image:
        check_picture(image)
    formula = load_formula(formula_file)
    with source.naming(source.name_of(formula_file)):
        checked_size(formula, layout)
    if image:
        _draw(formula, layout, image)

    reduction = reduce(formula, layout)
    if file is None:
        click.echo(mine.write(reduction.board), nl=False)
        return
    write_whole(file, mine.write(reduction.board))
    if as_json:
        print_json(serialiser.reduce(reduction))
    else:
        _describe(reduction, file)


def load_formula(name: str) -> Formula:
    loaded = dimacs.load_file(name)
    for message in loaded.messages:
        terminal.note(message)
    return loaded.formula


def _draw(formula: Formula, layout: str, image: Path) -> None:
    from cpmines.pictures import circuit, figures  # Loads Matplotlib.

    try:
        figure = circuit.draw_circuit(formula, layout)
    except InputError as too_large:
        raise InputError(f"{too_large}: leave out --image") from None
    figures.save_figure(figure, image)


def _describe(reduction: Reduction, output: Path) -> None:
    click.echo(
        f"Wrote {terminal.printable(str(output))}: {reduction.cols}x{reduction.rows}, "
        f"{reduction.total_mines:,} mines, {reduction.covered:,} covered cells."
    )
    if reduction.variables:
        last = len(reduction.variables)
        cells = [f"x{v} at {row},{col}" for v, (row, col) in reduction.variables.items()]
        listed = cells if last <= 4 else [*cells[:2], "...", cells[-1]]
        click.echo(f"A variable is true when its cell holds a mine: {'; '.join(listed)}.")
    if reduction.output:
        click.echo("The output cell is {},{}.".format(*reduction.output))
