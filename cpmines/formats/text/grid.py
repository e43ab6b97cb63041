"""Grids of any symbols: from the lines of a text to each board that it may well be."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED
from cpmines.errors import InputError
from cpmines.formats.document import SECOND_BOARD, Arrangement, Document, Note, Reading, skipping
from cpmines.formats.layout import misfits
from cpmines.formats.text import lists
from cpmines.formats.text.conventions import MINE, Convention
from cpmines.formats.text.header import Count, count_in_comments, count_in_prose
from cpmines.formats.text.lines import Line, quoted
from cpmines.formats.text.meanings import Meanings, convention_of, tried
from cpmines.formats.text.prose import Body, body_of
from cpmines.formats.text.sheets import Sheet, sheets_in
from cpmines.formats.text.symbols import DIGITS, describe

_LABELS_OR_CELLS = "these may be labels or cells: remove labels, or give --format grid for cells"
_COUNTER_DIGITS = 3  # As many as the counter of a game shows.


class _Try(NamedTuple):
    sheet: Sheet
    mines: Count | None
    meanings: Meanings


def read(document: Document, convention: Convention | None = None) -> list[Reading]:
    lines = lists.lines_of(document.text, document.all_lines)
    return read_lines(lines, document, convention)


def read_lines(
    lines: Sequence[Line], document: Document, convention: Convention | None
) -> list[Reading]:
    """The readings that have least against them.

    A typo or a wrong flag speaks against the true reading too, so where none is flawless, all stay
    that are not twice as odd as the best.
    """
    body = body_of(lines, document.symbols.keys())
    sheets = _sheets(body, only_rows=document.format == "grid")
    tries = _tries(sheets, body, document.symbols, convention)
    _check_has_no_holes(tries, document.symbols)
    least = min(each.meanings.oddities for each in tries)
    contenders = [each for each in tries if each.meanings.oddities <= 2 * least]
    for each in contenders:
        if each.sheet.doubt:
            raise each.sheet.doubt.error(_LABELS_OR_CELLS)
    seams = [_second_board(each) for each in contenders]
    if seams[0] and all(seams):
        raise seams[0].error(f"{SECOND_BOARD}, or close the gap above this line")
    return [_reading(each, sheets, body) for each in contenders]


def _sheets(body: Body, *, only_rows: bool) -> list[Sheet]:
    """With `only_rows`, every line that can be a row is one."""
    filled = [line for line in body.lines if line.content]
    if not filled:
        if not (text := sorted(body.prose + body.comments)):
            raise InputError("it is empty")
        raise text[0].error(f"found no board, only text: {quoted(text[0].content)}")
    if (
        not only_rows
        and len(filled) == 1
        and filled[0].content.isdigit()
        and "|" not in filled[0].text
    ):
        raise filled[0].error("no rows follow this count; if it is a row, give --format grid")
    sheets = sheets_in(body.lines)
    if only_rows and any(sheet.doubt for sheet in sheets):
        sheets = sheets_in(body.lines, has_labels=False)
    largest = max(sheet.cells.codes.size for sheet in sheets)
    return [sheet for sheet in sheets if not only_rows or sheet.cells.codes.size == largest]


def _tries(
    sheets: Sequence[Sheet], body: Body, given: Mapping[str, int], named: Convention | None
) -> list[_Try]:
    tries: list[_Try] = []
    errors = []
    for sheet in sheets:
        try:
            body.check_unbroken(sheet.cells.rows)
            count = _count_of(sheet, body)
            is_mine = sheet.header.is_mine and set(sheet.cells.symbols) <= {*MINE.meanings, *given}
            convention = named or (
                MINE if is_mine else convention_of(sheet.cells, given, count is not None)
            )
            tries += [_Try(sheet, count, each) for each in tried(sheet.cells, convention, given)]
        except InputError as error:
            errors.append(error)
    if not tries:
        raise errors[-1]
    return [each for each in tries if _may_be_count(each.sheet)] or tries


def _count_of(sheet: Sheet, body: Body) -> Count | None:
    labelled, bare = count_in_comments(body.comments), sheet.header.mines
    if labelled and bare:
        raise max(labelled.line, bare.line).error("this is a second count of mines")
    return bare or labelled or count_in_prose(body.prose)


def _may_be_count(sheet: Sheet) -> bool:
    if not (count := sheet.header.mines):
        return True
    is_long_row = count.line.text.startswith("0") and len(count.line.text) > _COUNTER_DIGITS
    return 0 <= count.mines <= sheet.cells.codes.size and not is_long_row


def _check_has_no_holes(tries: Sequence[_Try], given: Mapping[str, int]) -> None:
    """Below a size and a total, `#` beside `-` is janko.at's hole, unless `-` fits as a zero."""
    sheet = tries[-1].sheet
    if not (sheet.header.size and sheet.header.mines) or "#" in given:
        return
    fits_as_zero = any(each.values.get("-") == 0 == each.oddities for _, _, each in tries)
    if set(sheet.cells.symbols) - DIGITS.keys() == {"-", "#"} and not fits_as_zero:
        cause = "'#' is a hole in a janko.at puzzle, and boards with holes are not read"
        raise sheet.cells.error(cause, "#")


