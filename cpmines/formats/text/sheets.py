"""Finding the grid among its decoration."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from cpmines.errors import InputError
from cpmines.formats.document import SECOND_BOARD, Arrangement, Choice, Note, skipping
from cpmines.formats.text import spaces
from cpmines.formats.text.cells import ALONE, Cells, cells_of, check_size_on, split, usual_width
from cpmines.formats.text.header import MINE_HEADER, MOST_LINES, Header, headers
from cpmines.formats.text.labels import without_labels
from cpmines.formats.text.lines import Line, quoted
from cpmines.formats.text.rules import without_rules
from cpmines.words import counted_noun

_CODE = re.compile(r"-?[0-9]{1,2}(?:\.0+)?|[0-9]\.[0-9]+e\+0[01]|nan|none|null", re.I)
_FIGURES = re.compile(r"[0-9\s,;]+")
_Splitting = Callable[[Sequence[Line], Arrangement], Iterator[tuple[list[Line], Arrangement]]]


class Sheet(NamedTuple):
    """The cells of a grid, and what stood around them."""

    cells: Cells
    header: Header
    arrangement: Arrangement
    notes: tuple[Note, ...]
    doubt: Line | None
    """Where labels start that may as well be cells."""


def sheets_in(lines: Sequence[Line], *, has_labels: bool = True) -> list[Sheet]:
    """Each way to find a grid in the lines; or the error of the way that was most likely meant."""
    found: list[Sheet] = []
    blamed = None
    for splitting, labelled in product(
        (_separated, _on_one_line, _in_one_column, spaces.spelled_out),
        sorted({has_labels, False}, reverse=True),
    ):
        # Any indented grid could be read with spaces for cells, so that is the last resort. There,
        # a row such as " 1  2" may look like labels.
        is_last_resort = splitting is spaces.spelled_out
        if (is_last_resort and not all(map(_may_need_spaces, found))) or (
            not is_last_resort and labelled != has_labels
        ):
            continue
        for header, below, arrangement in _headed(lines):
            try:
                found += _sheets_below(header, below, arrangement, splitting, labelled)
            except InputError as error:
                is_plainly_header = header.lines and not _is_like(
                    header.lines[-1], _filled(lines)[-1]
                )
                if splitting is _separated and (is_plainly_header or not blamed):
                    blamed = error
    if blamed and not found:
        raise blamed
    return [variant for sheet in found for variant in _with_and_without_border(sheet)]


def _may_need_spaces(sheet: Sheet) -> bool:
    """Whether it looks as if spaces that are cells had been taken for margins or separators."""
    row, symbols = sheet.cells.rows[0], sheet.cells.symbols
    if all(len(symbol) > 1 and not _CODE.fullmatch(symbol) for symbol in symbols):
        return True
    if sheet.header.lines:  # It may be a row such as "  11" or "11  ".
        first = sheet.header.lines[0].text
        return first != first.strip(" ") and (
            len(first) == len(row.text) or first[0] == " " != row.text[0]
        )
    margins = re.fullmatch(r"\s*\|( *)[^|]*?( *)\|\s*", row.text[:1000])
    return bool(margins and margins[1] != margins[2])


def _headed(lines: Sequence[Line]) -> Iterator[tuple[Header, Sequence[Line], Arrangement]]:
    for kept, arrangement in without_rules(lines):
        top = list(islice((line for line in kept if line.content), MOST_LINES))
        for header in headers(top) if top else ():
            start = kept.index(top[len(header.lines) - 1]) + 1 if header.lines else 0
            is_figures = _FIGURES.fullmatch(top[0].text[:100]) or MINE_HEADER.fullmatch(
                top[0].content
            )
            yield (
                header,
                kept[start:],
                arrangement.choosing(header.choice(top[0])) if is_figures else arrangement,
            )


def _sheets_below(
    header: Header,
    lines: Sequence[Line],
    arrangement: Arrangement,
    splitting: _Splitting,
    has_labels: bool,
) -> Iterator[Sheet]:
    if not _filled(lines):
        if header.size:
            check_size_on(header.lines[0], *header.size)
        raise header.lines[-1].error("no rows follow this line")
    lines, widths, notes, doubt = without_labels(lines, has_labels)
    rows = _filled(lines)
    if header.is_mine and len(rows) > (height := _size(header, rows)[0]) > 0:
        _check_remarks(rows[height:], rows[:height])
        notes += skipping(rows[height:])
        lines = lines[: lines.index(rows[height])]
    for rows, way in splitting(lines, arrangement):
        cells = _cells(header, rows)
        if widths and (width := cells.codes.shape[1]) not in widths:
            if splitting is spaces.spelled_out:
                continue
            raise rows[0].error(
                f"this row has {counted_noun(width, 'cell')}, but the labels name {widths[0]}"
            )
        yield Sheet(cells, header, way, notes, doubt)


def _separated(
    lines: Sequence[Line], arrangement: Arrangement
) -> Iterator[tuple[list[Line], Arrangement]]:
    yield _filled(lines), arrangement


def _on_one_line(
    lines: Sequence[Line], arrangement: Arrangement
) -> Iterator[tuple[list[Line], Arrangement]]:
    """minesweepr parts its rows by any white space, and some people part them by slashes."""
    line, *others = _filled(lines)
    for parts in () if others else (line.content.split(), line.content.split("/")):
        if (
            len(parts) > 1 < len(parts[0])
            and len(set(map(len, parts))) == 1
            and not all(map(_CODE.fullmatch, parts))
        ):
            choice = Choice(f"line {line.number} as {len(parts)} rows", "put each on a line")
            yield [Line(line.number, part) for part in parts], arrangement.choosing(choice)


def _in_one_column(
    lines: Sequence[Line], arrangement: Arrangement
) -> Iterator[tuple[list[Line], Arrangement]]:
    """Where there is one column, no separator shows that a code such as 11 is one cell."""
    rows = _filled(lines)
    codes = [row.content.strip("| ") for row in rows]
    if all(len(code) == 1 or _CODE.fullmatch(code) for code in codes) and max(map(len, codes)) > 1:
        choice = Choice("each line as one cell", "write a character for each")
        yield (
            [row._replace(text=f"{code}{ALONE}") for row, code in zip(rows, codes, strict=True)],
            arrangement.choosing(choice),
        )


def _filled(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.content]


def _cells(header: Header, rows: Sequence[Line]) -> Cells:
    first = rows[0]
    if len(rows) > 1 and _FIGURES.fullmatch(first.text[:100]) and not _is_like(first, rows[-1]):
        raise first.error(
            f"{quoted(first.content)} is neither the size of the board nor like its rows"
        )
    if not header.size:
        if (
            len(rows) > 1
            and not _is_like(first, rows[1])
            and len(split(first.text)) < usual_width(rows) - 1
        ):
            raise first.error(
                f"{quoted(first.content)} is neither a count of mines nor a row of "
                f"{counted_noun(usual_width(rows), 'cell')}; if it is a title, start it with #"
            )
        return cells_of(rows)
    height, width = _size(header, rows)
    check_size_on(header.lines[0], height, width)
    if len(rows) != height:
        culprit = header.lines[0] if len(rows) < height else rows[height]
        raise culprit.error(
            f"the header says {counted_noun(height, 'row')}, but there are {len(rows):,}"
        )
    return cells_of(rows, width)


def _size(header: Header, rows: Sequence[Line]) -> tuple[int, int]:
    """The header's rows and columns. People write the two in either order."""
    assert header.size
    return (
        header.size[::-1]
        if usual_width(rows) == header.size[0] != header.size[1] and len(rows) >= header.size[1]
        else header.size
    )


