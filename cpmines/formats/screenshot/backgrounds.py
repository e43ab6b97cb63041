"""Whether each cell's background is that of an open cell or of a covered one.

The field's network judges that from a few cells around. But only the numbers show which look is the
open one in a skin, and they may be few or far away, so two rules of the game mend its odds.
"""

import numpy as np

from cpmines.board import Mask, count_around
from cpmines.formats.screenshot.field import OPENED, UNOPENED, Field
from cpmines.formats.screenshot.glyphs import BLANK, ZERO
from cpmines.formats.screenshot.network import Floats
from cpmines.formats.screenshot.pyramid import Pyramid
from cpmines.support.flood import flood

_PIXELS = 10  # To a side of a cell, of which the rim is the outermost.
_ALIKE = 2.5  # The root mean square difference, in levels of 255.
_ALIKE_ODDS = 8
_MOST_NUMBERS = 300
_AGREEMENT = 0.6  # Four cells in five.


def open_odds(pyramid: Pyramid, field: Field, glyphs: np.ndarray) -> Floats:
    """The log odds that each cell is open. `glyphs` has the likeliest class of each."""
    is_blank, is_number = glyphs == BLANK, (glyphs > BLANK) & (glyphs < ZERO)
    odds: Floats = field.logs[..., OPENED] - field.logs[..., UNOPENED]
    if not is_number.any():
        return odds
    is_near = count_around(count_around(is_number) > 0) > 0
    # A player must tell them apart, so no covered cell has the very background of a number.
    is_alike = _has_rim_of(pyramid, field, is_blank & is_near, is_number)
    odds[is_alike] = odds[is_alike].clip(_ALIKE_ODDS)
    # A game opens all around a zero, so blank cells that touch are all open or all covered.
    is_left = is_blank & ~is_near
    while is_left.any():
        row, col = np.argwhere(is_left)[0]
        area = flood(is_blank, (row, col)) & is_blank
        if (near := odds[area & is_near]).size and abs(np.sign(near).mean()) > _AGREEMENT:
            odds[area & is_left] = np.median(near)
        is_left &= ~area
    return odds


def _has_rim_of(pyramid: Pyramid, field: Field, cells: Mask, others: Mask) -> Mask:
    """The cells whose rim, where no glyph reaches, looks like that of any of the others."""
    pixels = np.asarray(pyramid.redrawn(field.lattice.box, field.lattice.size(_PIXELS)), float)
    tiles = pixels.reshape(len(cells), _PIXELS, -1, _PIXELS, 3).swapaxes(1, 2)
    is_rim = np.pad(np.zeros((_PIXELS - 2,) * 2, np.bool_), 1, constant_values=True)
    rims = tiles[:, :, is_rim].reshape(*cells.shape, -1)
    ours, theirs = rims[cells], rims[others][:_MOST_NUMBERS]
    squares = (ours**2).sum(axis=1)[:, None] + (theirs**2).sum(axis=1) - 2 * ours @ theirs.T
    is_alike = cells.copy()
    is_alike[cells] = squares.min(axis=1) < _ALIKE**2 * rims.shape[2]
    return is_alike
