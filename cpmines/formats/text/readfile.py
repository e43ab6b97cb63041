"""readFile.txt and writeFile.txt: the mines left on the first line, then the rows."""

import numpy as np

from cpmines.board import Board, Minefield, rows_text
from cpmines.errors import InputError
from cpmines.formats.document import WRITE_AS_MINE, Document, Reading
from cpmines.formats.layout import misfits
from cpmines.formats.text import remark
from cpmines.formats.text.conventions import READFILE
from cpmines.puzzle import open_edges_of
from cpmines.result import Result
from cpmines.support.messages import Keyword, Message

_WRITTEN = "B12345678 UMMN/G"
"""The symbol for each value of a cell up to `HOLE`, and then `G` for a proved mine."""


def read(document: Document) -> list[Reading]:
    from cpmines.formats.text import grid  # It is slow to load, and writing does without it.

    return grid.read(document, READFILE)


def write(board: Board) -> str:
    rows = rows_text(board.grid, _WRITTEN)
    if board.mines_left is None:
        first, cells = rows[: board.cols], board.grid[1:].size
        is_short = board.cols <= len(str(cells))
        if first.isdigit() and (board.rows == 1 or (is_short and int(first) <= cells)):
            cause = "with no count above it, the first row would be read as one"
            raise _refusal(cause, Keyword("total_mines"))
        return rows
    if board.mines_left < 0:
        cause = "there are more flags than mines, and the mines left cannot be negative"
        raise _refusal(cause, Keyword("flags", "ignore"))
    count = str(board.mines_left)
    # On an inconsistent board such a count would be read as a row, which a leading zero prevents.
    return f"0{count}\n{rows}" if _could_be_row(count, board) else f"{count}\n{rows}"


def write_result(board: Minefield, result: Result) -> str:
    """The writeFile.txt form: no count, `G` on each proved mine and `N` on each safe cell."""
    cells = board.grid.copy()
    cells[result.is_mine] = _WRITTEN.index("G")
    cells[result.is_safe] = _WRITTEN.index("N")
    return rows_text(cells, _WRITTEN) + remark.write(open_edges_of(board))


def _refusal(cause: str, remedy: Keyword) -> InputError:
    return InputError(Message(cause, ": give ", remedy, ", or ", WRITE_AS_MINE))


def _could_be_row(count: str, board: Board) -> bool:
    if len(count) != board.cols or "9" in count:
        return False
    return not misfits(np.vstack([np.array(list(count), np.int8), board.grid[:2]]))[0].any()
