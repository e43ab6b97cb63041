"""Finding the lines of digits in parts of a screenshot.

A network votes, at every fourth pixel, for the middle and the height of any digits there.
Votes that agree and lie side by side make a line.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from cpmines.formats.screenshot.lattice import Box
from cpmines.formats.screenshot.network import Floats, Layer, Network
from cpmines.formats.screenshot.pyramid import Pyramid

STRIDE = 4
USUAL_HEIGHT = 12
"""The network gives a height as the logarithm of its ratio to this many pixels."""
FINDER = Network(
    "counter/lines",
    (
        Layer(6, 16, stride=STRIDE, padding=1),
        Layer(3, 16, padding=1),
        Layer(3, 16, padding=2, dilation=2),
        Layer(3, 16, padding=1),
        Layer(1, 3),  # The log odds of digits, the way down to their middle, and their height.
    ),
)

_LARGEST_CELL = 40  # Pixels. Larger pictures are scaled down to this for the search.
_MOST_PIXELS = 700_000
# Each scale of the search, with the heights in its own pixels that it is trusted for.
_LEVELS = (1, 0, 20), (0.4, 6.5, np.inf)
_LEAST_ODDS = -0.5
_LEAST_VOTES = 2
_MOST_LINES = 24
_WIDEST_GAP = 2  # Heights between the votes for one line.


class Line(NamedTuple):
    """Where some digits lie, in pixels."""

    left: float
    right: float
    middle: float
    height: float


def find_lines(pyramid: Pyramid, parts: Sequence[Box], cell: float) -> list[Line]:
    """The lines in these parts of the picture that may hold digits, the likeliest first."""
    clipped = np.clip(parts, 0, pyramid.picture.size * 2).round()
    sizes = clipped[:, 2:] - clipped[:, :2]
    scale = min(1, _LARGEST_CELL / cell, sqrt(_MOST_PIXELS / max(1, sizes.prod(axis=1).sum())))
    votes = [np.empty((0, 4), np.float32)]
    for part in clipped[sizes.min(axis=1) > 2 * STRIDE].tolist():
        for level, least, most in _LEVELS:
            found = _votes(pyramid, tuple(part), scale * level)
            heights = found[:, 3] * scale * level
            votes.append(found[(least < heights) & (heights < most)])
    return _gather(np.concatenate(votes))


def _votes(pyramid: Pyramid, part: Box, scale: float) -> Floats:
    """A row for each vote: its log odds, its x, and the middle and height of its digits."""
    left, top, right, bottom = part
    cols, rows = (max(1, round(side * scale / STRIDE)) for side in (right - left, bottom - top))
    scaled = pyramid.redrawn(part, (cols * STRIDE, rows * STRIDE))
    outputs = FINDER(np.asarray(scaled)[None])[0]
    row, col = np.nonzero(outputs[..., 0] > _LEAST_ODDS)
    odds, down, log_height = outputs[row, col].T
    step = (bottom - top) / rows
    height = np.exp(log_height) * USUAL_HEIGHT * step / STRIDE
    x = left + (col + 0.5) * (right - left) / cols
    middle = top + (row + 0.5) * step + down * height
    return np.stack([odds, x, middle, height], axis=1, dtype=np.float32)


def _gather(votes: Floats) -> list[Line]:
    """Grow a line from the strongest vote, take away the votes that it covers, and repeat."""
    lines: list[Line] = []
    while len(votes) and len(lines) < _MOST_LINES:
        odds, x, middle, height = votes.T
        best = odds.argmax()
        level = abs(middle - middle[best]) < height[best] / 2
        xs = np.sort(x[level])
        runs = np.split(xs, np.flatnonzero(np.diff(xs) > _WIDEST_GAP * height[best]) + 1)
        left, right = next((run[0], run[-1]) for run in runs if run[-1] >= x[best])
        covered = level & (left <= x) & (x <= right)
        if covered.sum() >= _LEAST_VOTES:
            chances = 1 / (1 + np.exp(-odds[covered]))
            mean = np.average(votes[covered, 2:], axis=0, weights=chances**2)
            lines.append(Line(float(left), float(right), *mean.tolist()))
        votes = votes[~covered]
    return lines
