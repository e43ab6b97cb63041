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
from cpmines.words import counted_noun

_SHOWN = rf"{EMOTE}|[0-9\u2190-\u2bff\U0001f000-\U0001faff]"
_HIDDEN = re.compile(rf"{EMOTE}|[^\s|`]")
_PIECE = re.compile(rf"\|\|(?P<hidden>[\s`]*+(?:(?:{_HIDDEN.pattern})[\s`]*+)++)\|\||{_SHOWN}")
_LOOSE_WORD = re.compile(r"(?<![\w:|])[^\W\d]{2,}(?![\w|])")
_STRAY = re.compile(r"[^\s,;]")
_MOST_STRANGERS = 4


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
    values, strangers = _values(cells, rows, {**DISCORD.meanings, "0": 0, **document.symbols})
    seen, notes = np.where(hidden, np.int8(COVERED), values), document.skipping_all_but(rows)
    if (values == COVERED).any():
        return [Reading(seen, notes=notes)]  # Not all is known, so the mines cannot be counted.
    if not _adds_up(values) and (seam := _seam(rows, values)):
        raise seam.error(SECOND_BOARD)
    layout = values == FLAG
    if document.first_click is not None:
        seen = np.where(hidden, after_first_click(layout, document.first_click).grid, seen)
    total = int(np.count_nonzero(layout))
    return [Reading(seen, total, notes=notes, symbols=describe(strangers), is_layout=True)]


def _rows_of(lines: Sequence[Line]) -> list[Line]:
    """A long board runs over several messages, so a sender's name may stand between its rows."""
    rows = [line for line in lines if _is_row(line)]
    if not rows:
        raise InputError("expected rows of emotes, such as ||:one:||||:boom:||")
    width = (
        Counter(len(_cells_of(row)) for row in rows if "||" in row.text).most_common(1)[0][0]
        if any("||" in row.text for row in rows)
        else 0
    )
    # Bare figures are a row only if they are as wide as one; others are a date or a time.
    return [
        row
        for row in rows
        if not re.fullmatch(r"[\d\s:/.,-]+", row.text)
        or (row.text.replace(" ", "").isdigit() and abs(len(_cells_of(row)) - width) <= 1)
    ]


def _is_row(line: Line) -> bool:
    """Spoilers, or cells with no word beside them: a damaged row is still a row."""
    if sum(bool(piece["hidden"]) for piece in _PIECE.finditer(line.text)) > 1:
        return True
    rest, pieces = _PIECE.subn(" ", line.text)
    return (
        pieces > 0
        and not _LOOSE_WORD.search(rest)
        and not _LOOSE_WORD.search(re.sub(EMOTE, " ", line.text).replace("|", " "))
    )


def _cells_of(row: Line) -> list[_Cell]:
    cells = []
    for piece in _PIECE.finditer(row.text):
        found = _HIDDEN.finditer(row.text, *piece.span("hidden")) if piece["hidden"] else [piece]
        for cell in found:
            symbol = cell[0].lower()
            cells.append(_Cell(EMOTES.get(symbol, symbol), bool(piece["hidden"]), piece.start()))
    return cells


def _table_of(rows: Sequence[Line]) -> list[list[_Cell]]:
    width = Counter(len(_cells_of(row)) for row in rows[:5]).most_common(1)[0][0]
    check_size_on(rows[0], len(rows), width)
    table = []
    for row in rows:
        if stray := _STRAY.search(_PIECE.sub(lambda piece: " " * len(piece[0]), row.text)):
            # Quoting any more of the row would give its mines away.
            cause = f"expected an emote or a ||spoiler||, not {quoted(stray[0])}"
            raise row.error(cause, stray.start())
        table.append(cells := _cells_of(row))
        if len(cells) != width:
            cause = f"this row has {counted_noun(len(cells), 'cell')}, but other rows have {width}"
            raise row.error(cause, cells[width].offset if len(cells) > width else len(row.text))
    return table


def _values(
    cells: Sequence[Sequence[_Cell]], rows: Sequence[Line], known: Mapping[str, int]
) -> tuple[Grid, dict[str, int]]:
    """The sender may choose any emote for a mine or a zero, but the numbers must bear that out."""
    strangers: dict[str, tuple[Line, int]] = {}
    for row, line in zip(cells, rows, strict=True):
        for cell in row:
            if cell.symbol not in known:
                strangers.setdefault(cell.symbol, (line, cell.offset))
    for choice in product((FLAG, 0), repeat=min(len(strangers), _MOST_STRANGERS)):
        chosen = dict.fromkeys(strangers, FLAG) | dict(zip(strangers, choice, strict=False))
        meanings = {**known, **chosen}
        values = np.array([[meanings[cell.symbol] for cell in row] for row in cells], np.int8)
        if not strangers or _adds_up(values):
            return values, chosen
    line, offset = min(strangers.values())
    raise line.error(
        f"the numbers do not add up with {', '.join(map(quoted, list(strangers)[:3]))} "
        "as mines or zeros: say what is meant, as in --symbols :name:=zero",
        offset,
    )


def _adds_up(values: Grid) -> bool:
    layout = values == FLAG
    return bool((layout | (values == count_around(layout))).all())


def _seam(rows: Sequence[Line], values: Grid) -> Line | None:
    """A row after a gap, above which the numbers add up to a whole board."""
    for index, (above, row) in enumerate(pairwise(rows), 1):
        if row.number > above.number + 1 and _adds_up(values[:index]):
            return row
    return None
