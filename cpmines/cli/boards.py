"""The options of every command that reads a board."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from cpmines.assumptions import assumed_values
from cpmines.board import FLAG_MODES, Board, Cell
from cpmines.cli import terminal
from cpmines.cli.options import CELL
from cpmines.cli.remedies import with_options
from cpmines.errors import InputError
from cpmines.formats import source
from cpmines.formats.readers import READERS
from cpmines.formats.text import mine
from cpmines.formats.text.symbols import parse as parse_symbols
from cpmines.reading import Loaded, ReadOptions, load_file, load_named
from cpmines.reading.options import check_options

T = TypeVar("T")

_CLIPBOARD = "the clipboard"
_TAKE_PUZZLES = "only solve, explain, check and compare take it"
_OPTIONS = (
    click.option(
        "--clipboard", is_flag=True, help="Read the picture, file or text that you have copied."
    ),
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
    click.option(
        "--mines-left",
        type=int,
        metavar="N",
        help="What the game's counter shows; the total is this plus the flags.",
    ),
    click.option("--no-mine-count", is_flag=True, help="Ignore the file's count of mines."),
    click.option(
        "--open-edges",
        metavar="LIST",
        help="Where a part of a board goes on: all, none, or some of top,bottom,left,right.",
    ),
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
    click.option("--crop", metavar="X,Y,W,H", help="Where the board is in a picture, in pixels."),
    click.option("--grid", metavar="WxH", help="How many cells the board in a picture has."),
)
_ASSUME = click.option(
    "--assume",
    multiple=True,
    metavar="R,C=mine|safe|N",
    help="What if this covered cell is a mine, is safe, or shows this number? May be repeated.",
)


def board_options(command: Callable[..., T]) -> Callable[..., T]:
    """Add the board options, and hand the command `load: Callable[[str], Board]` in their place.

    The command's argument `file` may be None.
    """

    @functools.wraps(command)
    def with_board(*, load: Callable[[str], Loaded], **others: Any) -> T:
        def load_board(name: str) -> Board:
            return load(name).as_board("this command takes only a classic, whole board")

        return command(load=load_board, **others)

    return _reading_options(with_board, needs_input=False)


def fragment_options(command: Callable[..., T]) -> Callable[..., T]:
    """The same for a command that takes fragments too, and needs its `file` or `files`."""

    @functools.wraps(command)
    def with_fragment(*, load: Callable[[str], Loaded], **others: Any) -> T:
        return command(load=lambda name: load(name).as_board_or_fragment(_TAKE_PUZZLES), **others)

    return _reading_options(with_fragment)


def puzzle_options(command: Callable[..., T]) -> Callable[..., T]:
    """The same for a command that takes any puzzle. Its `load` gives all that was `Loaded`."""

    @functools.wraps(command)
    def with_puzzle(*, load: Callable[[str], Loaded], assume: tuple[str, ...], **others: Any) -> T:
        def load_puzzle(name: str) -> Loaded:
            loaded = load(name)
            return loaded._replace(board=loaded.as_puzzle(assume)) if assume else loaded

        list(assumed_values(assume))  # Refused once, rather than for each file.
        return command(load=load_puzzle, **others)

    return _reading_options(_ASSUME(with_puzzle))


def _reading_options(command: Callable[..., T], needs_input: bool = True) -> Callable[..., T]:
    @functools.wraps(command)
    def with_load(
        *,
        clipboard: bool,
        format_name: str | None,
        mines: int | None,
        mines_left: int | None,
        no_mine_count: bool,
        open_edges: str | None,
        flags: str,
        first_click: Cell | None,
        symbols: str | None,
        crop: str | None,
        grid: str | None,
        **others: Any,
    ) -> T:
        options = ReadOptions(
            format=format_name,
            total_mines=mines,
            mines_left=mines_left,
            mine_count=not no_mine_count,
            open_edges=open_edges,
            flags=flags,
            first_click=first_click,
            symbols=symbols,
            crop=crop,
            grid=grid,
        )
        check_options(options)  # These two refuse once, rather than for each file.
        parse_symbols(symbols or "")
        argument, data = "files" if "files" in others else "file", None
        if clipboard and others[argument] not in (None, ()):
            raise InputError("give either a file or --clipboard")
        if clipboard and others.get("watch"):
            raise InputError("--watch needs a file, not the clipboard")
        if clipboard:
            name, data = _pasted()
            others[argument] = (name,) if argument == "files" else name
        elif needs_input and others[argument] in (None, ()):
            raise InputError("give the board: a file, - for standard input, or --clipboard")
        return command(load=functools.partial(_load, data=data, options=options), **others)

    for option in reversed(_OPTIONS):
        option(with_load)
    return with_load


def _pasted() -> tuple[str, bytes | str | None]:
    """The input's name and content. A copied file goes by its path, so no output replaces it."""
    from cpmines.cli.clipboard import paste  # Loads Pillow.

    with source.naming(_CLIPBOARD):
        content = paste()
    return (str(content), None) if isinstance(content, Path) else (_CLIPBOARD, content)


def _load(name: str, data: bytes | str | None, options: ReadOptions) -> Loaded:
    loaded = load_file(name, options) if data is None else load_named(name, data, options)
    if loaded.sighting:
        terminal.note(f"{loaded.name}: read this from the picture (H is covered, F a flag):")
        terminal.quote(mine.write(loaded.board))
    for message in loaded.messages:
        terminal.note(with_options(message))
    return loaded
