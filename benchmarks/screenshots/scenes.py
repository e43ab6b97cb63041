"""Made-up screenshots: a game in a random skin, in a window, saved with some loss."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from benchmarks.screenshots import skins
from benchmarks.screenshots.artwork import Font, pointer
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.surroundings import draw_clutter, draw_popup, draw_window
from cpmines.board import COVERED, FLAG, Grid, count_around
from cpmines.formats.screenshot.lattice import Box, Lattice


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
    """A screenshot of the game, with `margin` cells of room on each side.

    `hides` is the chance that a side is cut off, and `popups` that of another window over the game.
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
        draw_window(chance, picture, viewport, side, page, skin, is_cut=any(cuts))
    picture.paste(board.crop(np.subtract(viewport, (left, top) * 2).tolist()), viewport[:2])
    popup = draw_popup(chance, picture, viewport, side) if chance.happens(popups) else (0,) * 4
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
