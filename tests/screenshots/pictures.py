"""Screenshots in a few fixed skins. They share no drawing with what the networks were fitted to."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from cpmines import COVERED, FLAG, Board
from cpmines.board import count_around
from cpmines.formats.screenshot.lattice import Lattice

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
SEGMENTS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg"
BARS = {"a": (1, 0, 9, 1), "b": (9, 1, 10, 9), "c": (9, 11, 10, 19), "d": (1, 19, 9, 20)}
BARS |= {"e": (0, 11, 1, 19), "f": (0, 1, 1, 9), "g": (1, 9, 9, 11)}


class Skin(NamedTuple):
    side: int
    page: str
    opened: tuple
    """One colour, or two for a chequer."""
    covered: tuple
    inks: tuple
    font: str
    height: float
    line: str | None = None
    gap: int = 0
    bevel: int = 0


CLASSIC_INKS = ("blue", "green", "red", "navy", "maroon", "teal", "black", "gray")
NIGHT_INKS = ("#7cc7ff", "#66c266", "#ff7788", "#ee88ff", "#ddaa22", "#66cccc", "#999", "#ccc")
SKINS = {
    "classic": Skin(
        16,
        "silver",
        ("silver",),
        ("silver",),
        CLASSIC_INKS,
        "DejaVuSansMono-Bold",
        0.95,
        "gray",
        bevel=2,
    ),
    "night": Skin(
        26,
        "#464e56",
        ("#384048",),
        ("#4c545c",),
        NIGHT_INKS,
        "DejaVuSans-Bold",
        0.8,
        "#1e262e",
        bevel=3,
    ),
    "lawn": Skin(
        30,
        "#35612c",
        ("#ecd0ab", "#dfc39e"),
        ("#9fd060", "#96c757"),
        CLASSIC_INKS,
        "DejaVuSans-Bold",
        0.75,
    ),
    "tiles": Skin(
        34, "#fafafa", ("#e3e3e0",), ("#7d93b8",), ("#222",) * 8, "STIXGeneralBol", 0.7, gap=2
    ),
}


class Shot(NamedTuple):
    picture: Image.Image
    lattice: Lattice


def game(seed, rows=9, cols=9, mines=10, flags=3):
    """A position in which about half of the board is open."""
    rng = np.random.default_rng(seed)
    layout = rng.permutation(rows * cols).reshape(rows, cols) < mines
    numbers = count_around(layout)
    is_open = ~layout & (np.add.outer(range(rows), range(cols)) < (rows + cols) // 2)
    for _ in range(rows + cols):
        is_open |= count_around(is_open & (numbers == 0)) > 0
    grid = np.where(is_open, numbers, COVERED)
    grid[tuple(np.argwhere(layout)[:flags].T)] = FLAG
    return Board.from_array(grid, mines).with_flags("check")


def draw(board, name="classic", counter=True):
    """The board in a window. A bevelled skin has a frame, and a counter if one is wanted."""
    skin = SKINS[name]
    side, (rows, cols) = skin.side, board.grid.shape
    left, top = side, 4 * side
    right, bottom = left + cols * side, top + rows * side
    picture = Image.new("RGB", (right + side, bottom + side), skin.page)
    pen = ImageDraw.Draw(picture)
    pen.text((left, side // 4), "Game  Help", skin.inks[6], _font("DejaVuSans", side * 3 // 4))
    if skin.bevel:
        rim = skin.bevel + 1
        _bevel(
            pen, (left - rim, top - rim, right + rim, bottom + rim), rim, skin.line, _light(name)
        )
        if counter:
            _display(picture, board.mines_left, left + 4, top - 5 * side // 2, side / 16)
            _display(picture, 137, right - 3 * side, top - 5 * side // 2, side / 16)
    for (row, col), value in np.ndenumerate(board.grid):
        picture.paste(
            tile(name, int(value), (row + col) % 2), (left + col * side, top + row * side)
        )
    return Shot(picture, Lattice.filling((left, top, right, bottom), rows, cols))


@cache
def tile(name, value, parity=0, text=None):
    skin = SKINS[name]
    side, colours = skin.side, skin.opened if value < COVERED else skin.covered
    picture = Image.new("RGB", (side, side), skin.page)
    pen, far = ImageDraw.Draw(picture), side - 1 - skin.gap
    pen.rounded_rectangle(
        (skin.gap, skin.gap, far, far), 2 * skin.gap, colours[parity % len(colours)]
    )
    if skin.bevel and value >= COVERED:
        _bevel(pen, (0, 0, side, side), skin.bevel, _light(name), skin.line)
    elif skin.line:
        pen.line((0, side, 0, 0, side, 0), skin.line)
    if value == FLAG:
        pen.line(np.multiply((0.38, 0.22, 0.38, 0.78), side).tolist(), "#111", max(1, side // 12))
        pen.polygon(np.multiply((0.38, 0.2, 0.76, 0.38, 0.38, 0.56), side).tolist(), "#e02010")
    elif 0 < value < COVERED:
        font = _font(skin.font, round(side * skin.height))
        pen.text((side / 2, side * 0.52), text or str(value), skin.inks[value - 1], font, "mm")
    return picture


def repaint(shot, cell, patch):
    box = shot.lattice.part(*(slice(at, at + 1) for at in cell)).box
    shot.picture.paste(patch, (round(box[0]), round(box[1])))


def _light(name):
    return "white" if name == "classic" else "#707880"


def _bevel(pen, box, width, before, after):
    for step in range(width):
        left, top, right, bottom = np.add(box, (step, step, -1 - step, -1 - step)).tolist()
        pen.line((left, bottom, right, bottom, right, top), after)
        pen.line((left, bottom - 1, left, top, right - 1, top), before)


def _display(picture, number, x, y, zoom):
    panel = Image.new("RGB", (41, 25))
    for place, digit in enumerate(f"{number:03}"):
        for name, bar in BARS.items():
            colour = "red" if name in SEGMENTS.split()[int(digit)] else "#300"
            ImageDraw.Draw(panel).rectangle(np.add(bar, (2 + 13 * place, 2) * 2).tolist(), colour)
    picture.paste(panel.resize((round(41 * zoom), round(25 * zoom))), (x, y))


@cache
def _font(name, size):
    return ImageFont.truetype(FONTS / f"{name}.ttf", size)
