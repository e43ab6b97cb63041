"""Which cells of a lattice are the board, and which of its edges are the board's own."""

from typing import Any, NamedTuple

import numpy as np

from cpmines.formats.screenshot.lattice import Box, Lattice
from cpmines.formats.screenshot.levels import usual_total
from cpmines.formats.screenshot.network import Bytes, Floats, Layer, Network, log_softmax

# The classes. A cut cell belongs to the board, but too little of it shows to read it.
OUTSIDE, CUT, OPENED, UNOPENED = range(4)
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

# How much of a cell is in view.
_SLIVER = 0.08  # With less, nothing can be told of it.
_ROOM = 0.25  # With this much beyond every edge, the board's size is not an accident of cropping.
_READABLE = 0.8
_WIDE = 0.85  # With more, whatever cuts the board there is not the edge of the picture.

# The log odds that an edge is the board's own.
_SURELY_OUTSIDE, _LIKELY_CUT, _SURELY_CUT = 3.5, -2, -7
_USUAL_SIZE_BONUS = 5
# Most pictures are crops, and a sliver of the next cell is easily taken for a frame. So the odds
# are shifted by the second row of numbers, where the first has the share that is in view.
_SHIFT_BY_SHARE = (_SLIVER, 0.5, _WIDE), (-5, 0, 2)

# The log odds that a cell is the board's.
_MOST_ODDS = 4  # They are clipped, so that a few cells cannot outvote the rest of their line.
_VAGUE = 0.7  # A line whose mean is nearer to 0 than this may be either.

_FIRST_CELLS = 2, 2  # The rows and columns from which a board is grown.
_TURNS = 3


class Field(NamedTuple):
    """A board that was found."""

    lattice: Lattice
    logs: Floats
    """For each cell, the logarithm of the chance of each class."""
    evidence: float
    """The mean log odds that its cells are a board's."""
    edge_odds: dict[str, float]
    """The log odds that each edge is the board's own; 0 where nothing shows beyond it."""
    vague_edges: list[str]
    """Those where a line of cells more or less would be nearly as likely."""

    @property
    def cut_edges(self) -> list[str]:
        """Those beyond which parts of cells are seen."""
        return [edge for edge, odds in self.edge_odds.items() if odds < _SURELY_CUT]

    @property
    def seen_edges(self) -> dict[str, float]:
        """The odds of those that are seen to be the board's own."""
        return {edge: odds for edge, odds in self.edge_odds.items() if odds > _SURELY_OUTSIDE}


class Survey:
    """What the network makes of each cell of a window on the picture."""

    def __init__(self, window: Lattice, view: Bytes, whole: Box, crop: Box) -> None:
        """`view` has the `features` of the window, and `whole` is the box of the picture."""
        self._window, self._logs = window, log_softmax(NETWORK(view[None])[0])
        outside, cut, opened, unopened = np.moveaxis(self._logs, 2, 0)
        inside = np.logaddexp(opened, unopened)
        self._inside = (inside - np.logaddexp(outside, cut)).clip(-_MOST_ODDS, _MOST_ODDS)
        self._inside[window.shares_within(crop) < _READABLE] = -_MOST_ODDS * inside.size
        self._in_view = window.shares_within(whole)
        shift = np.interp(self._in_view, *_SHIFT_BY_SHARE)
        self._outside = outside - np.logaddexp(inside, cut) + shift
        self._outside[self._in_view < _SLIVER] = 0

    def field_around(self, seed: Box) -> Field | None:
        """Start with the seed's best cells, and take in columns and rows by turns.

        It never crosses a line that is not the board's, since a blank page beyond the frame may
        look just like open cells.
        """
        in_seed = np.where(self._window.shares_within(seed) > 0.5, self._inside, -_MOST_ODDS)
        rows, cols = _best_of_shape(in_seed, _FIRST_CELLS)
        if self._inside[rows, cols].mean() <= 0:
            return None
        for _ in range(_TURNS):
            cols = _run(self._inside[rows].mean(axis=0), cols)
            rows = _run(self._inside[:, cols].mean(axis=1), rows)
        return self._field(rows, cols)

    def field_of_shape(self, shape: tuple[int, int]) -> Field:
        return self._field(*_best_of_shape(self._inside, shape))._replace(vague_edges=[])

    def _field(self, rows: slice, cols: slice) -> Field:
        lines = {  # The last line of the board, and the one beyond it.
            "top": (np.s_[rows.start, cols], np.s_[rows.start - 1, cols]),
            "bottom": (np.s_[rows.stop - 1, cols], np.s_[rows.stop, cols]),
            "left": (np.s_[rows, cols.start], np.s_[rows, cols.start - 1]),
            "right": (np.s_[rows, cols.stop - 1], np.s_[rows, cols.stop]),
        }
        # An index of -1 and one past the end both reach the padding, which is outside the window.
        inside = np.pad(self._inside, (0, 1), constant_values=-_MOST_ODDS)
        vague = [
            edge
            for edge, (last, beyond) in lines.items()
            if min(inside[last].mean(), -inside[beyond].mean()) < _VAGUE
        ]
        lattice, evidence = self._window.part(rows, cols), float(inside[rows, cols].mean())
        odds = self._edge_odds({edge: beyond for edge, (_, beyond) in lines.items()}, lattice.shape)
        return Field(lattice, self._logs[rows, cols], evidence, odds, vague)

    def _edge_odds(self, beyond: dict[str, Any], shape: tuple[int, int]) -> dict[str, float]:
        """`beyond` has the index of the line of cells just outside each edge."""
        outside, in_view = np.pad(self._outside, (0, 1)), np.pad(self._in_view, (0, 1))
        shares = {edge: in_view[line].mean() for edge, line in beyond.items()}
        bonus = _USUAL_SIZE_BONUS if min(shares.values()) > _ROOM and usual_total(*shape) else 0
        odds = {edge: bonus + float(outside[line].mean()) for edge, line in beyond.items()}
        if any(odds[edge] < _LIKELY_CUT and shares[edge] > _WIDE for edge in odds):
            # The board was pasted on a page, or a window lies over it. Then another side may be
            # cut just on a grid line, which leaves no sign, so no edge is trusted.
            return {edge: min(each, 0) for edge, each in odds.items()}
        return odds


def _run(odds: Floats, around: slice) -> slice:
    """The unbroken run of positive odds that holds the best of these lines."""
    best = around.start + int(odds[around].argmax())
    gaps = [-1, *np.flatnonzero(odds <= 0).tolist(), len(odds)]
    return slice(max(g for g in gaps if g < best) + 1, min(g for g in gaps if g > best))


def _best_of_shape(odds: Floats, shape: tuple[int, int]) -> tuple[slice, slice]:
    rows, cols = np.minimum(shape, odds.shape).tolist()
    sums = np.pad(odds.cumsum(axis=0, dtype=float).cumsum(axis=1), (1, 0))
    bands = sums[rows:] - sums[:-rows]
    totals = bands[:, cols:] - bands[:, :-cols]
    top, left = map(int, np.unravel_index(totals.argmax(), totals.shape))
    return slice(top, top + rows), slice(left, left + cols)
