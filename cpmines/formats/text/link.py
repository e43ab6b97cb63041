"""JSMinesweeper links: `...?board=WxHxM&analysis=CODE`, or the code alone.

The code gives the width, the height and the total in base 62, then the cells as runs. Each kind of
cell owns some characters, which are the digits of its run lengths. Numbers are stored less the
flags beside them.
"""

import re
import string

import numpy as np

from cpmines.board import COVERED, FLAG, Board, Grid, cells_of, count_around
from cpmines.errors import InputError
from cpmines.formats.document import WRITE_AS_MINE, Document, Note, Reading
from cpmines.formats.text.cells import check_size_on
from cpmines.formats.text.lines import Line, quoted
from cpmines.formats.text.prose import is_in_a_message
from cpmines.support.messages import Keyword, Message

SITE = "https://davidnhill.github.io/JSMinesweeper/index.html"
MAX_SIDE = 62**2 - 1
_BASE_62 = string.ascii_lowercase + string.ascii_uppercase + string.digits
_COUNTED_COVERED = 9  # Covered, but taken off the numbers as a flag is.
_UNCOUNTED_FLAG = 12  # One flag too many for a number, so not taken off any.
_DIGITS = {
    **dict(enumerate(["abcdefghij", "klmnopq", "rstuv", "wxyzA", "BCDE", "FGH", "IJK", "L", "M"])),
    _COUNTED_COVERED: "NOPQ",
    COVERED: "RSTUVWXYZ0",
    FLAG: "12345678",
    _UNCOUNTED_FLAG: "9",
}
_KINDS = {digit: kind for kind, digits in _DIGITS.items() for digit in digits}
_RUN = re.compile("|".join(f"[{digits}]+" for digits in _DIGITS.values()))
_HEADER_LENGTH = 8
_CODE = re.compile(r"\banalysis=([^\s&#)>`]*?)[.!]?(?:[\s&#)>`]|$)")
_SIZE = re.compile(r"[?&]board=([0-9]{1,18})x([0-9]{1,18})x([0-9]{1,18})")
_SMALL_BOARD = re.compile(r"[ab]\w[ab]\wa\w{4,}")


def recognises(document: Document) -> bool:
    return is_in_a_message(document, is_link)


def is_link(text: str) -> bool:
    if "analysis=" in text or _SIZE.search(text) or _SMALL_BOARD.fullmatch(text):
        return True
    # Any word is made of the same characters as a code, but next to none adds up like one.
    if not (text.isascii() and text.isalnum() and text[:1].islower()):
        return False
    try:
        _decode(Line(1, text), text, 0)
    except InputError:
        return False
    return True


def read(document: Document) -> list[Reading]:
    only = len(document.lines) == 1
    line = document.only_line(lambda text: only or is_link(text), "a JSMinesweeper link")
    size, notes = _SIZE.search(line.text), document.skipping_all_but([line])
    if code := _CODE.search(line.text):
        grid, total = _decode(line, code[1], code.start(1))
    elif size or "/" in line.text:
        raise line.error("this link holds no position: it has no analysis=CODE")
    else:
        grid, total = _decode(line, line.text, 0)
    if size and tuple(map(int, size.groups())) != (grid.shape[1], len(grid), total):
        # The site writes board= only when a new game starts, and goes by the code itself.
        coded = f"{grid.shape[1]}x{len(grid)}x{total}"
        stale = f"skipped board={'x'.join(size.groups())}, since the code says {coded}"
        notes += (Note("skipped", stale, line.number),)
    return [Reading(grid, total, line, notes)]


def write(board: Board) -> str:
    if board.total_mines is None:
        total = Keyword("total_mines", ...)
        raise InputError(Message("a link needs the total of mines: give ", total))
    if max(board.rows, board.cols) > MAX_SIDE:
        raise InputError(Message(f"a link holds at most {MAX_SIDE} cells a side: ", WRITE_AS_MINE))
    figures = (board.cols, 2), (board.rows, 2), (board.total_mines, 4)
    code = [_spell(figure, _BASE_62).rjust(places, "a") for figure, places in figures]
    kinds = _reduced(board).ravel()
    starts = np.flatnonzero(np.diff(kinds, prepend=np.int8(-1)))
    lengths = np.diff(starts, append=kinds.size)
    for kind, length in zip(kinds[starts].tolist(), lengths.tolist(), strict=True):
        code.append(_spell(length, _DIGITS[kind]))
    size = f"{board.cols}x{board.rows}x{board.total_mines}"
    return f"{SITE}?board={size}&analysis={''.join(code)}\n"


def _decode(line: Line, code: str, offset: int) -> tuple[Grid, int]:
    if stray := re.search(r"[^a-zA-Z0-9]", code):
        raise line.error(f"unknown symbol {quoted(stray[0])} in the code", offset + stray.start())
    if len(code) <= _HEADER_LENGTH:
        raise line.error("the code is cut short", offset + len(code))
    cols, rows, total = (_value(part, _BASE_62) for part in (code[:2], code[2:4], code[4:8]))
    check_size_on(line, rows, cols)
    cells = bytearray()
    for run in _RUN.finditer(code, _HEADER_LENGTH):
        kind, room = _KINDS[run[0][0]], rows * cols - len(cells)
        length = _value(run[0], _DIGITS[kind], cap=room + 1)
        if length > room:
            raise line.error(f"the code runs past its {cols}x{rows} board", offset + run.start())
        cells += bytes([kind]) * length
    if len(cells) < rows * cols:
        raise line.error(
            f"the code is cut short: it has {len(cells):,} of the cells of a {cols}x{rows} board",
            offset + len(code),
        )
    return _restored(np.frombuffer(cells, np.int8).reshape(rows, cols), line), total


def _restored(kinds: Grid, line: Line) -> Grid:
    is_number = kinds < _COUNTED_COVERED
    numbers = kinds + count_around((kinds == FLAG) | (kinds == _COUNTED_COVERED))
    if (is_number & (numbers > 8)).any():
        raise line.error("the code is damaged: it gives a number above 8")
    return np.where(is_number, numbers, kinds.clip(COVERED, FLAG))


def _reduced(board: Board) -> Grid:
    """Take each flag off the numbers beside it, unless one of them has no mine left."""
    overflagged = board.revealed & (count_around(board.flags) > board.grid)
    doubtful = board.flags & (count_around(overflagged) > 0)
    kinds = np.where(board.revealed, board.grid - count_around(board.flags & ~doubtful), board.grid)
    for flag in cells_of(doubtful):
        numbers = [cell for cell in board.neighbours(flag) if board.grid[cell] < COVERED]
        if all(kinds[cell] for cell in numbers):
            for cell in numbers:
                kinds[cell] -= 1
        else:
            kinds[flag] = _UNCOUNTED_FLAG
    return kinds


def _value(text: str, digits: str, cap: int = 62**4) -> int:
    """The number that the text spells. A lone digit counts in strokes."""
    if len(digits) == 1:
        return len(text)
    value = 0
    for digit in text:
        value = min(value * len(digits) + digits.index(digit), cap)
        if value == cap:
            break
    return value


def _spell(value: int, digits: str) -> str:
    if len(digits) == 1:
        return digits * value
    higher, lowest = divmod(value, len(digits))
    return (_spell(higher, digits) if higher else "") + digits[lowest]
