"""Moving a lattice onto the cells of a picture.

For each cell of a lattice that has about the right pitch, a network says how far it is off on
each axis. It gives that as a point on the unit circle, since being off by a whole cell is being
right. The point is near 0 where there is no board of that pitch.
"""

import numpy as np
from numpy.typing import NDArray

from cpmines.formats.screenshot.lattice import Axis, Lattice
from cpmines.formats.screenshot.network import Bytes, Layer, Network

NETWORK = Network(
    "alignment",
    (
        Layer(4, 24, stride=2, padding=1),
        Layer(2, 48, stride=2),
        Layer(2, 48, stride=2),
        *[Layer(3, 48, padding=1)] * 3,
        Layer(1, 4),
    ),
)
_MOST_DRIFT = 0.5  # Cells, from the middle of a lattice to its end.
_MOST_STRETCH = 0.08


def aligned(lattice: Lattice, view: Bytes) -> tuple[Lattice, float]:
    """The lattice that fits its `features` best, and how many cells' worth of evidence it has."""
    offsets = NETWORK(view[None])[0].view(np.complex64)
    x, across = _fitted(lattice.x, offsets[..., 0].sum(axis=0))
    y, down = _fitted(lattice.y, offsets[..., 1].sum(axis=1))
    return Lattice(x, y), min(across, down)


def _fitted(axis: Axis, offsets: NDArray[np.complex64]) -> tuple[Axis, float]:
    """A wrong pitch makes the offsets turn steadily. Find the turn that brings them into line."""
    places = np.arange(axis.cells) - (axis.cells - 1) / 2
    stretches = np.linspace(-1, 1, 201) * min(_MOST_STRETCH, 2 * _MOST_DRIFT / axis.cells)
    sums = np.exp(-2j * np.pi * np.outer(stretches, places)) @ offsets
    best = abs(sums).argmax()
    pitch = axis.pitch / (1 + stretches[best])
    centre = (axis.start + axis.end) / 2 - pitch * np.angle(sums[best]) / (2 * np.pi)
    return Axis.around(float(centre), float(pitch), axis.cells), float(abs(sums[best]))
