"""Telling titles, comments and chat from the lines of a board."""

import re
from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from cpmines.formats.document import Document
from cpmines.formats.text.cells import split
from cpmines.formats.text.conventions import CONVENTIONS
from cpmines.formats.text.lines import FENCE, Line, quoted
from cpmines.formats.text.symbols import DIGITS, EMOTE

_GLANCE = 200  # Characters enough to judge a line by, however long it is.
_LONGEST_MESSAGE = 200  # Lines of prose around a link.
_SHORTEST_TITLE = len("Easy")  # "ten" or "abc" may be a mistyped count or row.
_LETTERS = re.compile(rf"{EMOTE}|(?P<run>[^\W\d_]{{2,}})|(?P<name>^\W*[^\W\d]\w* =(?!=))")
_ALPHABETS = [{symbol.upper() for symbol in each.meanings} for each in CONVENTIONS.values()]


class Body(NamedTuple):
    """A text, parted into what may belong to the board and what surely does not."""

    lines: list[Line]
    prose: list[Line]
    comments: list[Line]
    fences: list[Line]

    def check_unbroken(self, rows: Sequence[Line]) -> None:
        """Rows with prose or a fence between them are of two boards, or one row is damaged."""
        for line in sorted(self.prose + self.fences):
            if rows[0].number < line.number < rows[-1].number:
                what = "fence" if line.text == FENCE else f"text, {quoted(line.content)}"
                raise line.error(f"the rows go on past this {what}: give one board at a time")


def body_of(lines: Sequence[Line], given: Set[str]) -> Body:
    """Part the lines. One that is made like the rows stays, even with a word in it."""
    body = Body([], [], [], [line for line in lines if line.text == FENCE])
    worded = {index for index, line in enumerate(lines) if has_word(line.text, given)}
    wordless = [
        line
        for index, line in enumerate(lines)
        if index not in worded and line.content and line.text != FENCE
    ]
    first, last = (body.fences[0].number, body.fences[-1].number) if body.fences else (0, 0)
    fenced = [line for line in wordless if first <= line.number <= last]
    rows = (fenced or wordless)[-20:]
    model = _Model([row for row in rows if not _is_hashed(row)] or rows)
    hash_is_cell = "#" in given or any(map(model.shows_hash_as_cell, wordless))
    for index, line in enumerate(lines):
        if line.text == FENCE:
            continue
        if index in worded:
            is_text = not model.is_like(line)
        elif _is_hashed(line):
            is_text = not (hash_is_cell and (len(line.content) > 1 or model.is_like(line)))
        else:
            is_outside = bool(fenced) and not first <= line.number <= last
            is_text = is_outside and not set(line.content) <= model.symbols | set("9x ,;")
        (body.lines if not is_text else body.comments if _is_hashed(line) else body.prose).append(
            line
        )
    return body


def has_word(text: str, given: Set[str] = frozenset()) -> bool:
    """Whether a line has a word or a program's assignment.

    A row may be all letters too, but it seldom has three different ones together, unless they are
    those of a convention.
    """
    text = text[:_GLANCE]
    letters = {letter for letter in set(text.upper()) if letter.isalpha()}
    if not letters or ("=" not in text and any(letters <= each for each in _ALPHABETS)):
        return False
    if text.isascii() and len(text.strip()) < _SHORTEST_TITLE and "=" not in text:
        return False
    return any(
        found["name"] or (found["run"] and _is_word(found["run"], given))
        for found in _LETTERS.finditer(text)
    )


def is_in_a_message(document: Document, test: Callable[[str], object]) -> bool:
    """Whether a line that passes the test, such as a link, stands with no grid beside it."""
    if len(document.all_lines) > _LONGEST_MESSAGE:
        return False
    lines = [line for line in document.lines if test(line.text)]
    others = [line for line in document.lines if line not in lines and not has_word(line.text)]
    # One such line may be the tail of a link that an editor has wrapped.
    return bool(lines) and sum(not re.match(r"#+ |=+$", line.text) for line in others) <= 1


class _Model:
    """What the rows look like, judged by a few lines that surely are rows."""

    def __init__(self, rows: Sequence[Line]) -> None:
        self._last = rows[-1] if rows else Line(0, "")
        self._cells = split(self._last.text)
        self.symbols = {cell for row in rows for cell in set(split(row.text))} | DIGITS.keys()

    def is_like(self, line: Line) -> bool:
        """Whether most of a line is the symbols of the rows, and it is about as wide."""
        is_separated = not isinstance(self._cells, str)
        # In a row with no separators, whatever follows a blank may be a remark.
        cells = split(line.text) if is_separated else line.content.split(" ")[0]
        if abs(len(cells) - len(self._cells)) > 1 or (is_separated and isinstance(cells, str)):
            return False
        known = sum(cell in self.symbols or cell == "#" for cell in cells[:_GLANCE])
        has_same_commas = 0 < line.content.count(",") == self._last.content.count(",")
        return 2 * known + has_same_commas > len(cells[:_GLANCE]) and not re.search(
            "mine|bomb", line.text, re.I
        )

    def shows_hash_as_cell(self, line: Line) -> bool:
        if "#" not in line.text:
            return False
        cells = split(line.text)
        is_as_wide = (type(cells), len(cells)) == (type(self._cells), len(self._cells))
        return is_as_wide or bool(line.content.lstrip("# ").count("#"))


def _is_hashed(line: Line) -> bool:
    return "#" in line.text and line.content.startswith("#")


def _is_word(run: str, given: Set[str]) -> bool:
    letters = set(run.upper()) - given
    if run in given or run.upper() in ("ROW", "NONE", "NULL", "NAN"):
        return False
    is_ideographic = max(run) > "\u2e7f"  # Where two characters make a word.
    return len(letters) >= 3 - is_ideographic and not any(letters <= each for each in _ALPHABETS)
