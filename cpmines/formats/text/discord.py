"""Discord grids: a cell inside `||...||` is covered, and what it hides only counts the mines."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED, FLAG, Grid, count_around
from cpmines.errors import InputError
from cpmines.formats.document import SECOND_BOARD, Document, Reading
from cpmines.formats.layout import after_first_click
from cpmines.formats.text import grid
from cpmines.formats.text.cells import check_size_on
from cpmines.formats.text.conventions import DISCORD
from cpmines.formats.text.lines import Line, quoted
from cpmines.formats.text.symbols import EMOTE, EMOTES, describe
from cpmines.support.messages import Keyword, Message
from cpmines.support.words import counted_noun

_SHOWN = rf"{EMOTE}|[0-9\u2190-\u2bff\U0001f000-\U0001faff]"
_HIDDEN = re.compile(rf"{EMOTE}|[^\s|`]")
_PIECE = re.compile(rf"\|\|(?P<hidden>[\s`]*+(?:(?:{_HIDDEN.pattern})[\s`]*+)++)\|\||{_SHOWN}")
_LOOSE_WORD = re.compile(r"(?<![\w:|])[^\W\d]{2,}(?![\w|])")
_STRAY = re.compile(r"[^\s,;]")
_MOST_UNKNOWN = 4


class _Cell(NamedTuple):
    symbol: str
    is_hidden: bool
    offset: int


def recognises(document: Document) -> bool:
    return "||" in document.text and any(
        line.text.count("|") == 2 * line.text.count("||") > 2 and _is_row(line)
        for line in document.lines
    )


def read(document: Document) -> list[Reading]:
    if "||" not in document.text:
        return grid.read(document)
    rows = _rows_of(document.lines)
    cells = _table_of(rows)
    hidden = np.array([[cell.is_hidden for cell in row] for row in cells])
    values, unknown = _values(cells, rows, {**DISCORD.meanings, "0": 0, **document.symbols})
    seen, notes = np.where(hidden, np.int8(COVERED), values), document.skipping_all_but(rows)
    if (values == COVERED).any():
        return [Reading(seen, notes=notes)]  # Not all is known, so the mines cannot be counted.
    _check_is_whole(rows, values)
    layout = values == FLAG
    if document.first_click is not None:
        seen = np.where(hidden, after_first_click(layout, document.first_click).grid, seen)
    total = int(np.count_nonzero(layout))
    return [Reading(seen, total, notes=notes, symbols=describe(unknown), is_layout=True)]


def _rows_of(lines: Sequence[Line]) -> list[Line]:
    """A long board runs over several messages, so a name and a time may stand between its rows."""
    widths = Counter(len(_cells_of(line)) for line in lines if _is_row(line))
    if not widths:
        raise InputError("expected rows of emotes, such as ||:one:||||:boom:||")
    width = widths.most_common(1)[0][0]

    def is_row_of_keycaps(line: Line) -> bool:
        digits = re.sub(r"[\s,;]", "", line.text)
        return digits.isdigit() and abs(len(digits) - width) <= 1

    return [line for line in lines if _is_row(line) or is_row_of_keycaps(line)]


def _is_row(line: Line) -> bool:
    """Spoilers, or emotes with no word beside them: a damaged row is still a row."""
    pieces = list(_PIECE.finditer(line.text))
    if sum(bool(piece["hidden"]) for piece in pieces) > 1:
        return True
    has_word = _LOOSE_WORD.search(re.sub(EMOTE, " ", line.text).replace("|", " "))
    return not has_word and not all(piece[0].isdigit() for piece in pieces)


def _cells_of(row: Line) -> list[_Cell]:
    cells = []
    for piece in _PIECE.finditer(row.text):
        found = _HIDDEN.finditer(row.text, *piece.span("hidden")) if piece["hidden"] else [piece]
        for cell in found:
            symbol = cell[0].lower()
            cells.append(_Cell(EMOTES.get(symbol, symbol), bool(piece["hidden"]), piece.start()))
    return cells


def _table_of(rows: Sequence[Line]) -> list[list[_Cell]]:
    table = [_cells_of(row) for row in rows]
    width = Counter(map(len, table[:5])).most_common(1)[0][0]
    check_size_on(rows[0], len(rows), width)
    for row, cells in zip(rows, table, strict=True):
        if stray := _STRAY.search(_PIECE.sub(lambda piece: " " * len(piece[0]), row.text)):
            # Quoting any more of the row would give its mines away.
            cause = f"expected an emote or a ||spoiler||, not {quoted(stray[0])}"
            raise row.error(cause, stray.start())
        if len(cells) != width:
            cause = f"this row has {counted_noun(len(cells), 'cell')}, but other rows have {width}"
            raise row.error(cause, cells[width].offset if len(cells) > width else len(row.text))
    return table


def _values(
    cells: Sequence[Sequence[_Cell]], rows: Sequence[Line], known: Mapping[str, int]
) -> tuple[Grid, dict[str, int]]:
    """The sender may choose any emote for a mine or a zero, but the numbers must bear that out."""
    unknown: dict[str, tuple[Line, int]] = {}
    for row, line in zip(cells, rows, strict=True):
        for cell in row:
            if cell.symbol not in known:
                unknown.setdefault(cell.symbol, (line, cell.offset))
    for choice in product((FLAG, 0), repeat=min(len(unknown), _MOST_UNKNOWN)):
        chosen = dict.fromkeys(unknown, FLAG) | dict(zip(unknown, choice, strict=False))
        meanings = {**known, **chosen}
        values = np.array([[meanings[cell.symbol] for cell in row] for row in cells], np.int8)
        if not unknown or _adds_up(values):
            return values, chosen
    line, offset = min(unknown.values())
    names = ", ".join(map(quoted, list(unknown)[:3]))
    cause = f"the numbers do not add up with {names} as mines or zeros: say what is meant, as in "
    raise line.error(Message(cause, Keyword("symbols", ":name:=zero")), offset)


def _adds_up(values: Grid) -> bool:
    return not _shortfall(values).any()


def _shortfall(values: Grid) -> Grid:
    """How many more mines each number says than there are around it."""
    layout = values == FLAG
    return np.where(layout, np.int8(0), values - count_around(layout))


def _check_is_whole(rows: Sequence[Line], values: Grid) -> None:
    """Messages are easily left out or run together, and then the total would be wrong."""
    shortfall = _shortfall(values)
    if not shortfall.any():
        return
    for index, (above, row) in enumerate(pairwise(rows), 1):
        if row.number > above.number + 1 and _adds_up(values[:index]):
            raise row.error(SECOND_BOARD)
    if len(rows) > 2 and not shortfall[1:-1].any() and shortfall.min() == 0:
        edge = rows[0] if shortfall[0].any() else rows[-1]
        raise edge.error("this row counts mines beyond the board: a message of it is missing")
