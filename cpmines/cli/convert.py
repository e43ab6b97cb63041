"""`cpmines convert`: a board from any format into another."""

from collections.abc import Callable
from pathlib import Path

import click

from cpmines.board import Minefield
from cpmines.cli import options
from cpmines.cli.boards import fragment_options
from cpmines.cli.status import Status
from cpmines.formats.writers import WRITERS, format_board
from cpmines.support.files import write_whole


@click.command(epilog="Example: cpmines convert models/readFile.txt --to link")
@click.argument("file", type=options.INPUT, required=False)
@click.option(
    "--to",
    "target",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    required=True,
    help="readFile.txt, .mine, a JSMinesweeper link, or DIMACS CNF with a model for each layout.",
)
@click.option("--output", type=options.OUTPUT, metavar="F", help="Write to a file, not the screen.")
@fragment_options
def command(
    file: str, target: str, output: Path | None, load: Callable[[str], Minefield]
) -> Status:
    """Write a board in another format.

    FILE may also be a link, a game ID, or - for standard input.
    """
    output = options.file_of(output)
    options.check_outputs([file], output)
    text = format_board(load(file), target)
    if output:
        write_whole(output, text)
    else:
        click.echo(text, nl=False)
    return Status.DONE
