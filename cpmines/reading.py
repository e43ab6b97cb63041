"""Reading a board in whichever format it comes.

This stands above the engines, because where symbols stay ambiguous it asks which reading fits.
"""

import logging
import os
import shlex
from pathlib import Path
from typing import TypedDict, Unpack

from cpmines.arguments import check_choice
from cpmines.board import FLAG_MODES, Board, Cell
from cpmines.errors import InputError, LimitReached
from cpmines.formats import source, symbols
from cpmines.formats.document import Document, Reading
from cpmines.formats.layout import numbers_can_hold
from cpmines.formats.readers import holds_its_board, reader_for
from cpmines.limits import Deadline
from cpmines.words import counted_noun

_log = logging.getLogger(__name__)
_FIT_SECONDS = 5
_LONGEST_NAME = 50


class ReadOptions(TypedDict, total=False):
    """The keywords of `read_board` and `parse_board`."""

    format: str | None
    """A name that `--format` takes; detected if None."""
    total_mines: int | None
    """The total, in place of the input's own."""
    mine_count: bool
    """False to read the board with no total."""
    flags: str
    """Whether to "check" flags against the numbers, to "trust" them or to "ignore" them."""
    first_click: Cell | None
    """The cell to open where the input holds a layout."""
    symbols: str | None
    """What symbols mean, as in ".=zero,x=covered"."""


def read_board(path: str | os.PathLike[str], **options: Unpack[ReadOptions]) -> Board:
    """The board in a file, on standard input for `-`, or in a link or game ID given as the path."""
    name = source.name_of(path)
    if isinstance(path, str) and path != source.STANDARD_INPUT and not os.path.lexists(path):
        short = name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "..."
        with source.naming(short):
            if holds_its_board(path) or (options.get("format") == "link" and path.isalnum()):
                return _parse(path, short, options)
    if not options.get("format") and Path(name).suffix.lower() == ".mbf":
        options["format"] = "mbf"
    with source.naming(name):
        return _parse(source.read_bytes(path), name, options)


def parse_board(text: str | bytes, **options: Unpack[ReadOptions]) -> Board:
    """The board in a text, or in the bytes of a file."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"parse_board takes str or bytes, not {type(text).__name__}")
    if isinstance(text, str) and text.isascii():
        text = text.encode()  # As bytes, a large .mine grid is read without being split into lines.
    return _parse(text, None, options)


def _parse(data: str | bytes, name: str | None, options: ReadOptions) -> Board:
    _check(options)
    given = symbols.parse(options.get("symbols") or "")
    document = Document(data, options.get("first_click"), given)
    readings = reader_for(document, options.get("format")).read(document)
    boards = {reading.symbols: _board_of(reading, options) for reading in readings}
    first, *others = boards
    ambiguous = any(boards[other] != boards[first] for other in others)
    meanings = _choose(boards) if ambiguous else first
    board = boards[meanings]

    notes = document.notes
    if meanings:
        why = ", the only reading that fits" if ambiguous else ""
        notes.append(
            f"read the {board.cols}x{board.rows} grid with --symbols {shlex.quote(meanings)}{why}"
        )
    if document.first_click is not None:
        notes.append("--first-click is not used: this is a position, not a layout")
    if board.total_mines is None and options.get("mine_count", True):
        notes.append("it gives no count of mines; --mines N sets the total")
    for note in notes:
        _log.info("%s", f"{name}: {note}" if name else note)
    return board


def _check(options: ReadOptions) -> None:
    if unknown := options.keys() - ReadOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    check_choice("flags", options.get("flags", "check"), FLAG_MODES)
    if options.get("total_mines") is not None and not options.get("mine_count", True):
        raise InputError("give either total_mines or mine_count=False")


def _board_of(reading: Reading, options: ReadOptions) -> Board:
    total = options.get("total_mines")
    if total is None and options.get("mine_count", True):
        total = _checked_total(reading)
    flags = options.get("flags", "check")
    board = Board(reading.grid, total, flags_trusted=flags == "trust")
    return board.without_flags() if flags == "ignore" else board


def _checked_total(reading: Reading) -> int | None:
    total, cells = reading.total, reading.grid.size
    if total is None or 0 <= total <= cells:
        return total
    if total < 0:
        cause = f"the count of mines is negative: {total}"
    else:
        cause = f"a total of {total:,} mines is more than the board's {counted_noun(cells, 'cell')}"
    raise reading.total_line.error(cause) if reading.total_line else InputError(cause)


def _choose(boards: dict[str, Board]) -> str:
    """The meanings of the only board that fits. The cheap test first: it usually settles it."""
    fitting = [meanings for meanings, board in boards.items() if numbers_can_hold(board.grid)]
    if len(fitting) > 1:
        fitting = [meanings for meanings in fitting if _may_have_layout(boards[meanings])]
    if len(fitting) == 1:
        return fitting[0]
    choices = " or ".join(f"--symbols {shlex.quote(meanings)}" for meanings in fitting or boards)
    cause = "more than one reading fits" if fitting else "no reading fits"
    raise InputError(f"its symbols are ambiguous, and {cause}: give {choices}")


def _may_have_layout(board: Board) -> bool:
    from cpmines.engines.satisfy import find_layout

    try:
        return find_layout(board, Deadline(_FIT_SECONDS)) is not None
    except LimitReached:
        return True
