"""Rewriting rows that `split` would get wrong: on one line, in one column, or with blank cells."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from cpmines.board import MAX_CELLS
from cpmines.formats.document import Choice
from cpmines.formats.text.cells import ALONE, CODE, are_regular, shape, usual_width
from cpmines.formats.text.draft import Draft
from cpmines.formats.text.lines import Line
from cpmines.formats.text.symbols import BLANK


def spelled_out(draft: Draft) -> Iterator[Draft]:
    yield draft
    if draft.rows:
        yield from _on_one_line(draft)
        yield from _in_one_column(draft)
        yield from _with_spaces_for_cells(draft)


def _on_one_line(draft: Draft) -> Iterator[Draft]:
    """minesweepr parts its rows by any white space, and some people part them by slashes."""
    if len(draft.rows) > 1 or re.fullmatch(rf"(?:\s*(?:{CODE.pattern})\b)+", draft.rows[0].content):
        return
    line = draft.rows[0]
    for parts in line.content.split(), line.content.split("/"):
        if len(parts) > 1 and len(parts[0]) > 1 and len(set(map(len, parts))) == 1:
            choice = Choice(f"line {line.number} as {len(parts)} rows", "put each on a line")
            yield draft.choosing(choice, [Line(line.number, part) for part in parts])


def _in_one_column(draft: Draft) -> Iterator[Draft]:
    """Where there is one column, no separator shows that a code such as 11 is one cell."""
    rows = []
    for row in draft.rows:
        cell = row.content.strip("| ")
        if len(cell) > 1 and not CODE.fullmatch(cell):
            return
        rows.append(row._replace(text=cell + ALONE if len(cell) > 1 else cell or BLANK))
    if any(row.text.endswith(ALONE) for row in rows):
        yield draft.choosing(Choice("each line as one cell", "write a character for each"), rows)


def _with_spaces_for_cells(draft: Draft) -> Iterator[Draft]:
    """Where a space is a cell, cells go by column. A shared margin may be cells or indentation."""
    rows = _rows_in_columns(draft)
    end = max((len(row.text) for row in rows), default=0)
    if not rows or len(rows) * end > 2 * MAX_CELLS:
        return
    is_inked = np.zeros(end, np.bool_)
    for row in rows:
        characters = np.frombuffer(row.text.encode("utf-32-le", "replace"), "<u4")
        is_inked[: len(characters)] |= characters != ord(" ")
    inked = np.flatnonzero(is_inked).tolist() or [0]
    pitch = math.gcd(*(column - inked[0] for column in inked)) or 1

    def between(start: int, end: int) -> list[Line]:
        cells = [row._replace(text=row.text.ljust(end)[start:end:pitch]) for row in rows]
        return [row._replace(text=row.text.replace(" ", BLANK)) for row in cells]

    is_trimmed = any(len(row.text) < end for row in rows)
    inner = between(inked[0], inked[-1] + 1)
    whole = between(inked[0] % pitch, inked[-1] + 1 if is_trimmed else end)
    # A row that is merely short has lost a cell; it does not end in spaces.
    if is_trimmed and not any(BLANK in row.text.rstrip(BLANK) for row in inner):
        return
    if any(BLANK in row.text for row in whole):
        yield draft.choosing(Choice("every space as a cell", "write 0 for a zero", 1), whole)
    if inner != whole and any(BLANK in row.text for row in inner):
        yield draft.choosing(Choice("the inner spaces as cells", "remove the margin"), inner)


def _rows_in_columns(draft: Draft) -> list[Line]:
    """The rows inside any frame, blank ones too; none if their spaces plainly are no cells."""
    if not any(" " in line.text for line in draft.lines):
        return []
    rows = _unframed(draft.rows)
    if any(mark in row.text for row in rows for mark in ",;\t|"):
        return []
    first, last, widths = rows[0].number, rows[-1].number, {len(row.text) for row in rows}
    blank = [line for line in draft.lines if not line.content]
    if len(widths) > 1:  # An editor has trimmed the lines, so a row of spaces is an empty line.
        inside = [line for line in blank if first < line.number < last]
        return [] if are_regular(rows[1:]) else sorted(rows + inside)
    blank = [line for line in blank if len(line.text) in widths]
    has_blank_row = any(first < line.number < last for line in blank)
    if are_regular(rows) and not has_blank_row and not _has_telling_margins(rows, draft):
        return []
    return sorted(rows + blank)


def _has_telling_margins(rows: Sequence[Line], draft: Draft) -> bool:
    """Whether rows that are alike without their margins still seem to need them."""
    width = usual_width(rows)
    if draft.labelled_width not in (None, width) or (
        draft.size and {len(rows), width} != {*draft.size}
    ):
        return True
    if shape(rows[0]).is_separated:
        return False
    margins = {(row.text.find(row.content), len(row.text) - len(row.text.rstrip())) for row in rows}
    is_framed = "|" in draft.rows[0].text
    return len(margins) > 1 or (is_framed and any(left != right for left, right in margins))


def _unframed(rows: Sequence[Line]) -> list[Line]:
    """What lies inside the bars at the ends of the rows, less any padding."""
    if all(row.content.startswith("|") for row in rows):
        rows = [row.part(row.text.index("|") + 1) for row in rows]
    if all(row.content.endswith("|") for row in rows):
        rows = [row.part(0, row.text.rindex("|")) for row in rows]
        if all(row.text.startswith(" ") and row.text.endswith(" ") for row in rows):
            rows = [row.part(1, -1) for row in rows]
    return list(rows)
