"""A result drawn over the screenshot that its board was read from. This needs only Pillow."""

import base64
import io
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from cpmines.app.colours import FLAG_COLOUR, MINE_COLOUR, SAFE_COLOUR, heat_colour
from cpmines.board import Cell, Minefield, cells_of
from cpmines.formats.screenshot.sighting import Sighting
from cpmines.result import Result
from cpmines.support.files import write_whole
from cpmines.support.words import percent

_INSET, _LETTER = 0.08, 0.62  # Shares of a cell.
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}">'
    '<image width="{0}" height="{1}" href="data:image/png;base64,{2}"/></svg>\n'
)


def draw_over(sighting: Sighting, board: Minefield, result: Result, path: Path) -> None:
    picture, lattice = sighting.pyramid.picture.copy(), sighting.field.lattice
    picture.info.clear()  # What the camera or the phone recorded is not for passing on.
    pen, side = ImageDraw.Draw(picture), min(lattice.x.pitch, lattice.y.pitch)
    pen.rectangle(lattice.box, outline=SAFE_COLOUR)
    for (row, col), text, fill, ink in _marks(board, result):
        left, top, right, bottom = lattice.part(slice(row, row + 1), slice(col, col + 1)).box
        inset = side * _INSET
        box = left + inset, top + inset, right - inset - 1, bottom - inset - 1
        pen.rounded_rectangle(box, inset, fill)
        font = _font(round(side * min(_LETTER, 2 * _LETTER / len(text))))
        pen.text(((left + right) / 2, (top + bottom) / 2), text, ink, font, "mm")
    write_whole(path, _encoded(picture, path.suffix.lower()))


def _marks(board: Minefield, result: Result) -> Iterator[tuple[Cell, str, str, str]]:
    """The text, the background and the ink of each cell. A flag that is a mine stays as it is."""
    unproved = set(result.unproved_flags)
    for cell in cells_of(~board.revealed):
        if result.is_safe[cell]:
            yield cell, "X" if board.flags[cell] else "S", SAFE_COLOUR, "white"
        elif result.is_mine[cell]:
            yield cell, "M", MINE_COLOUR, "white"
        elif (board.covered[cell] or cell in unproved) and result.is_counted:
            chance = float(result.probabilities[cell])
            figure = percent(chance, 0)  # One digit keeps its sign, or it would pass for a number.
            figure = figure if len(figure) == 2 else figure.removesuffix("%")
            yield cell, "F" * (cell in unproved) + figure, heat_colour(chance), "black"
        elif cell in unproved:
            yield cell, "F?", FLAG_COLOUR, "white"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(size, 1))


def _encoded(picture: Image.Image, suffix: str) -> bytes | str:
    picture.save(png := io.BytesIO(), "PNG")
    if suffix == ".png":
        return png.getvalue()
    return _SVG.format(*picture.size, base64.b64encode(png.getvalue()).decode())
