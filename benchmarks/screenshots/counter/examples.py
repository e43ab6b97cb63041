"""What the counter's networks are fitted to: cuts from made-up lines, with the right outputs."""

from collections.abc import Sequence
from math import exp, log
from string import ascii_letters

import numpy as np
from PIL import Image

from benchmarks.screenshots.artwork import Font
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.counter.pen import Pen
from benchmarks.screenshots.scenes import wear
from benchmarks.screenshots.surroundings import draw_clutter
from cpmines.formats.screenshot.counter import lines, numbers
from cpmines.formats.screenshot.counter.numbers import CLOCK, DIGITS, FLAG, MINE, OTHER, SEGMENTED
from cpmines.formats.screenshot.pyramid import Pyramid

Example = tuple[np.ndarray, np.ndarray]

_LINE_WIDTH, _LINE_HEIGHT = 16, 6  # In heights of a digit.
_PATCH, _STRIP_WIDTH = (96, 48), 128  # Pixels.
_TALLEST = 26  # Pixels. The finder leaves taller digits to its coarser scale.
_WORDS = "Mines: Flags: Marked: Time: Score Level Game Options Help left Bombs MINES TIME Best"
# Alone, the other letters cannot be told from digits, and a digit must never be passed over.
_LETTERS = [letter for letter in ascii_letters + "()" if letter not in "OIl"]
_LEADS = {"": 10, "0": 4, "-": 2, "0-": 1, " ": 5, "  ": 1, " -": 0.5}  # Of a display, by weight.


def draw_line(chance: Chance, fonts: Sequence[Font]) -> Pen:
    """A line of numbers, words and icons, amid the clutter of a window."""
    is_segmented = chance.happens(0.35)
    least, most = (11, 34) if is_segmented else (7, _TALLEST)
    height, font = round(chance.scale(least, most)), chance.choice(fonts)
    paper = (192, 192, 192) if is_segmented and chance.happens(0.3) else chance.colour(0.5)
    picture = Image.new("RGB", (_LINE_WIDTH * height, _LINE_HEIGHT * height), paper)
    ink = chance.unlike(paper, 80)
    pen = Pen(chance, picture, 0, picture.height / 2, height, font, ink, paper)
    _draw_surroundings(pen)
    pen.skip(0, 3)
    while pen.x < picture.width - 2 * height:
        pen.ink, kind = ink, chance.random()
        if is_segmented and kind < 0.8:
            [lead] = chance.choices(list(_LEADS), list(_LEADS.values()))
            pen.display(lead + _digits(chance, max(1, chance.choice([2, 3, 3, 3, 4]) - len(lead))))
        elif kind < 0.1:
            pen.ink = chance.unlike(plate := chance.colour(), 80)
            pen.write(_number(chance), plate)
        elif kind < 0.45:
            pen.write(_number(chance))
        elif kind < 0.65:
            pen.write(_word(chance) + chance.choice(["", " " + _number(chance)]))
        else:
            pen.icon(chance.choice([FLAG, MINE, CLOCK, OTHER, OTHER]))
        pen.skip(0.2, chance.choice([1, 1, 4]))
    # It is scaled back, so that the marks still hold.
    pen.picture = wear(chance, picture, least_zoom=max(0.6, least / height)).resize(picture.size)
    return pen


def _draw_surroundings(pen: Pen) -> None:
    """Clutter that has no digits, and a band and frames that leave room for the line."""
    chance, picture, height = pen.chance, pen.picture, pen.height
    draw_clutter(chance, picture, height, [pen.font], [_word(chance) for _ in range(4)])
    top, bottom = (round(pen.middle + side * chance.uniform(0.7, 2) * height) for side in (-1, 1))
    opacity = round(255 * (1 - chance.sometimes(0.25, 0, 0.15)))
    picture.paste(pen.paper, (0, top), Image.new("L", (picture.width, bottom - top), opacity))
    for _ in range(chance.choice([0, 0, 1, 2])):
        half, left = chance.uniform(0.8, 2) * height, chance.uniform(-8, 2) * height
        pen.frame((left, pen.middle - half, picture.width - 2, pen.middle + half))


def _digits(chance: Chance, count: int) -> str:
    return "".join(chance.choices("001123456789", k=count))


def _number(chance: Chance) -> str:
    first, second = _digits(chance, chance.choice([1, 2, 2, 3])), _digits(chance, 2)
    joint, unit = chance.choice([*"///::.x-", " / "]), chance.choice("s%)")
    forms = first, first + joint + second, "-" + first, first + unit
    return chance.choices(forms, [8, 9, 1, 1])[0]


def _word(chance: Chance) -> str:
    made_up = "".join(chance.choices(_LETTERS, k=chance.randint(2, 6))) + ":" * chance.happens(0.33)
    return chance.choice([made_up, chance.choice(_WORDS.split())])


def finder_example(pen: Pen, pyramid: Pyramid) -> Example:
    """A patch on the line, and the votes that the finder should cast."""
    height = max(5, pen.height * pen.chance.scale(0.5, 1.42))
    scale = height / pen.height
    width, depth = (side / scale for side in _PATCH)
    left = pen.chance.uniform(0, pen.picture.width - width)
    top = pen.middle - depth * pen.chance.uniform(0.2, 0.8)
    patch = pyramid.redrawn((left, top, left + width, top + depth), _PATCH)
    x, y = (np.arange(lines.STRIDE / 2, side, lines.STRIDE) / scale for side in _PATCH)
    on_digit = np.zeros(len(x), bool)
    for symbol, start, end in pen.marks:
        if symbol in DIGITS + SEGMENTED + "/" and height <= _TALLEST:
            on_digit |= (start <= left + x) & (left + x <= end)
    down = (pen.middle - top - y[:, None]) / pen.height
    near = abs(down) < max(0.3, 3 / height)
    truth = np.broadcast_arrays(on_digit & near, down, log(height / lines.USUAL_HEIGHT))
    return np.asarray(patch), np.stack(truth, axis=-1, dtype=np.float16)


def reader_example(pen: Pen, pyramid: Pyramid) -> Example:
    """A strip of the line, cut a little amiss, and the symbol in each of its columns."""
    height = pen.height * exp(pen.chance.triangular(-0.33, 0.33))
    middle = pen.middle + pen.height * pen.chance.triangular(-0.22, 0.22)
    pixel = height / numbers.STRIP_SCALE
    left = pen.chance.uniform(-height, pen.picture.width - _STRIP_WIDTH * pixel)
    starts = np.arange(numbers.BORDER, _STRIP_WIDTH - numbers.BORDER, numbers.STRIDE)
    x = left + (starts + numbers.STRIDE / 2) * pixel
    labels = np.zeros(len(x), np.int32)
    for symbol, start, end in pen.marks:
        # Only the middle of a symbol is labelled, so that blank columns part its neighbours.
        half = max((end - start) / 4, numbers.STRIDE * pixel / 2)
        labels[abs(x - (start + end) / 2) <= half] = numbers.SYMBOLS.index(symbol)
    return numbers.cut_strip(pyramid, left, middle, height, _STRIP_WIDTH), labels
