"""A sheet of tiles, each drawn alone in every state that its proof found."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from cpmines.app.colours import NUMBER_COLOURS
from cpmines.board import COVERED, FLAG
from cpmines.pictures.pen import INK, Pen, new_sheet
from cpmines.reduction.gadgets import Gadget
from cpmines.reduction.pieces import SIDES, Tile
from cpmines.reduction.states import State, states_of, summary

# Lengths are in cells.
_PANEL_WIDTH = 12.5
_MARGIN = 0.8
_ROW_GAP = 1.5
_HEADING_HEIGHT = 2.6
_CAPTION_HEIGHT = 1.4
_PORT_LENGTH = 2
_KEY_HEIGHT = 2.2

_FAINT_INK, _RULE = "#606060", "#d4d4d4"
_SIGNAL_COLOURS = {"0": "#0072b2", "1": "#d55e00"}
_MINE_FILL, _EMPTY_FILL, _FLAG_FILL = "#ffd84d", "#b9c4d0", "#ececec"


def draw_gadgets(proofs: Mapping[Tile, Gadget]) -> Figure:
    rows = _arranged(proofs)
    width = _PANEL_WIDTH * max(2, *(sum(_panels(proofs[tile]) for tile in row) for row in rows))
    heights = [_HEADING_HEIGHT + max(map(_panel_height, row)) + _ROW_GAP for row in rows]
    figure, pen = new_sheet(_MARGIN + sum(heights) + _KEY_HEIGHT, width + _MARGIN)
    pen = pen.moved(_MARGIN, _MARGIN)
    for row, row_height in zip(rows, heights, strict=True):
        left = 0.0
        for tile in row:
            _draw_gadget(pen.moved(0, left), tile, proofs[tile])
            left += _PANEL_WIDTH * _panels(proofs[tile])
        pen = pen.moved(row_height, 0)
    _draw_key(pen)
    return figure


def _arranged(proofs: Mapping[Tile, Gadget]) -> list[list[Tile]]:
    """Each tile goes in the first row with room for it. A large sheet has longer rows."""
    most = 8 if sum(map(_panels, proofs.values())) > 12 else 4
    rows: list[list[Tile]] = []
    for tile in proofs:
        for row in rows:
            if sum(_panels(proofs[each]) for each in [*row, tile]) <= most:
                row.append(tile)
                break
        else:
            rows.append([tile])
    return rows


def _panels(gadget: Gadget) -> int:
    """The room that a gadget takes. Its heading needs that of two panels."""
    return max(2, len(gadget.layouts))


def _panel_height(tile: Tile) -> float:
    ports = sum(side in tile.ports for side in "NS")
    return _CAPTION_HEIGHT + len(tile.grid) + _PORT_LENGTH * ports


def _draw_gadget(pen: Pen, tile: Tile, gadget: Gadget) -> None:
    pen.moved(0.3, 0).text(f"{tile.name}: {tile.purpose}", 0.8, ha="left", weight="bold")
    pen.moved(1.3, 0).text(summary(gadget), 0.55, _FAINT_INK, ha="left")
    pen.line((1.95, 0), (1.95, _PANEL_WIDTH * _panels(gadget) - 1), color=_RULE)
    top = _CAPTION_HEIGHT + _PORT_LENGTH * ("N" in tile.ports) + 0.5
    for place, state in enumerate(states_of(gadget)):
        middle = pen.moved(_HEADING_HEIGHT, (place + 0.5) * _PANEL_WIDTH - 0.5)
        middle.moved(0.3, 0).text(state.caption("\N{RIGHTWARDS ARROW}"), 0.7)
        _draw_state(middle.moved(top, (1 - gadget.cols) / 2), tile, state)


def _draw_state(pen: Pen, tile: Tile, state: State) -> None:
    for cell, shown in tile.alone.items():
        _draw_cell(pen.moved(*cell), shown, has_mine=cell in state.mines)
    pen.box(*tile.grid.shape, fill=False, ec=INK, lw=1.2, zorder=3)
    for side, signal in (state.inputs | state.outputs).items():
        _draw_port(pen, tile, side, signal)


def _draw_cell(pen: Pen, shown: int, *, has_mine: bool = False) -> None:
    if shown == FLAG:
        pen.box(fc=_FLAG_FILL, ec=_RULE, lw=0.6, zorder=2)
        pen.text("\N{BLACK FLAG}", 0.7, _FAINT_INK)
    elif shown == COVERED:
        pen.box(fc=_MINE_FILL if has_mine else _EMPTY_FILL, ec=_FAINT_INK, lw=0.8, zorder=2.5)
        if has_mine:
            _draw_mine(pen)
    else:
        pen.box(fill=False, ec=_RULE, lw=0.6, zorder=2)
        if shown:
            pen.text(str(shown), 0.62, NUMBER_COLOURS[shown], weight="bold")


def _draw_mine(pen: Pen) -> None:
    pen.disc(0.23, color=INK, zorder=5)
    for down, right in (0, 0.34), (0.34, 0), (0.24, 0.24), (0.24, -0.24):
        pen.line((-down, -right), (down, right), color=INK, lw=1.4, zorder=5)


def _draw_port(pen: Pen, tile: Tile, side: str, signal: str) -> None:
    """A frame on the cell that gives the signal, and an arrow with its label outside the tile."""
    colour, is_input = _SIGNAL_COLOURS[signal], side in tile.inputs
    _draw_frame(pen.moved(*tile.signal_cell(side)), colour)

    port, (down, right) = tile.ports[side], SIDES[side]
    last = port.facing if tile.wired else port.cell
    arrow = pen.moved(*last).moved(1.1 * down, 1.1 * right)
    arrow.arrow(0.85 * abs(down), 0.85 * abs(right), colour)  # Signals run east or south.

    label = f"{'in' if is_input else 'out'} {signal}"
    if down:
        arrow.moved(0, 0.5).text(label, 0.58, colour, ha="left", weight="bold")
    else:
        beside = pen.moved(*port.cell).moved(-1.05, 0.7 * right)
        beside.text(label, 0.58, colour, ha="right" if is_input else "left", weight="bold")


def _draw_frame(pen: Pen, colour: str) -> None:
    pen.box(fill=False, ec=colour, lw=3, zorder=4)


def _draw_key(pen: Pen) -> None:
    def entry(down: float, right: float, words: str) -> Pen:
        pen.moved(down, right + 1.3).text(words, 0.52, _FAINT_INK, ha="left")
        return pen.moved(down, right + 0.5)

    _draw_cell(entry(0, 0, "covered, with a mine"), COVERED, has_mine=True)
    _draw_cell(entry(0, 7.8, "covered, with none"), COVERED)
    _draw_cell(entry(0, 15.2, "a mine in every state"), FLAG)
    framed = "a mine here makes the signal 1; a cell outside the tile is its neighbour's"
    _draw_frame(entry(1.3, 0, framed), _FAINT_INK)
