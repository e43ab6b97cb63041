"""Boards, circuits and plots as PNG and SVG.

All modules here but `overlay` load Matplotlib, which comes with the `plot` extra. So call
`check_picture` before importing one.
"""

from pathlib import Path

from cpmines.errors import InputError
from cpmines.support.extras import require_extra


def check_picture(path: Path) -> None:
    """Refuse a picture that could not be drawn, before any work is spent on it."""
    check_picture_name(path)
    require_extra("plot", "a picture")


def check_picture_name(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise InputError("a picture's name must end in .png or .svg", str(path))
