"""The numbers or letters that name the rows and the columns.

Labels count up from 0, 1 or A. No layout of mines gives an edge of the board such numbers, so they
are never the cells of a sound board. The open edge of a fragment may well have them.
"""

import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cpmines.formats.document import READ_AS_GRID, Choice, Note
from cpmines.formats.text.cells import split
from cpmines.formats.text.draft import Draft
from cpmines.formats.text.lines import MARGIN, Line
from cpmines.formats.text.symbols import BLANK, DIGITS

_SURE_RUN = 4  # A shorter one may be the edge of a small board that has a mistake in it.
_FIRSTS = ("0", "1", "A")
_BASE_36 = string.digits + string.ascii_uppercase
# 7, 07, G, V7, [7] or **7**
_LABEL = re.compile(r"(?:\*\*|[\[(])?(?:[a-z]* ?0*([0-9]{1,7})|([a-z]{1,3}))(?:\*\*|[\])])?", re.I)
_ROW_LABEL = re.compile(
    r"[\s,;]*+\|?\s*+(?P<name>(?:\*\*)?(?:(?:row ?|r)?[0-9]+|[a-z]{1,2})(?:\*\*)?)"
    r"(?:(?P<mark>\s*+[:)])|\.?(?:\s*+(?=\|)|\s*[,;\t]|\s))",
    re.I,
)
_RIGHT_LABEL = re.compile(r"(?:[\s,;]++|(?<=\|))(?P<name>[0-9]+|[A-Z])\s*$")
_SAVED_ROW = re.compile("[0-8UBMHF]+", re.I)
_START_OF_RUN = re.compile(r"^\W*[01A]\W*$|^\D*(?:0\D*0?1|0?1\D*0?2)|A\W*B", re.I)
_GLANCE = 30


def without_labels(draft: Draft) -> Iterator[Draft]:
    rows, names = _without_column_labels(draft.rows)
    labels = _row_labels(rows, len(names))
    if labels:
        rows = [_after_label(row, label) for row, label in zip(rows, labels, strict=True)]
    ends = _labels_at_the_right(rows) if labels or len(rows) >= _SURE_RUN else []
    if ends:
        rows = [row.part(0, end) for row, end in zip(rows, ends, strict=True)]
    if labels or ends:
        is_sure = bool(names or ends or len(labels) >= _SURE_RUN or labels[0]["mark"])
    # A readFile.txt has no labels, however impossible its numbers are.
    elif _are_columns(names) and not all(_SAVED_ROW.fullmatch(row.content) for row in draft.rows):
        is_sure = len(names) >= _SURE_RUN or names[0] == "A"
    else:
        yield draft
        return

    may_be_cells = is_sure and draft.is_fragment and _fit_a_fragment(names, labels, ends)
    is_ambiguous = may_be_cells and not draft.size
    has_corner = bool(names) and not _is_run(names)
    as_labels = Choice("the edge as labels", "remove them")
    blank = [line for line in draft.lines if not line.content and not labels]
    yield replace(
        draft.choosing(as_labels, sorted(rows + blank)),
        labelled_width=len(names) - has_corner or None,
        has_doubtful_labels=is_ambiguous or not is_sure,
        notes=(*draft.notes, Note("skipped", "skipped the labels", draft.rows[0].number)),
    )
    if may_be_cells or not is_sure:
        as_cells = draft.choosing(Choice("the edge as cells", READ_AS_GRID))
        yield replace(as_cells, has_doubtful_labels=is_ambiguous)


def _fit_a_fragment(names: list[str], labels: list[re.Match[str]], ends: list[int]) -> bool:
    """Whether the labels are on one side only, and written as a game's numbers are."""
    bare = [*names, *(label[0].strip(MARGIN) for label in labels)]
    is_one_side = sum(map(bool, (names, labels, ends))) == 1
    return is_one_side and len(ends) <= len(DIGITS) and all(name in DIGITS for name in bare)


def _are_columns(names: Sequence[str]) -> bool:
    """Whether names are column labels even where no row has a label. A lone 0 or 1 is not."""
    return _is_run(names) and names not in (["0"], ["1"])


def _without_column_labels(rows: list[Line]) -> tuple[list[Line], list[str]]:
    """The rows, and the labels above or below them. The first label may be the corner's."""
    if len(rows) < 2:
        return rows, []
    top = int(len(rows) > 2 and _are_tens(rows[0], _names(rows[1])))
    above, below = _names(rows[top]), _names(rows[-1])
    if _is_run(above) or (len(above) > _SURE_RUN and _is_run(above[1:])):
        return rows[top + 1 : -1 if below == above and len(rows) > top + 2 else None], above
    return (rows[:-1], below) if len(below) > 1 and _is_run(below) else (rows, [])


def _are_tens(line: Line, units: Sequence[str]) -> bool:
    if len(units) < 10 or units[0] == "A" or not _is_run(units):
        return False
    tens = "".join(str(number // 10 % 10) for number, _ in enumerate(units, int(units[0])))
    return re.sub(r"\W", "", line.text) in (tens, tens.lstrip("0"))


def _row_labels(rows: Sequence[Line], columns: int) -> list[re.Match[str]]:
    labels = []
    for row in rows:
        if not (label := _ROW_LABEL.match(row.text)):
            return []
        labels.append(label)
    if len(labels) == 1 and not labels[0]["mark"] and columns in (0, len(split(rows[0].text))):
        return []  # Nothing shows that the lone row's first cell is a label.
    names = [_name(label["name"]) for label in labels]
    return labels if _is_run(names) or _is_run(names[::-1]) else []


def _after_label(row: Line, label: re.Match[str]) -> Line:
    rest = row.part(label.end())
    if not rest.content:  # Spaces for zeros, which must not pass for a blank line.
        return rest._replace(text=rest.text[:-1] + BLANK)
    return rest


def _labels_at_the_right(rows: Sequence[Line]) -> list[int]:
    """Where the label starts that ends each row, if they all have one."""
    labels = []
    for row in rows:
        if not (label := _RIGHT_LABEL.search(row.text, max(0, len(row.text) - _GLANCE))):
            return []
        labels.append(label)
    names = [_name(label["name"]) for label in labels]
    is_run = len(names) > 1 and (_is_run(names) or _is_run(names[::-1]))
    return [label.start() for label in labels] if is_run else []


def _names(line: Line) -> list[str]:
    """What each cell of a line would say as a label. Most rows are ruled out at a glance."""
    if not _START_OF_RUN.search(line.text[:_GLANCE]):
        return []
    cells = split(line.text.replace("|", " ") if line.text.count("|") < 3 else line.text)
    return [_name(cell) for cell in cells if cell not in ("", BLANK)]


def _name(cell: str) -> str:
    label = _LABEL.fullmatch(cell)
    return (label[1] or label[2].upper()) if label else ""


def _is_run(names: Sequence[str]) -> bool:
    """Whether names count up: from A, in full, by their last digit, or past 9 in letters."""
    if not names or names[0] not in _FIRSTS:
        return False
    if names[0] == "A":
        return all(name == _letters(index) for index, name in enumerate(names))
    return all(
        name in (str(number), str(number % 10), _BASE_36[number % 16], _BASE_36[number % 36])
        for number, name in enumerate(names, int(names[0]))
    )


def _letters(index: int) -> str:
    """A to Z and then AA, as spreadsheets name their columns."""
    higher, last = divmod(index, 26)
    return (_letters(higher - 1) if higher else "") + string.ascii_uppercase[last]
