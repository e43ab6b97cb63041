"""Made-up skins, and a board painted in one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from benchmarks.screenshots.artwork import Artist, Font
from benchmarks.screenshots.chance import Chance, Colour, brightness, lighter
from cpmines.board import COVERED, FLAG, Grid, count_around

# What a cell may show besides a number, a plain cover or a flag.
MINE, QUESTION_MARK, CAPTION, HINT, LIT = range(FLAG + 1, FLAG + 6)
CROSSED_OUT, WRITTEN_ZERO, LETTER = range(LIT + 1, LIT + 4)
MARKS = QUESTION_MARK, CAPTION, HINT, LIT
"""Covered cells that the player, a solver or the pointer has marked."""
_CLASSIC_INKS = ("00f", "080", "f00", "008", "800", "088", "000", "888")


@dataclass(frozen=True)
class Face:
    """The look of an empty cell. Its lengths are shares of the cell's side."""

    colour: Colour
    ground: Colour
    """What shows in the gaps and behind round corners."""
    gap: float = 0
    gap_before: float = 0.5
    """The share of the gap that is on the top and the left."""
    radius: float = 0
    bevel: float = 0
    light: float = 0
    dark: float = 0
    """What the bevel adds on the top and the left, and on the other sides."""
    slope: tuple[float, float] = (0, 0)
    glow: float = 0
    gloss: float = 0
    """How much uneven shine and grain it has, in a pattern that the seed fixes."""
    seed: int = 0

    def painted(self, side: int) -> Image.Image:
        places = np.arange(side, dtype=np.float32) + 0.5
        gap = max(1, round(self.gap * side)) if self.gap else 0
        before, after = places - gap * self.gap_before, side - places - gap * (1 - self.gap_before)
        near, far = np.minimum.outer(before, before), np.minimum.outer(after, after)
        in_corner = (self.radius * side - np.minimum(before, after)).clip(0)
        rounding = np.hypot.outer(in_corner, in_corner) - np.maximum.outer(in_corner, in_corner)
        depth = np.minimum(near, far) - rounding
        centred = places / side - 0.5
        shading = np.add.outer(centred * self.slope[1], centred * self.slope[0])
        shading += self.glow * np.add.outer(centred**2, centred**2) * 3
        if self.gloss:
            shading += self.gloss * self._shine(depth / side, centred)
        if self.bevel:
            on_bevel = (max(1, self.bevel * side) + 0.5 - depth).clip(0, 1)
            shading += on_bevel * np.where(near < far, self.light, self.dark)
        cover = (depth + 0.5).clip(0, 1)[..., None]
        pixels = cover * (shading[..., None] + self.colour) + (1 - cover) * self.ground
        return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))

    def _shine(self, depth: np.ndarray, places: np.ndarray) -> np.ndarray:
        """An inner rim, a slanting reflection and blotches, each of up to 1."""
        rng = np.random.default_rng(self.seed)
        slant = np.add.outer(places * rng.normal(), places * rng.normal()) + rng.normal(0, 0.2)
        rim = np.exp(-(((depth - rng.uniform(0.03, 0.22)) / rng.uniform(0.02, 0.07)) ** 2))
        grain = Image.fromarray(rng.normal(0, 0.3, (rng.integers(3, 12),) * 2).astype(np.float32))
        blotches = np.asarray(grain.resize(depth.shape, Image.Resampling.BILINEAR))
        parts = rim * (1 + slant.clip(-1, 1)), np.tanh(slant * rng.uniform(2, 20)) / 3, blotches
        return sum(part * rng.choice([0, rng.uniform(-0.6, 1)]) for part in parts)


