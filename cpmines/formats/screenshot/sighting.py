"""What each grid in a picture seems to show, and how sure that is."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from cpmines.board import COVERED, FLAG, Grid
from cpmines.edges import ALL_EDGES
from cpmines.errors import InputError
from cpmines.formats.document import NO_BOARD_SEEN, Document, Reading
from cpmines.formats.screenshot.backgrounds import open_odds
from cpmines.formats.screenshot.field import CUT, OPENED, OUTSIDE, UNOPENED, Field
from cpmines.formats.screenshot.glyphs import BLANK, STRANGE, ZERO, glyph_logs
from cpmines.formats.screenshot.lattice import Box
from cpmines.formats.screenshot.network import Floats
from cpmines.formats.screenshot.picture import decode
from cpmines.formats.screenshot.pyramid import Pyramid
from cpmines.formats.screenshot.search import field_filling, find_fields

UNREADABLE = 9
"""In place of a cell's value, which is never 9."""
_HIDDEN = -6  # The log of how much rarer a hidden cell is amid a board than at its edge.
_BACKGROUND_WEIGHT = 0.5  # Under 1, since the network that judged it saw the glyph too.


class Sighting(NamedTuple):
    pyramid: Pyramid
    field: Field
    costs: Floats
    """By row, column and value: the log of how much likelier the cell's likeliest value looks."""

    @property
    def grid(self) -> Grid:
        grid: Grid = self.costs.argmin(axis=2).astype(np.int8)
        return grid

    @property
    def reading(self) -> Reading:
        """Before it is proof-read."""
        edges = ALL_EDGES.difference(self.field.seen_edges)
        return Reading(self.grid, open_edges=edges, sighting=self)


def readings(document: Document) -> list[Reading]:
    pyramid = Pyramid(decode(document.data if isinstance(document.data, bytes) else b""))
    if not (fields := _fields(pyramid, document)):
        raise InputError(NO_BOARD_SEEN)
    return [Sighting(pyramid, field, _costs(pyramid, field)).reading for field in fields]


def _fields(pyramid: Pyramid, document: Document) -> list[Field]:
    crop = _box(pyramid.picture, document.crop)
    if not (shape := document.shape):
        return list(find_fields(pyramid, crop, None))
    # The user has said how many cells there are, but the crop may have room around them.
    fields = [field_filling(pyramid, crop, shape), *find_fields(pyramid, crop, shape)]
    fitting = (field for field in fields if field.lattice.shape == shape)
    return [max(fitting, key=lambda field: field.evidence)]


def _box(picture: Image.Image, crop: tuple[int, ...] | None) -> Box:
    left, top, width, height = crop or (0, 0, *picture.size)
    if left >= picture.width or top >= picture.height:
        size = f"{picture.width}x{picture.height}"
        raise InputError(f"the crop starts at {left},{top}, outside the picture of {size} pixels")
    return left, top, min(left + width, picture.width), min(top + height, picture.height)


def _costs(pyramid: Pyramid, field: Field) -> Floats:
    """A cell with no glyph is a zero or is covered, as its background says.

    A number wants an open background too, and a flag a covered one.
    """
    glyphs = glyph_logs(pyramid, field.lattice)
    odds = open_odds(pyramid, field, glyphs.argmax(axis=2))
    opened, unopened = -np.logaddexp(0, -odds), -np.logaddexp(0, odds)
    logs = glyphs[..., : FLAG + 1].copy()
    logs[..., 1:UNREADABLE] += _BACKGROUND_WEIGHT * opened[..., None]
    logs[..., FLAG] += _BACKGROUND_WEIGHT * unopened
    logs[..., 0] = np.logaddexp(glyphs[..., ZERO], glyphs[..., BLANK] + opened)
    logs[..., COVERED] = np.logaddexp(glyphs[..., COVERED], glyphs[..., BLANK] + unopened)
    hidden = np.logaddexp(field.logs[..., OUTSIDE], field.logs[..., CUT])
    logs += np.logaddexp(field.logs[..., OPENED], field.logs[..., UNOPENED])[..., None]
    logs[..., UNREADABLE] = np.logaddexp(glyphs[..., STRANGE], hidden + _HIDDEN)
    costs: Floats = logs.max(axis=2, keepdims=True) - logs
    return costs
