"""Drawing on a sheet whose unit of length is a cell."""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrow, Polygon, Rectangle

INK = "#1c1c1c"
_CELL_INCHES = 0.32


@dataclass(frozen=True)
class Pen:
    """A place on a sheet. Shapes are centred on it, and `style` is passed to Matplotlib."""

    axes: Axes
    row: float = 0
    col: float = 0

    def moved(self, down: float, right: float) -> "Pen":
        return Pen(self.axes, self.row + down, self.col + right)

    def text(self, words: str, size: float, colour: str = INK, **style: Any) -> None:
        style = {"ha": "center", "va": "center_baseline", "zorder": 5, **style}
        self.axes.text(self.col, self.row, words, size=72 * _CELL_INCHES * size, c=colour, **style)

    def box(self, rows: int = 1, cols: int = 1, **style: Any) -> None:
        """The outline of a block of cells, with the pen in the first of them."""
        self.axes.add_artist(Rectangle(self._point(-0.5, -0.5), cols, rows, **style))

    def disc(self, radius: float, **style: Any) -> None:
        self.axes.add_artist(Circle(self._point(0, 0), radius, **style))

    def line(self, *steps: tuple[float, float], **style: Any) -> None:
        """A line through the points that are so far down and right of the pen."""
        points = [self._point(*step) for step in steps]
        self.axes.add_artist(Polygon(points, closed=False, fill=False, **style))

    def arrow(self, down: float, right: float, colour: str) -> None:
        x, y = self._point(-down / 2, -right / 2)
        arrow = FancyArrow(x, y, right, down, length_includes_head=True, color=colour)
        arrow.set_data(width=0.16, head_width=0.5, head_length=0.4)
        self.axes.add_artist(arrow)

    def _point(self, down: float, right: float) -> tuple[float, float]:
        return self.col + right, self.row + down


def new_sheet(rows: float, cols: float) -> tuple[Figure, Pen]:
    """A blank figure of this size in cells, and a pen in its top left corner."""
    figure = Figure(figsize=(_CELL_INCHES * cols, _CELL_INCHES * rows))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, cols), ylim=(rows, 0))
    axes.set_axis_off()
    return figure, Pen(axes)
