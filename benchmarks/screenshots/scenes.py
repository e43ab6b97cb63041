"""Made-up screenshots: a game in a random skin, in a window, saved with some loss."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from benchmarks.screenshots import skins
from benchmarks.screenshots.artwork import Font, font_at, pointer
from benchmarks.screenshots.chance import Chance, Colour, lighter
from cpmines.board import COVERED, FLAG, Grid, count_around
from cpmines.formats.screenshot.lattice import Box, Lattice

_WORDS = ["Game", "Options  Help", "Mines: 10", "00:42", "New game", "12/40", "Expert", "1 2 3"]


class Scene(NamedTuple):
    picture: Image.Image
    shown: Grid
    """Each cell as a board has it, or one of the further values in `skins`."""
    lattice: Lattice
    viewport: Box
    """The part of the board that is within its window."""
    popup: Box = (0, 0, 0, 0)
    """What another window hides."""

    @property
    def grid(self) -> Grid:
        """The board that should be read."""
        grid = self.shown.copy()
        grid[np.isin(grid, [skins.MINE, *skins.MARKS])] = COVERED
        grid[grid == skins.CROSSED_OUT], grid[grid == skins.WRITTEN_ZERO] = FLAG, 0
        return grid


def random_game(chance: Chance, rows: int, cols: int) -> Grid:
    """What a game shows at some point: patches are open, and the flags may be wrong."""
    rng = np.random.default_rng(chance.getrandbits(32))
    density = chance.choice([chance.scale(0.01, 0.12), *[chance.uniform(0.08, 0.25)] * 3])
    mines = rng.random((rows, cols)) < density + chance.sometimes(0.1, 0, 0.25)
    numbers = count_around(mines)
    patches = Image.fromarray(rng.random((rows // 5 + 2, cols // 5 + 2), np.float32))
    heights = np.asarray(patches.resize((cols, rows), Image.Resampling.BICUBIC))
    tilt = np.add.outer(*(np.arange(n) * chance.gauss(0, 0.06) for n in (rows, cols)))
    heights = heights + tilt + rng.normal(0, chance.scale(0.02, 0.3), heights.shape)
    is_open = ~mines & (heights <= np.quantile(heights, min(1, chance.uniform(0, 1.1))))
    while (spread := ~is_open & (count_around(is_open & (numbers == 0)) > 0)).any():
        is_open |= spread
    shown = np.where(is_open, numbers, COVERED).astype(np.int8)
    frontier = ~is_open & (count_around(is_open) > 0)

    def some(share: float) -> np.ndarray:
        return frontier & (rng.random(mines.shape) < share)

    shown[some(chance.choice([0, 0.2, 0.7, 1])) & mines] = FLAG
    shown[some(chance.sometimes(0.15, 0, 0.1))] = FLAG
    shown[some(chance.sometimes(0.2, 0, 0.15))] = chance.choice(skins.MARKS)
    if chance.happens(0.08):
        shown[mines & (shown != FLAG)] = skins.MINE
        shown[~mines & (shown == FLAG)] = skins.CROSSED_OUT
    if chance.happens(0.02):
        shown[shown == 0] = skins.WRITTEN_ZERO
    return shown


def draw_scene(
    chance: Chance,
    shown: Grid,
    fonts: Sequence[Font],
    margin: float = 3,
    hides: float = 0,
    popups: float = 0,
) -> Scene:
    """`margin` is the room on each side, in cells. `hides` is the chance that a side is cut,
    and `popups` that of another window over the game.
    """
    skin = skins.Skin(chance, fonts)
    side = round(chance.choice([16, chance.uniform(13, 24), chance.uniform(20, 40)]))
    if skin.artist.height < 0.45:
        side = max(side, round(9 / skin.artist.height))
    board = skin.painted(shown, side)
    left, top = (round(side * margin + chance.uniform(0, side)) for _ in "xy")
    cells = left, top, left + board.width, top + board.height
    # A cut just on a grid line would leave no sign, and only teach the network to guess.
    depths = (chance.uniform(0.2, 0.92) + chance.randrange(2) for _ in range(4))
    cuts = [round(depth * side) * chance.happens(hides) for depth in depths]
    viewport = left + cuts[0], top + cuts[1], cells[2] - cuts[2], cells[3] - cuts[3]

    grounds = [skin.opened.ground, skin.opened.ground, skin.opened.colour]
    grounds.append(skin.covered.colour if skin.covered.gap or skin.is_bevelled else (255,) * 3)
    page = chance.choice([*grounds, *(chance.colour(0.8) for _ in range(4))])
    picture = Image.new("RGB", (board.width + 2 * left, board.height + 2 * top), page)
    if margin:
        draw_clutter(chance, picture, side, fonts)
        _draw_window(chance, picture, viewport, side, page, skin, is_cut=any(cuts))
    picture.paste(board.crop(np.subtract(viewport, (left, top) * 2).tolist()), viewport[:2])
    popup = _draw_popup(chance, picture, viewport, side) if chance.happens(popups) else (0,) * 4
    if chance.happens(0.15):
        arrow = pointer(chance, round(side * chance.uniform(0.4, 1.2)))
        picture.paste(arrow, (chance.randint(*cells[::2]), chance.randint(*cells[1::2])), arrow)

    worn = wear(chance, picture, least_zoom=min(1, max(12, 7 / skin.artist.height) / side))
    zoom = np.tile(np.divide(worn.size, picture.size), 2)
    lattice = Lattice.filling(tuple(zoom * cells), *shown.shape)
    return Scene(worn, shown, lattice, tuple(zoom * viewport), tuple(zoom * popup))


def wear(chance: Chance, picture: Image.Image, least_zoom: float = 1) -> Image.Image:
    """What happens to a picture on its way: scaling, blur, a small palette, JPEG."""
    if chance.happens(0.5):
        zoom, squeeze = chance.uniform(least_zoom, 1.4), 1 + chance.sometimes(0.15, 0, 0.25)
        across, down = chance.sample([zoom, zoom * squeeze], 2)
        size = round(picture.width * across), round(picture.height * down)
        picture = picture.resize(size, chance.choice([0, 2, 2, 3]))
    if chance.happens(0.1):
        picture = picture.filter(ImageFilter.BoxBlur(chance.uniform(0.3, 0.9)))
    if chance.happens(0.07):
        palette = picture.reduce(2).quantize(chance.randint(16, 128), Image.Quantize.FASTOCTREE)
        dither = chance.choice([Image.Dither.NONE, Image.Dither.FLOYDSTEINBERG])
        picture = picture.quantize(palette=palette, dither=dither).convert("RGB")
    if chance.happens(0.4):
        picture.save(saved := io.BytesIO(), "JPEG", quality=chance.randint(45, 95))
        picture = Image.open(saved).convert("RGB")
    return picture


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


def _draw_popup(chance: Chance, picture: Image.Image, board: Box, side: int) -> Box:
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


def _draw_window(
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
