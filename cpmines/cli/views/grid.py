"""A board as text with rulers."""

from collections.abc import Callable, Collection, Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeAlias

from rich.text import Text

from cpmines.app.summary import puzzle_cells
from cpmines.board import Cell, Minefield
from cpmines.edges import Edges, edges_text
from cpmines.engines.flags import Judged
from cpmines.puzzle import open_edges_of
from cpmines.tui.marks import DOUBTFUL_MARK, EDGE_MARK, WRONG_MARK, Mark, legend, plain_mark

_MOST_DRAWN = 10_000  # Cells.
_EXCERPT_MARGIN = 15


Marks: TypeAlias = Callable[[Cell], Mark | None]
"""The mark of each cell, or None for its plain look. A dictionary's `get` will do."""


class Excerpt(NamedTuple):
    """The part of a board to draw."""

    rows: range
    cols: range

    @classmethod
    def whole(cls, board: Minefield) -> "Excerpt":
        return cls(range(board.rows), range(board.cols))

    @classmethod
    def around(cls, board: Minefield, cells: Collection[Cell], margin: int) -> "Excerpt":
        rows, cols = zip(*cells, strict=True)
        return cls(
            range(max(0, min(rows) - margin), min(board.rows, max(rows) + margin + 1)),
            range(max(0, min(cols) - margin), min(board.cols, max(cols) + margin + 1)),
        )

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.cols)

    def width(self, cell_width: int) -> int:
        """The characters in a line, with the row ruler."""
        return len(str(self.rows[-1])) + 2 + cell_width * len(self.cols)

    def columns_within(self, width: int, cell_width: int) -> int:
        """How many cells fit beside the row ruler in a line of this width."""
        return max(1, (width - self.width(0)) // cell_width)


def excerpt_around(board: Minefield, cells: Sequence[Cell], margin: int | None = None) -> Excerpt:
    """The board, or a margin around the cells; if that is too much to read, around the first."""
    excerpt = Excerpt.whole(board) if margin is None else Excerpt.around(board, cells, margin)
    return (
        excerpt
        if excerpt.size <= _MOST_DRAWN
        else Excerpt.around(board, cells[:1], _EXCERPT_MARGIN)
    )


def flag_marks(answer: Judged) -> dict[Cell, Mark]:
    """The flags that an answer does not take for mines."""
    doubtful = dict.fromkeys(answer.unproved_flags, DOUBTFUL_MARK)
    return doubtful | dict.fromkeys(answer.wrong_flags, WRONG_MARK)


def flag_entries(answer: Judged) -> list[tuple[Mark, str]]:
    """What `flag_marks` adds to a legend."""
    entries = [(DOUBTFUL_MARK, "doubtful flag")] if answer.unproved_flags else []
    return entries + ([(WRONG_MARK, "wrong flag (safe)")] if answer.wrong_flags else [])


def puzzle_entries(board: Minefield) -> list[tuple[Mark, str]]:
    """What a puzzle's own kinds of cell add to a legend."""
    return [(plain_mark(value), words) for value, words in puzzle_cells(board).items()]


def edge_legend(board: Minefield) -> Iterator[Text]:
    """A line of its own, for a fragment."""
    if edges := open_edges_of(board):
        yield legend((EDGE_MARK, f"{edges_text(edges)}: the board goes on there"))


def room_for_cells(board: Minefield, width: int) -> int:
    """The width of a line, less the mark of an open right edge."""
    return width - ("right" in open_edges_of(board))


def highlighted(mark: Mark) -> Mark:
    """The mark in brackets, so that it stands out without colour too."""
    return Mark(f"[{mark.text}]", mark.style if " on " in mark.style else "bold reverse")


def draw_grid(
    board: Minefield,
    marks: Marks,
    *,
    cell_width: int = 3,
    excerpt: Excerpt | None = None,
    width: int | None = None,
) -> Text:
    """The grid under its rulers, cut into bands of columns if it is wider than `width`."""
    rows, cols = excerpt = excerpt or Excerpt.whole(board)
    fitting = (
        excerpt.columns_within(room_for_cells(board, width), cell_width) if width else len(cols)
    )
    band_count = ceil(len(cols) / fitting)
    per_band = ceil(len(cols) / band_count)
    bands = (
        Excerpt(rows, cols[first : first + per_band]) for first in range(0, len(cols), per_band)
    )
    return Text("\n\n").join(
        Text("\n").join(_lines(board, marks, band, cell_width)) for band in bands
    )


def _lines(board: Minefield, marks: Marks, excerpt: Excerpt, cell_width: int) -> Iterator[Text]:
    margin = len(str(excerpt.rows[-1]))
    for labels in _column_labels(excerpt.cols, cell_width):
        ruler = "".join(_fitted(label, cell_width) for label in labels)
        yield Text(f"{'':{margin}}  {ruler}".rstrip(), "dim")
    edges, wave = _edges_shown(board, excerpt), EDGE_MARK.text
    across = Text(f"{'':{margin}}  {wave * cell_width * len(excerpt.cols)}", EDGE_MARK.style)
    if "top" in edges:
        yield across
    for row in excerpt.rows:
        line = Text.assemble((f"{row:{margin}} {wave if 'left' in edges else '|'}", "dim"))
        for col in excerpt.cols:
            mark = marks((row, col)) or plain_mark(int(board.grid[row, col]))
            line.append(_fitted(mark.text, cell_width), mark.style)
        yield line.append(*EDGE_MARK) if "right" in edges else line
    if "bottom" in edges:
        yield across


def _edges_shown(board: Minefield, excerpt: Excerpt) -> Edges:
    rows, cols = excerpt
    is_reached = {
        "top": 0 in rows,
        "bottom": board.rows - 1 in rows,
        "left": 0 in cols,
        "right": board.cols - 1 in cols,
    }
    return frozenset(edge for edge in open_edges_of(board) if is_reached[edge])


def _column_labels(cols: range, cell_width: int) -> list[list[str]]:
    """One line of labels; or, where they would touch, a line for each digit, to be read down."""
    digits = len(str(cols[-1]))
    if digits < cell_width:
        return [[str(col) for col in cols]]
    return [[f"{col:{digits}}"[place] for col in cols] for place in range(digits)]


def _fitted(text: str, cell_width: int) -> str:
    """Centred, with any odd space on the left."""
    return text.rjust((cell_width + len(text) + 1) // 2).ljust(cell_width)
