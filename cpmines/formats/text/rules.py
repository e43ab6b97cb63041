"""Ruled lines: under a title, around a frame, and between the rows of a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cpmines.formats.document import READ_AS_GRID, Choice
from cpmines.formats.text.cells import are_regular, shape, split
from cpmines.formats.text.draft import Draft
from cpmines.formats.text.lines import Line
from cpmines.formats.text.symbols import BLANK

_BOX_DRAWING = r"\u2500-\u257f"
_JOINT = rf"[|+:\s{_BOX_DRAWING}]"
_RULE = re.compile(rf"(?=...)(?!\| +\|$){_JOINT}*+(?:([-=_~*#\u2014])(?:\1|{_JOINT})*+)?")
_FIGURES = re.compile(r"[\d\sx,]+")


def without_rules(draft: Draft) -> Iterator[Draft]:
    """Some people write cells as dashes or hashes, so a rule may as well be a row."""
    suspects = {line for line in draft.rows if _RULE.fullmatch(line.content)}
    if not suspects:
        yield draft
        return
    rows = _sure_rows(draft.rows, suspects)
    used = _symbols(rows)
    rules = {line for line in suspects if not _could_be_row(line, rows, used)}
    doubtful = {line for line in suspects if not _symbols([line]) <= used}
    doubtful = (doubtful | _table_head(draft.rows)) - rules
    draft = replace(draft, lines=[line for line in draft.lines if line not in rules])
    if not doubtful:
        yield draft
        return
    # Tatham's Mines writes a row of zeros as dashes, and few people write cells as equals signs.
    place, symbols = f"line {min(doubtful).number}", _symbols(doubtful)
    as_row = Choice(f"{place} as a row", READ_AS_GRID, int(symbols == {"-"} - used))
    as_rule = Choice(f"{place} as a rule", "remove it", int(symbols == {"="}))
    yield draft.choosing(as_row)
    yield draft.choosing(as_rule, [line for line in draft.lines if line not in doubtful])


def without_border(draft: Draft) -> Iterator[Draft]:
    """A symbol that stands all around the edge and nowhere else may be a frame."""
    rows = draft.rows
    if len(rows) < 3 or (border := _symbols(rows[:1])) not in ({"#"}, {"*"}, {"+"}):
        yield draft
        return
    (symbol,) = border
    inside = [row.trimmed().part(1, -1) for row in rows[1:-1]]
    is_all_around = all(row.content[0] == row.content[-1] == symbol for row in rows)
    if not is_all_around or _symbols(rows[-1:]) != border or symbol in _symbols(inside):
        yield draft
        return
    yield draft.choosing(Choice("the border as a frame", "remove it"), inside)
    yield draft.choosing(Choice("the border as cells", READ_AS_GRID))


def _sure_rows(lines: Sequence[Line], suspects: set[Line]) -> list[Line]:
    """The lines that cannot be rules. If those are only a header, the middle line below it."""
    rows = [line for line in lines if line not in suspects]
    if (
        len(rows) <= 2
        and lines[: len(rows)] == rows
        and all(_FIGURES.fullmatch(row.text) for row in rows)
    ):
        return [lines[(len(lines) + len(rows)) // 2]]
    return rows


def _could_be_row(line: Line, rows: Sequence[Line], used: set[str]) -> bool:
    own, other = shape(line), shape(rows[-1])
    if own.has_bars != other.has_bars or re.search(f"[{_BOX_DRAWING}]", line.text):
        return False
    if own.has_bars and own.is_separated:
        return own == other and "--" not in line.text
    are_plain = are_regular(rows[-3:])  # If not, spaces may be cells, and only lengths compare.
    if own == other or (len(line.text) == len(rows[-1].text) and not are_plain):
        return True
    if not _symbols([line]) <= used or (are_plain and other.is_separated > own.is_separated):
        return False
    # A row of the grid's own symbols must not vanish because it has lost a cell.
    return len(line.content) <= max(len(row.text) for row in rows) + 1


def _table_head(lines: Sequence[Line]) -> set[Line]:
    """The lines atop a Markdown table that may also be rows: an empty header, and `|-|-|`."""
    if len(lines) < 3 or "|" not in lines[0].text or _symbols(lines[1:2]) - {":"} != {"-"}:
        return set()
    head = {lines[0]} if _symbols(lines[:1]) == {BLANK} else set()
    return head | {lines[1]} if "-|-" in lines[1].text else head


def _symbols(lines: Iterable[Line]) -> set[str]:
    return {symbol for line in lines for cell in set(split(line.text)) for symbol in cell}
