"""Fitting the two networks that read the mine counter, to lines of our own drawing."""

from collections.abc import Callable
from math import exp, log
from pathlib import Path
from random import Random
from string import ascii_letters

import numpy as np
import optax
from PIL import Image, ImageDraw

from benchmarks.screenshots import training
from benchmarks.screenshots.counter_drawing import (
    Pen,
    any_colour,
    bevel,
    contrasting,
    degrade,
    installed_fonts,
)
from cpmines.formats.screenshot import counter_lines as lines, counter_numbers as numbers
from cpmines.formats.screenshot.counter_numbers import CLOCK, DIGITS, FLAG, MINE, OTHER, SEGMENTED

Example = tuple[np.ndarray, np.ndarray]

_LINE_WIDTH, _LINE_HEIGHT = 16, 6  # In heights of a digit.
_CUTS = 5
_STRIP_WIDTH = 128
_PATCH = 96, 48
_TALLEST = 26  # Pixels. The finder leaves taller digits to its coarser scale.
_BATCH = 32
_FINDER_LINES, _FINDER_STEPS = 7_000, 4_000
_READER_LINES, _READER_STEPS = 12_000, 5_000
_WORDS = "Mines: Flags: Marked: Time: Score Level Game Options Help left Bombs MINES TIME Best"


def fit() -> None:
    fit_finder()
    fit_reader()


def fit_finder() -> None:
    patches = _examples(_patch, _FINDER_LINES)
    training.train(lines.FINDER, _batches(patches), _finder_loss, _FINDER_STEPS)


def fit_reader() -> None:
    strips = _examples(_strip, _READER_LINES)
    training.train(numbers.READER, _batches(strips), _reader_loss, _READER_STEPS)


def _examples(cut: Callable[[Random, Pen], Example], count: int) -> list[Example]:
    """Draw so many lines, and cut several examples from each."""
    rng, families = Random(0), installed_fonts()
    chosen = rng.choices(families, [len(family) ** 0.5 for family in families], k=count)
    pens = (_line(rng, rng.choice(family)) for family in chosen)
    return [cut(rng, pen) for pen in pens for _ in range(_CUTS)]


def _line(rng: Random, font: Path) -> Pen:
    """A line of numbers, words and icons, amid the clutter of a window."""
    segmented = rng.random() < 0.3
    height = round(exp(rng.uniform(log(11 if segmented else 7), log(34 if segmented else 26))))
    paper = (192, 192, 192) if segmented and rng.random() < 0.3 else any_colour(rng)
    picture = Image.new("RGB", (_LINE_WIDTH * height, _LINE_HEIGHT * height), paper)
    ink = contrasting(rng, paper)
    pen = Pen(rng, picture, 0, picture.height / 2, height, font, ink)
    _clutter(rng, pen)
    pen.skip(0, 3)
    while pen.x < picture.width - 2 * height:
        pen.ink, chance = ink, rng.random()
        if segmented and chance < 0.8:
            pen.display(_display_text(rng))
        elif chance < 0.1:
            box = any_colour(rng)
            pen.ink = contrasting(rng, box)
            pen.write(_number(rng), box)
        elif chance < 0.45:
            pen.write(_number(rng))
        elif chance < 0.65:
            pen.write(_word(rng) + rng.choice(["", " " + _number(rng)]))
        else:
            pen.icon(rng.choice([FLAG, MINE, CLOCK, OTHER, OTHER]), paper)
        pen.skip(0.2, rng.choice([1, 1, 4]))
    pen.picture = degrade(rng, picture, height)
    return pen


