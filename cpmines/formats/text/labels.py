"""The numbers or letters that name the rows and the columns.

Labels count up from 0, 1 or A. No layout of mines gives an edge of the board such numbers, so they
are never the cells of a sound board.
"""

import re
import string
from collections.abc import Sequence
from typing import NamedTuple

from cpmines.formats.document import Note, skipping
from cpmines.formats.text.cells import split
from cpmines.formats.text.lines import Line
from cpmines.formats.text.symbols import BLANK

_SURE_RUN = 4  # A shorter one may be the edge of a small board with a mistake in it.
_LABEL = re.compile(
    r"(?:\*\*|[\[(])?(?:[a-z]*\s*0*(?P<number>[0-9]{1,7})|(?P<letters>[a-z]{1,3}))(?:\*\*|[\]):])?",
    re.I,
)
_ROW_LABEL = re.compile(
    r"[\s,;]*\|?\s*(?P<label>(?:\*\*)?(?:(?:row\s*|r)?[0-9]+|[a-z]{1,2})(?:\*\*)?)"
    r"(?:(?P<mark>\s*[:)])|\.?(?:\s*(?=\|)|\s*[,;\t]|\s))",
    re.I,
)
_FILE_LETTERS = re.compile(r"[0-8UBMHF\s]*", re.I)


class Unlabelled(NamedTuple):
    """The lines of a grid with their labels taken off."""

    lines: list[Line]
    widths: Sequence[int] = ()
    """Those that the labels of the columns allow: the first may name the corner."""
    notes: tuple[Note, ...] = ()
    doubt: Line | None = None
    """Where labels start that are too few to be sure of."""


def without_labels(lines: Sequence[Line], has_labels: bool) -> Unlabelled:
    if not has_labels:
        return Unlabelled(list(lines))
    rows = [line for line in lines if line.content]
    heads = rows[: _lines_of_column_labels(rows)]
    names = _names(heads[-1]) if heads else []
    feet = rows[-1:] if len(rows) > len(heads) + 1 and _is_run(_names(rows[-1])) else []
    if feet and not heads:
        names = _names(feet[0])
    if heads and names != _names(rows[-1]):
        feet = []
    rows = rows[len(heads) : len(rows) - len(feet)]
    labels = _row_labels(rows, len(names))
    if not labels and (
        not (_is_run(names) or names == ["A"]) or _is_saved_by_a_program(heads + rows + feet)
    ):
        return Unlabelled(list(lines))

    notes = skipping(heads + feet, "the labels of the columns")
    if labels:
        notes += (Note("skipped", "skipped the labels of the rows", rows[0].number),)
        rows = [_after_label(row, label) for row, label in zip(rows, labels, strict=True)]
    start = heads[-1].number if heads else 0
    blank = [line for line in lines if not line.content and line.number > start and not labels]
    widths = [len(names), len(names) - 1][: 1 + bool(labels)] if names else []
    if labels:
        is_doubtful = (
            not names
            and len(labels) < _SURE_RUN
            and all(label["label"].isdigit() and not label["mark"] for label in labels)
        )
    else:
        is_doubtful = len(names) < _SURE_RUN and names[0].isdigit()
    doubt = (heads + feet + rows)[0] if is_doubtful else None
    return Unlabelled(sorted(rows + blank), widths, notes, doubt)


def _lines_of_column_labels(rows: Sequence[Line]) -> int:
    """One, or two where the tens stand above the units, or none."""
    if (
        len(rows) > 2
        and len(units := _names(rows[1])) >= 10
        and _is_run(units)
        and units[0].isdigit()
    ):
        tens = "".join(
            str(number // 10 % 10) for number in range(int(units[0]), int(units[0]) + len(units))
        )
        if re.sub(r"\W", "", rows[0].text) in (tens, tens.lstrip("0")):
            return 2
    names = _names(rows[0]) if len(rows) > 1 else []
    has_corner = len(names) > _SURE_RUN and _is_run(names[1:])
    is_lone = names == ["A"] or (names in (["0"], ["1"]) and bool(_row_labels(rows[1:], 1)))
    return int(has_corner or _is_run(names) or is_lone)


def _row_labels(rows: Sequence[Line], columns: int) -> list[re.Match[str]]:
    labels = []
    for row in rows:
        if not (label := _ROW_LABEL.match(row.text)):
            return []
        labels.append(label)
    names = [_name(label["label"]) for label in labels]
    if len(names) == 1:  # Only what is around a lone label can show that it is one.
        rest = rows[0].text[labels[0].end() :]
        is_apart = labels[0]["mark"] or (columns and len(split(rows[0].text)) != columns)
        return (
            labels
            if names[0] in ("0", "1", "A")
            and (
                is_apart
                or (
                    rest.count("|") in (1, 2)
                    and len(split(rest)) > 1
                    and "|" not in rest.strip().strip("|")
                )
            )
            else []
        )
    return labels if _is_run(names) or _is_run(names[::-1]) else []


def _after_label(row: Line, label: re.Match[str]) -> Line:
    """The row after its label, which some programs repeat at the end."""
    rest = row.part(label.end())
    if not rest.content:  # Spaces for zeros, which must not pass for a blank line.
        return rest._replace(text=rest.text[:-1] + BLANK)
    again = re.search(rf"\|\s*{re.escape(label['label'])}\s*$", rest.text)
    return rest.part(0, again.start() + 1) if again and rest.text.lstrip().startswith("|") else rest


def _names(line: Line) -> list[str]:
    """What each cell would say as a label. A line that cannot be labels is not split up."""
    if len(line.text) > 100 and not re.search(r"(?i)1\D*2\D*3\D*4|A\W*B\W*C\W*D", line.text[:100]):
        return []
    cells = split(line.text.replace("|", " ") if line.text.count("|") < 3 else line.text)
    return [_name(cell) for cell in cells if cell not in ("", BLANK)]


def _name(cell: str) -> str:
    label = _LABEL.fullmatch(cell)
    return (label["number"] or label["letters"].upper()) if label else ""


def _is_run(names: Sequence[str]) -> bool:
    """Whether two or more names count up: in full, by their last digit, past 9 in letters, or from A."""
    if len(names) < 2 or names[0] not in ("0", "1", "A"):
        return False
    if names[0] == "A":
        return all(name == _letters(index) for index, name in enumerate(names))
    base_36 = string.digits + string.ascii_uppercase
    return all(
        name in (str(number), str(number % 10), base_36[number % 36], base_36[number % 16])
        for number, name in enumerate(names, int(names[0]))
    )


def _letters(index: int) -> str:
    """A to Z and then AA, as spreadsheets name their columns."""
    higher, last = divmod(index, 26)
    return (_letters(higher - 1) if higher else "") + string.ascii_uppercase[last]


def _is_saved_by_a_program(rows: Sequence[Line]) -> bool:
    """The rows of readFile.txt and .mine have no labels, however impossible their numbers are."""
    return all(
        isinstance(split(row.text), str) and _FILE_LETTERS.fullmatch(row.text) for row in rows
    )
