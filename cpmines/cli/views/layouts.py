"""Layouts in the terminal: each on its grid, or the ways to fill some cells as a truth table."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from cpmines.app.answers import Listing
from cpmines.board import Cell, Minefield
from cpmines.cli.views import grid
from cpmines.reasons.phrases import place
from cpmines.support.words import counted_noun
from cpmines.tui.marks import COVERED_MARK, MINE_MARK, legend

_MOST_DRAWN_CELLS = 50_000  # Drawing so many takes about a second.
_LEAST_COST = 50  # In cells: even a tiny grid has its heading and rulers to draw.


def draw_layouts(board: Minefield, listing: Listing, width: int) -> Iterator[Text]:
    excerpt = grid.excerpt_around(board, [(0, 0)])
    drawn = listing.layouts[: _MOST_DRAWN_CELLS // max(excerpt.size, _LEAST_COST)]
    unflagged = board.without_flags()
    for number, layout in enumerate(drawn, 1):
        marks = dict.fromkeys(layout, MINE_MARK)
        yield from (Text(), Text(f"Layout {number}:"))
        yield grid.draw_grid(unflagged, marks.get, cell_width=2, excerpt=excerpt, width=width)
    yield from (Text(), legend((MINE_MARK, "mine in this layout"), (COVERED_MARK, "no mine")))
    yield from grid.edge_legend(board)
    if excerpt != grid.Excerpt.whole(board):
        yield Text("Each is a part of the board: --json gives it all.")
    if len(drawn) < len(listing.layouts):
        yield Text(f"Only the first {len(drawn)} are drawn: --json gives them all.")
    yield _how_many(listing, "layout")


def draw_truth_table(cells: Sequence[Cell], listing: Listing) -> Iterator[Text]:
    names = list(map(place, cells))
    yield from (Text(), Text("  ".join(names), "dim"))
    for row in sorted([int(cell in layout) for cell in cells] for layout in listing.layouts):
        values = (f"{value:^{len(name)}}" for value, name in zip(row, names, strict=True))
        yield Text("  ".join(values).rstrip())
    yield from (Text(), Text("1 mine   0 no mine"))
    yield _how_many(listing, "way")


def _how_many(listing: Listing, noun: str) -> Text:
    others = {False: "there is no other", True: "there are more", None: "there may be more"}
    return Text(f"{counted_noun(len(listing.layouts), noun)}; {others[listing.more]}", "bold")
