"""A result in the terminal: the grid of chances, its legend and a summary."""

import math
from textwrap import fill

from rich.text import Text

from cpmines.app.summary import figure_name, has_sure_flags, remarks, safest_cell, summary
from cpmines.board import COVERED, Board, Cell
from cpmines.cli.views import grid
from cpmines.cli.views.grid import Excerpt
from cpmines.result import Result
from cpmines.support.words import percent
from cpmines.tui.marks import (
    FLAG_MARK,
    MINE_MARK,
    SAFE_MARK,
    TENTHS_EXAMPLES,
    Mark,
    heat_mark,
    legend,
    tenths,
)

UNKNOWN_MARK = Mark("?", "dim")
_WIDE, _NARROW = 4, 2  # Characters a cell: for percentages, and for tenths.
_NO_TOTAL = (
    "With no total, the figures are shares of layouts. For the odds in a real game,"
    " give --mines N or --density auto."
)


def heat_map(board: Board, result: Result, width: int) -> Text:
    """Percentages where they fit the width, else tenths; of a very large board, a part."""
    excerpt = grid.excerpt_around(board, [safest_cell(result) or (0, 0)])
    wide = excerpt.columns_within(width, _WIDE) >= len(excerpt.cols)
    flags = grid.flag_marks(result)

    def mark(cell: Cell) -> Mark | None:
        if board.grid[cell] != COVERED:
            return flags.get(cell)
        if result.is_safe[cell] or result.is_mine[cell]:
            return SAFE_MARK if result.is_safe[cell] else MINE_MARK
        return _mark(float(result.probabilities[cell]), wide)

    cell_width = _WIDE if wide else _NARROW
    lines = [
        grid.draw_grid(board, mark, cell_width=cell_width, excerpt=excerpt, width=width),
        Text(),
        _legend(board, result, wide),
    ]
    if entries := grid.flag_entries(result):
        lines.append(legend(*entries))
    if excerpt != Excerpt.whole(board):
        lines.append(Text("This is a part of the board: --image, --output and --json give it all."))
    lines.append(Text(summary(board, result), "bold"))
    paragraphs = list(remarks(board, result))
    if board.total_mines is None and result.density is None and result.log10_solutions:
        paragraphs.append(_NO_TOTAL)
    lines += [Text(fill(paragraph, max(width, 20))) for paragraph in paragraphs]
    return Text("\n").join(lines)


def _mark(chance: float, wide: bool) -> Mark:
    if math.isnan(chance):
        return UNKNOWN_MARK
    text = percent(chance, 0) if wide else tenths(chance)
    return heat_mark(text, chance)


def _legend(board: Board, result: Result, wide: bool) -> Text:
    certain = [(SAFE_MARK, "safe"), (MINE_MARK, "mine")]
    if has_sure_flags(board, result):
        certain.append((FLAG_MARK, "flag"))
    if not result.complete:
        return legend(*certain, (UNKNOWN_MARK, "unknown"))
    chances = ((0.3, figure_name(board, result)),) if wide else TENTHS_EXAMPLES
    return legend(*certain, *((_mark(chance, wide), words) for chance, words in chances))
