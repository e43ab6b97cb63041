"""Lists as Python, NumPy, JSON and C write them, turned into rows between bars."""

import re
from collections.abc import Sequence

from cpmines.formats.document import SECOND_BOARD
from cpmines.formats.source import error_at
from cpmines.formats.text.cells import symbol_of
from cpmines.formats.text.lines import Line, split_lines
from cpmines.formats.text.symbols import BLANK

_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
# A list of lists or of strings, or a line that starts with a list.
_START = re.compile(
    rf"""\[\s*+[\[("']|\{{\s*+(?:\{{|(?:{_STRING})\s*+,)|\(\s*+\(|^[ \t]*+\[[^\[\]\n,]++,""", re.M
)
_COMMENT = re.compile(r"(?<=[,\[\]\"'])[ \t]++(?:#|//) \w[^\n\]]*+$", re.M)
_ITEM = re.compile(rf"""{_STRING}|[^\s,"']+""")
_INNERMOST = re.compile(rf"""[\[({{](\s*+(?:{_STRING}|[^\[\](){{}}"'])++)[\])}}]""")
_BRACKET = re.compile(r"[\[\](){}]")
_BOXED_ROW = re.compile(r"[\w\s:|]*+(?:\[.{1,2}\]\s*+)++|\s*+\[[^\[\]]*+\]\s*+")


def lines_of(text: str, lines: list[Line]) -> list[Line]:
    """The lines of a text, with each row that is written as a list put between bars."""
    if not any(bracket in text for bracket in "[({"):
        return lines
    if not (start := _START.search(text := _COMMENT.sub("", text))):
        return [_unboxed(line) for line in lines]
    rows: list[Line] = []
    outside, end, number = [], 0, 1
    for group in _INNERMOST.finditer(text, start.start()):
        between = text[end : group.start()]
        if rows and re.search(r"[\])}]|\w", between):  # The list of rows has ended.
            if _START.search(text, end):
                raise error_at(SECOND_BOARD, text, group.start())
            break
        number += between.count("\n")
        is_flat = group.start() == start.start() and not _INNERMOST.match(
            text[group.end() :].lstrip(", \n")
        )
        rows += [Line(number, row) for row in _rows_in(group[1], is_flat)]
        outside += [between, "\n" * group[0].count("\n")]
        end, number = group.end(), number + group[0].count("\n")
    rest = split_lines(_BRACKET.sub(" ", "".join([*outside, text[end:]])))
    return sorted(rows + [line for line in rest if line.content], key=lambda line: line.number)


def row_of(cells: Sequence[str]) -> str:
    return f"| {' | '.join(symbol_of(cell.strip()) or BLANK for cell in cells)} |"


def rows_of_strings(rows: Sequence[str]) -> list[str]:
    """Quotation marks show where a row ends, so a space there is a cell unless it parts two."""
    are_spaced = all(len(row) > 2 and not row[1::2].strip() for row in rows)
    if are_spaced or any("," in row for row in rows):
        return [f"|{row}|" for row in rows]
    return [f"|{row.replace(' ', BLANK)}|" for row in rows]


def _rows_in(content: str, is_flat: bool) -> list[str]:
    """A list is one row, unless it is the only list and holds strings."""
    items = _ITEM.findall(content)
    are_strings = [item[0] in "\"'" for item in items]
    items = [
        item[1:-1] if is_string else item
        for item, is_string in zip(items, are_strings, strict=True)
    ]
    return rows_of_strings(items) if is_flat and all(are_strings) else [row_of(items)]


def _unboxed(line: Line) -> Line:
    """A row such as [1][ ][F] or [1 0 ?], with bars for its brackets."""
    if _BOXED_ROW.fullmatch(line.text):
        return line._replace(text=re.sub(r"\]\s*\[|[\[\]]", "|", line.text))
    return line
