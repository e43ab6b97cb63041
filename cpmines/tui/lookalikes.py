"""The game in a terminal whose encoding lacks some of its characters."""

import codecs
import io
import sys
from typing import cast

_LOOKALIKES = {
    "·": ".",
    "▸": ">",
    "↑": "^",
    "↓": "v",
    "←": "<",
    "→": ">",
    "─": "-",
    "│": "|",
    **dict.fromkeys("╭╮╰╯", "+"),
    **dict.fromkeys("▁▂▃▄▅▆▇▉▊▋▌▍▎▏", " "),  # The ends of a scroll bar.
}


def use_lookalikes() -> None:
    """Write one character for each that is lacking, since an escape would push the board apart."""
    codecs.register_error(__name__, _replace)
    for stream in sys.stdout, sys.stderr:
        cast(io.TextIOWrapper, stream).reconfigure(errors=__name__)


def _replace(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_LOOKALIKES.get(char, "?") for char in lacking), error.end
