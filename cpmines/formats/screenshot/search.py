"""Finding the boards in a picture: from a proposal, align a window and grow it to the edges."""

import math
from collections.abc import Iterator

import numpy as np

from cpmines.errors import InputError
from cpmines.formats.screenshot.alignment import aligned
from cpmines.formats.screenshot.features import features
from cpmines.formats.screenshot.field import Field, Survey
from cpmines.formats.screenshot.lattice import Axis, Box, Lattice
from cpmines.formats.screenshot.pitch import proposals
from cpmines.formats.screenshot.pyramid import Pyramid

_MOST_CELLS = 255  # To a side.
_MOST_TRIES, _MOST_ROUNDS = 4, 8
_LEAST_EVIDENCE = 2.5  # A cell that is surely on a grid of the right pitch gives 1.
_LEAST_SHARE = 0.4  # Of the best proposal's score.
_MARGIN = 2  # Cells beyond the board that the network is shown.
_FIRST_GROWTH = 6, 6  # Cells before the seed, and after it.
_SETTLED = 0.05  # Of a cell: a lattice that moves less than this is not drawn again.


def find_fields(pyramid: Pyramid, crop: Box, shape: tuple[int, int] | None) -> Iterator[Field]:
    """What may be boards, the clearest first."""
    seeds = [aligned(each, features(pyramid, each)) for each in proposals(pyramid, crop)]
    # Evidence is divided by the cells in view, since a close-up has room for few.
    scores = {
        seed: evidence / (seed.shares_within(crop).sum() + _LEAST_EVIDENCE)
        for seed, evidence in seeds
        if evidence >= _LEAST_EVIDENCE
    }
    least = _LEAST_SHARE * max(scores.values(), default=0)
    left = sorted((seed for seed in scores if scores[seed] >= least), key=lambda at: -scores[at])
    for _ in range(_MOST_TRIES):
        if not left:
            return
        if field := _grown(pyramid, left.pop(0), crop, shape):
            yield field
            left = [seed for seed in left if (seed.shares_within(field.lattice.box) == 0).all()]


def field_filling(pyramid: Pyramid, crop: Box, shape: tuple[int, int]) -> Field:
    """The crop divided into so many cells, whatever it shows."""
    rows, cols = shape
    _check_size(shape)
    margins = slice(-_MARGIN, rows + _MARGIN), slice(-_MARGIN, cols + _MARGIN)
    window = Lattice.filling(crop, rows, cols).part(*margins)
    return Survey(window, features(pyramid, window), pyramid.box, crop).field_of_shape(shape)


def _check_size(shape: tuple[int, int]) -> None:
    if max(shape) > _MOST_CELLS:
        raise InputError(f"a board in a picture may have at most {_MOST_CELLS} cells to a side")


def _grown(
    pyramid: Pyramid, seed: Lattice, crop: Box, shape: tuple[int, int] | None
) -> Field | None:
    """The pitch is known better with each round, and so holds over more cells in the next."""
    spans = crop[::2], crop[1::2]
    window = Lattice(*map(_widened, seed, [_FIRST_GROWTH] * 2, spans))
    field = None
    for _ in range(_MOST_ROUNDS):
        view = features(pyramid, window)
        better, _ = aligned(window, view)
        if np.abs(np.subtract(better.box, window.box)).max() > _SETTLED * window.x.pitch:
            window, view = better, features(pyramid, better)
        survey = Survey(window, view, pyramid.box, crop)
        if not (field := survey.field_of_shape(shape) if shape else survey.field_around(seed.box)):
            return None
        _check_size(field.lattice.shape)
        wanted = Lattice(*map(_next_window, field.lattice, window, spans))
        field = field._replace(lattice=Lattice(*map(_same_cells, field.lattice, window, better)))
        if (wanted.shares_within(window.box) > 0.5).all():
            break
        window = wanted
    return field


def _next_window(found: Axis, window: Axis, span: tuple[float, ...]) -> Axis:
    """The cells found, with a margin, and with as many again where they reach the window's end."""
    rooms = found.start - window.start, window.end - found.end
    before, after = (
        _MARGIN if room > (_MARGIN - 0.5) * found.pitch else _MARGIN + found.cells for room in rooms
    )
    return _widened(found, (before, after), span)


def _widened(axis: Axis, cells: tuple[int, int], span: tuple[float, ...]) -> Axis:
    """With so many more cells at each end, but no more than a margin beyond the span."""
    low, high = ((place - axis.start) / axis.pitch for place in span)
    first = max(-cells[0], math.ceil(low - 0.5) - _MARGIN)
    return axis.part(first, min(axis.cells + cells[1], math.floor(high + 0.5) + _MARGIN))


def _same_cells(found: Axis, window: Axis, better: Axis) -> Axis:
    """The cells that were found in the window, at their places on its better aligned twin."""
    first = round((found.start - window.start) / window.pitch)
    return better.part(first, first + found.cells)
