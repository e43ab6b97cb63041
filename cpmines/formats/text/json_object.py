"""A JSON object with a board and its count, such as `{"board": "xxx 12x .1x", "total_mines": 2}`.

That one is minesweepr's. Others give the rows as a list, and name the count in their own way.
"""

import json
import re
from typing import Any

from cpmines.errors import InputError
from cpmines.formats.document import SECOND_BOARD, Document, Note, Reading
from cpmines.formats.text import grid, lists
from cpmines.formats.text.conventions import MINESWEEPR
from cpmines.formats.text.counts import Count
from cpmines.formats.text.lines import Line, plain, quoted
from cpmines.support.messages import Message

_START = re.compile(r'^[ \t`]*+(?=\{\s*+"[^"\n]*+"\s*+:)', re.M)
# The names are compared in small letters, without their underscores.
_BOARD = re.compile("board|grid|field|cells|rows|map|puzzle")
_TOTAL = re.compile("(?:total|num|numberof|n)?(?:mine|bomb)s?(?:total|count)?|total")
_LEFT = re.compile("(?:mine|bomb)s?(?:left|remaining)|remaining(?:mines|bombs)?")


def recognises(document: Document) -> bool:
    return "{" in document.text and bool(_START.search(document.text))


def read(document: Document) -> list[Reading]:
    fields, used = _object_in(document)
    names = {key: re.sub("[_ -]", "", key.lower()) for key in fields}
    boards = [
        key
        for key in fields
        if _BOARD.fullmatch(names[key]) and isinstance(fields[key], str | list)
    ]
    if len(boards) != 1 or not (rows := _rows(fields[boards[0]])):
        raise InputError('expected JSON such as {"board": "xxx 12x .1x", "total_mines": 2}')
    counts = [
        key
        for kind in (_TOTAL, _LEFT)
        for key in fields
        if kind.fullmatch(names[key]) and fields[key] is not None
    ]
    count = None
    if counts:
        count = Count(_mines_in(fields, counts[0]), used[0], not _TOTAL.fullmatch(names[counts[0]]))

    board = fields[boards[0]]
    is_minesweeprs = isinstance(board, str) and {*"".join(board.split())} <= {*MINESWEEPR.meanings}
    lines = [Line(number, row) for number, row in enumerate(rows, 1)]
    try:
        readings = grid.read_lines(lines, document, MINESWEEPR if is_minesweeprs else None)
    except InputError as error:
        place = f"row {error.line or 1} of {quoted(boards[0])}: "
        raise InputError(Message(place, error.cause)) from None
    notes = document.skipping_all_but(used)
    if unused := [quoted(key) for key in fields if key not in boards + counts[:1]]:
        notes += (Note("skipped", f"skipped {', '.join(unused[:10])}"),)
    return [
        each._replace(
            total=count.total(each.grid) if count else each.total,
            total_line=None,
            notes=notes + each.notes,
        )
        for each in readings
    ]


def _object_in(document: Document) -> tuple[dict[str, Any], list[Line]]:
    """Its fields, and the lines that it stands on."""
    text = document.text
    start = match.end() if (match := _START.search(text)) else 0
    try:
        fields, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise InputError(f"bad JSON: {error.msg}", line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError):
        raise InputError("bad JSON: a number is too long or the nesting too deep") from None
    if _START.search(text[end:]):
        raise InputError(SECOND_BOARD)
    first, last = text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 1
    used = [line for line in document.lines if first <= line.number <= last]
    return fields if isinstance(fields, dict) else {}, used


def _rows(board: str | list[Any]) -> list[str]:
    if isinstance(board, str):
        # minesweepr parts its rows by any white space, but rows on lines may have spaces in them.
        lines = board.strip("\r\n").splitlines()
        are_rows = len(lines) > 1 and len(set(map(len, lines))) == 1
        board = lines if are_rows else board.split()
    if all(isinstance(row, str) for row in board):
        return lists.rows_of_strings([plain(row) for row in board])
    if all(isinstance(row, list) for row in board):
        return [lists.row_of([plain(str(cell)) for cell in row]) for row in board]
    return []


def _mines_in(fields: dict[str, Any], key: str) -> int:
    figure = str(fields[key]).strip()
    if not re.fullmatch(r"-?[0-9]{1,18}(?:\.0+)?", figure):
        raise InputError(f"{quoted(key)} must be a whole number")
    return int(figure.split(".")[0])
