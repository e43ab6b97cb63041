"""Writing a board in one of the formats that other programs read."""

import os
from pathlib import Path

from cpmines.board import Board, Minefield
from cpmines.errors import InputError
from cpmines.formats import cnf
from cpmines.formats.document import WRITE_AS_MINE
from cpmines.formats.text import link, mine, readfile
from cpmines.puzzle import board_or_fragment
from cpmines.support.arguments import check_choice, check_path
from cpmines.support.files import write_whole
from cpmines.support.messages import Message

WRITERS = {"readfile": readfile.write, "mine": mine.write, "link": link.write, "cnf": cnf.write}
_BY_SUFFIX = {".txt": "readfile", ".url": "link", ".cnf": "cnf"}


def format_board(board: Minefield, format: str = "mine") -> str:
    """The text of a board as "mine", "readfile", "link" or "cnf"; of a fragment, only as "mine"."""
    board = board_or_fragment(board)
    check_choice("format", format, WRITERS)
    if isinstance(board, Board):
        return WRITERS[format](board)
    if format != "mine":
        cause = f"this is a fragment, and the {format} form would lose its open edges: "
        raise InputError(Message(cause, WRITE_AS_MINE))
    return mine.write(board)


def write_board(board: Minefield, path: str | os.PathLike[str], format: str | None = None) -> None:
    """Save a board. By default a .txt is "readfile", a .url "link", a .cnf "cnf", others "mine"."""
    check_path(path)
    format = format or _BY_SUFFIX.get(Path(path).suffix.lower(), "mine")
    write_whole(path, format_board(board, format))