def _second_board(attempt: _Try) -> Line | None:
    """Blocks of rows with gaps between are several boards if they are alike, or do not join up."""
    sheet, _, meanings = attempt
    rows = sheet.cells.rows
    starts = np.flatnonzero(np.diff([row.number for row in rows]) > 1) + 1
    heights = np.diff([0, *starts, len(rows)])
    if sheet.header.lines or sheet.notes or not len(starts) or heights.min() == 1:
        return None
    blocks = np.split(sheet.cells.grid(meanings.values), starts)
    is_apart = meanings.oddities > 0 and not any(misfits(block).any() for block in blocks)
    return rows[int(starts[0])] if is_apart or heights.min() == heights.max() else None


def _reading(attempt: _Try, sheets: Sequence[Sheet], body: Body) -> Reading:
    sheet, count, meanings = attempt
    convention, grid = meanings.convention, sheet.cells.grid(meanings.values)
    is_exact = bool(convention and convention.is_exact)
    notes = skipping(
        line for line in body.prose + body.comments if not count or line.number != count.line.number
    )
    notes += sheet.notes + _notes_on_choices(sheet, sheets)
    if count and count.is_left is None:
        count = count._replace(is_left=bool(convention and convention.counts_left))
    if count and not (is_exact and sheet.header.mines):
        notes += (count.note(),)
    return Reading(
        grid,
        count.total(grid) if count else meanings.total,
        count.line if count else None,
        notes,
        sheet.arrangement if count_in_prose(body.prose) else _arrangement(sheet, convention),
        "" if is_exact else describe(meanings.values),
        convention is not None,
        meanings.oddities,
    )


def _arrangement(sheet: Sheet, convention: Convention | None) -> Arrangement:
    """Figures above the rows may often be a row as well. Two formats say that they are not."""
    header = sheet.header
    if not header.lines:
        return sheet.arrangement
    if header.size:
        preference = int(len(header.lines) == 2)  # A constraint puzzle.
    elif re.match("0.", header.lines[0].content) and "B" not in sheet.cells.symbols:
        preference = -1  # A game's counter pads with zeros, but so do the rows of this grid.
    else:
        preference = 2 if convention and convention.counts_left else 0
    return sheet.arrangement._replace(preference=sheet.arrangement.preference + preference)


def _notes_on_choices(sheet: Sheet, sheets: Sequence[Sheet]) -> tuple[Note, ...]:
    own = sheet.arrangement.choices
    others = dict.fromkeys(
        choice for other in sheets for choice in other.arrangement.choices if choice not in own
    )
    taken = [
        choice.what
        for choice in own
        if any(choice not in other.arrangement.choices for other in sheets)
    ]
    if not taken:
        return ()
    return (Note("choice", f"read {' and '.join(taken)}, not {' or '.join(map(str, others))}"),)
