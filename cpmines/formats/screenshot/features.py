"""What the networks that find a board are shown of a picture."""

import numpy as np
from PIL import Image, ImageChops

from cpmines.formats.screenshot.lattice import Axis, Lattice
from cpmines.formats.screenshot.network import Bytes
from cpmines.formats.screenshot.pyramid import Pyramid

PIXELS = 8
"""To a side of a cell."""
_LOGARITHM = [round(45 * np.log1p(level)) for level in range(256)]


def features(pyramid: Pyramid, lattice: Lattice) -> Bytes:
    """Channels of colour, of edges, of unlikeness to the cells before, and of what is in view.

    Edges are found at twice the resolution, since thin grid lines would be averaged away.
    """
    fine = pyramid.redrawn(lattice.box, lattice.size(2 * PIXELS))
    coarse = fine.reduce(2)
    grey = fine.convert("L")
    edges = [contrast(grey, *step).reduce(2) for step in ((1, 0), (0, 1))]
    unlikeness = [contrast(coarse, *step) for step in ((PIXELS, 0), (0, PIXELS))]
    width, height = pyramid.picture.size
    in_view = np.outer(_in_view(lattice.y, height), _in_view(lattice.x, width))
    planes = [coarse, *edges, *unlikeness, (255 * in_view).astype(np.uint8)]
    return np.dstack([np.asarray(plane) for plane in planes])


def contrast(picture: Image.Image, right: int, down: int) -> Image.Image:
    """How far each pixel is from the one so far before it. A logarithm lets faint lines count."""
    difference = ImageChops.difference(picture, ImageChops.offset(picture, right, down))
    return difference.convert("L").point(_LOGARITHM)


def _in_view(axis: Axis, length: int) -> np.ndarray:
    return Axis(axis.start, axis.pitch / PIXELS, axis.cells * PIXELS).shares_within(0, length)
