"""Which cells of a lattice are the board, and which of its edges are the board's own."""

from typing import NamedTuple

import numpy as np

from cpmines.formats.screenshot.lattice import Box, Lattice
from cpmines.formats.screenshot.network import Bytes, Floats, Layer, Network, log_softmax

# The classes. A cut cell belongs to the board, but too little of it shows to read it.
OUTSIDE, CUT, OPENED, CLOSED = range(4)
NETWORK = Network(
    "field",
    (
        Layer(2, 24, stride=2),
        Layer(2, 48, stride=2),
        Layer(4, 64, stride=2, padding=1),
        *(Layer(3, 64, padding=reach, dilation=reach) for reach in (1, 2, 4, 1)),
        Layer(1, 4),
    ),
)
_READABLE, _SLIVER = 0.8, 0.08  # Shares of a cell that are in view.
_MOST_SAY = 4  # The log odds that one cell may add for or against its row and its column.
_SURELY_OUTSIDE, _SURELY_INSIDE = 3.0, 1.0  # Mean log odds along an edge.


class Field(NamedTuple):
    """A board that was found."""

    lattice: Lattice
    logs: Floats
    """For each cell, the logarithm of the chance of each class."""
    evidence: float
    """The mean log odds that its cells are a board's."""
    seen_edges: dict[str, float]
    """The log odds of each edge that is seen to be the board's own."""


def find_field(
    window: Lattice, view: Bytes, whole: Box, crop: Box, shape: tuple[int, int] | None
) -> Field | None:
    """The likeliest rectangle within the crop, of that shape if one is given.

    `view` has the `features` of the window, and `whole` is the box of the picture.
    """
    logs = log_softmax(NETWORK(view[None])[0])
    inside = np.logaddexp(logs[..., OPENED], logs[..., CLOSED])
    odds = (inside - np.logaddexp(logs[..., OUTSIDE], logs[..., CUT])).clip(-_MOST_SAY, _MOST_SAY)
    odds[window.shares_within(crop) < _READABLE] = -_MOST_SAY * odds.size
    rows, cols = _best_of_shape(odds, shape) if shape else _best_rectangle(odds)
    if (evidence := float(odds[rows, cols].mean())) <= 0 and not shape:
        return None

    outside = logs[..., OUTSIDE] - np.logaddexp(inside, logs[..., CUT])
    outside[window.shares_within(whole) < _SLIVER] = 0
    outside = np.pad(outside, 1)[1:, 1:]  # So that index -1 is nothing seen, as is the one past.
    sides = {
        "top": (odds[rows.start, cols], outside[rows.start - 1, cols]),
        "bottom": (odds[rows.stop - 1, cols], outside[rows.stop, cols]),
        "left": (odds[rows, cols.start], outside[rows, cols.start - 1]),
        "right": (odds[rows, cols.stop - 1], outside[rows, cols.stop]),
    }
    seen = {
        edge: float(beyond.mean())
        for edge, (last, beyond) in sides.items()
        if last.mean() > _SURELY_INSIDE and beyond.mean() > _SURELY_OUTSIDE
    }
    return Field(window.part(rows, cols), logs[rows, cols], evidence, seen)


def _best_rectangle(odds: Floats) -> tuple[slice, slice]:
    """The one with the greatest sum: Kadane's method, for all bottoms at once."""
    sums, best = _running_sums(odds), (-np.inf, slice(0, 1), slice(0, 1))
    for top in range(len(odds)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands[:, 1:] - np.minimum.accumulate(bands, axis=1)[:, :-1]
        below, last = map(int, np.unravel_index(gains.argmax(), gains.shape))
        if gains[below, last] > best[0]:
            first = int(bands[below, : last + 1].argmin())
            best = gains[below, last], slice(top, top + below + 1), slice(first, last + 1)
    return best[1:]


def _best_of_shape(odds: Floats, shape: tuple[int, int]) -> tuple[slice, slice]:
    rows, cols = np.minimum(shape, odds.shape).tolist()
    sums = _running_sums(odds)
    bands = sums[rows:] - sums[:-rows]
    totals = bands[:, cols:] - bands[:, :-cols]
    top, left = map(int, np.unravel_index(totals.argmax(), totals.shape))
    return slice(top, top + rows), slice(left, left + cols)


def _running_sums(odds: Floats) -> np.ndarray:
    return np.pad(odds.cumsum(axis=0, dtype=float).cumsum(axis=1), ((1, 0), (1, 0)))
