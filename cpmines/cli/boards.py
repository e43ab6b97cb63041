"""The options of every command that reads a board."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import click

from cpmines.board import FLAG_MODES, Board, Cell
from cpmines.cli import terminal
from cpmines.cli.options import CELL
from cpmines.cli.remedies import with_options
from cpmines.errors import InputError
from cpmines.formats.readers import READERS
from cpmines.formats.text.symbols import parse as parse_symbols
from cpmines.reading import ReadOptions, load_file

T = TypeVar("T")

_OPTIONS = (
    click.option(
        "--format",
        "format_name",
        type=click.Choice(sorted(READERS), case_sensitive=False),
        metavar="NAME",
        help=f"One of {', '.join(sorted(READERS))}.  [default: detected]",
    ),
    click.option(
        "--mines",
        type=click.IntRange(min=0),
        metavar="N",
        help="The total of mines, flagged ones included; overrides the file.",
    ),
    click.option("--no-mine-count", is_flag=True, help="Ignore the file's count of mines."),
    click.option(
        "--flags",
        type=click.Choice(FLAG_MODES, case_sensitive=False),
        default="check",
        show_default=True,
        help="Check flags against the numbers, take them as mines, or take them as covered cells.",
    ),
    click.option(
        "--first-click",
        type=CELL,
        metavar="R,C",
        help="The cell to open in a file that holds only a layout.",
    ),
    click.option(
        "--symbols",
        metavar="LIST",
        help="What the symbols of a grid mean, as in '.=zero,x=covered,*=flag'.",
    ),
)


def board_options(command: Callable[..., T]) -> Callable[..., T]:
    """Add the board options, and hand the command `load: Callable[[str], Board]` in their place."""

    @functools.wraps(command)
    def with_load(
        *,
        format_name: str | None,
        mines: int | None,
        no_mine_count: bool,
        flags: str,
        first_click: Cell | None,
        symbols: str | None,
        **others: Any,
    ) -> T:
        if mines is not None and no_mine_count:
            raise InputError("give either --mines or --no-mine-count")
        parse_symbols(symbols or "")  # Refused once, rather than for each file.
        options = ReadOptions(
            format=format_name,
            total_mines=mines,
            mine_count=not no_mine_count,
            flags=flags,
            first_click=first_click,
            symbols=symbols,
        )
        return command(load=functools.partial(_load, options=options), **others)

    for option in reversed(_OPTIONS):
        option(with_load)
    return with_load


def _load(name: str, options: ReadOptions) -> Board:
    loaded = load_file(name, options)
    for message in loaded.messages:
        terminal.note(with_options(message))
    return loaded.board
