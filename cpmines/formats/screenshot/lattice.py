"""Where cells lie in a picture."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""


class Axis(NamedTuple):
    """A run of columns or of rows. Its measures are in pixels, and seldom whole."""

    start: float
    pitch: float
    cells: int

    @classmethod
    def around(cls, centre: float, pitch: float, cells: int) -> "Axis":
        return cls(centre - pitch * cells / 2, pitch, cells)

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    def part(self, first: int, stop: int) -> "Axis":
        """The cells from `first` up to `stop`, which may lie beyond this run."""
        return Axis(self.start + first * self.pitch, self.pitch, stop - first)

    def shares_within(self, low: float, high: float) -> NDArray[np.float64]:
        """How much of each cell lies between two places."""
        lines = self.start + self.pitch * np.arange(self.cells + 1)
        return np.diff(lines.clip(low, high)) / self.pitch


class Lattice(NamedTuple):
    """A rectangle of cells. They need not be square."""

    x: Axis
    y: Axis

    @classmethod
    def filling(cls, box: Box, rows: int, cols: int) -> "Lattice":
        left, top, right, bottom = box
        return cls(Axis(left, (right - left) / cols, cols), Axis(top, (bottom - top) / rows, rows))

    @property
    def shape(self) -> tuple[int, int]:
        return self.y.cells, self.x.cells

    @property
    def box(self) -> Box:
        return self.x.start, self.y.start, self.x.end, self.y.end

    def size(self, pixels: int) -> tuple[int, int]:
        """Its width and height, at so many pixels to a cell."""
        return self.x.cells * pixels, self.y.cells * pixels

    def part(self, rows: slice, cols: slice) -> "Lattice":
        return Lattice(self.x.part(cols.start, cols.stop), self.y.part(rows.start, rows.stop))

    def shares_within(self, box: Box) -> NDArray[np.float64]:
        """For each cell, the lesser of the shares of its width and its height that are in a box."""
        left, top, right, bottom = box
        return np.minimum.outer(
            self.y.shares_within(top, bottom), self.x.shares_within(left, right)
        )
