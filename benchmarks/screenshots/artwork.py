"""Made-up digits, flags and mines, each on a clear square the size of a cell."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from benchmarks.screenshots.chance import Chance, Colour, brightness

SIDE = 64
Font = Path | None
"""None is the one that comes with Pillow."""
Points = Sequence[tuple[float, float]]

_NOT_TEXT = ("emoji", "awesome", "material", "symbol", "d050000l", "math", "weather", "z003")
_TOO_FAINT = ("thin", "hairline", "extralight", "dseg", "italic", "oblique")
# The strokes of block digits, as points on a grid of 0 to 6 across and down.
_STROKES = {
    "0": ["10 50 61 65 56 16 05 01 10"],
    "1": ["12 30 36"],
    "2": ["01 10 50 61 62 05 06 66", "00 60 63 03 06 66", "01 10 50 61 62 53 23 05 06 66"],
    "3": ["00 50 61 62 53 23 53 64 65 56 06", "00 60 63 13 63 66 06", "00 60 32 53 64 65 56 06"],
    "4": ["20 03 63 53 50 56", "00 03 63 60 66", "64 04 40 46", "10 04 64 54 51 56"],
    "5": ["60 00 03 53 64 65 56 06", "60 00 03 63 66 06", "60 00 02 52 63 65 56 16 05"],
    "6": ["50 10 01 05 16 56 65 64 53 03", "60 00 06 66 63 03"],
    "7": ["00 60 62 36", "00 60 66", "00 60 26", "01 00 60 62 34 36"],
    "8": ["13 02 01 10 50 61 62 53 13 04 05 16 56 65 64 53", "03 00 60 66 06 03 63"],
}
_SPIKE_COUNTS = (0, 4, 6, 8, 8, 8, 8, 12)
_ICONS = {
    "flag": {"Symbola": "⚑⚐🚩🏴🏳", "fontawesome": "\uf024\uf11d", "MaterialIcons": "\ue153"},
    "mine": {"Symbola": "💣💥✹✸☀❁✺", "fontawesome": "\uf1e2\uf013\uf185"},
}


@cache
def installed_fonts() -> tuple[Path, ...]:
    return tuple(sorted(Path("/usr/share/fonts").rglob("*.[ot]tf")))


def text_fonts() -> list[Font]:
    """Those that are installed, with the bold ones twice, since games prefer them."""
    unfit = _NOT_TEXT + _TOO_FAINT
    fonts = [path for path in installed_fonts() if not any(x in path.name.lower() for x in unfit)]
    return [None, *fonts, *(path for path in fonts if "bold" in path.name.lower())]


@cache
def font_at(font: Font, size: int) -> ImageFont.FreeTypeFont:
    if font is None:
        return ImageFont.load_default(size)
    return ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _shape_of(text: str, font: Font, boldness: int = 0) -> Image.Image:
    mask = Image.new("L", (SIDE * (len(text) + 1), 2 * SIDE))
    ImageDraw.Draw(mask).text((16, 16), text, 255, font_at(font, SIDE), stroke_width=boldness)
    return mask.crop(mask.getbbox())


class Artist:
    """Draws all the glyphs of one skin, in one style."""

    def __init__(self, chance: Chance, fonts: Sequence[Font]) -> None:
        self.chance, self.font = chance, chance.choice(fonts)
        self.is_block = chance.happens(0.3)
        self.height = (
            chance.uniform(0.5, 0.8) if chance.happens(0.65) else chance.uniform(0.24, 0.6)
        )
        self.stretch = chance.uniform(0.85, 1.1) + chance.sometimes(0.25, 0, 0.5)
        self.boldness = round(chance.sometimes(0.25, 1, 3))
        self.stroke = chance.uniform(0.13, 0.27)
        self.dots = round(chance.sometimes(0.5 if self.is_block else 0.1, 9, 14))
        self.centre = [0.5 + chance.gauss(0, 0.025) for _ in "xy"]
        self.shadow = chance.choice([(0, 0, 0), (255, 255, 255)]) if chance.happens(0.12) else None
        self.has_icon_fonts = len(fonts) > 10

    def character(self, text: str, colour: Colour) -> Image.Image:
        if self.is_block and text in _STROKES:
            shape = self._block_digit(text)
        else:
            shape = _shape_of(text, self.font, self.boldness)
        if self.dots:
            across = max(2, round(self.dots * shape.width / shape.height))
            dots = shape.resize((across, self.dots), Image.Resampling.BOX)
            shape = dots.point(lambda level: 255 * (level > 90)).resize(shape.size, 0)
        glyph = self._placed(_tinted(shape, colour), self.height, self.stretch)
        if self.shadow:
            halo = glyph.getchannel("A").filter(ImageFilter.BoxBlur(2))
            shadow = _tinted(halo, self.shadow).rotate(0, translate=(1, 1))
            return Image.alpha_composite(shadow, glyph)
        return glyph

    def caption(self, colour: Colour) -> Image.Image:
        """The small figures that solvers write on covered cells."""
        text = str(self.chance.randint(10, 100)) + self.chance.choice(["", "", "%", ".5"])
        shape = _tinted(_shape_of(text, self.font), colour)
        return self._placed(shape, self.chance.uniform(0.22, 0.45))

    def hint(self, colour: Colour) -> Image.Image:
        """The square or the dot with which a solver points at a cell."""
        shape = Image.new("RGBA", (SIDE, SIDE), (*colour, 0))
        radius = self.chance.choice([0, 0, 8, SIDE // 2])
        ImageDraw.Draw(shape).rounded_rectangle((0, 0, SIDE - 1, SIDE - 1), radius, colour)
        return self._placed(shape, self.chance.uniform(0.2, 0.6))

    def flag(self, ground: Colour) -> Image.Image:
        chance = self.chance
        red = (chance.randint(170, 255), chance.randint(0, 90), chance.randint(0, 90))
        is_red = chance.happens(0.65) and max(map(abs, map(int.__sub__, red, ground))) > 70
        cloth = red if is_red else chance.unlike(ground)
        ink = (0, 0, 0) if brightness(ground) > 70 else (220, 220, 220)
        pole = chance.choice([cloth, cloth, ink, ink, (235, 235, 235), chance.unlike(ground, 25)])
        shape = self._icon("flag", cloth) or flag_shape(chance, cloth, pole)
        if chance.happens(0.2):
            shape = shape.rotate(chance.uniform(-25, 25), Image.Resampling.BILINEAR, expand=True)
        return self._placed(shape.crop(shape.getbbox()), chance.uniform(0.4, 0.85))

    def mine(self, ground: Colour) -> Image.Image:
        chance = self.chance
        is_black = chance.happens(0.6) and brightness(ground) > 60
        colour = (chance.randint(0, 40),) * 3 if is_black else chance.unlike(ground)
        shape = self._icon("mine", colour) or mine_shape(chance, colour)
        return self._placed(shape.crop(shape.getbbox()), chance.uniform(0.4, 0.9))

    def crossed_out(self, glyph: Image.Image, ground: Colour) -> Image.Image:
        chance, glyph = self.chance, glyph.copy()
        colour = (chance.randint(190, 255), 0, 0) if chance.happens(0.8) else chance.unlike(ground)
        near, width = SIDE * chance.uniform(0.05, 0.25), chance.randint(4, 9)
        for top, bottom in ((near, SIDE - near), (SIDE - near, near)):
            ImageDraw.Draw(glyph).line((near, top, SIDE - near, bottom), colour, width)
        return glyph

    def _block_digit(self, digit: str) -> Image.Image:
        chance, thickness = self.chance, round(self.stroke * SIDE)
        path = chance.choice(_STROKES[digit])
        if digit == "1":
            path = chance.choice(
                [path, path + " 06 66", path + " 16 56", "20 30 36 16 56", "30 36"]
            )
        wide, tall = SIDE * 0.8 - thickness, SIDE - thickness
        points = [(SIDE + int(x) * wide / 6, SIDE + int(y) * tall / 6) for x, y in path.split()]
        mask = Image.new("L", (3 * SIDE, 3 * SIDE))
        pen, half = ImageDraw.Draw(mask), thickness / 2
        pen.line(points, 255, thickness)
        for x, y in points:
            pen.rounded_rectangle((x - half * 1.2, y - half, x + half * 1.2, y + half), 3, 255)
        return mask.crop(mask.getbbox())

    def _icon(self, kind: str, colour: Colour) -> Image.Image | None:
        if not (self.has_icon_fonts and self.chance.happens(0.2)):
            return None
        name, icons = self.chance.choice(list(_ICONS[kind].items()))
        font = next(path for path in installed_fonts() if path.name.startswith(name))
        return _tinted(_shape_of(self.chance.choice(icons), font), colour)

    def _placed(self, shape: Image.Image, height: float, stretch: float = 1) -> Image.Image:
        tall = round(height * SIDE)
        wide = max(2, round(min(0.88 * SIDE, stretch * tall * shape.width / shape.height)))
        glyph = Image.new("RGBA", (SIDE, SIDE))
        corner = round(SIDE * self.centre[0] - wide / 2), round(SIDE * self.centre[1] - tall / 2)
        glyph.paste(shape.resize((wide, tall), Image.Resampling.BILINEAR), corner)
        return glyph


def _tinted(mask: Image.Image, colour: Colour) -> Image.Image:
    shape = Image.new("RGBA", mask.size, colour)
    shape.putalpha(mask)
    return shape


def flag_shape(chance: Chance, cloth: Colour, pole: Colour) -> Image.Image:
    """A pole 100 high, with a pennant, a banner or a swallowtail, and perhaps a stand."""
    shape = Image.new("RGBA", (200, 130))
    pen, half = ImageDraw.Draw(shape), chance.uniform(2.5, 7)
    top, drop, reach = 10, chance.uniform(40, 66), chance.uniform(40, 72)
    pen.rectangle((100 - half, top, 100 + half, 110), pole)
    if has_stand := chance.happens(0.55):
        wide, tall, middle = chance.uniform(14, 46), chance.uniform(8, 22), chance.uniform(88, 101)
        stand = chance.choice([pen.rectangle, pen.rectangle, pen.ellipse])
        stand((middle - wide, 110 - tall, middle + wide, 110), pole)
        if chance.happens(0.6):
            neck = chance.choice([wide / 2, 0])
            mound = (-wide / 2, 110), (-neck, 98 - tall), (neck, 98 - tall), (wide / 2, 110)
            pen.polygon([(middle + x, y) for x, y in mound], pole)
    wave = chance.sometimes(0.5, 3, 12)
    upper = [(reach * step / 6, wave * math.sin(step)) for step in range(7)]
    lower = [(x, y + drop) for x, y in reversed(upper)]
    pennant = [(0, 0), (reach, drop * chance.choice([0.5, 0.5, chance.random()])), (0, drop)]
    outline = chance.choice(
        [pennant] * 3 + [upper + lower, [*upper, (reach * 0.6, drop / 2), *lower]]
    )
    points = [(100 - half + x, top + y) for x, y in outline]
    pen.polygon(points, cloth, *((pole, 4) if chance.happens(0.12) else ()))
    is_leftward = chance.happens(0.6 if has_stand else 0.3)
    if not is_leftward:
        return shape
    return shape.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def mine_shape(
    chance: Chance, colour: Colour, spike_counts: Sequence[int] = _SPIKE_COUNTS, knob: float = 0
) -> Image.Image:
    """A ball with spikes, 100 across. `knob` is the radius of a small ball that ends each."""
    shape = Image.new("RGBA", (100, 100))
    pen, radius = ImageDraw.Draw(shape), chance.uniform(27, 41)
    spikes, width = chance.choice(spike_counts), chance.randint(6, 18)
    for spike in range(spikes):
        angle = math.tau * spike / spikes
        tip = 50 + (48 - knob) * math.cos(angle), 50 + (48 - knob) * math.sin(angle)
        pen.line((50, 50, *tip), colour, width)
        if knob:
            pen.circle(tip, knob, colour)
    pen.circle((50, 50), radius, colour)
    if chance.happens(0.6):
        centre = chance.choice([40, 40, 50])
        pen.circle((centre, centre), chance.uniform(5, 11), chance.unlike(colour, greyness=0.9))
    return shape


def pointer(chance: Chance, height: int) -> Image.Image:
    shape = Image.new("RGBA", (44, SIDE))
    arrow = [(1, 1), (42, 42), (25, 42), (33, 59), (25, 63), (16, 45), (1, 56)]
    fill, line = chance.sample(["white", "black"], 2)
    ImageDraw.Draw(shape).polygon(arrow, fill, line, 3)
    return shape.resize((height * 2 // 3, height), Image.Resampling.BILINEAR)
