"""Reading a board in whichever format it comes.

This stands above the engines, because where symbols stay ambiguous it asks which reading fits.
"""

import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack

from cpmines.assumptions import Assumptions
from cpmines.board import Board, Minefield
from cpmines.edges import edges_of, edges_text
from cpmines.errors import InputError
from cpmines.formats import source
from cpmines.formats.document import Document, Note, Reading
from cpmines.formats.readers import holds_its_board, readings_of
from cpmines.formats.text import symbols
from cpmines.puzzle import Puzzle, open_edges_of, puzzle_of
from cpmines.reading.choice import Candidate, choose
from cpmines.reading.options import ReadOptions as ReadOptions, check_options, crop_of, shape_of
from cpmines.reading.scope import has_room, notes_on_scope, scope_of
from cpmines.support.arguments import check_path, check_type
from cpmines.support.messages import Keyword, Message

if TYPE_CHECKING:
    from cpmines.formats.screenshot.sighting import Sighting

_log = logging.getLogger(__name__)
_LONGEST_NAME = 50
_READ_AS_PUZZLE = "parse_puzzle and read_puzzle read it"


class Loaded(NamedTuple):
    """A board or a puzzle, and what its reader should be told."""

    board: Minefield
    notes: tuple[Note, ...]
    puzzle_cell: InputError | None
    sighting: "Sighting | None" = None
    """The picture that it was read from, with the places of its cells."""
    name: str | None = None
    """What messages call the input."""

    @property
    def messages(self) -> list[str]:
        """The text of each note, after the name of the input."""
        prefix = f"{self.name}: " if self.name else ""
        return [Message(prefix, note.text) for note in self.notes]

    def as_board(self, remedy: str) -> Board:
        """For a reader that takes no puzzle. `remedy` says who does."""
        if isinstance(board := self.as_board_or_fragment(remedy), Board):
            return board
        cause = f"this is a fragment, {edges_text(open_edges_of(board))}: {remedy}, and "
        as_whole = Message(Keyword("open_edges", "none"), " reads it as a whole board")
        raise InputError(Message(cause, as_whole), self.name)

    def as_board_or_fragment(self, remedy: str) -> Minefield:
        """Likewise, for one that takes what a game can show."""
        if cell := self.puzzle_cell:
            cause = f"{cell.cause}, which no classic board has: {remedy}"
            raise InputError(cause, self.name, cell.line, cell.column)
        return self.board

    def as_puzzle(self, assume: Assumptions = ()) -> Puzzle:
        with source.naming(self.name):
            return puzzle_of(self.board).assuming(assume)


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
                return load_named(short, path, options)
    if not options.get("format") and Path(name).suffix.lower() == ".mbf":
        options = options | ReadOptions(format="mbf")
    return load_named(name, source.read_bytes(path), options)


def load_named(name: str, data: str | bytes, options: ReadOptions) -> Loaded:
    """`load`, for an input that errors and notes call by this name."""
    with source.naming(name):
        return load(data, options)._replace(name=name)


def load(data: str | bytes, options: ReadOptions) -> Loaded:
    """`parse_board` for a front end, likewise."""
    check_options(options)
    flags = options.get("flags", "check")
    readings = readings_of(_document(data, options))
    if sightings := [each.sighting for each in readings if each.sighting]:
        from cpmines.reading.screenshot import settle  # Loads Pillow.

        readings = [settle(sightings, is_sized=options.get("grid") is not None)]
    reading, *others = [each for each in readings if has_room(each, options)] or readings[:1]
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
    return Loaded(board, (*reading.notes, *notes), reading.puzzle_cell, reading.sighting)


def _document(data: str | bytes, options: ReadOptions) -> Document:
    given, edges = symbols.parse(options.get("symbols") or ""), options.get("open_edges")
    said = options.get("format"), options.get("first_click"), given
    open_edges = None if edges is None else edges_of(edges)
    return Document(data, *said, open_edges, crop_of(options), shape_of(options))


def _board(reading: Reading, options: ReadOptions, flags_trusted: bool) -> Minefield:
    edges, total = scope_of(reading, options)
    from_screenshot = reading.sighting is not None
    if edges or reading.puzzle_cell:
        return Puzzle(reading.grid, total, flags_trusted, from_screenshot, open_edges=edges)
    return Board(reading.grid, total, flags_trusted, from_screenshot)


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
    for keyword in (Keyword("crop"), Keyword("grid")):
        if options.get(keyword.name) is not None and not reading.sighting:
            yield Note("unused", Message(keyword, " is not used: this is not a picture"))
    yield from notes_on_scope(reading, options)


def _logged(loaded: Loaded) -> Loaded:
    for message in loaded.messages:
        _log.info("%s", message)
    return loaded
