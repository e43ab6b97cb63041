"""The size and the count of mines: as figures above the rows, or in words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cpmines.board import FLAG, Grid
from cpmines.formats.document import Choice, Note
from cpmines.formats.text.lines import Line

MOST_LINES = 3
_BY = r"\s*[x\u00d7]\s*"
_FIGURE = r"[-+]?[0-9]{1,9}(?:\.0+)?"
_FIGURES = re.compile(rf"{_FIGURE}(?:[\s,;]+{_FIGURE}){{0,2}}")
MINE_HEADER = re.compile(rf"([0-9]+){_BY}([0-9]+)(?:{_BY}(-?[0-9]+|\?))?", re.I)

_MINES = r"(?:mine|bomb)s?"
_LEFT = r"(?:left|remaining|remain|to go)"
_QUALIFIER = rf"(?:{_LEFT}|total|number|num|nb|no|n|of|count|amount)"
_SIZE = rf"[0-9]+{_BY}[0-9]+"
_CSV_LABEL = re.compile(r"#mines\b[\s,;:=]*(?P<count>.*)", re.I)
# A wrong total proves false things. So "3 mines" counts only in the company that a title gives it,
# and not in "I found 3 mines here".
_STATEMENTS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:^|[^\w\s]|[0-9]\s|\s\s|\b(?:with|has|contains|board|game|grid|puzzle|minesweeper|total"
        rf"|total of|there are|beginner|intermediate|expert|custom|easy|medium|hard|{_LEFT}))\s*"
        rf"(?<![\w.])(?P<count>[0-9]+)[\s-]*(?:total |hidden |{_LEFT} )?{_MINES}\b"
        rf"(?=\s*(?:$|[^\w\s?]|[0-9]|(?:are )?(?:{_LEFT}|hidden)|total|in total|in all"
        rf"|(?:on|in) (?:an? |the |this )?(?:{_SIZE}|board|grid|field)))",
        rf"(?<![a-z])(?:{_QUALIFIER}[ _.]*)*{_MINES}(?:[ _]*{_QUALIFIER})*\b"
        rf"(?:\s*[:=,;\t]\s*|\s+(?=[0-9]+\s*$))(?!{_SIZE})(?P<count>-?[0-9](?:[\w.]*\w)?)",
        rf"^(?:total|{_LEFT})\s*[:=,;\t]\s*(?P<count>[0-9]+)$",
        rf"(?<!\w){_SIZE}(?:{_BY}|/)(?P<count>[0-9]+)\b(?![:/])",
    )
]
_LONGEST_TITLE = 300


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
        return Note(
            "count", f"read {self.mines} on line {self.line.number} as {meaning}", self.line.number
        )


class Header(NamedTuple):
    """The lines of figures above the rows."""

    lines: Sequence[Line] = ()
    size: tuple[int, int] | None = None
    """Rows and columns, as most programs order them; only a .mine header is sure of that."""
    mines: Count | None = None

    @property
    def is_mine(self) -> bool:
        """Whether it is the WIDTHxHEIGHTxTOTAL of a .mine file."""
        return (
            len(self.lines) == 1
            and self.lines[0].text.lower().replace("\u00d7", "x").count("x") == 2
        )

    def choice(self, first_row: Line) -> Choice:
        if not self.lines:
            return Choice(f"line {first_row.number} as a row", "give --format grid")
        if self.size:
            return Choice(
                f"line {self.lines[0].number} as the size",
                "remove it, and give any total with --mines",
            )
        return Choice(
            f"line {self.lines[0].number} as the count", "write it as 'total: N' or 'mines left: N'"
        )


def headers(lines: Sequence[Line]) -> Iterator[Header]:
    """Each header that the first of these lines may be, from none at all to the longest."""
    yield Header()
    figures: list[int] = []
    for index, line in enumerate(lines[:MOST_LINES]):
        line, used = line.trimmed(), lines[: index + 1]
        if (size := MINE_HEADER.fullmatch(line.text)) and not figures:
            width, height = (line.integer(size[part], size.start(part)) for part in (1, 2))
            if size[3]:
                total = None if size[3] == "?" else Count(line.integer(size[3]), line, False)
                yield Header(used, (height, width), total)
                return
            figures = [height, width]
        elif _FIGURES.fullmatch(line.text):
            numbers = re.findall(_FIGURE, re.sub(r"^(\d+),0+$", r"\1", line.text))
            figures += [line.integer(number) for number in numbers]
        else:
            return
        match figures:
            case [mines]:
                yield Header(used, mines=Count(mines, line))
            case [rows, cols]:
                yield Header(used, (rows, cols))
            case [rows, cols, mines]:
                yield Header(used, (rows, cols), Count(mines, line, False))


def count_in_comments(comments: Sequence[Line]) -> Count | None:
    """That of `#mines N`, which gives the mines left. Any other comment is only a comment."""
    counts = [
        Count(line.integer(label["count"], label.start("count")), line, True)
        for line in map(Line.trimmed, comments)
        if (label := _CSV_LABEL.match(line.text))
    ]
    if len(counts) > 1:
        raise counts[1].line.error("this is a second count of mines")
    return counts[0] if counts else None


def count_in_prose(prose: Sequence[Line]) -> Count | None:
    """That of a line such as "9x9 with 10 mines" or "Mines left: 3". A total comes first.

    Where the prose gives two different totals, it gives none.
    """
    counts = [
        Count(line.integer(found["count"], found.start("count")), line, _says_left(found))
        for line in map(Line.trimmed, prose)
        for statement in _STATEMENTS
        for found in statement.finditer(line.text[:_LONGEST_TITLE])
    ]
    counts = [count for count in counts if not count.is_left] or counts
    return counts[0] if len({count.mines for count in counts}) == 1 else None


def _says_left(statement: re.Match[str]) -> bool:
    after = statement.string[statement.end() :]
    return bool(
        re.search(_LEFT, statement[0], re.I)
        or re.match(rf" +(?:are )?{_LEFT}\b(?!\s*[:=])", after, re.I)
    )
