"""Drawing what lies around a board: text, icons and seven-segment displays, in random styles."""

import io
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from math import cos, sin, tau
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from cpmines.formats.screenshot.counter_numbers import CLOCK, DIGITS, FLAG, MINE, OTHER, SEGMENTED

Colour = tuple[int, ...]

BUNDLED = Path(find_spec("matplotlib").origin).parent / "mpl-data" / "fonts" / "ttf"
_INSTALLED = Path("/usr/share/fonts")
_NOT_TEXT = ("dseg", "awesome", "material", "emoji", "symbol", "d050000l", "z003", "math", "hair")
_FINE = 96  # Pixels. Shapes are drawn this high and scaled down, for smooth edges.
_BITMAP = 21  # Pixels in the height of a digit in the old games.
# The segments are a to f, clockwise from the top, and g in the middle.
_LIT = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg g"
_SEGMENTS = dict(zip(DIGITS, _LIT.split(), strict=True)) | {" ": ""}


class Mark(NamedTuple):
    """A symbol that was drawn, and where."""

    symbol: str
    left: float
    right: float


@dataclass
class Pen:
    """Writes from `x` rightwards along one line, and records what it wrote."""

    rng: Random
    picture: Image.Image
    x: float
    middle: float
    height: int
    font: Path
    ink: Colour
    marks: list[Mark] = field(default_factory=list)

    def skip(self, least: float, most: float) -> None:
        self.x += self.rng.uniform(least, most) * self.height

    def write(self, text: str, paper: Colour | None = None) -> None:
        """Write text, in a box of its own if it has paper."""
        font = _font(self.font, round(self.height / _digit_height(self.font)))
        draw = ImageDraw.Draw(self.picture)
        draw.fontmode = "1" if self.height > 8 and self.rng.random() < 0.1 else "L"
        tracking = self.rng.choice([0, 0, self.rng.uniform(-0.03, 0.12)]) * self.height
        advances = [font.getlength(letter, draw.fontmode) + tracking for letter in text]
        padding = self.rng.uniform(0.2, 1.2) * self.height if paper else 0
        if paper:
            half = self.rng.uniform(0.62, 1.1) * self.height
            right = self.x + sum(advances) + 2 * padding
            box = self.x, self.middle - half, right, self.middle + half
            outline = self.rng.choice([None, any_colour(self.rng)])
            draw.rounded_rectangle(box, self.rng.randint(0, self.height // 3), paper, outline)
        self.x += padding
        baseline = round(self.middle + self.height / 2)
        for letter, advance in zip(text, advances, strict=True):
            draw.text((round(self.x), baseline), letter, self.ink, font, anchor="ls")
            self._mark(letter if letter in DIGITS + "/:. " else OTHER, advance)
        self.x += padding

    def icon(self, symbol: str, paper: Colour) -> None:
        rng = self.rng
        shape = {FLAG: _flag, MINE: _mine, CLOCK: _clock, OTHER: _other_icon}[symbol]
        colour = rng.choice([self.ink, self.ink, contrasting(rng, paper)])
        icon = Image.new("RGBA", (_FINE, _FINE), (*colour, 0))
        shape(rng, ImageDraw.Draw(icon), colour)
        size = round(self.height * rng.triangular(1, 2.7, 1.4))
        icon = icon.resize((size, size), Image.Resampling.BILINEAR)
        top = self.middle - size / 2 + rng.uniform(-0.15, 0.15) * self.height
        self.picture.paste(icon, (round(self.x), round(top)), icon)
        self._mark(symbol, size)

    def display(self, text: str) -> None:
        """Show digits on a seven-segment display. A space is a digit with nothing lit."""
        rng = self.rng
        lit, paper = _display_colours(rng)
        width, gap = _FINE * rng.uniform(0.44, 0.62), _FINE * rng.uniform(0.06, 0.2)
        pad_x, pad_y = _FINE * rng.uniform(0, 0.15), _FINE * rng.uniform(0.03, 0.2)
        shapes = _segment_shapes(rng, width)
        size = round(len(text) * (width + gap) + 2 * pad_x), round(_FINE + 2 * pad_y)
        on, off = Image.new("L", size), Image.new("L", size)
        for place, digit in enumerate(text):
            corner = pad_x + gap / 2 + place * (width + gap), pad_y
            for name, shape in shapes.items():
                mask = on if name in _SEGMENTS[digit] else off
                ImageDraw.Draw(mask).polygon((shape + corner).ravel().tolist(), 255)

        # Old games scale up a small bitmap, in which the unlit segments are dotted.
        bitmap = rng.random() < 0.5
        coarse = [round(side * _BITMAP / _FINE) for side in size]
        final = [round(side * self.height / _FINE) for side in size]
        smoothing = rng.choice([Image.Resampling.NEAREST, Image.Resampling.BOX])
        on, off = (
            np.asarray(mask.resize(coarse, smoothing) if bitmap else mask.resize(final)) / 255
            for mask in (on, off)
        )
        if bitmap and rng.random() < 0.7:
            off = off * (np.indices(off.shape).sum(axis=0) % 2) * rng.uniform(0.35, 0.7)
        else:
            off = off * rng.choice([0, rng.uniform(0.1, 0.35), rng.uniform(0.2, 0.48)])
        pixels = paper + (on + off).clip(0, 1)[..., None] * np.subtract(lit, paper)
        sharp = self.height >= _BITMAP and rng.random() < 0.5
        scaling = Image.Resampling.NEAREST if sharp else Image.Resampling.BICUBIC
        panel = Image.fromarray(pixels.astype(np.uint8)).resize(final, scaling)

        left, top = round(self.x), round(self.middle - panel.height / 2)
        if rng.random() < 0.6:
            bevel(rng, self.picture, (left, top, left + panel.width, top + panel.height))
        self.picture.paste(panel, (left, top))
        self.x = left + pad_x * self.height / _FINE
        for symbol in text.translate(str.maketrans(DIGITS, SEGMENTED)):
            self._mark(symbol, (width + gap) * self.height / _FINE)
        self.x = left + panel.width

    def _mark(self, symbol: str, width: float) -> None:
        if symbol != " ":
            self.marks.append(Mark(symbol, self.x, self.x + width))
        self.x += width


def installed_fonts() -> list[list[Path]]:
    """The text fonts of this machine, by family, so that large families need not dominate."""
    families: dict[Path, list[Path]] = {}
    for path in sorted(_INSTALLED.glob("**/*.[ot]tf")):
        if not any(word in str(path).lower() for word in _NOT_TEXT):
            families.setdefault(path.parent, []).append(path)
    return list(families.values())


def any_colour(rng: Random) -> Colour:
    """A grey as often as not."""
    if rng.random() < 0.5:
        return tuple(rng.randrange(256) for _ in range(3))
    grey = rng.choice([rng.randrange(256), rng.randrange(180, 256), rng.randrange(60)])
    return tuple(min(255, grey + rng.randrange(8)) for _ in range(3))


def contrasting(rng: Random, paper: Colour, least: int = 80) -> Colour:
    while True:
        colour = any_colour(rng)
        if abs(np.subtract(colour, paper) @ (0.3, 0.59, 0.11)) > least:
            return colour


def bevel(rng: Random, picture: Image.Image, box: tuple[float, ...]) -> None:
    """Draw a sunken frame just outside a box."""
    width = rng.randint(1, 3)
    left, top, right, bottom = np.add(box, (-width, -width, width - 1, width - 1)).tolist()
    draw = ImageDraw.Draw(picture)
    draw.rectangle((left, top, right, bottom), outline=any_colour(rng), width=width)
    draw.line((left, bottom, right, bottom, right, top), any_colour(rng), width)


def degrade(rng: Random, picture: Image.Image, height: float) -> Image.Image:
    """Blur, dither or compress a picture whose digits are so many pixels high."""
    if rng.random() < 0.4:
        picture = picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.02, 0.06) * height))
    if rng.random() < 0.12:
        picture = picture.convert("P").convert("RGB")
    if rng.random() < 0.45:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=rng.randint(40, 95))
        picture = Image.open(file).convert("RGB")
    return picture


