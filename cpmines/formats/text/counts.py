"""The count of mines, where a text gives it in words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cpmines.board import FLAG, Grid
from cpmines.formats.document import Note
from cpmines.formats.text.lines import Line

SIZE = r"([0-9]+)\s*[x\u00d7]\s*([0-9]+)"
_LONGEST_TITLE = 300
_MINES = r"(?:mine|bomb)s?"
_LEFT = r"(?:left|remaining|remain|unflagged|to go)"
_BOARD = (
    r"(?:board|game|grid|puzzle|field|map|minesweeper|challenge|practice|level|size"
    r"|beginner|intermediate|expert|custom|classic|easy|medium|hard)"
)
_QUALIFIER = rf"(?:{_LEFT}|{_BOARD}|total|number|num|nb|no|n|of|count|amount)"
_NO_LABEL = r"(?![a-z ]{0,12}[:=])"  # The word before it does not start the next field's label.

# A wrong total proves false things. So a figure counts only among words that give the whole board's
# mines, and not in "Flagged mines: 3" or "I found 3 mines here".

# Any "label: figure", such as "time: 12" or "expert: 99 mines". `_COUNT_LABEL` picks the counts.
_FIELD = re.compile(
    r"(?P<label>[a-z]+(?:[ .]{1,2}(?<!  )[a-z]+){0,4}) *[:=]\s*"
    r"(?P<count>-?[0-9](?:[\w./]*\w)?%?)"
    rf"(?P<unit> {_MINES}\b{_NO_LABEL})?(?: {_LEFT}\b{_NO_LABEL})?"
)
_COUNT_LABEL = re.compile(rf"(?:{_QUALIFIER}[ .]*)*{_MINES}(?: ?{_QUALIFIER})?|total|{_LEFT}")
# "With 10 mines", "10 mines left" or "9x9x10", with the words that may stand before and after.
_PHRASE = re.compile(
    rf"(?:^|[^\w\s=]|[0-9] |  |\b(?:with|there are|total(?: of)?|{_BOARD}(?: has| contains| of)?))"
    rf" *(?<![\w.])(?P<count>[0-9]+)[ -]?(?:total |hidden |{_LEFT} )?{_MINES}\b"
    rf"(?: (?:are )?{_LEFT}\b|(?= *(?:$|[^\w\s?]|[0-9]|and |(?:are )?hidden|total|in total|in all"
    rf"|(?:on|in) (?:an? |the |this )?(?:{SIZE}|{_BOARD}))))"
    rf"|(?<!\w){SIZE}[x\u00d7/](?P<in_size>[0-9]+)\b(?![:/])"
)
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
    """The mines left, from a `#mines N` line. Any other comment is only a comment."""
    counts = [
        Count(line.integer(label["count"], label.start("count")), line, is_left=True)
        for line in map(Line.trimmed, comments)
        if (label := _CSV_LABEL.match(line.text))
    ]
    if len(counts) > 1:
        raise counts[1].line.error("this is a second count of mines")
    return counts[0] if counts else None


def count_in_prose(prose: Sequence[Line]) -> Count | None:
    """The total that the prose gives, or else the mines left; None if it gives two that differ."""
    counts = [count for line in prose for count in _counts_on(line.trimmed())]
    counts = [count for count in counts if not count.is_left] or counts
    return counts[0] if len({count.mines for count in counts}) == 1 else None


def labels_mines_left(line: Line) -> bool:
    """Whether a line is a label such as "Mines left:", for the number on the next line."""
    label = line.content.lower().rstrip(":=")
    return bool(_COUNT_LABEL.fullmatch(label[:_LONGEST_TITLE]) and re.search(_LEFT, label))


def _counts_on(line: Line) -> Iterator[Count]:
    """The counts in fields such as "Mines left: 3", and in phrases such as "with 10 mines"."""
    text = re.sub("[*_'`]", " ", line.text[:_LONGEST_TITLE].lower())
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text)
    # A spreadsheet puts a separator after the label, and some people a dash or only a space.
    text = re.sub(
        rf"^([a-z ]*(?:{_MINES}|{_LEFT}|total|count))\s*[-,;\s]\s*(?=[0-9]+$)", r"\1:", text
    )
    for field in _FIELD.finditer(text):
        label, figure = field["label"], field["count"].rpartition("/")[2]  # Of "3/10", the total.
        is_count = _COUNT_LABEL.fullmatch(label) or (
            field["unit"] and re.search(f"{_BOARD}$", label)
        )
        if is_count and not re.search(f"%|{SIZE}", figure):
            is_left = bool(re.search(_LEFT, field[0])) and "/" not in field["count"]
            yield Count(line.integer(figure, field.start("count")), line, is_left)
    for phrase in _PHRASE.finditer(_FIELD.sub(_unless_a_size, text)):
        mines = line.integer(phrase["count"] or phrase["in_size"])
        yield Count(mines, line, bool(re.search(_LEFT, phrase[0])))


def _unless_a_size(field: re.Match[str]) -> str:
    """A field is taken out of the line, so that "Time: 12 Mines: 3" does not say "12 mines"."""
    return field[0] if re.match(SIZE, field["count"]) else ","
