"""Ruled lines: under a title, around a frame, and between the rows of a table."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cpmines.formats.document import Arrangement, Choice
from cpmines.formats.text.cells import split
from cpmines.formats.text.lines import Line
from cpmines.formats.text.symbols import BLANK

_RULE = re.compile(r"[-=_+~*#|:\s\u2014\u2015\u2500-\u257f]{3,}")
_BOX_DRAWING = re.compile(r"[\u2500-\u257f]")
_MARKDOWN_RULE = re.compile(r"(?:\|?\s*:?-+:?\s*\|)+\s*(?::?-+:?)?")


def without_rules(lines: Sequence[Line]) -> Iterator[tuple[Sequence[Line], Arrangement]]:
    """The lines less their rules. Some people write cells as dashes, so there may be two ways."""
    filled = [line for line in lines if line.content]
    suspects = {line for line in filled if _RULE.fullmatch(line.content)}
    if not suspects:
        yield lines, Arrangement()
        return
    rows = [line for line in filled if line not in suspects]
    has_only_figures = all(re.fullmatch(r"[\d\sx,]+", line.text) for line in rows[-1:])
    is_header = has_only_figures and len(rows) <= 2 and filled[: len(rows)] == rows
    model = filled[(len(filled) + len(rows)) // 2] if is_header else rows[-1]
    rows += [line for line in suspects if len(_symbols([line])) > 1 and _is_as_wide(line, model)]
    used = _symbols([model, *rows])
    are_separated = _are_separated(
        [row for row in rows[-3:] if row.number > filled[0].number] or [model]
    )
    rules = {line for line in suspects if not _could_be_row(line, model, used, are_separated)}
    doubtful = {line for line in suspects - rules if not _symbols([line]) <= used}
    doubtful |= _table_head(filled) - rules
    kept = [line for line in lines if line not in rules]
    if not doubtful:
        yield kept, Arrangement()
        return
    # Tatham's Mines writes a row of zeros as dashes, and few people write cells as equals signs.
    place, symbols = f"line {min(doubtful).number}", _symbols(doubtful)
    as_row = Choice(f"{place} as a row", "give --format grid")
    as_rule = Choice(f"{place} as a rule", "remove it")
    yield kept, Arrangement((as_row,), int(symbols == {"-"} - used))
    yield (
        [line for line in kept if line not in doubtful],
        Arrangement((as_rule,), int(symbols == {"="})),
    )


def _could_be_row(line: Line, model: Line, used: set[str], are_separated: bool) -> bool:
    """A row of the grid's own symbols must not vanish as a rule because it has lost a cell."""
    if _BOX_DRAWING.search(line.text) or ("|" in line.text) != ("|" in model.text):
        return False
    if _is_as_wide(line, model):
        return True
    if not _symbols([line]) <= used:
        return False
    if not isinstance(split(line.text), str):
        return "|" not in line.text
    return not are_separated and len(line.content) <= len(model.text) + 1


def _are_separated(rows: Sequence[Line]) -> bool:
    """Whether the spaces or commas in these rows part cells, and are not cells themselves."""
    cells = [split(row.text) for row in rows]
    return all(
        not isinstance(each, str) and len(each) == len(cells[0]) and len(max(each, key=len)) < 3
        for each in cells
    )


def _is_as_wide(line: Line, model: Line) -> bool:
    cells, others = split(line.text), split(model.text)
    if (
        "|" in line.text
        and " " in model.content
        and " " not in line.content
        and not isinstance(cells, str)
    ):
        return False
    is_alike = (type(cells), len(cells)) == (type(others), len(others))
    return is_alike and all(len(cell) == 1 for cell in cells)


def _table_head(filled: Sequence[Line]) -> set[Line]:
    """A Markdown table's empty header may be a row of zeros, and its shortest rule one of dashes."""
    if (
        len(filled) < 3
        or "|" not in filled[0].text
        or not _MARKDOWN_RULE.fullmatch(filled[1].content)
    ):
        return set()
    is_empty, is_terse = _symbols(filled[:1]) == {BLANK}, "-|-" in filled[1].text
    return {
        line for line, is_doubtful in zip(filled, (is_empty, is_terse), strict=False) if is_doubtful
    }


def _symbols(lines: Iterable[Line]) -> set[str]:
    return {symbol for line in lines for cell in set(split(line.text)) for symbol in cell}
