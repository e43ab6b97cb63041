"""The lines of figures above the rows: the size of the board, its count of mines, or both."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NoReturn

from cpmines.errors import InputError
from cpmines.formats.document import READ_AS_GRID, SECOND_BOARD, Choice, skipping
from cpmines.formats.text.cells import Cells, cells_of, check_size_on, shape, split, usual_width
from cpmines.formats.text.counts import SIZE, Count
from cpmines.formats.text.draft import Draft
from cpmines.formats.text.lines import Line, quoted
from cpmines.support.words import counted_noun

MINE_HEADER = re.compile(rf"{SIZE}\s*[x\u00d7]\s*(-?[0-9]+|\?)", re.I)
_FIGURE = r"[-+]?[0-9]{1,9}(?:\.0+)?"
_FIGURES = re.compile(rf"{SIZE}|{_FIGURE}(?:[\s,;]+{_FIGURE}){{0,2}}", re.I)
_MOST_FIGURES = 3
_COUNTER_DIGITS = 3  # As many as the counter of a game shows.


def without_header(draft: Draft) -> Iterator[Draft]:
    """On a narrow board a header looks like a row, so each possible header gives a draft."""
    headed = list(_headed(draft))
    if not headed:
        yield draft
        return
    as_row = Choice(f"line {draft.rows[0].number} as a row", READ_AS_GRID)
    unlike_rows = [each for each in headed if not _is_about_like(each.header[-1], draft.rows[-1])]
    yield from unlike_rows[::-1]
    yield draft.choosing(as_row)
    yield from (each for each in headed if each not in unlike_rows)


def checked_cells(draft: Draft) -> Cells:
    """The cells of a draft, which must agree with its header and its labels."""
    rows, width = draft.rows, None
    if draft.size:
        check_size_on(draft.header[0], *draft.size)
    if not rows:
        line = draft.header[-1].number if draft.header else None
        raise InputError("found no rows of cells", line=line)
    first = rows[0]
    if _FIGURES.fullmatch(first.content) and shape(first).style != shape(rows[-1]).style:
        raise first.error(f"{quoted(first.content)} is not written like the rows below")
    if draft.size:
        height, width = _height_and_width(draft.size, rows)
        if len(rows) != height:
            _refuse_row_count(draft.header[0], rows, height)
    cells = cells_of(rows, width)
    if draft.labelled_width not in (None, width := cells.codes.shape[1]):
        cause = f"{counted_noun(width, 'cell')}, but the labels name {draft.labelled_width}"
        raise first.error(f"this row has {cause}")
    return cells


def _headed(draft: Draft) -> Iterator[Draft]:
    """The draft under each header that its first lines may be."""
    figures: list[int] = []
    for length, line in enumerate(map(Line.trimmed, draft.rows[:_MOST_FIGURES]), 1):
        if not figures and (mine := MINE_HEADER.fullmatch(line.text)):
            width, height = line.integer(mine[1]), line.integer(mine[2])
            count = None if mine[3] == "?" else Count(line.integer(mine[3]), line, False)
            below = _without_remarks(_under(draft, 1, (height, width), count), height)
            yield replace(below, is_mine_file=True)
            return
        if ";" in draft.rows[-1].text:  # Then a spreadsheet writes 2.0 as 2,0.
            line = line._replace(text=line.text.replace(",", "."))
        if not _FIGURES.fullmatch(line.text) or _is_row_with_zeros(line, draft.rows):
            return
        figures += [line.integer(figure) for figure in re.findall(_FIGURE, line.text)]
        match figures:
            case [mines]:
                yield _under(draft, length, None, Count(mines, line))
            case [height, width] if min(height, width) > 0:
                yield _under(draft, length, (height, width), None)
            case [height, width, mines] if min(height, width) > 0:
                yield _under(draft, length, (height, width), Count(mines, line, False))


def _under(draft: Draft, length: int, size: tuple[int, int] | None, count: Count | None) -> Draft:
    header = draft.rows[:length]
    place = f"line {header[0].number}"
    if size:  # A .mine header, or the two lines of a constraint puzzle, are known formats.
        is_known = length == 2 or "x" in header[0].text.lower()
        choice = Choice(f"{place} as the size", "remove it", preference=int(is_known))
    else:
        choice = Choice(f"{place} as the count", "write it as 'total: N' or 'mines left: N'")
    below = draft.lines[draft.lines.index(header[-1]) + 1 :]
    return replace(draft.choosing(choice, below), header=header, size=size, count=count)


def _is_about_like(line: Line, row: Line) -> bool:
    own, other = shape(line), shape(row)
    return own.style == other.style and abs(own.width - other.width) <= own.is_separated


def _is_row_with_zeros(line: Line, rows: Sequence[Line]) -> bool:
    """Digits that start with 0 are a row, unless rows write B for 0: then "010" is a counter."""
    is_counter = len(line.text) <= _COUNTER_DIGITS and any("B" in row.text for row in rows)
    return bool(re.match("0[0-9]", line.text)) and shape(line) == shape(rows[-1]) and not is_counter


def _without_remarks(draft: Draft, height: int) -> Draft:
    """The Java game writes remarks after the rows of a .mine file; more rows are no remarks."""
    rows, remarks = draft.rows[:height], draft.rows[height:]
    if not rows or not remarks:
        return draft
    symbols = set("012345678HF ").union(*(row.text for row in rows[-20:]))
    for line in remarks:
        is_row = len(line.text) == len(rows[-1].text) or symbols.issuperset(split(line.text))
        if is_row or MINE_HEADER.fullmatch(line.content):
            return draft
    lines = draft.lines[: draft.lines.index(remarks[0])]
    return replace(draft, lines=lines, notes=draft.notes + skipping(remarks))


def _height_and_width(size: tuple[int, int], rows: Sequence[Line]) -> tuple[int, int]:
    """People write the two in either order."""
    return size[::-1] if (usual_width(rows), len(rows)) == size else size


def _refuse_row_count(header: Line, rows: Sequence[Line], height: int) -> NoReturn:
    for row in rows[height:]:
        if MINE_HEADER.fullmatch(row.content):
            raise row.error(SECOND_BOARD)
    says = f"the header says {counted_noun(height, 'row')}"
    if len(rows) > height:
        raise rows[height].error(f"this is a row too many: {says}")
    raise header.error(f"{says}, but the board has {len(rows):,}")
