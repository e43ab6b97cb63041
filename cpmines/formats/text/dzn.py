"""MiniZinc data: `r = 2; c = 2; game = array2d(1..r, 1..c, [X,X, 1,1]);` with `X` covered."""

import re

import numpy as np

from cpmines.board import COVERED, check_size
from cpmines.errors import InputError
from cpmines.formats.document import SECOND_BOARD, Document, Reading, skipping
from cpmines.formats.source import error_at
from cpmines.formats.text.lines import quoted, split_lines
from cpmines.formats.text.symbols import DIGITS
from cpmines.support.words import counted_noun

_MEANINGS = DIGITS | dict.fromkeys(["X", "x", "-1", "_"], COVERED)
_COMMENT = re.compile(r"%.*|/\*(?s:.*?)(?:\*/|\Z)|(?:`{3,}|~{3,})(?m:[ \t]*[\w-]*[ \t]*$)?")
_CALL = re.compile(r"array2d\s*\(|=\s*\[\|", re.I)
_LITERAL = re.compile(r"(?:\b\w+\s*)?=\s*\[\|([^\[\]]*)\|\]")
_RANGE = r"\s*1\s*\.\.\s*(\w+)\s*,"
_ARRAY = re.compile(rf"(?:\b\w+\s*=\s*)?array2d\s*\({_RANGE}{_RANGE}\s*\[([^\[\]]*)\]\s*\)", re.I)
_LONGEST_PREAMBLE = 100_000
_CELL = re.compile(r"[^\s,;|]+")


def recognises(document: Document) -> bool:
    return bool(_CALL.search(document.text, endpos=_LONGEST_PREAMBLE))


def read(document: Document) -> list[Reading]:
    text = _COMMENT.sub(lambda comment: _blanked(comment[0]), document.text)
    array = _ARRAY.search(text) or _LITERAL.search(text)
    if not array:
        call = _CALL.search(text)
        raise error_at("expected array2d(1..r, 1..c, [...])", text, call.start() if call else 0)
    if second := _CALL.search(text, array.end()):
        raise error_at(SECOND_BOARD, text, second.start())
    *bounds, _ = array.groups()
    rows, cols = (_bound(array, 1), _bound(array, 2)) if bounds else _size_of_literal(array)
    start, end = array.span(len(bounds) + 1)
    try:
        check_size(rows, cols)
    except InputError as error:
        raise error_at(error.cause, text, array.start()) from None
    meanings, values = _MEANINGS | dict(document.symbols), bytearray()
    for cell in _CELL.finditer(text, start, end):
        if cell[0] not in meanings:
            cause = f"unknown symbol {quoted(cell[0])}: expected 0-8, X for a covered cell"
            raise error_at(cause, text, cell.start())
        values.append(meanings[cell[0]])
    if len(values) != rows * cols:
        cause = f"the array has {counted_noun(len(values), 'cell')}, not {rows} rows of {cols}"
        raise error_at(cause, text, start)
    rest = text[: array.start()] + _blanked(array[0]) + text[array.end() :]
    for bound in bounds or "rc":
        rest = _assignment(bound).sub(lambda used: _blanked(used[0]), rest)
    grid = np.frombuffer(values, np.int8).reshape(rows, cols)
    return [Reading(grid, notes=skipping(split_lines(rest)))]


def _size_of_literal(array: re.Match[str]) -> tuple[int, int]:
    """That of `[| X, X | 1, 1 |]`."""
    widths = [len(_CELL.findall(row)) for row in array[1].split("|")]
    if len(set(widths)) > 1:
        raise error_at("the rows of the array differ in length", array.string, array.start(1))
    return len(widths), widths[0]


def _bound(array: re.Match[str], group: int) -> int:
    """The end of a range, written there or assigned to a name."""
    name = array[group]
    if re.fullmatch(r"[0-9]{1,18}", name):
        return int(name)
    values = set(_assignment(name).findall(array.string))
    if len(values) != 1:
        cause = f"{quoted(name)} needs one whole number as its value"
        raise error_at(cause, array.string, array.start(group))
    return int(values.pop())


def _assignment(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b{name}\s*=\s*(-?[0-9]{{1,18}})[ \t]*(?:;|$)", re.I | re.M)


def _blanked(text: str) -> str:
    """Blanks in place of the text, so that what follows keeps its line and column."""
    return "\n".join(" " * len(line) for line in text.split("\n"))
