"""Making and saving Matplotlib figures, which need the `plot` extra."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from cpmines.errors import InputError
from cpmines.support.extras import require_extra
from cpmines.support.files import write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def check_picture(path: Path) -> None:
    """Refuse a picture that could not be drawn, before any work is spent on it."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise InputError("a picture's name must end in .png or .svg", str(path))
    require_extra("plot", "a picture")


def new_figure(width: float, height: float) -> "Figure":
    """A figure of this size in inches. Give users' text to it with `parse_math=False`."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def save_figure(figure: "Figure", path: Path) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=110)
    write_whole(path, picture.getvalue())