def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _digit_height(path: Path) -> float:
    """As a share of the font's size."""
    return -_font(path, _FINE).getbbox("8", anchor="ls")[1] / _FINE


def _display_colours(rng: Random) -> tuple[Colour, Colour]:
    """The colours of a lit segment and of the panel."""
    if rng.random() < 0.6:
        tint = rng.choice([0, rng.randrange(60)])
        red = rng.choice([255, rng.randint(130, 255)])
        return (red, tint, tint), (rng.choice([0, rng.randrange(60)]), 0, 0)
    paper = rng.choice([(rng.randrange(40),) * 3, any_colour(rng)])
    return contrasting(rng, paper), paper


def _segment_shapes(rng: Random, width: float) -> dict[str, np.ndarray]:
    """The corners of each segment of a digit: pointed bars, or bars mitred at the digit's edge."""
    half = _FINE * rng.uniform(0.04, 0.08)
    gap = _FINE * rng.uniform(0, 0.035)
    slant = rng.choice([0, 0, 0, rng.uniform(0, 0.12)])
    mitred = rng.random() < 0.6
    left, right, top, middle, bottom = half, width - half, half, _FINE / 2, _FINE - half
    corners = [(left, top), (right, top), (right, middle), (right, bottom), (left, bottom)]
    ring = np.array([*corners, (left, middle), (left, top)])
    shapes = {}
    for name, start, end in zip("abcdefg", [*ring[:6], ring[5]], [*ring[1:], ring[2]], strict=True):
        along = (end - start) / np.linalg.norm(end - start)
        inward = np.array([-along[1], along[0]]) * half
        start, end, tip = start + gap * along, end - gap * along, half * along
        if mitred and name != "g":
            first, last = (0 if name in upright else tip for upright in ("cf", "be"))
            outer = [end + last - inward, start - first - inward]
        else:
            outer = [end - tip - inward, start + tip - inward]
        shape = np.array([start, start + tip + inward, end - tip + inward, end, *outer])
        shape[:, 0] += slant * (middle - shape[:, 1])
        shapes[name] = shape
    return shapes


