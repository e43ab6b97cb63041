"""Writing a board in one of the formats that other programs read."""

import os
from pathlib import Path

from cpmines.board import Board, check_board
from cpmines.formats import cnf
from cpmines.formats.text import link, mine, readfile
from cpmines.support.arguments import check_choice, check_path
from cpmines.support.files import write_whole

WRITERS = {"readfile": readfile.write, "mine": mine.write, "link": link.write, "cnf": cnf.write}
_BY_SUFFIX = {".txt": "readfile", ".url": "link", ".cnf": "cnf"}


def format_board(board: Board, format: str = "mine") -> str:
    """The text of a board as "mine", "readfile", "link" or "cnf"."""
    check_board(board)
    check_choice("format", format, WRITERS)
    return WRITERS[format](board)


def write_board(board: Board, path: str | os.PathLike[str], format: str | None = None) -> None:
    """Save a board. By default a .txt is "readfile", a .url "link", a .cnf "cnf", others "mine"."""
    check_board(board)
    check_path(path)
    format = format or _BY_SUFFIX.get(Path(path).suffix.lower(), "mine")
    write_whole(path, format_board(board, format))
