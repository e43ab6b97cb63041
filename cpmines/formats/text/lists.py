"""Lists as Python, NumPy, JSON and C write them, turned into rows between bars."""

import re
from collections.abc import Sequence

from cpmines.formats.text.cells import symbol_of
from cpmines.formats.text.lines import Line, split_lines
from cpmines.formats.text.symbols import BLANK

_START = re.compile(r"""\[\s*+[\[("']|\{\s*+[{"']|\(\s*+\(|^\s*+\[[^\[\]\n,]++,""", re.M)
_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_ITEM = re.compile(rf"""{_STRING}|[^\s,"']+""")
_INNERMOST = re.compile(rf"""[\[({{]((?:{_STRING}|[^\[\](){{}}"'])*+)[\])}}]""")
_PUNCTUATION = re.compile(r"[\[\](){}]")
_BOXED_CELL = re.compile(r"\[(.{1,2})\]")
_BOXED_ROW = re.compile(r"[\w\s:|]*(?:\[.{1,2}\]\s*)+")


def lines_of(text: str, lines: list[Line]) -> list[Line]:
    """The lines of a text, with each row that is written as a list put between bars."""
    if not any(bracket in text for bracket in "[({"):
        return lines
    if not _START.search(text):
        return [_unboxed(line) for line in lines]
    groups = [group for group in _INNERMOST.finditer(text) if _is_list(group)]
    rows: list[Line] = []
    outside, end, number = [], 0, 1
    for group in groups:
        number += text.count("\n", end, group.start())
        items = [
            item.strip(item[0]) if item[0] in "\"'" else item for item in _ITEM.findall(group[1])
        ]
        is_flat = (
            len(groups) == 1
            and group[1].lstrip()[0] in "\"'"
            and not text[: group.start()].rstrip().endswith("[")
        )
        rows += [
            Line(number, row) for row in (rows_of_strings(items) if is_flat else [row_of(items)])
        ]
        outside += [text[end : group.start()], "\n" * group[0].count("\n")]
        end, number = group.end(), number + group[0].count("\n")
    rest = split_lines(_PUNCTUATION.sub(" ", "".join([*outside, text[end:]])))
    return sorted(rows + [line for line in rest if line.content], key=lambda line: line.number)


def row_of(cells: Sequence[str]) -> str:
    return f"| {' | '.join(symbol_of(cell.strip()) or BLANK for cell in cells)} |"


def rows_of_strings(rows: Sequence[str]) -> list[str]:
    """Quotation marks show where a row ends, so a space there is a cell unless it parts two."""
    is_spaced = all(len(row) > 1 and not row[1::2].strip() for row in rows) and any(
        len(row) > 2 for row in rows
    )
    if is_spaced or any("," in row for row in rows):
        return [f"|{row}|" for row in rows]
    return [f"|{row.replace(' ', BLANK)}|" for row in rows]


def _is_list(group: re.Match[str]) -> bool:
    """Brackets in a title are none, nor are those of a call."""
    before = group.string[max(0, group.start() - 200) : group.start()].rstrip(" \t")
    is_placed = not before or before[-1] in "[({,=\n]" or group[1].lstrip()[:1] in ("'", '"')
    return is_placed and bool(group[1].strip())


def _unboxed(line: Line) -> Line:
    """A row such as [1][ ][F] or [1 0 ?], with bars for its brackets."""
    if _BOXED_ROW.fullmatch(line.text) or re.fullmatch(r"\s*\[[^\[\]]*\]\s*", line.text):
        return line._replace(text=re.sub(r"\]\s*\[|[\[\]]", "|", line.text))
    return line
