"""A result in a few sentences, to go with a heat map however that is drawn."""

from collections.abc import Iterator

import numpy as np

from cpmines.board import HOLE, MINE, NO_NUMBER, Cell, Minefield
from cpmines.puzzle import Puzzle, assumptions_of, open_edges_of
from cpmines.reasons.flags import wrong_flags_text
from cpmines.reasons.phrases import MOST_LISTED, assumed, place, places
from cpmines.result import Result
from cpmines.support.words import counted_noun, listed, percent, size_text

_EXACT_LAYOUTS = 10**12
_PUZZLE_CELLS = {MINE: "assumed mine", NO_NUMBER: "safe, with no number", HOLE: "hole"}


def figure_name(board: Minefield, result: Result) -> str:
    """What to call a cell's figure. With no total and no density, it is not a chance."""
    return "chance of a mine" if _is_chance(board, result) else "share of layouts with a mine"


def _is_chance(board: Minefield, result: Result) -> bool:
    return board.total_mines is not None or result.density is not None


def summary(board: Minefield, result: Result) -> str:
    safe, mines = int(result.is_safe.sum()), int(result.is_mine.sum())
    flags = len(result.unproved_flags) + len(result.wrong_flags)
    rest = int(board.covered.sum()) + flags - safe - mines
    total = board.total_mines
    size = size_text(board.rows, board.cols, total) + (" fragment" if open_edges_of(board) else "")
    cells = f"{safe:,} safe, {counted_noun(mines, 'mine')}, {rest:,}"
    if result.log10_solutions is None:
        return f"{size}: {cells} unknown"
    counted = "; no mine total" if total is None else ""
    if result.density is not None:
        counted += f", density {percent(result.density)}"
    layouts = layouts_text(result.solutions, result.log10_solutions)
    return f"{size}: {cells} uncertain; {layouts}{counted}"


def has_sure_flags(board: Minefield, result: Result) -> bool:
    return int(board.flags.sum()) > len(result.unproved_flags) + len(result.wrong_flags)


def puzzle_cells(board: Minefield) -> dict[int, str]:
    """The kinds of cell in the grid that no classic board has, with words for a legend."""
    kinds = _PUZZLE_CELLS.items() if isinstance(board, Puzzle) else ()
    return {value: words for value, words in kinds if (board.grid == value).any()}


def assumption(board: Minefield, result: Result) -> str:
    """What is assumed, and how likely that is; empty if nothing is."""
    if not assumptions_of(board):
        return ""
    text = f"This assumes that {assumed(board)}"
    if result.assumed_chance is None:
        return f"{text}."
    figure = percent(result.assumed_chance, 2)
    if _is_chance(board, result):
        return f"{text}, which has a chance of {figure}."
    return f"{text}, as in {figure} of the layouts."


def safest_cell(result: Result) -> Cell | None:
    chances = np.nan_to_num(result.probabilities, nan=1.0)
    row, col = np.unravel_index(chances.argmin(), chances.shape)
    return (int(row), int(col)) if chances[row, col] < 1 else None


def remarks(board: Minefield, result: Result) -> Iterator[str]:
    """What to open next, and what to make of the flags."""
    chances, figure = result.probabilities, figure_name(board, result)
    if assumptions_of(board):
        yield assumption(board, result)
    if len(safe := np.argwhere(result.is_safe)):
        others = ", among others" if len(safe) > MOST_LISTED else ""
        yield f"Safe: {places([(row, col) for row, col in safe[:MOST_LISTED]])}{others}"
    elif result.is_counted and (cell := safest_cell(result)):
        none = f"No cell {'of this fragment ' if open_edges_of(board) else ''}is safe."
        yield f"{none} The least {figure} is {percent(chances[cell])}, at {place(cell)}."
    if result.wrong_flags:
        yield wrong_flags_text(result.wrong_flags)
    if not result.is_counted:
        return
    if doubtful := sorted(result.unproved_flags, key=lambda cell: chances[cell]):
        shown = [f"{place(cell)} {percent(chances[cell])}" for cell in doubtful[:MOST_LISTED]]
        if more := len(doubtful) - len(shown):
            shown.append(f"{more:,} more")
        yield f"Doubtful flags, by {figure}: {listed(shown)}."


def layouts_text(exact: int | None, log10: float) -> str:
    if exact is not None and exact < _EXACT_LAYOUTS:
        return counted_noun(exact, "layout")
    digits, carry = f"{10 ** (log10 % 1):.2e}".split("e")
    return f"about {digits}e{int(log10) + int(carry)} layouts"
