"""How one cell looks in a terminal: in the game, and in the grids that the commands print."""

from collections.abc import Iterator
from itertools import pairwise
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
from cpmines.board import COVERED, FLAG, HOLE, MINE, NO_NUMBER

_SHADES = {".": 0, ":": 10, "-": 20, "=": 30, "+": 40, "!": 60}
"""Each symbol, and the percentage at which it begins. A digit would pass for a revealed number."""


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
EDGE_MARK = Mark("~", "dim")
PUZZLE_MARKS = {MINE: FLAG_MARK._replace(text="M"), NO_NUMBER: Mark("_"), HOLE: Mark("/", "dim")}


def heat_mark(text: str, chance: float) -> Mark:
    return Mark(text, f"#000000 on {heat_colour(chance)}")


def shade(chance: float) -> str:
    """An uncertain chance as one symbol, for cells so narrow that figures would run together."""
    return [symbol for symbol, least in _SHADES.items() if least <= round(100 * chance)][-1]


def shade_entries() -> Iterator[tuple[Mark, str]]:
    """For a legend."""
    for symbol, (least, end) in zip(_SHADES, pairwise([*_SHADES.values(), 100]), strict=True):
        span = f"{least}-{end - 1}%" if end < 100 else f"{least}% or more"
        yield heat_mark(symbol, (least + end) / 200), span if least else f"under {end}%"


def plain_mark(value: int) -> Mark:
    """How a cell looks when there is nothing to say about it."""
    if value == COVERED:
        return COVERED_MARK
    if value == FLAG:
        return FLAG_MARK
    return PUZZLE_MARKS.get(value) or Mark(str(value or " "), NUMBER_COLOURS[value])


def legend(*entries: tuple[Mark, str]) -> Text:
    """A line that gives each mark's meaning."""
    return Text("   ").join(Text.assemble(mark, " ", meaning) for mark, meaning in entries)
