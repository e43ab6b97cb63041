"""The icons that stand beside numbers: flags and mines, and those that must not pass for them."""

from math import cos, sin, tau

from PIL import Image, ImageDraw

from benchmarks.screenshots.artwork import flag_shape, font_at, installed_fonts, mine_shape
from benchmarks.screenshots.chance import Chance, Colour
from cpmines.formats.screenshot.counter.numbers import CLOCK, FLAG, MINE

_SIDE = 96
_SPIKE_COUNTS = (1, 6, 8, 8, 8, 10, 12)  # One spike is a fuse. With none, it would be a coin.
# Arrows, chessmen and the like, by the name of their font. Flags and clocks are left out.
_SYMBOLS = {
    "DejaVuSans.ttf": [*range(0x2190, 0x21C0), *range(0x25A0, 0x25D0), *range(0x2654, 0x266C)],
    "FontAwesome.otf": sorted({*range(0xF000, 0xF140)} - {0xF017, 0xF024, 0xF11D, 0xF11E}),
}


def draw_icon(chance: Chance, symbol: str, colour: Colour) -> Image.Image:
    """The icon that the reader should know as this symbol, on a clear ground."""
    if symbol == FLAG:
        red = chance.randint(200, 255), chance.randrange(70), chance.randrange(50)
        cloth = chance.choice([colour, red])
        flag = flag_shape(chance, cloth, chance.choice([colour, cloth]))
        return flag.crop(flag.getbbox())
    if symbol == MINE:
        mine = mine_shape(chance, colour, _SPIKE_COUNTS, knob=chance.sometimes(0.4, 5, 11))
        return mine.rotate(chance.choice([0, 22.5, 45, 90]), Image.Resampling.BILINEAR)
    icon = Image.new("RGBA", (_SIDE, _SIDE))
    (_clock if symbol == CLOCK else _decoy)(chance, ImageDraw.Draw(icon), colour)
    return icon


def _clock(chance: Chance, draw: ImageDraw.ImageDraw, colour: Colour) -> None:
    radius, width = chance.uniform(34, 46), chance.randint(5, 11)
    face = chance.choice([None, None, colour, chance.colour()])
    if radius < 40:  # A stopwatch has a button.
        draw.line((_polar(radius), _polar(47)), colour, chance.randint(10, 30))
    draw.circle(_polar(0), radius, face, colour, width)
    hands = chance.unlike(face, 80) if face else colour
    for length, angle in (0.65, chance.sometimes(0.5, 0, tau)), (0.5, chance.uniform(0, tau)):
        draw.line((_polar(0), _polar(length * radius, angle)), hands, width)


def _decoy(chance: Chance, draw: ImageDraw.ImageDraw, colour: Colour) -> None:
    """A symbol from a font, a gear, or a face or a coin."""
    fonts = [path for path in installed_fonts() if path.name in _SYMBOLS]
    if chance.happens(0.7) and fonts:
        font = chance.choice(fonts)
        symbol = chr(chance.choice(_SYMBOLS[font.name]))
        draw.text(_polar(0), symbol, colour, font_at(font, _SIDE), anchor="mm")
    elif chance.happens(0.4):
        for tooth in range(teeth := chance.choice([6, 8])):
            draw.line((_polar(0), _polar(45, tooth * tau / teeth)), colour, 19)
        draw.circle(_polar(0), 34, colour)
        draw.circle(_polar(0), chance.uniform(13, 21), (*colour, 0))
    else:
        draw.circle(_polar(0), 44, chance.choice([colour, "yellow", "gold"]), colour, 4)
        if chance.happens(0.6):
            draw.arc((24, 24, 72, 72), 25, 155, "black", 5)
            for side in -1, 1:
                draw.circle(_polar(19, side), 5, "black")


def _polar(radius: float, angle: float = 0) -> tuple[float, float]:
    return _SIDE / 2 + radius * sin(angle), _SIDE / 2 - radius * cos(angle)
