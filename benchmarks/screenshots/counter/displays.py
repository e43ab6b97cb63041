"""Made-up seven-segment displays."""

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.screenshots.chance import Chance, Colour
from cpmines.formats.screenshot.counter.numbers import DIGITS

_FINE = 96  # Pixels. Digits are drawn this high and scaled down, for smooth edges.
_BITMAP = 21  # Pixels in the height of a digit in the old games.
# The segments are a to f, clockwise from the top, and g in the middle.
_LIT = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg g"
_SEGMENTS = dict(zip(DIGITS, _LIT.split(), strict=True)) | {" ": ""}


def draw_display(chance: Chance, text: str, height: int) -> tuple[Image.Image, float]:
    """A panel, and the pixels from one digit to the next. A space is a digit with nothing lit."""
    width, gap = _FINE * chance.uniform(0.44, 0.62), _FINE * chance.uniform(0.06, 0.2)
    pad_x, pad_y = _FINE * chance.uniform(0, 0.15), _FINE * chance.uniform(0.03, 0.2)
    size = round(len(text) * (width + gap) + 2 * pad_x), round(_FINE + 2 * pad_y)
    masks = Image.new("L", size), Image.new("L", size)
    for name, shape in _segment_shapes(chance, width).items():
        for place, digit in enumerate(text):
            corners = np.add(shape, (pad_x + gap / 2 + place * (width + gap), pad_y))
            ImageDraw.Draw(masks[name in _SEGMENTS[digit]]).polygon(corners.ravel().tolist(), 255)

    # Old games scale up a small bitmap, in which the unlit segments are dotted.
    is_bitmap = chance.happens(0.5)
    coarse, final = ([round(side * high / _FINE) for side in size] for high in (_BITMAP, height))
    smoothing = chance.choice([Image.Resampling.NEAREST, Image.Resampling.BOX])
    unlit, lit = (
        np.asarray(mask.resize(coarse, smoothing) if is_bitmap else mask.resize(final)) / 255
        for mask in masks
    )
    if is_bitmap and chance.happens(0.7):
        unlit *= np.indices(unlit.shape).sum(axis=0) % 2 * chance.uniform(0.35, 0.7)
    else:
        unlit *= chance.sometimes(0.67, 0.1, 0.48)
    ink, paper = _colours(chance)
    pixels = paper + (lit + unlit).clip(0, 1)[..., None] * np.subtract(ink, paper)
    is_sharp = height >= _BITMAP and chance.happens(0.5)
    scaling = Image.Resampling.NEAREST if is_sharp else Image.Resampling.BICUBIC
    panel = Image.fromarray(pixels.astype(np.uint8)).resize(final, scaling)
    return panel, (width + gap) * height / _FINE


def _colours(chance: Chance) -> tuple[Colour, Colour]:
    """Those of a lit segment and of the panel. Most displays are red on black."""
    if chance.happens(0.6):
        red, tint = (
            chance.choice([255, chance.randint(130, 255)]),
            int(chance.sometimes(0.5, 0, 60)),
        )
        return (red, tint, tint), (int(chance.sometimes(0.5, 0, 60)), 0, 0)
    paper = chance.choice([(chance.randrange(40),) * 3, chance.colour()])
    return chance.unlike(paper, 80), paper


def _segment_shapes(chance: Chance, width: float) -> dict[str, np.ndarray]:
    """The corners of each segment of a digit: pointed bars, or bars mitred at the digit's edge."""
    half, gap = _FINE * chance.uniform(0.04, 0.08), _FINE * chance.uniform(0, 0.035)
    slant, is_mitred = chance.sometimes(0.25, 0, 0.12), chance.happens(0.6)
    left, right, top, middle, bottom = half, width - half, half, _FINE / 2, _FINE - half
    corners = [(left, top), (right, top), (right, middle), (right, bottom), (left, bottom)]
    ring = np.array([*corners, (left, middle), (left, top)])
    shapes = {}
    for name, start, end in zip("abcdefg", [*ring[:6], ring[5]], [*ring[1:], ring[2]], strict=True):
        along = (end - start) / np.linalg.norm(end - start)
        inward = np.array([-along[1], along[0]]) * half
        start, end, tip = start + gap * along, end - gap * along, half * along
        outer = [end - tip - inward, start + tip - inward]
        if is_mitred and name != "g":
            first, last = (0 if name in upright else tip for upright in ("cf", "be"))
            outer = [end + last - inward, start - first - inward]
        shapes[name] = np.array([start, start + tip + inward, end - tip + inward, end, *outer])
        shapes[name][:, 0] += slant * (middle - shapes[name][:, 1])
    return shapes
