"""Exact chances in the terminal: each one to 20 decimals and as a fraction, with its cells."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from textwrap import fill

from rich.text import Text

from cpmines.app.summary import figure_name
from cpmines.board import Cell, Minefield, cells_of
from cpmines.reasons.phrases import MOST_LISTED, place
from cpmines.result import Result
from cpmines.support.words import decimals, ratio

_PLACES = 20


def draw_fractions(board: Minefield, result: Result, width: int) -> Iterator[Text]:
    """The safest first. The largest group, which is usually the far cells, is not spelt out."""
    if result.exact_chances is None:
        return
    groups: defaultdict[Fraction, list[Cell]] = defaultdict(list)
    for cell in cells_of((result.chances > 0) & (result.chances < 1)):
        groups[result.exact_chances[cell]].append(cell)
    largest = max(groups.values(), key=len, default=[])

    yield from (Text(), Text(f"The exact {figure_name(board, result)}:"))
    if result.is_safe.any():
        yield from _entry(Fraction(0), "each safe cell", width)
    for chance, cells in sorted(groups.items()):
        is_rest = cells is largest and len(cells) > MOST_LISTED
        rest = f"the {len(cells):,} uncertain cells that are not listed"
        yield from _entry(chance, rest if is_rest else " ".join(map(place, cells)), width)
    if result.is_mine.any():
        yield from _entry(Fraction(1), "each mine", width)
    if result.assumed_fraction is not None:
        yield from (Text(), Text("How likely the assumptions are, exactly:"))
        yield from _entry(result.assumed_fraction, "", width)


def _entry(chance: Fraction, cells: str, width: int) -> Iterator[Text]:
    yield Text.assemble((decimals(chance, _PLACES), "bold"), f" = {ratio(chance)}")
    if cells:
        yield Text(fill(cells, max(width, 20), initial_indent="    ", subsequent_indent="    "))
