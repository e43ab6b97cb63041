"""Reading the numbers on a line, and the icons or words beside them.

A network names the symbol in each column of a strip cut along the line. The strip is cut in
several ways, and a number is only as likely as they make it together.
"""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from cpmines.formats.screenshot.counter.lines import Line
from cpmines.formats.screenshot.network import Bytes, Layer, Network, log_softmax
from cpmines.formats.screenshot.pyramid import Pyramid

DIGITS = "0123456789-"
SEGMENTED = "abcdefghijk"
"""The same, as a seven-segment display shows them."""
FLAG, MINE, CLOCK, OTHER = "FMCX"
"""Three icons, and any other icon or letter."""
SYMBOLS = " " + DIGITS + SEGMENTED + "/:." + FLAG + MINE + CLOCK + OTHER

STRIP_ROWS = 24
STRIP_HEIGHT = 1.7  # In heights of a digit, as are the other lengths here.
STRIP_SCALE = 22  # Pixels along the strip to a height: stretched, to keep narrow digits apart.
STRIDE = 4
BORDER = 10  # Pixels at each end of a strip for which the network has no column.
READER = Network(
    "counter/numbers",
    (
        Layer(4, 16, stride=2, padding=1),
        Layer(4, 24, stride=2, padding=1),
        Layer(3, 24, padding=1),
        Layer(3, 24, padding=2, dilation=2),
        Layer(3, 28),
        Layer(4, 32),
        Layer(1, len(SYMBOLS)),
    ),
)

_VIEWS = ((1, 0), (0.9, 0.04), (1.12, -0.04))  # The zoom of each strip, and its shift down.
_CONTEXT = 4  # How far a strip runs past its line, to take in an icon.
_SPACE = 1.25  # Symbols whose middles are further apart have a space between them.
_BESIDE = 3  # An icon or a word whose middle is further from a digit is not beside it.
_CLEAR = 0.85  # A digit's middle nearer than this to the picture's side may have lost a neighbour.
_LEAST_CONTRAST = 48
_NUMBER = re.compile(r"-?\d(?:\d|[-:.]\d| ?/ ?\d)*")
_PLAIN = str.maketrans(SEGMENTED, DIGITS)


@dataclass(frozen=True, slots=True)
class Number:
    """A run of digits, such as 010, -1, 29/40 or 02:44."""

    text: str
    line: Line
    """It runs from the middle of the first digit to that of the last."""
    segmented: bool
    before: str
    after: str
    """The symbols beside it, or spaces."""
    chance: float
    """How likely it is to be read right. It is 0 if the picture's edge may cut it."""

    @property
    def x(self) -> float:
        return (self.line.left + self.line.right) / 2

    def is_level_with(self, other: "Number") -> bool:
        return abs(self.line.middle - other.line.middle) < self.line.height

    def overlaps(self, other: "Number") -> bool:
        gap = max(self.line.left, other.line.left) - min(self.line.right, other.line.right)
        return self.is_level_with(other) and gap < self.line.height / 3


class _Glyph(NamedTuple):
    symbol: str
    x: float
    chance: float


def read_numbers(pyramid: Pyramid, lines: list[Line]) -> list[Number]:
    """The numbers on the lines. Where two lines cover one number, the earlier reads it."""
    numbers: list[Number] = []
    for line in lines:
        found = [
            number
            for number in _read(pyramid, line, *_VIEWS[0])
            if number.line.left - line.height < line.right
            and number.line.right + line.height > line.left
            and not any(map(number.overlaps, numbers))
        ]
        if found:
            views = [_read(pyramid, line, *view) for view in _VIEWS[1:]]
            numbers += [_confirm(number, views) for number in found]
    return numbers


