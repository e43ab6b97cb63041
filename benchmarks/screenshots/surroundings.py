"""What is drawn around a made-up game: its window, other windows, and the desktop."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.screenshots import skins
from benchmarks.screenshots.artwork import Font, font_at
from benchmarks.screenshots.chance import Chance, Colour, lighter
from cpmines.formats.screenshot.lattice import Box

_WORDS = ["Game", "Options  Help", "Mines: 10", "00:42", "New game", "12/40", "Expert", "1 2 3"]


def draw_clutter(
    chance: Chance,
    picture: Image.Image,
    side: int,
    fonts: Sequence[Font],
    words: Sequence[str] = _WORDS,
) -> None:
    """Wallpaper, panels, text, rows of buttons and tables, of about the size of cells."""
    pen = ImageDraw.Draw(picture)
    if chance.happens(0.25):
        size = chance.randint(2, 30), chance.randint(2, 30)
        paper = Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1]))
        paper = paper.resize(picture.size, Image.Resampling.BILINEAR)
        picture.paste(Image.blend(picture, paper, chance.uniform(0.1, 0.8)))
    for _ in range(chance.choice([0, 6, 16, 30])):
        x, y = (chance.uniform(-2 * side, length) for length in picture.size)
        colour, size = chance.colour(0.7), side * chance.uniform(0.6, 1.8)
        kind = chance.choice(["panel", "text", "text", "text", "buttons", "buttons", "table"])
        if kind == "panel":
            corner = x + side * chance.scale(1, 20), y + side * chance.scale(0.1, 10)
            pen.rectangle((x, y, *corner), colour, chance.colour())
        elif kind == "text":
            font = font_at(chance.choice(fonts), 2 * round(size / 3.5))
            for line in range(chance.choice([1, 1, 3])):
                pen.text((x, y + size * line), chance.choice(words), colour, font)
        elif kind == "buttons":
            for button in range(chance.randint(1, 5)):
                box = x + button * size * 1.2, y, x + button * size * 1.2 + size, y + size
                draw_bevel(pen, box, colour, size * 0.08, 60)
                pen.circle((box[0] + size / 2, y + size / 2), size * 0.3, chance.colour(), "black")
        else:
            wide = size * chance.uniform(1.7, 4)
            for row, col in np.ndindex(chance.randint(2, 6), 3):
                corner = x + col * wide, y + row * size
                pen.rectangle((*corner, corner[0] + wide, corner[1] + size), outline=colour)


def draw_popup(chance: Chance, picture: Image.Image, board: Box, side: int) -> Box:
    """A tooltip or a dialog on the board, or a window over one of its sides."""
    x, y = (chance.uniform(board[at], board[at + 2]) for at in (0, 1))
    wide, tall = side * chance.scale(0.8, 4), side * chance.scale(0.4, 2.5)
    box = [x - wide, y - tall, x + wide, y + tall]
    if chance.happens(0.6):
        edge, far = chance.randrange(4), 2 * max(picture.size)
        box, depth = [-far, -far, far, far], side * chance.uniform(0.2, 3)
        box[edge] = board[edge - 2] + (-depth if edge < 2 else depth)
    pen, paper = ImageDraw.Draw(picture), chance.choice([(240, 240, 240), chance.colour(0.8)])
    pen.rectangle(box, paper, chance.choice([None, chance.unlike(paper, greyness=0.9)]))
    if (size := round(min(tall, side * chance.uniform(0.4, 0.8)))) and box[0] == x - wide:
        words = chance.choice(_WORDS)[: int(2 * wide / size)]
        pen.text((x, y), words, chance.unlike(paper), font_at(None, size), "mm")
    return tuple(box)


def draw_window(
    chance: Chance,
    picture: Image.Image,
    viewport: Box,
    side: int,
    page: Colour,
    skin: skins.Skin,
    is_cut: bool,
) -> None:
    """The panel that the cells lie on, with its frame and its header."""
    pen = ImageDraw.Draw(picture)

    def around(room: float, above: float = 0) -> Box:
        left, top, right, bottom = viewport
        return left - room, top - room - above, right + room - 1, bottom + room - 1

    header = side * chance.sometimes(0.75, 1.3, 3)
    is_classic = not is_cut and chance.happens(0.75 if skin.is_bevelled else 0.1)
    if is_classic:
        panel = skin.covered.colour if chance.happens(0.7) else chance.colour(0.8)
        room, rim = side * chance.uniform(0.35, 1.3), side * chance.uniform(0.06, 0.3)
        depth = chance.choice([chance.uniform(18, 75), panel[1] / 3 + 4])
        draw_bevel(pen, around(room, header), panel, rim * chance.random(), depth)
        draw_bevel(pen, around(rim + side * chance.sometimes(0.2, 0, 0.2)), panel, rim, -depth)
        display = (
            viewport[0] - rim,
            viewport[1] - header - rim,
            viewport[2] + rim,
            viewport[1] - room,
        )
        if display[3] - display[1] > 2 * rim:
            draw_bevel(pen, display, panel, rim * 0.7, -depth)
    else:
        room = side * chance.choice([0, chance.scale(0.05, 1), chance.uniform(0.5, 3)])
        if chance.happens(0.8):  # Otherwise the board lies on the wallpaper itself.
            pen.rectangle(around(room, header), page, chance.choice([None, chance.colour(0.8)]))
        if header and chance.happens(0.4):
            bar = *around(room, header)[:3], viewport[1] - 1 - room * chance.random()
            pen.rectangle(bar, chance.colour())
        if chance.happens(0.2 if is_cut else 0.45):
            colour = chance.choice([skin.opened.ground, chance.colour(0.8), lighter(page, -40)])
            pen.rectangle(around(max(1, side * chance.scale(0.03, 0.4))), colour)
    if header:
        y = viewport[1] - header * 0.55 - side * 0.2
        font = font_at(skin.artist.font, 2 * round(header * chance.uniform(0.12, 0.3)))
        for share in (0.15, 0.85):
            x, half = viewport[0] + share * (viewport[2] - viewport[0]), header * 0.3
            if is_classic:
                pen.rectangle((x - 2 * half, y - half, x + 2 * half, y + half), "black")
            ink = "red" if is_classic else chance.unlike(page)
            pen.text((x, y), f"{chance.randint(0, 200):03}", ink, font, "mm")
        pen.circle(((viewport[0] + viewport[2]) / 2, y), header * 0.25, chance.colour(0), "black")


def draw_bevel(
    pen: ImageDraw.ImageDraw, box: Box, colour: Colour, rim: float, depth: float
) -> None:
    left, top, right, bottom = box
    pen.rectangle(box, lighter(colour, -depth))
    lit = [(left, top), (right, top), (right - rim, top + rim), (left + rim, bottom - rim)]
    pen.polygon([*lit, (left, bottom)], lighter(colour, depth))
    pen.rectangle((left + rim, top + rim, right - rim, bottom - rim), colour)
