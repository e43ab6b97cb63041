"""Telling titles, comments and chat from the lines of a board."""

import re
from collections import Counter
from collections.abc import Callable, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from cpmines.formats.document import Document
from cpmines.formats.text.cells import shape, split
from cpmines.formats.text.conventions import CONVENTIONS
from cpmines.formats.text.lines import FENCE, Line, quoted
from cpmines.formats.text.symbols import DIGITS, EMOTE

_GLANCE = 200  # Characters enough to judge a line by, however long it is.
_SAMPLE = 20
_LONGEST_MESSAGE = 200  # Lines of prose around a link.
_SHORTEST_TITLE = len("Easy")  # "ten" or "abc" may be a mistyped count or row.
_LETTERS = re.compile(rf"{EMOTE}|(?P<run>[^\W\d_]{{2,}})|(?P<name>^\W*[^\W\d]\w* =(?!=))")
_COMMENT = re.compile(r"#+ \S\S")  # In a row, a lone symbol would follow the space.
_IN_A_HEADER = set("9x ,;")  # Besides the digits that rows have.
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
    lines = [line for line in lines if line.text != FENCE]
    worded = {line for line in lines if has_word(line.text, given) or _COMMENT.match(line.text)}
    wordless = [line for line in lines if line.content and line not in worded]
    fenced = [line for line in wordless if _is_between(line, body.fences)]
    rows = _Rows(fenced or wordless, given)
    for above, line in pairwise([Line(0, ""), *lines]):
        if line in worded:
            is_text = not rows.resemble(line)
        elif _is_hashed(line):
            is_text = not rows.include_hashed(line)
        elif fenced and not _is_between(line, body.fences):
            is_text = not set(line.content) <= rows.symbols | _IN_A_HEADER
        else:
            is_text = above in worded and _underlines(line, above) and not rows.are_as_wide(line)
        kind = body.lines if not is_text else body.comments if _is_hashed(line) else body.prose
        kind.append(line)
    return body


def has_word(text: str, given: Set[str] = frozenset()) -> bool:
    """Whether a line has a word or a program's assignment.

    A row may be all letters too, but it seldom has three different ones together, unless they are
    those of a convention.
    """
    text = text[:_GLANCE]
    letters = set(filter(str.isalpha, set(text.upper())))
    if "=" not in text and (len(letters) < 2 or any(map(letters.issubset, _ALPHABETS))):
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
    if not (lines := [line for line in document.lines if test(line.text)]):
        return False
    others = [line for line in document.lines if line not in lines and not has_word(line.text)]
    # One such line may be the tail of a link that an editor has wrapped.
    return sum(not re.match(r"#+ |=+$", line.text) for line in others) <= 1


class _Rows:
    """What the rows look like, judged by the last of the lines that have no word."""

    def __init__(self, lines: Sequence[Line], given: Set[str]) -> None:
        self._unhashed = [line for line in lines if not _is_hashed(line)]
        sample = lines[-_SAMPLE:]
        self.symbols = set(DIGITS).union(*(split(line.text) for line in sample))
        self._last = next((line for line in sample[::-1] if line.content != "#"), Line(0, ""))
        self._hash_is_cell = "#" in given or _shows_hash_as_cell(
            [*lines[:-_SAMPLE][:_SAMPLE], *sample]
        )

    def are_as_wide(self, line: Line) -> bool:
        return shape(line) == shape(self._last) or len(line.text) == len(self._last.text)

    def resemble(self, line: Line) -> bool:
        """Whether a line with a word in it is a row all the same, which must not be skipped."""
        if _is_hashed(line):  # Such as a spreadsheet's #REF! in the first cell.
            return " " not in line.content and self._is_mistyped(line)
        if not self._last.text or re.match(r"\s*[0-9]+ (?:mine|bomb)", line.text, re.I):
            return False
        words, length = line.content.split(), len(self._last.content.split())
        start = line._replace(text=" ".join(words[:length]))
        has_remark = shape(start) == shape(self._last) and self.symbols >= set(split(start.text))
        return has_remark or self._is_mistyped(line)

    def _is_mistyped(self, line: Line) -> bool:
        """Whether it is about as wide as a row, or as two that a wrong key has joined."""
        own, usual = shape(line), shape(self._last)
        is_about_as_wide = abs(own.width - usual.width) <= 1 or own.width == 2 * usual.width + 1
        is_alike = own.is_separated == usual.is_separated and is_about_as_wide
        return is_alike and self._are_most_of(split(line.text)) and not _names_mines(line)

    def _are_most_of(self, cells: Sequence[str]) -> bool:
        return 2 * sum(cell in self.symbols for cell in cells[:_GLANCE]) >= len(cells[:_GLANCE])

    def include_hashed(self, line: Line) -> bool:
        """Some people type `#` for a covered cell, so what could be a row is no comment."""
        if line.content == "#":
            return not self._unhashed or len(split(self._unhashed[-1].text)) == 1
        return self._hash_is_cell or (_is_between(line, self._unhashed) and self.resemble(line))


def _shows_hash_as_cell(lines: Sequence[Line]) -> bool:
    """Whether `#` stands where no comment has it, or starts a line that is as wide as another."""
    if not any("#" in line.text for line in lines):
        return False
    shapes, lengths = Counter(map(shape, lines)), Counter(len(line.text) for line in lines)
    has_one_row = sum(not re.fullmatch(r"[\d\sx=]+", line.text) for line in lines) == 1
    return any(
        has_one_row
        or shapes[shape(line)] > 1
        or (lengths[len(line.text)] > 1 and not re.fullmatch(r"#+ \d+", line.text))
        or re.search(r"[^#\s].*#|##[^#\s]", line.text[:_GLANCE])
        for line in lines
        if "#" in line.text and line.content != "#"
    )


def _names_mines(line: Line) -> bool:
    return bool(re.search("mine|bomb|total", line.text[:_GLANCE], re.I))


def _is_between(line: Line, others: Sequence[Line]) -> bool:
    return bool(others) and others[0].number <= line.number <= others[-1].number


def _underlines(line: Line, title: Line) -> bool:
    return line.content in ("=" * len(title.content), "-" * len(title.content))


def _is_hashed(line: Line) -> bool:
    return "#" in line.text and line.content.startswith("#")


def _is_word(run: str, given: Set[str]) -> bool:
    letters = set(run.upper()) - given
    if run in given or run.upper() in ("ROW", "NONE", "NULL", "NAN"):
        return False
    is_ideographic = max(run) > "\u2e7f"  # Where two characters make a word.
    fewest = 2 if is_ideographic else 3
    return len(letters) >= fewest and not any(letters <= each for each in _ALPHABETS)
