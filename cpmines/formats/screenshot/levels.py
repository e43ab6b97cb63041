"""The levels of well-known games. A crop or a misreading seldom matches one by chance."""

from cpmines.board import LEVELS

_OLDER = (8, 8, 10), (16, 31, 99)
_GOOGLE = (8, 10, 10), (14, 18, 40), (20, 24, 99)
_TOTALS = {(rows, cols): total for rows, cols, total in (*LEVELS.values(), *_OLDER, *_GOOGLE)}


def usual_total(rows: int, cols: int) -> int | None:
    """The mines of the level that has this size, either way up."""
    return _TOTALS.get((min(rows, cols), max(rows, cols)))
