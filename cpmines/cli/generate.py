"""`cpmines generate`: seeded layouts for other games, or positions to solve."""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile

import click
import numpy as np

from cpmines.app import serialiser
from cpmines.board import LEVELS, Cell
from cpmines.cli import options, terminal
from cpmines.cli.json_lines import print_json
from cpmines.cli.positions import Share, give_positions
from cpmines.errors import InputError, LimitReached
from cpmines.formats import mbf
from cpmines.game.generation import Deal, generate
from cpmines.game.positions import random_positions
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
    "--reveal",
    type=Share(),
    help="Make positions, as .mine text, in which this share of the safe cells show their numbers.",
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
    help="Write to a file: one layout as .mbf, each position as a numbered .mine, else JSON lines.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON even with --output or --reveal.")
def command(
    level: str | None,
    size: tuple[int, int] | None,
    mines: int | None,
    no_guess: bool,
    first_click: Cell | None,
    reveal: float | None,
    count: int,
    seed: int | None,
    time_limit: float,
    output: Path | None,
    as_json: bool,
) -> None:
    """Make layouts for other games, or positions to solve. The default level is expert."""
    rows, cols, mines = options.game_shape(level, size, mines) or LEVELS["expert"]
    output = options.file_of(output)
    if reveal is not None:
        if no_guess or first_click:
            raise InputError(
                "--reveal makes positions with no first click: drop --no-guess and --first-click"
            )
        boards = random_positions(rows, cols, mines, reveal, seed, time_limit)
        give_positions(boards, count, output, as_json)
        return
    options.check_outputs([], output)
    if output and output.suffix.lower() == ".mine":
        raise InputError(
            "a .mine file holds a position, not where the mines are:"
            " write .mbf or JSON, or add --reveal",
            str(output),
        )
    if output and _is_mbf(output):
        if count > 1:
            raise InputError("an .mbf file holds one board: drop --count, or write JSON")
        mbf.write(np.zeros((rows, cols), np.bool_))  # Refuses a size before the work, not after.
    deals = generate(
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
        _write(deals, count, output, as_json)
    else:
        for deal in deals:
            print_json(serialiser.generate(deal))


def _is_mbf(path: Path) -> bool:
    return path.suffix.lower() == ".mbf"


def _write(deals: Iterable[Deal], count: int, output: Path, as_json: bool) -> None:
    """The boards wait in a temporary file, which the system removes however the command ends."""
    methods: Counter[str] = Counter()
    with ExitStack() as held:
        try:
            lines = held.enter_context(TemporaryFile())
            with terminal.progress("Boards", count) as advance:
                for deal in deals:
                    lines.write(f"{serialiser.dumps(serialiser.generate(deal))}\n".encode())
                    methods[deal.method] += 1
                    advance(1)
            lines.seek(0)
        except OSError as error:
            with suppress(OSError):
                held.close()  # It would try the write again, and hide this error.
            cause = f"cannot keep its boards in the temporary folder meanwhile: {error.strerror}"
            raise InputError(cause, str(output)) from None
        except LimitReached:
            if methods:
                terminal.note(
                    f"{output} was not written: only {methods.total():,} of {count:,} boards were"
                    " found. Without --output, each is printed as soon as it is found."
                )
            raise
        write_whole(output, mbf.write(deal.layout) if _is_mbf(output) else lines)
        if as_json:
            lines.seek(0)
            for line in lines:
                click.echo(line.decode(), nl=False)
        else:
            _summarise(deal.first_click, methods)


def _summarise(first_click: Cell, methods: Counter[str]) -> None:
    click.echo("First click: {},{}".format(*first_click))
    for method, words in _METHODS.items():
        if count := methods[method]:
            click.echo(f"{counted_noun(count, 'board')} {words}")