class Skin:
    def __init__(self, chance: Chance, fonts: Sequence[Font]) -> None:
        self.chance, self.artist = chance, Artist(chance, fonts)
        family = chance.choices([_bevelled, _tiled, _lined, _seamless], [28, 38, 14, 20])[0]
        self.opened, self.covered = family(chance)
        self.is_bevelled = family is _bevelled
        self.chequer = chance.sometimes(0.65 if family is _seamless else 0.04, 4, 16)
        self.hides_odd_cells = family is _seamless and bool(self.opened.gap) and chance.happens(0.6)
        self.chequers_covered = not self.hides_odd_cells and chance.happens(0.85)
        self.outline = chance.sometimes(0.5 if family is _seamless else 0.08, 15, 70)
        self.lighting = chance.sometimes(0.2, 0.1, 0.6)
        self.tints_numbers = chance.happens(0.1)
        self.ink = chance.unlike(self.opened.colour) if chance.happens(0.2) else None
        self.has_classic_inks = brightness(self.opened.colour) > 165 and chance.happens(0.5)

    def painted(self, shown: Grid, side: int) -> Image.Image:
        rows, cols = shown.shape
        tiles = np.zeros((LETTER + 1, 2, side, side, 3), np.uint8)
        for value in np.unique(shown):
            tiles[value] = self._tiles(int(value), side)
        is_odd = np.add.outer(range(rows), range(cols)) % 2
        pixels = tiles[shown, is_odd].swapaxes(1, 2).reshape(rows * side, cols * side, 3)
        board = Image.fromarray(pixels)
        is_covered = np.isin(shown, [COVERED, FLAG, *MARKS])
        if self.outline:
            self._outline_covered(board, is_covered)
        if self.lighting:
            shade = self.chance.choice(["white", "black", self.chance.colour()])
            corners = bytes(int(255 * self.lighting * self.chance.random()) for _ in range(6))
            mask = Image.frombytes("L", (3, 2), corners)
            if self.chance.happens(0.5):  # It falls on each covered cell as a whole.
                by_cell = np.asarray(mask.resize((cols, rows), Image.Resampling.BILINEAR))
                mask = Image.fromarray(by_cell * is_covered).resize(board.size, 0)
            board.paste(shade, mask=mask.resize(board.size, Image.Resampling.BILINEAR))
        return board

    def _tiles(self, value: int, side: int) -> list[Image.Image]:
        """For the even cells and the odd ones."""
        face = self._face(value)
        is_open = value < COVERED or value in (WRITTEN_ZERO, LETTER)
        if self.hides_odd_cells and is_open:
            odd = replace(face, colour=face.ground)
        elif self.chequer and (is_open or self.chequers_covered):
            odd = replace(face, colour=lighter(face.colour, -self.chequer))
        else:
            odd = face
        tiles = [face.painted(side)]
        tiles.append(tiles[0].copy() if odd is face else odd.painted(side))
        if glyph := self._glyph(value, face.colour):
            glyph = glyph.resize((side, side), Image.Resampling.HAMMING)
            for tile in tiles:
                tile.paste(glyph, mask=glyph)
        return tiles

    def _face(self, value: int) -> Face:
        chance = self.chance
        if value in (MINE, CROSSED_OUT):
            face = chance.choice([self.opened, self.opened, self.covered])
            return replace(face, colour=(255, 0, 0)) if chance.happens(0.15) else face
        if value in (FLAG, CAPTION, HINT) and chance.happens(0.5 if value == HINT else 0.25):
            return replace(self.covered, colour=chance.colour(), gap=self.opened.gap)
        if value == LIT:
            return replace(self.covered, colour=lighter(self.covered.colour, chance.uniform(8, 30)))
        if value in (COVERED, FLAG, *MARKS):
            return self.covered
        if 0 < value < COVERED and self.tints_numbers:
            tint = np.add(self.opened.colour, [chance.uniform(-50, 30) for _ in "rgb"])
            return replace(self.opened, colour=lighter(tuple(tint), 0))
        return self.opened

    def _glyph(self, value: int, ground: Colour) -> Image.Image | None:
        chance, artist = self.chance, self.artist
        ink = chance.unlike(ground, chance.choice([25, 50, 50]), greyness=0.15)
        if value in (0, COVERED, LIT):
            return None
        if value < COVERED:
            if self.has_classic_inks:
                ink = tuple(17 * int(digit, 16) for digit in _CLASSIC_INKS[value - 1])
            return artist.character(str(value), self.ink or ink)
        if value == FLAG:
            return artist.flag(ground)
        if value == MINE:
            return artist.mine(ground)
        if value == HINT:
            return artist.hint(ink)
        if value == CAPTION:
            return artist.caption(ink)
        if value == CROSSED_OUT:
            wrong = chance.choice([artist.mine, artist.mine, artist.flag, artist.flag, None])
            under = wrong(ground) if wrong else Image.new("RGBA", artist.mine(ground).size)
            return artist.crossed_out(under, ground)
        texts = {QUESTION_MARK: "?", WRITTEN_ZERO: "0", LETTER: "99999ACEHKMNRUWYaehkmnuw+="}
        return artist.character(chance.choice(texts[value]), ink)

    def _outline_covered(self, board: Image.Image, is_covered: np.ndarray) -> None:
        """A line or a shadow around each area of covered cells."""
        chance = self.chance
        steps = chance.choice([8, 10, 14])  # To a cell, of which the line takes one.
        inner = np.pad(is_covered.repeat(steps, axis=0).repeat(steps, axis=1), 1)
        around = count_around(inner)
        if self.hides_odd_cells:
            line, colour, strength = inner & (around < 8), self.opened.ground, 255
        else:
            line = inner & (around < 8) if chance.happens(0.3) else ~inner & (around > 0)
            colour = lighter(self.covered.colour, -self.outline)
            strength = chance.choice([255, 255, 100])
        mask = Image.fromarray(line[1:-1, 1:-1].astype(np.uint8) * strength)
        board.paste(colour, mask=mask.resize(board.size, Image.Resampling.BOX))


