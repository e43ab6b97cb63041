"""Reading a board in whichever format it comes.

This stands above the engines, because where symbols stay ambiguous it asks which reading fits.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple, TypedDict, Unpack

from cpmines.assumptions import Assumptions
from cpmines.board import FLAG_MODES, Board, Cell, Minefield
from cpmines.errors import InputError
from cpmines.formats import source
from cpmines.formats.document import Document, Note, Reading
from cpmines.formats.readers import holds_its_board, readings_of
from cpmines.formats.text import symbols
from cpmines.puzzle import Puzzle
from cpmines.reading.choice import Candidate, choose
from cpmines.support.arguments import check_choice, check_path, check_type
from cpmines.support.messages import Keyword, Message
from cpmines.support.words import counted_noun

_log = logging.getLogger(__name__)
_LONGEST_NAME = 50
_READ_AS_PUZZLE = "parse_puzzle and read_puzzle read it"


class ReadOptions(TypedDict, total=False):
    """The keywords of every function that reads a board or a puzzle."""

    format: str | None
    """The name of a format, such as "grid"; detected if None."""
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


class Loaded(NamedTuple):
    """A board or a puzzle, and what its reader should be told."""

    board: Minefield
    notes: tuple[Note, ...]
    puzzle_cell: InputError | None
    name: str | None = None
    """What messages call the input."""

    @property
    def messages(self) -> list[str]:
        """The text of each note, after the name of the input."""
        prefix = f"{self.name}: " if self.name else ""
        return [Message(prefix, note.text) for note in self.notes]

    def as_board(self, remedy: str) -> Board:
        """For a reader that takes no puzzle. `remedy` says who does."""
        if isinstance(self.board, Board):
            return self.board
        cell = self.puzzle_cell
        assert cell
        cause = f"{cell.cause}, which no classic board has: {remedy}"
        raise InputError(cause, self.name, cell.line, cell.column)

    def as_puzzle(self, assume: Assumptions = ()) -> Puzzle:
        puzzle = Puzzle(self.board.grid, self.board.total_mines, self.board.flags_trusted)
        with source.naming(self.name) if self.name else nullcontext():
            return puzzle.assuming(assume)


def read_board(path: str | os.PathLike[str], **options: Unpack[ReadOptions]) -> Board:
    """The board in a file, on standard input for `-`, or in a link or game ID given as the path."""
    check_path(path, "parse_board(text) reads a text or bytes")
    return _logged(load_file(path, options)).as_board(_READ_AS_PUZZLE)


def parse_board(text: str | bytes, **options: Unpack[ReadOptions]) -> Board:
    """The board in a text, or in the bytes of a file."""
    remedy = "read_board(path) reads a file, and Board.from_array(rows) takes rows"
    check_type(text, str | bytes, "a str or bytes", remedy)
    return _logged(load(text, options)).as_board(_READ_AS_PUZZLE)


def read_puzzle(
    path: str | os.PathLike[str], *, assume: Assumptions = (), **options: Unpack[ReadOptions]
) -> Puzzle:
    """As `read_board`, for any board or puzzle. `assume` is as for `Puzzle.assuming`."""
    check_path(path, "parse_puzzle(text) reads a text or bytes")
    return _logged(load_file(path, options)).as_puzzle(assume)


def parse_puzzle(
    text: str | bytes, *, assume: Assumptions = (), **options: Unpack[ReadOptions]
) -> Puzzle:
    """The puzzle in a text, or in the bytes of a file."""
    check_type(text, str | bytes, "a str or bytes", "read_puzzle(path) reads a file")
    return _logged(load(text, options)).as_puzzle(assume)


def load_file(path: str | os.PathLike[str], options: ReadOptions) -> Loaded:
    """`read_board` for a front end, which shows the notes itself. Nothing is logged."""
    name = source.name_of(path)
    if isinstance(path, str) and path != source.STANDARD_INPUT and not os.path.lexists(path):
        short = name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "..."
        with source.naming(short):
            if holds_its_board(path) or (options.get("format") == "link" and path.isalnum()):
                return load(path, options)._replace(name=short)
    if not options.get("format") and Path(name).suffix.lower() == ".mbf":
        options = options | ReadOptions(format="mbf")
    with source.naming(name):
        return load(source.read_bytes(path), options)._replace(name=name)


def load(data: str | bytes, options: ReadOptions) -> Loaded:
    """`parse_board` for a front end, likewise."""
    _check(options)
    given = symbols.parse(options.get("symbols") or "")
    document = Document(data, options.get("format"), options.get("first_click"), given)
    flags = options.get("flags", "check")
    readings = readings_of(document)
    reading, *others = [each for each in readings if _has_room(each)] or readings[:1]
    if others:
        boards = [
            Candidate(each, _board(each, options, flags_trusted=True))
            for each in [reading, *others]
        ]
        reading = choose(boards, minds_flags=flags != "ignore")
    board = _board(reading, options, flags_trusted=flags == "trust")
    if flags == "ignore":
        board = board.without_flags()
    notes = _notes_on(reading, board, options, not others and not reading.oddities)
    return Loaded(board, (*reading.notes, *notes), reading.puzzle_cell)


def _board(reading: Reading, options: ReadOptions, flags_trusted: bool) -> Minefield:
    kind = Puzzle if reading.puzzle_cell else Board
    return kind(reading.grid, _total(reading, options), flags_trusted)


def _notes_on(
    reading: Reading, board: Minefield, options: ReadOptions, is_sole_fit: bool
) -> Iterator[Note]:
    if reading.symbols:
        how = Keyword("symbols", reading.symbols)
        why = ", the only reading that fits" if is_sole_fit else ", the reading that fits best"
        read = f"read the {board.cols}x{board.rows} grid with "
        yield Note("symbols", Message(read, how, why if reading.is_guess else ""))
    if options.get("first_click") is not None and not reading.is_layout:
        unused = " is not used: this is a position, not a layout"
        yield Note("unused", Message(Keyword("first_click"), unused))
    if board.total_mines is None and options.get("mine_count", True):
        total = Keyword("total_mines", ...)
        yield Note("count", Message("it gives no count of mines; ", total, " sets the total"))


def _logged(loaded: Loaded) -> Loaded:
    for message in loaded.messages:
        _log.info("%s", message)
    return loaded


def _check(options: ReadOptions) -> None:
    if unknown := options.keys() - ReadOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    check_choice("flags", options.get("flags", "check"), FLAG_MODES)
    check_type(options.get("symbols"), str | None, 'symbols as a str, such as ".=zero,x=covered"')
    if options.get("total_mines") is not None and not options.get("mine_count", True):
        raise InputError("give either total_mines or mine_count=False")


def _has_room(reading: Reading) -> bool:
    return 0 <= (reading.total or 0) <= reading.grid.size


def _total(reading: Reading, options: ReadOptions) -> int | None:
    if options.get("total_mines") is not None or not options.get("mine_count", True):
        return options.get("total_mines")
    total, cells = reading.total, reading.grid.size
    if total is None or _has_room(reading):
        return total
    if total < 0:
        cause = f"the count of mines is negative: {total}"
    else:
        cause = f"a total of {total:,} mines is more than the board's {counted_noun(cells, 'cell')}"
    raise reading.total_line.error(cause) if reading.total_line else InputError(cause)