def cut_strip(pyramid: Pyramid, left: float, middle: float, height: float, width: int) -> Bytes:
    """What the network reads: `width` pixels along a line, at full contrast."""
    half = STRIP_HEIGHT * height / 2
    box = left, middle - half, left + width * height / STRIP_SCALE, middle + half
    strip = np.asarray(pyramid.redrawn(box, (width, STRIP_ROWS)))
    gain = np.float32(255 / max(int(np.ptp(strip)), _LEAST_CONTRAST))
    stretched: Bytes = ((strip - strip.min()) * gain).astype(np.uint8)
    return stretched


def _read(pyramid: Pyramid, line: Line, zoom: float, shift: float) -> list[Number]:
    """The numbers in one view of a line."""
    picture, height = pyramid.picture, line.height
    glyphs = _glyphs(pyramid, line._replace(middle=line.middle + shift * height), zoom)
    spaced = [_Glyph(" ", -np.inf, 1)]
    for glyph in [*glyphs, _Glyph(" ", np.inf, 1)]:
        if glyph.x - spaced[-1].x > _SPACE * height:
            spaced.append(_Glyph(" ", glyph.x, 1))
        spaced.append(glyph)
    text = "".join(glyph.symbol for glyph in spaced)

    numbers = []
    for match in _NUMBER.finditer(text.translate(_PLAIN)):
        own = spaced[match.start() : match.end()]
        left, right = own[0].x, own[-1].x
        if len(own) == 1 and text[match.start() - 1] == text[match.end()] == OTHER:
            continue  # Amid letters, one digit is a misread letter.
        before = [glyph.symbol for glyph in glyphs if 0 < left - glyph.x < _BESIDE * height]
        after = [glyph.symbol for glyph in glyphs if 0 < glyph.x - right < _BESIDE * height]
        whole = (
            min(left, picture.width - right) > _CLEAR * height
            and min(line.middle, picture.height - line.middle) > 0.6 * height
            and max(line.left - left, right - line.right) < (_CONTEXT - _SPACE) * height
        )
        numbers.append(
            Number(
                match[0].replace(" ", ""),
                line._replace(left=left, right=right),
                segmented=all(glyph.symbol in SEGMENTED for glyph in own),
                before=before[-1] if before else " ",
                after=after[0] if after else " ",
                chance=min(glyph.chance for glyph in own) if whole else 0,
            )
        )
    return numbers


def _glyphs(pyramid: Pyramid, line: Line, zoom: float) -> list[_Glyph]:
    """The symbols along a line, from left to right."""
    left, right = line.left - _CONTEXT * line.height, line.right + _CONTEXT * line.height
    height = line.height / zoom
    pixel = height / STRIP_SCALE
    strip = cut_strip(pyramid, left, line.middle, height, round((right - left) / pixel))
    chances = np.exp(log_softmax(READER(strip[None])[0, 0]))
    inked = (chances[:, 0] < 0.5).tolist()
    glyphs = []
    for is_inked, run in groupby(range(len(chances)), inked.__getitem__):
        if is_inked:
            cols = list(run)
            # Two symbols that run together share the ink, so that neither is likely.
            ink = chances[cols, 1:].sum(axis=0)
            x = left + (BORDER + STRIDE * (cols[0] + cols[-1] + 1) / 2) * pixel
            glyphs.append(_Glyph(SYMBOLS[1 + ink.argmax()], x, float(ink.max() / ink.sum())))
    return glyphs


def _confirm(number: Number, views: list[list[Number]]) -> Number:
    """As much of a number as the other views bear out."""
    twins = [number] + [
        twin
        for view in views
        for twin in view
        if twin.text == number.text and twin.overlaps(number)
    ]
    return replace(
        number,
        segmented=all(twin.segmented for twin in twins),
        before=_agreed({twin.before for twin in twins}),
        after=_agreed({twin.after for twin in twins}),
        chance=sum(twin.chance for twin in twins) / len(_VIEWS),
    )


def _agreed(symbols: set[str]) -> str:
    """A glimpse of a clock is warning enough, but any other symbol must be in every view."""
    if CLOCK in symbols:
        return CLOCK
    return symbols.pop() if len(symbols) == 1 else OTHER
