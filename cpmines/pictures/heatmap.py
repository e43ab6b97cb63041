"""A result as a PNG or SVG heat map."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, LinearSegmentedColormap, Normalize, to_rgba
from matplotlib.patches import Patch
from numpy.typing import NDArray

from cpmines.app.colours import FLAG_COLOUR, HEAT_COLOURS, MINE_COLOUR, NUMBER_COLOURS, SAFE_COLOUR
from cpmines.app.summary import assumption, figure_name, has_sure_flags, puzzle_cells, summary
from cpmines.board import HOLE, MINE, NO_NUMBER, Minefield, cells_of
from cpmines.engines.flags import facts_behind
from cpmines.pictures.figures import new_figure, save_figure
from cpmines.puzzle import open_edges_of
from cpmines.result import Result
from cpmines.support.words import percent

_CELL_INCHES = 0.33
_MOST_LABELLED = 64  # Cells on a side. A larger board gets colours alone.
_MOST_PIXELS = 2000  # On a side. A larger board is thinned.
_LARGEST_INCHES = 14
_LEGEND_ENTRY_INCHES = 1.8
_REVEALED_COLOUR, _UNKNOWN_COLOUR, _LINE_COLOUR = "#f4f5f7", "#c3c7cf", "#d5d8de"
_OPEN_EDGE: dict[str, Any] = {"edgecolor": "black", "linestyle": ":"}
_PUZZLE_LOOKS = {MINE: ("M", FLAG_COLOUR), NO_NUMBER: ("_", "#8b93a1"), HOLE: ("/", "#3a3f47")}


def draw_result(board: Minefield, result: Result, path: Path) -> None:
    side = max(board.rows, board.cols)
    labelled = side <= _MOST_LABELLED
    inches = _CELL_INCHES if labelled else _LARGEST_INCHES / side
    inches = max(inches, 3 / side)
    figure = new_figure(max(6.5, board.cols * inches + 1.5), max(3, board.rows * inches + 1.2))
    figure.set_layout_engine("compressed")  # Keeps a narrow board in the middle.
    axes = figure.add_subplot()
    heat = LinearSegmentedColormap.from_list("heat", HEAT_COLOURS)
    edges = (-0.5, board.cols - 0.5, board.rows - 0.5, -0.5)
    axes.imshow(_colours(board, result, heat), extent=edges, interpolation="none")
    _draw_rulers(axes, board, labelled)
    if labelled:
        _label_cells(axes, board, result, points=inches * 72)

    figure.suptitle(f"{summary(board, result)}\n{assumption(board, result)}".strip(), wrap=True)
    scale = ScalarMappable(Normalize(0, 100), heat)
    label = f"{figure_name(board, result)} (%)"
    figure.colorbar(scale, ax=axes, label=label, aspect=30, shrink=0.8, pad=0.015)
    handles = _legend(board, result, labelled)
    columns = min(len(handles), int(figure.get_figwidth() // _LEGEND_ENTRY_INCHES))
    figure.legend(handles=handles, loc="outside lower center", ncols=columns, frameon=False)
    save_figure(figure, path)


def _colours(board: Minefield, result: Result, heat: Colormap) -> NDArray[np.float64]:
    stride = -(-max(board.rows, board.cols) // _MOST_PIXELS)
    part = np.s_[::stride, ::stride]
    chances = result.probabilities[part]
    colours: NDArray[np.float64] = heat(chances)
    colours[np.isnan(chances)] = to_rgba(_UNKNOWN_COLOUR)
    colours[board.revealed[part]] = to_rgba(_REVEALED_COLOUR)
    colours[facts_behind(board, result).flags[part]] = to_rgba(FLAG_COLOUR)
    for value in puzzle_cells(board):
        colours[board.grid[part] == value] = to_rgba(_PUZZLE_LOOKS[value][1])
    colours[result.is_safe[part]] = to_rgba(SAFE_COLOUR)
    colours[result.is_mine[part]] = to_rgba(MINE_COLOUR)
    return colours


def _draw_rulers(axes: Axes, board: Minefield, labelled: bool) -> None:
    axes.xaxis.tick_top()
    axes.tick_params(which="both", length=0, labelsize=8, labelcolor="#555555")
    axes.spines[:].set_color(_LINE_COLOUR)
    for edge in open_edges_of(board):
        axes.spines[edge].set(linewidth=2.5, **_OPEN_EDGE)
    if labelled:
        for axis, cells in ((axes.xaxis, board.cols), (axes.yaxis, board.rows)):
            axis.set_ticks(np.arange(cells))
            axis.set_ticks(np.arange(cells - 1) + 0.5, minor=True)
        axes.grid(which="minor", color=_LINE_COLOUR, linewidth=0.7)


def _label_cells(axes: Axes, board: Minefield, result: Result, points: float) -> None:
    """Write in each cell, which is `points` wide."""
    chances = result.probabilities

    def write(cell: tuple[int, int], text: str, colour: str, scale: float, weight: str) -> None:
        font = {"color": colour, "size": scale * points, "weight": weight}
        middle = "center" if "\n" in text else "center_baseline"
        axes.text(cell[1], cell[0], text, font, ha="center", va=middle, in_layout=False)

    for cell in cells_of(board.revealed & (board.grid > 0)):
        write(cell, str(board.grid[cell]), NUMBER_COLOURS[board.grid[cell]], 0.46, "bold")
    for cell in cells_of(board.covered & ~(result.is_safe | result.is_mine | np.isnan(chances))):
        write(cell, percent(float(chances[cell]), 0), "black", 0.3, "normal")
    for cell in cells_of(board.covered & np.isnan(chances)):
        write(cell, "?", "black", 0.4, "normal")
    for cell in result.unproved_flags:
        figure = f"\n{percent(float(chances[cell]), 0)}" if result.is_counted else ""
        write(cell, "F?" + figure, "black", 0.28, "bold")
    for symbol, mask in (
        ("S", board.covered & result.is_safe),
        ("X", board.flags & result.is_safe),
        ("✱", result.is_mine),
        ("F", facts_behind(board, result).flags),
        *((symbol, board.grid == value) for value, (symbol, _) in _PUZZLE_LOOKS.items()),
    ):
        for cell in cells_of(mask):
            write(cell, symbol, "white", 0.46, "bold")


def _legend(board: Minefield, result: Result, labelled: bool) -> list[Patch]:
    entries = [("S", "safe", SAFE_COLOUR), ("✱", "mine", MINE_COLOUR)]
    if has_sure_flags(board, result):
        entries.append(("F", "flag", FLAG_COLOUR))
    # With colours alone, these flags are shown as the covered cells that they count as.
    if labelled and result.unproved_flags:
        entries.append(("F?", "doubtful flag", HEAT_COLOURS[1]))
    if labelled and result.wrong_flags:
        entries.append(("X", "wrong flag (safe)", SAFE_COLOUR))
    for value, words in puzzle_cells(board).items():
        symbol, colour = _PUZZLE_LOOKS[value]
        entries.append((symbol, words, colour))
    if not result.is_counted:
        entries.append(("?", "unknown", _UNKNOWN_COLOUR))
    patches = [
        Patch(color=colour, label=f"{symbol} {meaning}" if labelled else meaning)
        for symbol, meaning, colour in entries
    ]
    if open_edges_of(board):
        patches.append(Patch(fill=False, label="open edge", linewidth=2, **_OPEN_EDGE))
    return patches
