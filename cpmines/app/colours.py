"""The colours of a board, which are the same in a terminal and in a picture."""

import numpy as np

# Mid tones, which read on dark and on light backgrounds. Indexed by the number.
NUMBER_COLOURS = (
    "#808080",
    "#3b82f6",
    "#22a046",
    "#e5484d",
    "#9061f9",
    "#c2700a",
    "#0e9aa7",
    "#d6409f",
    "#808080",
)
SAFE_COLOUR = "#1f78c8"
MINE_COLOUR = "#4a1420"
FLAG_COLOUR = "#6b7280"
HEAT_COLOURS = ("#fffbd6", "#fed976", "#fd9a44", "#ef5a3c")
"""From an unlikely mine to a likely one; all are light enough for black text."""


def heat_colour(chance: float) -> str:
    """The background of a cell with this chance of a mine, as #rrggbb."""
    stops = np.linspace(0, 1, len(HEAT_COLOURS))
    channels = zip(*(bytes.fromhex(colour[1:]) for colour in HEAT_COLOURS), strict=True)
    return "#" + bytes(round(np.interp(chance, stops, channel)) for channel in channels).hex()
