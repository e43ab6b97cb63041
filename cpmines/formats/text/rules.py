"""Ruled lines: under a title, around a frame, and between the rows of a table."""

import re
from collections.abc import Iterator, Sequence

from cpmines.formats.document import Arrangement, Choice
from cpmines.formats.text.cells import split
from cpmines.formats.text.lines import Line
from cpmines.formats.text.symbols import BLANK

_RULE = re.compile(r"[-=_+~*#|:\s\u2014\u2015\u2500-\u257f]{3,}")
_BOX = re.compile(r"[\u2500-\u257f]")
_MARKDOWN_RULE = re.compile(r"(?:\|\s*:?-+:?\s*)+\|?")


def without_rules(lines: Sequence[Line]) -> Iterator[tuple[list[Line], Arrangement]]:
    """The lines less their rules. Some people write cells as dashes, so there may be two ways."""
    filled = [line for line in lines if line.content]
    suspects = [line for line in filled if _RULE.fullmatch(line.content)]
    if not suspects:
        yield list(lines), Arrangement()
        return
    rows = sorted(set(filled) - set(suspects))
    model = rows[-1] if rows else filled[len(filled) // 2]
    used = _symbols(rows or [model])
    rules, doubtful = set(), set()
    for line in suspects:
        is_used = _symbols([line]) <= used
        if not _could_be_row(line, model, is_used):
            rules.add(line)
        elif not is_used or _is_markdown_head(line, filled):
            doubtful.add(line)

    def without(dropped: set[Line]) -> list[Line]:
        return [line for line in lines if line not in dropped]

    if not doubtful:
        yield without(rules), Arrangement()
        return
    # Tatham's Mines writes a row of zeros as dashes, and nobody writes cells as equals signs.
    place, symbols = f"line {min(doubtful).number}", _symbols(sorted(doubtful))
    as_row, as_rule = (
        Choice(f"{place} as a row", "give --format grid"),
        Choice(f"{place} as a rule", "remove it"),
    )
    yield without(rules), Arrangement((as_row,), symbols != {"="})
    yield without(rules | doubtful), Arrangement((as_rule,), symbols != {"-"} - used)


def _could_be_row(line: Line, model: Line, is_used: bool) -> bool:
    """A row that has lost or gained a cell could still be one: it must not vanish as a rule."""
    cells, others = split(line.text), split(model.text)
    if ("|" in line.text) != ("|" in model.text) or _BOX.search(line.text):
        return False
    if any(len(cell) > 1 for cell in cells) or (
        "|" in line.text and len(line.content) != len(model.content)
    ):
        return (
            is_used
            and len(cells) == len(others)
            and not _MARKDOWN_RULE.fullmatch(line.content.replace(" - ", "?"))
        )
    if len(line.text) == len(model.text) and is_used:
        return True  # Spaces may be cells.
    if isinstance(cells, str) != isinstance(others, str):
        return is_used and " " in model.content and any(len(cell) > 1 for cell in others)
    return len(cells) <= len(others) + 1 if is_used else len(cells) == len(others)


def _is_markdown_head(line: Line, filled: Sequence[Line]) -> bool:
    """Whether a line is an empty header of a table, or the shortest rule that may follow one."""
    if len(filled) < 3 or not _MARKDOWN_RULE.fullmatch(filled[1].content):
        return False
    is_empty_header = line == filled[0] and _symbols([line]) == {BLANK}
    return is_empty_header or (line == filled[1] and " " not in line.content)


def _symbols(lines: Sequence[Line]) -> set[str]:
    return {cell for line in lines for cell in set(split(line.text))}
