"""The options of every command that reads a board."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import click

from cpmines.assumptions import assumed_values
from cpmines.board import FLAG_MODES, Board, Cell, Minefield
from cpmines.cli import terminal
from cpmines.cli.options import CELL
from cpmines.cli.remedies import with_options
from cpmines.errors import InputError
from cpmines.formats.readers import READERS
from cpmines.formats.text.symbols import parse as parse_symbols
from cpmines.reading import Loaded, ReadOptions, load_file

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
_ASSUME = click.option(
    "--assume",
    multiple=True,
    metavar="R,C=mine|safe|N",
    help="What if this covered cell is a mine, is safe, or shows this number? May be repeated.",
)


def board_options(command: Callable[..., T]) -> Callable[..., T]:
    """Add the board options, and hand the command `load: Callable[[str], Board]` in their place."""

    @functools.wraps(command)
    def with_board(*, load: Callable[[str], Loaded], **others: Any) -> T:
        def load_board(name: str) -> Board:
            return load(name).as_board("only solve, explain, check and compare take it")

        return command(load=load_board, **others)

    return _reading_options(with_board)


def puzzle_options(command: Callable[..., T]) -> Callable[..., T]:
    """The same for a command that takes puzzles too. A classic board is still a `Board`."""

    @functools.wraps(command)
    def with_puzzle(*, load: Callable[[str], Loaded], assume: tuple[str, ...], **others: Any) -> T:
        def load_puzzle(name: str) -> Minefield:
            return load(name).as_puzzle(assume) if assume else load(name).board

        list(assumed_values(assume))  # Refused once, rather than for each file.
        return command(load=load_puzzle, **others)

    return _reading_options(_ASSUME(with_puzzle))


def _reading_options(command: Callable[..., T]) -> Callable[..., T]:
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


def _load(name: str, options: ReadOptions) -> Loaded:
    loaded = load_file(name, options)
    for message in loaded.messages:
        terminal.note(with_options(message))
    return loaded
