"""`cpmines play`: the game in a terminal."""

import logging
import os
import sys

import click

from cpmines.app.setup import DIFFICULTIES, Setup
from cpmines.cli import options
from cpmines.errors import InputError
from cpmines.game.dealing import checked_game
from cpmines.game.fair import RULES
from cpmines.support.crashes import crash
from cpmines.support.interrupts import leaving_it_to
from cpmines.tui.lookalikes import use_lookalikes


@click.command("play", epilog="Example: cpmines play --difficulty hard")
@click.option(
    "--difficulty",
    type=click.Choice(list(DIFFICULTIES), case_sensitive=False),
    help="15x15 with 10%, 20% or 30% mines.  [default: easy]",
)
@options.level
@options.size
@options.game_mines
@click.option(
    "--rules",
    type=click.Choice(RULES, case_sensitive=False),
    default="fair",
    show_default=True,
    help="classic: the mines never move. no-guess: logic alone clears the board.",
)
@options.seed
def command(
    difficulty: str | None,
    level: str | None,
    size: tuple[int, int] | None,
    mines: int | None,
    rules: str,
    seed: int | None,
) -> None:
    """Play a Minesweeper in which luck has no part.

    Under the fair rules a guess loses while some cell is provably safe, and is safe while none
    is. The keys are listed on the screen; the mouse works too.
    """
    if difficulty and (level or size or mines is not None):
        raise InputError("give only one of --difficulty, --level, and --size with --mines")
    shape = options.game_shape(level, size, mines) or DIFFICULTIES[difficulty or "easy"]
    checked_game(*shape)
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise InputError("play needs a terminal; for boards to use elsewhere, see cpmines generate")

    from cpmines.tui.app import PlayApp  # Loads Textual.

    logging.disable(logging.INFO)  # A note would be written across the board.
    app = PlayApp(Setup(*shape, rules), seed)
    app.error_console.quiet = True  # Textual would print a fault's traceback, and give status 1.
    use_lookalikes()
    with leaving_it_to(app.action_interrupt):  # Only Textual can give the terminal back.
        app.run()
    if app._exception:
        crash(app._exception)
    # At once: Python's own exit would wait for a count, or tear LLVM down in mid-compile.
    sys.stdout.flush()
    os._exit(app.return_code or 0)
