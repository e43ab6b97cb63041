"""`cpmines generate`: seeded boards for other games."""

from collections.abc import Iterable
from pathlib import Path

import click
import numpy as np

from cpmines.app import serialiser
from cpmines.board import LEVELS, Cell
from cpmines.cli import options, terminal
from cpmines.cli.json_lines import print_json
from cpmines.errors import InputError
from cpmines.formats import mbf
from cpmines.game.generation import Deal, generate
from cpmines.support.files import write_whole
from cpmines.support.words import counted_noun

_METHODS = {
    "random": "dealt at random",
    "rejection": "found by rejection sampling: uniform among the boards that need no guess",
    "repair": "found by repair, since rejection sampling was not practical: not uniform",
}


@click.command("generate", epilog="Example: cpmines generate --level expert --no-guess --seed 1")
@options.level
@options.size
@options.game_mines
@click.option("--no-guess", is_flag=True, help="Only boards that logic alone can clear.")
@click.option(
    "--first-click",
    type=options.CELL,
    metavar="R,C",
    help="The safe cell to begin with.  [default: 3,3; nearer the corner on small boards]",
)
@click.option(
    "--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many boards."
)
@options.seed
@options.time_limit
@click.option(
    "--output",
    type=options.OUTPUT,
    metavar="F",
    help="Write to a file: one board if it ends in .mbf, else JSON lines.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the JSON even with --output.")
def command(
    level: str | None,
    size: tuple[int, int] | None,
    mines: int | None,
    no_guess: bool,
    first_click: Cell | None,
    count: int,
    seed: int | None,
    time_limit: float,
    output: Path | None,
    as_json: bool,
) -> None:
    """Make boards for other games, one line of JSON each. The default level is expert."""
    rows, cols, mines = options.game_shape(level, size, mines) or LEVELS["expert"]
    output = options.file_of(output)
    options.check_outputs([], output)
    if output and output.suffix.lower() == ".mine":
        raise InputError(
            "a .mine file holds a position, not where the mines are: write .mbf or JSON",
            str(output),
        )
    if output and _is_mbf(output):
        if count > 1:
            raise InputError("an .mbf file holds one board: drop --count, or write JSON")
        mbf.write(np.zeros((rows, cols), np.bool_))  # Refuses a size before the work, not after.
    deals: Iterable[Deal] = generate(
        rows,
        cols,
        mines,
        no_guess=no_guess,
        first_click=first_click,
        count=count,
        seed=seed,
        time_limit=time_limit,
    )
    if output:
        deals = _write(deals, count, output)
        if not as_json:
            _summarise(deals)
            return
    for deal in deals:
        print_json(serialiser.generate(deal))


def _is_mbf(path: Path) -> bool:
    return path.suffix.lower() == ".mbf"


def _write(deals: Iterable[Deal], count: int, output: Path) -> list[Deal]:
    made = []
    with terminal.progress("Boards", count) as advance:
        for deal in deals:
            made.append(deal)
            advance(1)
    if _is_mbf(output):
        write_whole(output, mbf.write(made[0].layout))
    else:
        lines = (serialiser.dumps(serialiser.generate(deal)) + "\n" for deal in made)
        write_whole(output, "".join(lines))
    return made


def _summarise(deals: list[Deal]) -> None:
    row, col = deals[0].first_click
    click.echo(f"First click: {row},{col}")
    for method, words in _METHODS.items():
        if count := sum(deal.method == method for deal in deals):
            click.echo(f"{counted_noun(count, 'board')} {words}")