def _is_like(line: Line, row: Line) -> bool:
    """Whether a line has as many cells as a row, and is written the same way."""
    cells, others = split(line.text), split(row.text)
    return (type(cells), len(cells), "|" in line.text) == (
        type(others),
        len(others),
        "|" in row.text,
    )


def _check_remarks(lines: Sequence[Line], rows: Sequence[Line]) -> None:
    """The Java game writes remarks after the rows; more rows or a second board are no remarks."""
    symbols = set("012345678HF").union(*(split(row.text) for row in rows[-20:]))
    for line in lines:
        if MINE_HEADER.fullmatch(line.content):
            raise line.error(SECOND_BOARD)
        if _is_like(line, rows[-1]) or symbols.issuperset(split(line.text)):
            raise line.error(f"this is a row too many: the header says {len(rows):,}")


def _with_and_without_border(sheet: Sheet) -> Iterator[Sheet]:
    """A symbol that stands all around the edge and nowhere else may be a frame."""
    codes, symbols, rows = sheet.cells
    inside = codes[1:-1, 1:-1]
    symbol = symbols[codes[0, 0]]
    if not (
        symbol in "#*+"
        and inside.size
        and sheet.cells.cells_with(symbol) == codes.size - inside.size
        and codes[0, 0] not in inside
    ):
        yield sheet
        return
    yield sheet._replace(
        arrangement=sheet.arrangement.choosing(Choice("the border as cells", "give --format grid"))
    )
    # The first symbol is the border's, so the others move down a place.
    unframed = Cells(inside - np.uint8(1), symbols[1:], rows[1:-1])
    yield sheet._replace(
        cells=unframed,
        arrangement=sheet.arrangement.choosing(Choice("the border as a frame", "remove it")),
    )