def _polar(radius: float, angle: float) -> tuple[float, float]:
    return _FINE / 2 + radius * sin(angle), _FINE / 2 - radius * cos(angle)


def _flag(rng: Random, draw: ImageDraw.ImageDraw, colour: Colour) -> None:
    pole, tip = rng.choice([(25, 85), (25, 85), (62, 12)])
    pole, top, bottom = pole + rng.uniform(-8, 8), rng.uniform(4, 16), rng.uniform(46, 64)
    cloth = rng.choice([colour, (rng.randint(200, 255), rng.randrange(70), rng.randrange(50))])
    staff = rng.choice([colour, cloth])
    wave = rng.uniform(0, 10)
    triangle = [(tip, (top + bottom) / 2)]
    banner = [(50, top), (54, top + wave), (tip, top + wave), (tip, bottom + wave), (50, bottom)]
    draw.polygon([(pole, top), *rng.choice([triangle, triangle, banner]), (pole, bottom)], cloth)
    draw.line((pole, top, pole, 90), staff, rng.randint(5, 11))
    if rng.random() < 0.5:
        base = rng.uniform(9, 26)
        draw.rounded_rectangle((pole - base, rng.uniform(76, 85), pole + base, 92), 4, staff)


def _mine(rng: Random, draw: ImageDraw.ImageDraw, colour: Colour) -> None:
    radius = rng.uniform(27, 38)
    if rng.random() < 0.15:  # A bomb with a fuse.
        draw.line((_polar(0, 0), _polar(radius + 9, tau / 8)), colour, 18)
        draw.line((_polar(radius, tau / 8), _polar(58, rng.uniform(0.6, 1))), colour, 5)
    else:
        spikes, width = rng.choice([6, 8, 8, 8, 10, 12]), rng.randint(5, 20)
        turn, knobs = rng.choice([0, 0, 0.5]), rng.random() < 0.4
        for spike in range(spikes):
            end = _polar(47 - knobs * width / 2, (spike + turn) * tau / spikes)
            draw.line((_polar(0, 0), end), colour, width * 6 // spikes + 2)
            if knobs:
                draw.circle(end, width * 4 / spikes + 2, colour)
    draw.circle(_polar(0, 0), radius, colour)
    if rng.random() < 0.4:
        draw.circle(_polar(radius / 2, -tau / 8), rng.uniform(4, 9), "white")


def _clock(rng: Random, draw: ImageDraw.ImageDraw, colour: Colour) -> None:
    radius, width = rng.uniform(34, 46), rng.randint(5, 11)
    face = rng.choice([None, None, colour, any_colour(rng)])
    if radius < 40:  # A stopwatch has a button.
        draw.line((_polar(radius, 0), _polar(47, 0)), colour, rng.randint(10, 30))
    draw.circle(_polar(0, 0), radius, face, colour, width)
    hands = contrasting(rng, face) if face else colour
    for length, angle in (0.65, rng.choice([0, rng.uniform(0, tau)])), (0.5, rng.uniform(0, tau)):
        draw.line((_polar(0, 0), _polar(length * radius, angle)), hands, width)


def _other_icon(rng: Random, draw: ImageDraw.ImageDraw, colour: Colour) -> None:
    """A face or a coin, a gear, or a symbol from a font."""
    chance = rng.random()
    if chance < 0.15:
        draw.circle(_polar(0, 0), 44, rng.choice([colour, "yellow", "gold"]), colour, 4)
        if rng.random() < 0.6:
            draw.arc((24, 24, 72, 72), 25, 155, "black", 5)
            for side in -1, 1:
                draw.circle(_polar(19, side), 5, "black")
    elif chance < 0.25:
        teeth = rng.choice([6, 8])
        for tooth in range(teeth):
            draw.line((_polar(0, 0), _polar(45, tooth * tau / teeth)), colour, 19)
        draw.circle(_polar(0, 0), 34, colour)
        draw.circle(_polar(0, 0), rng.uniform(13, 21), (*colour, 0))
    else:
        font, codes = rng.choice(_symbol_fonts())
        draw.text(_polar(0, 0), chr(rng.choice(codes)), colour, font, anchor="mm")


@cache
def _symbol_fonts() -> list[tuple[ImageFont.FreeTypeFont, list[int]]]:
    """Fonts of arrows, stars, hearts and the like, with the codes of those."""
    dingbats = [*range(0x2190, 0x21C0), *range(0x25A0, 0x25D0), *range(0x2654, 0x266C), 0x2605]
    fonts = [(_font(BUNDLED / "DejaVuSans.ttf", _FINE), dingbats)]
    flags_and_clocks = {0xF017, 0xF024, 0xF11D, 0xF11E}
    icons = sorted(set(range(0xF000, 0xF140)) - flags_and_clocks)
    return fonts + [(_font(path, _FINE), icons) for path in _INSTALLED.glob("**/FontAwesome.otf")]
