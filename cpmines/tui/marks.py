"""How one cell looks in a terminal: in the game, and in the grids that the commands print."""

from typing import NamedTuple

from rich.text import Text

from cpmines.app.colours import (
    FLAG_COLOUR,
    HEAT_COLOURS,
    MINE_COLOUR,
    NUMBER_COLOURS,
    SAFE_COLOUR,
    heat_colour,
)
from cpmines.board import COVERED, FLAG

TENTHS_EXAMPLES = ((0.3, "mine about 3 times in 10"), (0.02, "under 5%"), (0.98, "over 95%"))
"""For a legend of `tenths`."""


class Mark(NamedTuple):
    """What one cell shows: a few characters, in a Rich style."""

    text: str
    style: str = ""


SAFE_MARK = Mark("S", f"bold #ffffff on {SAFE_COLOUR}")
MINE_MARK = Mark("*", f"bold #ffffff on {MINE_COLOUR}")
FLAG_MARK = Mark("F", f"bold #ffffff on {FLAG_COLOUR}")
DOUBTFUL_MARK = Mark("F?", f"bold #000000 on {HEAT_COLOURS[1]}")
WRONG_MARK = SAFE_MARK._replace(text="X")
COVERED_MARK = Mark("#", "dim")


def heat_mark(text: str, chance: float) -> Mark:
    return Mark(text, f"#000000 on {heat_colour(chance)}")


def tenths(chance: float) -> str:
    """An uncertain chance for a cell two characters wide, where a percentage would run on."""
    rounded = round(10 * chance)
    return {0: "-", 10: "+"}.get(rounded, f"~{rounded}")


def plain_mark(value: int) -> Mark:
    """How a number, a covered cell or a flag looks when there is nothing to say about it."""
    if value == COVERED:
        return COVERED_MARK
    if value == FLAG:
        return FLAG_MARK
    return Mark(str(value or " "), NUMBER_COLOURS[value])


def legend(*entries: tuple[Mark, str]) -> Text:
    """A line that gives each mark's meaning."""
    return Text("   ").join(Text.assemble(mark, " ", meaning) for mark, meaning in entries)