def _bevelled(chance: Chance) -> tuple[Face, Face]:
    """Raised buttons that sink when they are opened, as in the first Windows games."""
    grey = chance.choice(
        [chance.randint(180, 200), chance.randint(170, 235), chance.randint(40, 99)]
    )
    colour = (grey,) * 3 if chance.happens(0.7) else lighter(chance.colour(), -20)
    flat = colour if chance.happens(0.55) else chance.shade(colour, 6, 50)
    if chance.happens(0.15):
        flat = chance.colour()
    line, before = chance.shade(flat, 15, 90), chance.choice([1, 1, 1, 0.5, 0])
    strength = chance.choice([chance.uniform(18, 75), colour[1] / 3 + 4])
    covered = Face(
        colour,
        lighter(colour, -chance.uniform(30, 190)),
        gap=chance.sometimes(0.3, 0.02, 0.08),
        gap_before=before,
        bevel=chance.choice([chance.uniform(0.04, 0.18), 0.125]),
        light=strength * chance.uniform(0.7, 1.4),
        dark=-strength,
    )
    return Face(flat, line, chance.uniform(0.02, 0.09), before), covered


def _tiled(chance: Chance) -> tuple[Face, Face]:
    """Separate tiles, often round and shaded."""
    opened, covered = _two_colours(chance)
    ground = chance.choice(
        [chance.colour(0.8), chance.shade(opened, 6, 60), chance.shade(covered, 6, 60)]
    )
    gap, radius = chance.scale(0.025, 0.18), chance.sometimes(0.75, 0.03, 0.25)
    if chance.happens(0.07):
        opened = ground
        covered = chance.unlike(ground, 20)
    faces = (Face(colour, ground, gap, radius=radius) for colour in (opened, covered))
    return tuple(_shaded(chance, face) if chance.happens(0.5) else face for face in faces)


def _lined(chance: Chance) -> tuple[Face, Face]:
    opened, covered = _two_colours(chance)
    line = chance.choice([chance.colour(0.9), chance.shade(opened, 8, 120)])
    other = line if chance.happens(0.6) else chance.shade(covered, 6, 60)
    gap, before = chance.uniform(0.02, 0.07), chance.choice([0, 0.5, 1])
    return Face(opened, line, gap, before), Face(covered, other, gap, before)


def _seamless(chance: Chance) -> tuple[Face, Face]:
    """Covered cells that run into one another."""
    opened = chance.colour()
    covered = chance.unlike(opened, chance.choice([15, 60]))
    face = Face(opened, opened)
    if chance.happens(0.45):
        ground = chance.shade(opened, 6, 40)
        face = Face(opened, ground, chance.scale(0.03, 0.2), radius=chance.sometimes(0.7, 0, 0.25))
    return face, Face(covered, covered)


def _two_colours(chance: Chance) -> tuple[Colour, Colour]:
    opened = chance.colour(0.7)
    return opened, chance.shade(opened, 16, 120) if chance.happens(0.4) else chance.unlike(
        opened, 25
    )


def _shaded(chance: Chance, face: Face) -> Face:
    light = chance.uniform(-50, 50)
    return replace(
        face,
        bevel=chance.sometimes(0.6, 0.03, 0.13),
        light=light,
        dark=chance.choice([light, -light, chance.uniform(-60, 0)]),
        slope=(chance.sometimes(0.4, -50, 50), chance.sometimes(0.7, -60, 60)),
        glow=chance.sometimes(0.5, -55, 40),
        gloss=chance.sometimes(0.6, 10, 55),
        seed=chance.getrandbits(32),
    )
