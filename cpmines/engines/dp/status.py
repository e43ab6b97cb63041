"""How a count, or one of its phases, ends."""

from typing import NamedTuple

COUNTED = 0
NO_LAYOUT = 1
NO_ROOM = 2  # The workspace is too small.
TOO_WIDE = 3  # A table would have more open equations than a word has places.
OUT_OF_RANGE = 4  # Floats cannot hold these counts, or not accurately enough.
STOPPED = 5  # By `stop_counting`.


class Count(NamedTuple):
    status: int
    """The other figures hold only if this is `COUNTED`."""
    log_layouts: float
    """The natural log of the number of layouts, or of their weight under a density."""
    far_chance: float
