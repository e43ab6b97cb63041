"""A result in the terminal: the grid of chances, its legend and a summary."""

import math
from collections.abc import Iterator
from textwrap import fill

import numpy as np
from rich.text import Text

from cpmines.board import COVERED, Board, Cell
from cpmines.reasons.flags import wrong_flags_text
from cpmines.reasons.phrases import MOST_LISTED, place, places
from cpmines.result import Result
from cpmines.support.words import counted_noun, listed, percent
from cpmines.ui import grid
from cpmines.ui.grid import Mark, Window

UNKNOWN_MARK = Mark("?", "dim")
_WIDE, _NARROW = 4, 2  # Characters a cell: for percentages, and for tenths.
_EXACT_LAYOUTS = 10**12


def heat_map(board: Board, result: Result, width: int) -> Text:
    """Percentages where they fit the width, else tenths; of a very large board, a part."""
    window = grid.window_on(board, [_safest(result) or (0, 0)])
    wide = window.columns_within(width, _WIDE) >= len(window.cols)
    flags = grid.flag_marks(result)

    def mark(cell: Cell) -> Mark | None:
        if board.grid[cell] != COVERED:
            return flags.get(cell)
        return _mark(float(result.probabilities[cell]), wide)

    cell_width = _WIDE if wide else _NARROW
    lines = [
        grid.draw_grid(board, mark, cell_width=cell_width, window=window, width=width),
        Text(),
        _legend(board, result, wide),
    ]
    if entries := grid.flag_entries(result):
        lines.append(grid.legend(*entries))
    if window != Window.whole(board):
        lines.append(Text("This is a part of the board: --image, --output and --json give it all."))
    lines.append(Text(summary(board, result), "bold"))
    lines += [Text(fill(remark, max(width, 20))) for remark in _remarks(board, result)]
    return Text("\n").join(lines)


def figure_name(board: Board, result: Result) -> str:
    """What to call a cell's figure. With no total and no density, it is not a chance."""
    is_chance = board.total_mines is not None or result.density is not None
    return "chance of a mine" if is_chance else "share of layouts with a mine"


def summary(board: Board, result: Result) -> str:
    chances = result.probabilities
    safe, mines = int((chances == 0).sum()), int((chances == 1).sum())
    flags = len(result.unproved_flags) + len(result.wrong_flags)
    rest = int(board.covered.sum()) + flags - safe - mines
    total = board.total_mines
    size = f"{board.cols}x{board.rows}{'' if total is None else f'/{total}'}"
    cells = f"{safe:,} safe, {counted_noun(mines, 'mine')}, {rest:,}"
    if result.log10_solutions is None:
        return f"{size}: {cells} unknown"
    counted = "; no mine total" if total is None else ""
    if result.density is not None:
        counted += f", density {percent(result.density)}"
    return (
        f"{size}: {cells} uncertain; {_layouts(result.solutions, result.log10_solutions)}{counted}"
    )


def has_sure_flags(board: Board, result: Result) -> bool:
    return int(board.flags.sum()) > len(result.unproved_flags) + len(result.wrong_flags)


def _layouts(exact: int | None, log10: float) -> str:
    if exact is not None and exact < _EXACT_LAYOUTS:
        return counted_noun(exact, "layout")
    if log10 < 6:
        return counted_noun(round(10**log10), "layout")
    digits, carry = f"{10 ** (log10 % 1):.2e}".split("e")
    return f"about {digits}e{int(log10) + int(carry)} layouts"


def _safest(result: Result) -> Cell | None:
    chances = np.nan_to_num(result.probabilities, nan=1.0)
    row, col = np.unravel_index(chances.argmin(), chances.shape)
    return (int(row), int(col)) if chances[row, col] < 1 else None


def _remarks(board: Board, result: Result) -> Iterator[str]:
    chances, figure = result.probabilities, figure_name(board, result)
    if len(safe := np.argwhere(chances == 0)):
        others = ", among others" if len(safe) > MOST_LISTED else ""
        yield f"Safe: {places([(row, col) for row, col in safe[:MOST_LISTED]])}{others}"
    elif result.complete and (cell := _safest(result)):
        yield f"No cell is safe. The least {figure} is {percent(chances[cell])}, at {place(cell)}."
    if result.wrong_flags:
        yield wrong_flags_text(result.wrong_flags)
    if not result.complete:
        return
    if doubtful := sorted(result.unproved_flags, key=lambda cell: chances[cell]):
        shown = [f"{place(cell)} {percent(chances[cell])}" for cell in doubtful[:MOST_LISTED]]
        if more := len(doubtful) - len(shown):
            shown.append(f"{more:,} more")
        yield f"Doubtful flags, by {figure}: {listed(shown)}."
    if board.total_mines is None and result.density is None and result.log10_solutions:
        yield (
            "With no total, the figures are shares of layouts. For the odds in a real game,"
            " give --mines N or --density auto."
        )


def _mark(chance: float, wide: bool) -> Mark:
    if math.isnan(chance):
        return UNKNOWN_MARK
    if chance in (0, 1):
        return grid.MINE_MARK if chance else grid.SAFE_MARK
    text = percent(chance, 0) if wide else grid.tenths(chance)
    return grid.heat_mark(text, chance)


def _legend(board: Board, result: Result, wide: bool) -> Text:
    certain = [(grid.SAFE_MARK, "safe"), (grid.MINE_MARK, "mine")]
    if has_sure_flags(board, result):
        certain.append((grid.FLAG_MARK, "flag"))
    if not result.complete:
        return grid.legend(*certain, (UNKNOWN_MARK, "unknown"))
    chances = ((0.3, figure_name(board, result)),) if wide else grid.TENTHS_EXAMPLES
    return grid.legend(*certain, *((_mark(chance, wide), words) for chance, words in chances))
