"""Making and saving Matplotlib figures."""

import io
from pathlib import Path

from matplotlib.figure import Figure

from cpmines.support.files import write_whole


def new_figure(width: float, height: float) -> Figure:
    """A figure of this size in inches. Give users' text to it with `parse_math=False`."""
    return Figure(figsize=(width, height), layout="constrained")


def save_figure(figure: Figure, path: Path) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=110)
    write_whole(path, picture.getvalue())
