"""The count of mines, where a text gives it in words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cpmines.board import FLAG, Grid
from cpmines.formats.document import Note
from cpmines.formats.text.lines import Line

SIZE = r"([0-9]+)\s*[x\u00d7]\s*([0-9]+)"
_LONGEST_TITLE = 300
_MINES = r"(?:mine|bomb)s?"
_LEFT = r"(?:left|remaining|remain|to go)"
_QUALIFIER = rf"(?:{_LEFT}|total|number|num|nb|no|n|of|count|amount)"
# A wrong total proves false things. So "3 mines" counts only in the company that a title gives it,
# and not in "I found 3 mines here".
_BEFORE = (
    r"^|[^\w\s]|[0-9]\s|\s\s|\b(?:with|has|contains|there are|total|total of|board|game|grid"
    r"|puzzle|minesweeper|beginner|intermediate|expert|custom|easy|medium|hard)"
)
_AFTER = (
    rf"$|[^\w\s?]|[0-9]|(?:are )?(?:{_LEFT}|hidden)|total|in total|in all"
    rf"|(?:on|in) (?:an? |the |this )?(?:{SIZE}|board|grid|field)"
)
_STATEMENTS = [
    # 9x9 with 10 mines
    rf"(?:{_BEFORE})\s*(?<![\w.])(?P<count>[0-9]+)[\s-]*(?:total |hidden |{_LEFT} )?{_MINES}\b"
    rf"(?: (?:are )?{_LEFT}\b(?!\s*[:=])|(?=\s*(?:{_AFTER})))",
    # Mines left: 3, or num_mines = 10
    rf"(?<![a-z])(?:{_QUALIFIER}[ _.]*){{0,3}}{_MINES}(?:[ _]*{_QUALIFIER})?\b"
    rf"(?:\s*[:=,;\t]\s*|\s+(?=[0-9]+\s*$))(?!{SIZE})(?P<count>-?[0-9](?:[\w.]*\w)?)",
    # Total: 10
    rf"^(?:total|{_LEFT})\s*[:=,;\t]\s*(?P<count>[0-9]+)$",
    # Expert 30x16x99
    rf"(?<!\w){SIZE}[x\u00d7/](?P<count>[0-9]+)\b(?![:/])",
]
_CSV_LABEL = re.compile(r"#mines\b[\s,;:=]*(?P<count>.*)", re.I)


class Count(NamedTuple):
    """A count of mines, and where it stands."""

    mines: int
    line: Line
    is_left: bool | None = None
    """Whether it leaves out the flags; None for a bare number, which goes by the convention."""

    def total(self, grid: Grid) -> int:
        """A negative count stays negative, to be refused, however many flags there are."""
        adds_flags = self.is_left and self.mines >= 0
        return self.mines + (int(np.count_nonzero(grid == FLAG)) if adds_flags else 0)

    def note(self) -> Note:
        meaning = "the mines left" if self.is_left else "the total of mines"
        number = self.line.number
        return Note("count", f"read {self.mines} on line {number} as {meaning}", number)


def count_in_comments(comments: Sequence[Line]) -> Count | None:
    """That of `#mines N`, which gives the mines left. Any other comment is only a comment."""
    counts = [
        _count(label, line)._replace(is_left=True)
        for line in map(Line.trimmed, comments)
        if (label := _CSV_LABEL.match(line.text))
    ]
    if len(counts) > 1:
        raise counts[1].line.error("this is a second count of mines")
    return counts[0] if counts else None


def count_in_prose(prose: Sequence[Line]) -> Count | None:
    """The total that the prose gives, or else the mines left; None if it gives two that differ."""
    counts = [
        _count(found, line)
        for line in map(Line.trimmed, prose)
        for statement in _STATEMENTS
        for found in re.finditer(statement, line.text[:_LONGEST_TITLE], re.I)
    ]
    counts = [count for count in counts if not count.is_left] or counts
    return counts[0] if len({count.mines for count in counts}) == 1 else None


def _count(statement: re.Match[str], line: Line) -> Count:
    mines = line.integer(statement["count"], statement.start("count"))
    return Count(mines, line, is_left=bool(re.search(_LEFT, statement[0], re.I)))
