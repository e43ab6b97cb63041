"""A result in the terminal: the grid of chances, its legend and a summary."""

import math
from collections.abc import Iterator
from textwrap import fill

from rich.text import Text

from cpmines.app.summary import figure_name, has_sure_flags, remarks, safest_cell, summary
from cpmines.board import COVERED, Cell, Minefield
from cpmines.cli.views import grid
from cpmines.cli.views.grid import Excerpt
from cpmines.puzzle import open_edges_of
from cpmines.result import Result
from cpmines.support.words import percent
from cpmines.tui.marks import (
    DOUBTFUL_MARK,
    FLAG_MARK,
    MINE_MARK,
    SAFE_MARK,
    Mark,
    heat_mark,
    legend,
    shade,
    shade_entries,
)

UNKNOWN_MARK = Mark("?", "dim")
_WIDE, _MEDIUM, _NARROW = 4, 3, 2  # Characters a cell: a space, and "39%", "39" or a shade.
_NARROW_MARKS = {DOUBTFUL_MARK: DOUBTFUL_MARK._replace(text="f")}
_NO_TOTAL = (
    "With no total, the figures are shares of layouts. For the odds in a real game,"
    " give {}--density auto."
)


def heat_map(board: Minefield, result: Result, width: int) -> Text:
    """Percentages where they fit the width, else shades; of a very large board, a part."""
    excerpt = grid.excerpt_around(board, [safest_cell(result) or (0, 0)])
    room = grid.room_for_cells(board, width)
    fitting = (each for each in (_WIDE, _MEDIUM) if excerpt.width(each) <= room)
    cell_width = next(fitting, _NARROW)
    flags = {cell: _fitted(flag, cell_width) for cell, flag in grid.flag_marks(result).items()}

    def mark(cell: Cell) -> Mark | None:
        if board.grid[cell] != COVERED:
            return flags.get(cell)
        if result.is_safe[cell] or result.is_mine[cell]:
            return SAFE_MARK if result.is_safe[cell] else MINE_MARK
        return _mark(float(result.probabilities[cell]), cell_width)

    lines = [
        grid.draw_grid(board, mark, cell_width=cell_width, excerpt=excerpt, width=width),
        Text(),
        *_legend(board, result, cell_width, width),
    ]
    if excerpt != Excerpt.whole(board):
        lines.append(Text("This is a part of the board: --image, --output and --json give it all."))
    lines.append(Text(summary(board, result), "bold"))
    paragraphs = list(remarks(board, result))
    if board.total_mines is None and result.density is None and result.log10_solutions:
        paragraphs.append(_NO_TOTAL.format("" if open_edges_of(board) else "--mines N or "))
    lines += [Text(fill(paragraph, max(width, 20))) for paragraph in paragraphs]
    return Text("\n").join(lines)


def _mark(chance: float, cell_width: int) -> Mark:
    if math.isnan(chance):
        return UNKNOWN_MARK
    if cell_width == _WIDE:
        return heat_mark(percent(chance, 0), chance)
    if cell_width == _MEDIUM:  # Always two characters, so that it cannot pass for a number.
        return heat_mark("<1" if chance < 0.01 else f"{min(round(100 * chance), 99):02}", chance)
    return heat_mark(shade(chance), chance)


def _fitted(flag: Mark, cell_width: int) -> Mark:
    return _NARROW_MARKS.get(flag, flag) if cell_width == _NARROW else flag


def _legend(board: Minefield, result: Result, cell_width: int, width: int) -> Iterator[Text]:
    entries = [(SAFE_MARK, "safe"), (MINE_MARK, "mine")]
    if has_sure_flags(board, result):
        entries.append((FLAG_MARK, "flag"))
    figure = figure_name(board, result)
    if not result.is_counted:
        yield from _wrapped([*entries, (UNKNOWN_MARK, "unknown")], width)
    elif cell_width == _NARROW:
        yield from _wrapped(entries, width)
        yield Text(f"{figure.capitalize()}:")
        yield from _wrapped(list(shade_entries()), width)
    else:
        unit = "" if cell_width == _WIDE else ", in percent"
        yield from _wrapped([*entries, (_mark(0.3, cell_width), figure + unit)], width)
    flags = [(_fitted(flag, cell_width), words) for flag, words in grid.flag_entries(result)]
    yield from _wrapped(flags + grid.puzzle_entries(board), width)
    yield from grid.edge_legend(board)


def _wrapped(entries: list[tuple[Mark, str]], width: int) -> Iterator[Text]:
    """Lines of a legend, broken only between its entries."""
    while entries:
        count = len(entries)
        while count > 1 and len(legend(*entries[:count])) > width:
            count -= 1
        yield legend(*entries[:count])
        entries = entries[count:]
