"""Lines that remember where they stood."""

import re
import unicodedata
from typing import NamedTuple

from cpmines.errors import InputError

MAX_LINES = 1_000_000
FENCE = "```"
_QUOTED_LENGTH = 40
_LONGEST_INTEGER = 18
MARGIN = " \t\f\v,;"
_INTEGER = re.compile(r"[-+]?[0-9]+(?:[.,]0+)?")
# Colour codes, and the invisible marks that make a digit a keycap or a sign an emoji.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\u200b-\u200f\u2060\ufe0e\ufe0f\u20e3\ufeff]")
_BAR = re.compile("[\u2502\u2503\u2551\u00a6]")
_QUOTED_ROW = re.compile(r" *+([`'])(?P<row>[^`']*+)\1,? *+")
_FENCE = re.compile(r"""```+|\"\"\"|'''|^\s*~~~+(?=\s*[a-z]*\s*$)""")
# Chat programs let the first row follow the fence, so only a plain name is the language.
_LANGUAGE = re.compile(r"\s*(?:c|js|md|py|sh|txt|(?![ubmhfx]+\b)(?!(.)\1)[a-z]{3,}3?)\s*")


class Line(NamedTuple):
    """A line of the input, or a part of one."""

    number: int
    text: str
    start: int = 0
    """How many characters stood before the text."""

    @property
    def content(self) -> str:
        """The text without the blanks and separators at its ends."""
        return self.text.strip(MARGIN)

    def part(self, start: int, end: int | None = None) -> "Line":
        return Line(self.number, self.text[start:end], self.start + start)

    def trimmed(self) -> "Line":
        content = self.content
        return Line(self.number, content, self.start + self.text.find(content))

    def integer(self, digits: str, offset: int = 0) -> int:
        """The value of the digits at that offset. A spreadsheet may have saved 2 as 2.0."""
        if not _INTEGER.fullmatch(digits):
            raise self.error(f"expected a whole number, not {quoted(digits)}", offset)
        if len(digits) > _LONGEST_INTEGER:
            raise self.error(f"{quoted(digits)} is past the limit of any board", offset)
        return int(re.split("[.,]", digits)[0])

    def error(self, cause: str, offset: int = 0) -> InputError:
        return InputError(cause, line=self.number, column=self.start + offset + 1)


def plain(text: str) -> str:
    """The text with one spelling for each symbol: a keycap or a full-width digit is a digit."""
    if text.isascii() and "\x1b" not in text:
        return text
    return _BAR.sub("|", unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)))


def split_lines(text: str) -> list[Line]:
    """Every line, less a spreadsheet's quotation marks. A Markdown fence is a line of its own."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"it is past the limit of {MAX_LINES:,} lines")
    lines = [Line(number, whole) for number, whole in enumerate(text.split("\n"), 1)]
    if text.startswith(">") or "\n>" in text:
        lines = [_unquoted(line) for line in lines]
    if any(mark in text for mark in "`~\"'\\"):
        return [part for line in lines for part in _apart_from_fences(line)]
    return lines


def quoted(text: str) -> str:
    """A piece of the input, short and harmless enough for a message."""
    return repr(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "...")


def _apart_from_fences(line: Line) -> list[Line]:
    """In a chat or a program, a block may start and end on the very lines of its fences."""
    parts, start = [], 0
    for fence in _FENCE.finditer(line.text):
        if fence[0].strip().startswith("~") and len(fence[0].strip()) > len(FENCE):
            break  # A longer row of tildes is a rule, or a row of covered cells.
        parts += [line.part(start, fence.start()), Line(line.number, FENCE)]
        start = fence.end()
    if not (start and _LANGUAGE.fullmatch(line.text, start)):
        parts.append(line.part(start))
    return [part if part.text == FENCE else _without_quotation_marks(part) for part in parts]


def _unquoted(line: Line) -> Line:
    """A line of a reply, without the marks that quote it."""
    return line.part(marks.end()) if (marks := re.match("(?:> ?)+", line.text)) else line


def _without_quotation_marks(line: Line) -> Line:
    """Spreadsheets quote cells, and chats and programs quote rows or continue them with a \\."""
    if quoted_row := _QUOTED_ROW.fullmatch(line.text):
        line = line.part(*quoted_row.span("row"))
    return line._replace(text=line.text.removesuffix("\\").replace('"', " "))
