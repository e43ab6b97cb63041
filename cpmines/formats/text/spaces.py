"""Rows in which a cell may be a space, so that each cell is known by its column alone."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from cpmines.formats.document import Arrangement, Choice
from cpmines.formats.text.cells import check_size_on
from cpmines.formats.text.lines import Line
from cpmines.formats.text.symbols import BLANK

_NOT_IN_COLUMNS = re.compile(r"[,;\t|]")


def spelled_out(
    lines: Sequence[Line], arrangement: Arrangement
) -> Iterator[tuple[list[Line], Arrangement]]:
    """The rows with `BLANK` for each such space, with and without any margin around them all."""
    rows = _unframed([line for line in lines if line.content])
    if any(_NOT_IN_COLUMNS.search(row.text) for row in rows) or not any(
        " " in row.text for row in lines
    ):
        return
    check_size_on(rows[0], len(rows), max(len(row.text) for row in rows) // 2 + 1)
    inked = _inked_columns(rows) or [0]
    left, right = min(inked), max(inked) + 1
    pitch = math.gcd(*(column - left for column in inked)) or 1
    # Where an editor has trimmed the lines, a row of nothing but spaces is an empty line.
    width, *other_widths = {len(row.text) for row in rows}
    rows += [
        line
        for line in lines
        if not line.content
        and (
            rows[0].number < line.number < rows[-1].number
            if other_widths
            else len(line.text) == width
        )
    ]
    rows.sort()

    def between(start: int, end: int) -> list[Line]:
        cells = (row.text.ljust(end)[start:end:pitch] for row in rows)
        return [
            Line(row.number, text.replace(" ", BLANK), row.start + start)
            for row, text in zip(rows, cells, strict=True)
        ]

    trimmed = between(left, right)
    typed = (
        trimmed
        if other_widths and not left
        else between(left % pitch, right if other_widths else width)
    )
    # A row that is merely short has lost a cell; it does not end in spaces.
    if other_widths and not any(BLANK in row.text.rstrip(BLANK) for row in trimmed):
        return
    if typed != trimmed:
        yield typed, arrangement.choosing(Choice("the margins as cells", "write 0 in them"), 1)
        arrangement = arrangement.choosing(Choice("the margins as indentation", "remove it"))
    if any(BLANK in row.text for row in trimmed):
        yield trimmed, arrangement


def _inked_columns(rows: Sequence[Line]) -> list[int]:
    is_inked = np.zeros(max(len(row.text) for row in rows), np.bool_)
    for row in rows:
        characters = np.frombuffer(row.text.encode("utf-32-le", "replace"), "<u4")
        is_inked[: len(characters)] |= characters != ord(" ")
    return np.flatnonzero(is_inked).tolist()


def _unframed(rows: list[Line]) -> list[Line]:
    """What lies inside the bars at the ends of the rows."""
    if all(row.text.lstrip().startswith("|") for row in rows):
        rows = [row.part(row.text.index("|") + 1) for row in rows]
    if all(row.text.rstrip().endswith("|") for row in rows):
        rows = [row.part(0, row.text.rindex("|")) for row in rows]
    return rows
