"""A board as text with rulers, and the colours that every view of a board shares."""

from collections.abc import Callable, Collection, Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeAlias

import numpy as np
from rich.text import Text

from cpmines.board import COVERED, FLAG, Board, Cell
from cpmines.engines.flags import Judged

# Mid tones, which read on dark and on light backgrounds. Indexed by the number.
NUMBER_COLOURS = (
    "#808080",
    "#3b82f6",
    "#22a046",
    "#e5484d",
    "#9061f9",
    "#c2700a",
    "#0e9aa7",
    "#d6409f",
    "#808080",
)
SAFE_COLOUR = "#1f78c8"
MINE_COLOUR = "#4a1420"
FLAG_COLOUR = "#6b7280"
HEAT_COLOURS = ("#fffbd6", "#fed976", "#fd9a44", "#ef5a3c")
"""From an unlikely mine to a likely one; all are light enough for black text."""
TENTHS_EXAMPLES = ((0.3, "mine about 3 times in 10"), (0.02, "under 5%"), (0.98, "over 95%"))
"""For a legend of `tenths`."""
_MOST_DRAWN = 10_000  # Cells.
_EXCERPT_MARGIN = 15


class Mark(NamedTuple):
    """What one cell shows: a few characters, in a Rich style."""

    text: str
    style: str = ""


Marks: TypeAlias = Callable[[Cell], Mark | None]
"""The mark of each cell, or None for its plain look. A dictionary's `get` will do."""

SAFE_MARK = Mark("S", f"bold #ffffff on {SAFE_COLOUR}")
MINE_MARK = Mark("*", f"bold #ffffff on {MINE_COLOUR}")
FLAG_MARK = Mark("F", f"bold #ffffff on {FLAG_COLOUR}")
DOUBTFUL_MARK = Mark("F?", f"bold #000000 on {HEAT_COLOURS[1]}")
WRONG_MARK = SAFE_MARK._replace(text="X")
COVERED_MARK = Mark("#", "dim")


class Window(NamedTuple):
    """The part of a board to draw."""

    rows: range
    cols: range

    @classmethod
    def whole(cls, board: Board) -> "Window":
        return cls(range(board.rows), range(board.cols))

    @classmethod
    def around(cls, board: Board, cells: Collection[Cell], margin: int) -> "Window":
        rows, cols = zip(*cells, strict=True)
        return cls(
            range(max(0, min(rows) - margin), min(board.rows, max(rows) + margin + 1)),
            range(max(0, min(cols) - margin), min(board.cols, max(cols) + margin + 1)),
        )

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.cols)

    def columns_within(self, width: int, cell_width: int) -> int:
        """How many cells fit beside the row ruler in a line of this width."""
        return max(1, (width - len(str(self.rows[-1])) - 2) // cell_width)


def window_on(board: Board, cells: Sequence[Cell], margin: int | None = None) -> Window:
    """The board, or a margin around the cells; if that is too much to read, around the first."""
    window = Window.whole(board) if margin is None else Window.around(board, cells, margin)
    return (
        window if window.size <= _MOST_DRAWN else Window.around(board, cells[:1], _EXCERPT_MARGIN)
    )


def heat_colour(chance: float) -> str:
    """The background of a cell with this chance of a mine, as #rrggbb."""
    stops = np.linspace(0, 1, len(HEAT_COLOURS))
    channels = zip(*(bytes.fromhex(colour[1:]) for colour in HEAT_COLOURS), strict=True)
    return "#" + bytes(round(np.interp(chance, stops, channel)) for channel in channels).hex()


def heat_mark(text: str, chance: float) -> Mark:
    return Mark(text, f"#000000 on {heat_colour(chance)}")


def tenths(chance: float) -> str:
    """An uncertain chance for a cell two characters wide, where a percentage would run on."""
    rounded = round(10 * chance)
    return {0: "-", 10: "+"}.get(rounded, f"~{rounded}")


def plain_mark(value: int) -> Mark:
    """How a number, a covered cell or a flag looks when there is nothing to say about it."""
    if value == COVERED:
        return COVERED_MARK
    if value == FLAG:
        return FLAG_MARK
    return Mark(str(value or " "), NUMBER_COLOURS[value])


def flag_marks(answer: Judged) -> dict[Cell, Mark]:
    """The flags that an answer does not take for mines."""
    doubtful = dict.fromkeys(answer.unproved_flags, DOUBTFUL_MARK)
    return doubtful | dict.fromkeys(answer.wrong_flags, WRONG_MARK)


def flag_entries(answer: Judged) -> list[tuple[Mark, str]]:
    """What `flag_marks` adds to a legend."""
    entries = [(DOUBTFUL_MARK, "doubtful flag")] if answer.unproved_flags else []
    return entries + ([(WRONG_MARK, "wrong flag (safe)")] if answer.wrong_flags else [])


def highlighted(mark: Mark) -> Mark:
    """The mark in brackets, so that it stands out without colour too."""
    return Mark(f"[{mark.text}]", mark.style if " on " in mark.style else "bold reverse")


def draw_grid(
    board: Board,
    marks: Marks,
    *,
    cell_width: int = 3,
    window: Window | None = None,
    width: int | None = None,
) -> Text:
    """The grid under its rulers, cut into bands of columns if it is wider than `width`."""
    rows, cols = window = window or Window.whole(board)
    band_count = ceil(len(cols) / window.columns_within(width, cell_width)) if width else 1
    per_band = ceil(len(cols) / band_count)
    bands = (
        Window(rows, cols[first : first + per_band]) for first in range(0, len(cols), per_band)
    )
    return Text("\n\n").join(
        Text("\n").join(_lines(board, marks, band, cell_width)) for band in bands
    )


def legend(*entries: tuple[Mark, str]) -> Text:
    """A line that gives each mark's meaning."""
    return Text("   ").join(Text.assemble(mark, " ", meaning) for mark, meaning in entries)


def _lines(board: Board, marks: Marks, window: Window, cell_width: int) -> Iterator[Text]:
    margin = len(str(window.rows[-1]))
    for labels in _column_labels(window.cols, cell_width):
        ruler = "".join(_fitted(label, cell_width) for label in labels)
        yield Text(f"{'':{margin}}  {ruler}".rstrip(), "dim")
    for row in window.rows:
        line = Text.assemble((f"{row:{margin}} |", "dim"))
        for col in window.cols:
            mark = marks((row, col)) or plain_mark(int(board.grid[row, col]))
            line.append(_fitted(mark.text, cell_width), mark.style)
        yield line


def _column_labels(cols: range, cell_width: int) -> list[list[str]]:
    """One line of labels; or, where they would touch, a line for each digit, to be read down."""
    digits = len(str(cols[-1]))
    if digits < cell_width:
        return [[str(col) for col in cols]]
    return [[f"{col:{digits}}"[place] for col in cols] for place in range(digits)]


def _fitted(text: str, cell_width: int) -> str:
    """Centred, with any odd space on the left."""
    return text.rjust((cell_width + len(text) + 1) // 2).ljust(cell_width)
