"""Guessing where a picture has a grid, and how far apart its cells are.

Edges on a board repeat across and down. So the picture is cut into overlapping windows, and the
edges in each are summed along each axis and compared with themselves at many lags. That is done
again at each half of the size, for larger cells. Text and tables repeat too, and so does every
second cell: these are only proposals.
"""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from cpmines.formats.screenshot.features import contrast
from cpmines.formats.screenshot.lattice import Axis, Box, Lattice
from cpmines.formats.screenshot.network import Floats
from cpmines.formats.screenshot.pyramid import Pyramid

_CELLS = 8  # To a side of a proposal.
_FEWEST_CELLS = 1.9  # To a side of a picture.
_STRIDE, _STRIDES = 32, 3  # A window is so many strides wide.
_WINDOW = _STRIDE * _STRIDES
_LAGS = np.geomspace(8, 26, 80)  # Each is 1.5% more than the last.
_SAME_PITCH, _MOST_SQUEEZE = 4, 18  # In steps from one lag to the next.
_SQUEEZE_COST = 0.01  # For each such step, since most cells are square.
_SAME_PLACE = 5  # Strides.
_FAINT = 3.0  # Edges that vary by less than this are noise, however well they repeat.
_LEAST_SCORE = 0.08
_BORROWED = 0.15  # Of the other axis's score.

_PADDED = 160  # Room for twice the longest lag, so that none wraps around.
_FREQUENCIES = np.fft.rfftfreq(_PADDED)
# Slow changes say nothing of the pitch, and the fastest would miss one that lies between two lags.
_BAND = (0.8 / _LAGS[-1] < _FREQUENCIES) * np.exp(-((_FREQUENCIES / 0.3) ** 2)) / _PADDED
_WAVES = 2 * np.pi * np.outer(_FREQUENCIES, _LAGS)
_AT_LAGS = (_BAND[:, None] * (np.cos(_WAVES) + np.cos(2 * _WAVES)) / 2).astype(np.float32)


def proposals(pyramid: Pyramid, crop: Box) -> Iterator[Lattice]:
    """Small lattices, each with a likely pitch at a likely place. They are not yet aligned."""
    longest = min(crop[2] - crop[0], crop[3] - crop[1]) / _FEWEST_CELLS
    for level, picture in enumerate(pyramid.levels):
        zoom = 2**level
        if _LAGS[0] * zoom > longest:
            return
        grey = picture.convert("L").crop(tuple(place // zoom for place in crop))
        for x, y, across, down in zoom * np.reshape(list(_peaks(grey)), (-1, 4)):
            if min(across, down) <= longest:
                yield Lattice(
                    Axis.around(crop[0] + x, across, _CELLS), Axis.around(crop[1] + y, down, _CELLS)
                )


def _peaks(grey: Image.Image) -> Iterator[tuple[float, float, float, float]]:
    """The centres of the best windows, with their lags across and down."""
    across = _repetition(np.asarray(contrast(grey, 1, 0).reduce((1, _STRIDE))))
    down = _repetition(np.asarray(contrast(grey, 0, 1).reduce((_STRIDE, 1))).T).swapaxes(0, 1)
    # A strip of two or three cells hardly repeats across its width, so it borrows from its length.
    across, down = np.maximum(across, _BORROWED * down), np.maximum(down, _BORROWED * across)
    padded = np.pad(down, ((0, 0), (0, 0), (_MOST_SQUEEZE, _MOST_SQUEEZE)))
    squeezes = np.arange(-_MOST_SQUEEZE, _MOST_SQUEEZE + 1, dtype=np.float32)
    partners, costs = sliding_window_view(padded, len(_LAGS), axis=2), _SQUEEZE_COST * abs(squeezes)
    best_down = down.copy()
    for squeeze, cost in enumerate(costs):
        np.maximum(best_down, partners[:, :, squeeze] - cost, out=best_down)
    scores = np.sqrt(across.clip(0) * best_down.clip(0))

    windows = scores.shape[0] * scores.shape[1]
    for _ in range(4 + round(windows**0.3)):
        row, col, lag = map(int, np.unravel_index(scores.argmax(), scores.shape))
        if scores[row, col, lag] < _LEAST_SCORE:
            return
        other_lag = lag + int(squeezes[(partners[row, col, :, lag] - costs).argmax()])
        x, y = (
            min(at * _STRIDE + _WINDOW / 2, (at * _STRIDE + end) / 2)
            for at, end in ((col, grey.width), (row, grey.height))
        )
        yield x, y, _LAGS[lag], _LAGS[np.clip(other_lag, 0, len(_LAGS) - 1)]
        scores[_near(row, _SAME_PLACE), _near(col, _SAME_PLACE), _near(lag, _SAME_PITCH)] = 0


def _repetition(bands: np.ndarray) -> Floats:
    """By window and lag, how well the edges repeat along these bands: up to 1, and 0 off a peak."""
    room = max(0, _STRIDES - len(bands)), max(-bands.shape[1] % _STRIDE, _WINDOW - bands.shape[1])
    edges = np.pad(bands[:, 1:].astype(np.float32), ((0, room[0]), (1, room[1])), "mean")
    sums = sliding_window_view(edges, _STRIDES, axis=0).mean(axis=2)
    profiles = sliding_window_view(sums, _WINDOW, axis=1)[:, ::_STRIDE]
    power = abs(np.fft.rfft(profiles - profiles.mean(axis=2, keepdims=True), _PADDED)) ** 2
    energy = power @ _BAND.astype(np.float32) + _WINDOW * _FAINT**2
    repetition: Floats = power @ _AT_LAGS / energy[..., None]
    beside = np.pad(repetition, ((0, 0), (0, 0), (1, 1)), constant_values=np.inf)
    return repetition * (repetition >= np.maximum(beside[..., :-2], beside[..., 2:]))


def _near(index: int, reach: int) -> slice:
    return slice(max(0, index - reach), index + reach + 1)