def _clutter(rng: Random, pen: Pen) -> None:
    """Shade the paper, and draw frames, tiles, words and wallpaper above and below the line."""
    picture, height = pen.picture, pen.height
    draw = ImageDraw.Draw(picture)
    if rng.random() < 0.25:
        picture.paste(Image.blend(picture, _wallpaper(rng, picture.size, 3), rng.uniform(0, 0.3)))
    for side in -1, 1:
        near = pen.middle + side * rng.uniform(0.7, 2) * height
        top, bottom = sorted((round(near), round(near + side * 3 * height)))
        chance = rng.random()
        if chance < 0.3:
            draw.rectangle((0, top, picture.width, bottom), any_colour(rng))
        if chance < 0.15:
            tile = rng.randint(height // 2 + 4, 2 * height)
            for left in range(0, picture.width, tile):
                bevel(rng, picture, (left + 3, top + 3, left + tile - 2, bottom))
        elif 0.3 < chance < 0.4:
            size = picture.width, bottom - top
            picture.paste(_wallpaper(rng, size, rng.randint(4, 40)), (0, top))
        elif 0.4 < chance < 0.6:
            middle = near + side * height * 0.7
            words = " ".join(_word(rng) for _ in range(3))
            Pen(rng, picture, rng.uniform(0, 60), middle, height, pen.font, pen.ink).write(words)
    for _ in range(rng.randrange(3)):
        half, left = rng.uniform(0.8, 2) * height, rng.uniform(-8, 2) * height
        bevel(rng, picture, (left, pen.middle - half, picture.width - 2, pen.middle + half))


def _wallpaper(rng: Random, size: tuple[int, int], grain: int) -> Image.Image:
    return Image.frombytes("RGB", (3 * grain, grain), rng.randbytes(9 * grain**2)).resize(size)


def _digits(rng: Random, count: int) -> str:
    return "".join(rng.choices("001123456789", k=count))


def _number(rng: Random) -> str:
    first, second = _digits(rng, rng.choice([1, 2, 2, 3])), _digits(rng, 2)
    joint = rng.choice(["/", "/", "/", " / ", ":", ":", ".", "x", "-"])
    unit = rng.choice("s%)")
    return rng.choices([first, first + joint + second, "-" + first, first + unit], [8, 9, 1, 1])[0]


def _display_text(rng: Random) -> str:
    lead = rng.choices(["", "0", "-", "0-", " ", " -"], [10, 4, 2, 1, 1, 0.5])[0]
    return lead + _digits(rng, max(1, rng.choice([2, 3, 3, 3, 4]) - len(lead)))


def _word(rng: Random) -> str:
    if rng.random() < 0.5:
        return rng.choice(_WORDS.split())
    # Alone, these letters cannot be told from digits, and a digit must never be passed over.
    letters = [letter for letter in ascii_letters + "()" if letter not in "OIl"]
    return "".join(rng.choices(letters, k=rng.randint(2, 6))) + rng.choice(["", "", ":"])


def _patch(rng: Random, pen: Pen) -> Example:
    """A part of the line for the finder, and the outputs that it should give."""
    height = pen.height * exp(rng.uniform(-0.7, 0.35))
    height = max(height, 5)
    scale = height / pen.height
    width, depth = (side / scale for side in _PATCH)
    left = rng.uniform(0, pen.picture.width - width)
    top = pen.middle - depth * rng.uniform(0.2, 0.8)
    patch = numbers.cut(pen.picture, (left, top, left + width, top + depth), _PATCH)
    x, y = (np.arange(lines.STRIDE / 2, side, lines.STRIDE) / scale for side in _PATCH)
    on_digit = np.zeros(len(x), bool)
    for mark in pen.marks:
        if mark.symbol in DIGITS + SEGMENTED + "/" and height <= _TALLEST:
            on_digit |= (mark.left <= left + x) & (left + x <= mark.right)
    down = (pen.middle - top - y[:, None]) / pen.height
    near = abs(down) < max(0.3, 3 / height)
    truth = np.broadcast_arrays(on_digit & near, down, log(height / lines.USUAL_HEIGHT))
    return patch, np.stack(truth, axis=-1, dtype=np.float16)


def _strip(rng: Random, pen: Pen) -> Example:
    """A part of the line for the reader, cut a little amiss, and the symbol in each column."""
    height = pen.height * exp(rng.triangular(-0.33, 0.33))
    middle = pen.middle + pen.height * rng.triangular(-0.22, 0.22)
    pixel = height / numbers.STRIP_SCALE
    left = rng.uniform(-height, pen.picture.width - _STRIP_WIDTH * pixel)
    strip = numbers.cut_strip(pen.picture, left, middle, height, _STRIP_WIDTH)
    starts = np.arange(numbers.BORDER, _STRIP_WIDTH - numbers.BORDER, numbers.STRIDE)
    x = left + (starts + numbers.STRIDE / 2) * pixel
    labels = np.zeros(len(x), np.int32)
    for symbol, start, end in pen.marks:
        # Only the middle of a symbol is labelled, so that blank columns part its neighbours.
        half = max((end - start) / 4, numbers.STRIDE * pixel / 2)
        labels[abs(x - (start + end) / 2) <= half] = numbers.SYMBOLS.index(symbol)
    return strip, labels


def _batches(examples: list[Example]) -> Callable[[], training.Batch]:
    rng = np.random.default_rng(0)

    def draw_batch() -> training.Batch:
        chosen = [examples[index] for index in rng.integers(len(examples), size=_BATCH)]
        pictures, truth = map(np.stack, zip(*chosen, strict=True))
        # Some of the pictures get other colours, which makes more of the same drawings.
        pictures[:8] = pictures[:8, ..., rng.permutation(3)]
        pictures[4:12] = 255 - pictures[4:12]
        return pictures, truth

    return draw_batch


def _finder_loss(outputs, truth):
    present = truth[..., 0].astype(np.float32)
    finding = optax.sigmoid_binary_cross_entropy(outputs[..., 0], present) * (1 + 2 * present)
    placing = abs(outputs[..., 1:] - truth[..., 1:]).sum(axis=-1) * present
    return (finding + 6 * placing).mean()


def _reader_loss(outputs, labels):
    return optax.softmax_cross_entropy_with_integer_labels(outputs[:, 0], labels).mean()
