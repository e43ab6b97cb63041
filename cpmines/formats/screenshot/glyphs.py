"""What is drawn on each cell, told by its shape. Colours differ too much from skin to skin."""

import numpy as np
from PIL import Image, ImageChops

from cpmines.board import FLAG
from cpmines.formats.screenshot.lattice import Lattice
from cpmines.formats.screenshot.network import Bytes, Floats, Layer, Network, log_softmax
from cpmines.formats.screenshot.pyramid import Pyramid

# The classes. A number and a flag have their values on a board; COVERED is a mine or a mark.
BLANK, ZERO, STRANGE = 0, 9, FLAG + 1
NETWORK = Network(
    "glyphs",
    (
        Layer(4, 24, stride=2),
        Layer(3, 48, stride=2),
        Layer(3, 64, stride=2),
        Layer(2, 128),
        Layer(1, STRANGE + 1),
    ),
)
# The log of how much more common each class is in real games than in the fitting's examples.
_PRIOR = np.array([1, 1, 1, 0.5, 0, -0.5, -1, -1.5, -2, -2, -1, 0, -3], np.float32)
_PIXELS = 24
_BATCH = 256  # Cells. More would only leave the processor's cache.
_STRETCH = [round(128 + 36 * np.arcsinh((level - 128) / 8)) for level in range(256)]


def glyph_logs(pyramid: Pyramid, lattice: Lattice) -> Floats:
    """For each cell, the logarithm of the chance of each class."""
    cells = tiles(pyramid, lattice)
    scores = [NETWORK(cells[first : first + _BATCH]) for first in range(0, len(cells), _BATCH)]
    return log_softmax(np.concatenate(scores).reshape(*lattice.shape, -1) + _PRIOR)


def tiles(pyramid: Pyramid, lattice: Lattice) -> Bytes:
    """Each cell less its mean colour, with faint differences stretched, in reading order."""
    cells = pyramid.redrawn(lattice.box, lattice.size(_PIXELS))
    means = cells.reduce(_PIXELS).resize(cells.size, Image.Resampling.NEAREST)
    relief = ImageChops.subtract(cells, means, scale=2, offset=128).point(_STRETCH * 3)
    rows, cols = lattice.shape
    by_cell = np.asarray(relief).reshape(rows, _PIXELS, cols, _PIXELS, 3).swapaxes(1, 2)
    return by_cell.reshape(-1, _PIXELS, _PIXELS, 3)
