"""A picture of a formula's grid, with its tiles, wires and variable cells marked."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from cpmines.board import COVERED, FLAG, Board, Cell, cells_of
from cpmines.errors import InputError
from cpmines.pictures.figures import new_figure
from cpmines.reduction import tiles
from cpmines.reduction.building import STYLES, checked_size
from cpmines.reduction.formula import Formula
from cpmines.reduction.pieces import Tile
from cpmines.reduction.placement import Placed, paint, variable_cells
from cpmines.reduction.signals import NEVER, Signal, Trace, trace

MAX_CELLS = 2_000_000
_MOST_LETTERED_CELLS = 8000
_CELL_INCHES = 0.26
_MOST_INCHES = 44
_LINE_INCHES = 0.21
_CHARACTER_INCHES = 0.085

_VARIABLE_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#b8508a", "#8a6d00", "#00868b")
_GATE_COLOUR, _PLAIN_COLOUR, _FLAG_COLOUR = "#5b3fa8", "#606060", "#00000020"
_TINTS = {
    **dict.fromkeys([tiles.OR, tiles.POS, tiles.NEG], "#ffd84d"),
    **dict.fromkeys([tiles.INVERT, tiles.END], "#ff8f8f"),
    tiles.SPLIT: "#7fd4ff",
}
_OR = " \N{LOGICAL OR} "
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def draw_circuit(formula: Formula, layout: str) -> Figure:
    rows, cols = checked_size(formula, layout)
    if rows * cols > MAX_CELLS:
        raise InputError(
            f"a {cols}x{rows} grid is past the limit of {MAX_CELLS:,} cells for a picture"
        )
    placed = list(STYLES[layout].place(formula))
    board, signals = paint(rows, cols, placed), trace(placed)
    lettered = rows * cols <= _MOST_LETTERED_CELLS
    inches = min(_CELL_INCHES, _MOST_INCHES / max(rows, cols))
    points = 72 * inches

    width = max(7.5, inches * cols + 1.5)
    characters = int(width / _CHARACTER_INCHES)
    title = textwrap.shorten(_formula_text(formula), int(0.7 * characters), placeholder=" …")
    key = [row for line in _key(signals, lettered) for row in textwrap.wrap(line, characters)]
    figure = new_figure(width, inches * rows + 1.4 + _LINE_INCHES * len(key))
    figure.suptitle(title, fontsize=14)
    figure.supxlabel("\n".join(key), x=0.3 / width, ha="left", fontsize=10, linespacing=1.4)
    axes = figure.add_subplot()
    axes.tick_params(labelsize=8)

    _draw_cells(axes, board, signals)
    _draw_tiles(axes, placed, points, lettered)
    _draw_wires(axes, signals, points)
    if lettered:
        _write_cells(axes, board, signals, points)
    _mark_ends(axes, board, STYLES[layout].output(formula), points)
    return figure


def _draw_cells(axes: Axes, board: Board, signals: Trace) -> None:
    palette = np.zeros((FLAG + 1, 4), np.uint8)  # Numbers let the tiles and wires show through.
    palette[[COVERED, FLAG]] = 255 * to_rgba_array([_PLAIN_COLOUR, _FLAG_COLOUR])
    image = palette[board.grid]
    if signals.mine_when:
        rows, cols = np.array(list(signals.mine_when)).T
        image[rows, cols] = 255 * to_rgba_array(list(map(_colour, signals.mine_when.values())))
    axes.imshow(image, interpolation="none", zorder=3)


def _draw_tiles(axes: Axes, placed: list[Placed], points: float, lettered: bool) -> None:
    outlines, tints = [], []
    for piece, row, col, _ in placed:
        if not isinstance(piece, Tile):
            continue
        top, left = row - 0.5, col - 0.5
        bottom, right = top + piece.grid.shape[0], left + piece.grid.shape[1]
        outlines.append([(left, top), (right, top), (right, bottom), (left, bottom)])
        tints.append(_TINTS.get(piece, "white"))
        if lettered:  # On the top edge, between two rows of numbers.
            tag = axes.text(left + 0.3, top, piece.name, size=0.4 * points, weight="bold", zorder=5)
            tag.set(va="center_baseline", bbox={"fc": tints[-1], "pad": 1, "lw": 0.5})
    axes.add_collection(PolyCollection(outlines, facecolors=tints, alpha=0.3), autolim=False)
    frames = PolyCollection(outlines, facecolors="none", edgecolors="#333", linewidths=points / 25)
    axes.add_collection(frames, autolim=False).set_zorder(4)


def _draw_wires(axes: Axes, signals: Trace, points: float) -> None:
    lines = [(start[::-1], end[::-1]) for start, end, _ in signals.wires]
    colours = to_rgba_array([_colour(wire.signal) for wire in signals.wires])
    pale = 1 - 0.4 * (1 - colours)
    wires = LineCollection(lines, colors=pale, linewidths=0.7 * points, capstyle="round", zorder=2)
    axes.add_collection(wires, autolim=False)


def _write_cells(axes: Axes, board: Board, signals: Trace, points: float) -> None:
    for cell in cells_of(board.grid > 0):
        if board.grid[cell] == COVERED:
            signal = signals.mine_when.get(cell)
            text, colour = _name(signal) if signal else "?", "white"
        else:
            text, colour = "⚑" if board.grid[cell] == FLAG else str(board.grid[cell]), "#444"
        size = points * min(0.52, 1.6 / len(text))
        label = axes.text(*cell[::-1], text, size=size, c=colour, ha="center", va="center_baseline")
        label.set(zorder=5, in_layout=False)


def _mark_ends(axes: Axes, board: Board, output: Cell | None, points: float) -> None:
    """Frame the variable cells and the output cell, and name them in the margins."""
    cells = variable_cells(board)
    for row, col in cells + ([output] if output else []):
        frame = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) / 2 + (col, row)
        axes.plot(*frame.T, c="black", lw=points / 7, zorder=6, scalex=False, scaley=False)
    names = [_name(Signal("x", variable)) for variable in range(1, len(cells) + 1)]
    top = axes.secondary_xaxis("top")
    top.set_xticks([col for _, col in cells], names, size=min(14, 2.5 * points))
    if output:
        axes.secondary_yaxis("right").set_yticks([output[0]], ["output"], size=10)


def _key(signals: Trace, lettered: bool) -> list[str]:
    lines = [
        "Signals run down and to the right. Framed cells: the variables, and any output cell.",
        "Tiles: blue joins a band to its variable, red negates, yellow is an OR gate.",
    ]
    if lettered:
        lines += [
            "Dark cells are covered. Each holds a mine exactly when its label is true.",
            "A cell marked ? is inside a gate, and follows from its inputs. Blank cells are zeros.",
        ]
    if lettered and signals.gates:
        gates = (
            f"{_name(Signal('g', number))} = {_OR.join(map(_name, sorted(operands)))}"
            for number, operands in enumerate(signals.gates, start=1)
        )
        # No-break spaces keep each gate on one line.
        lines.append(",   ".join(gate.replace(" ", "\N{NO-BREAK SPACE}") for gate in gates))
    return lines


def _formula_text(formula: Formula) -> str:
    clauses = (
        _OR.join(_name(Signal("x", abs(literal), literal < 0)) for literal in clause)
        for clause in formula.clauses
    )
    return " ∧ ".join(f"({clause})" for clause in clauses) or "No clauses"


def _name(signal: Signal) -> str:
    if signal in (NEVER, NEVER.flipped()):
        return "true" if signal.negated else "false"
    return "¬" * signal.negated + signal.kind + str(signal.number).translate(_SUBSCRIPTS)


def _colour(signal: Signal) -> str:
    if signal.kind == "g":
        return _GATE_COLOUR
    if not signal.number:
        return _PLAIN_COLOUR
    return _VARIABLE_COLOURS[(signal.number - 1) % len(_VARIABLE_COLOURS)]
