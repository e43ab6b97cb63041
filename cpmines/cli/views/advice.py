"""Advice as text: the click on the board, the reason, and a table of the moves compared."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import fill

from rich.text import Text

from cpmines.board import Minefield
from cpmines.cli.views import grid
from cpmines.reasons.flags import wrong_flags_text
from cpmines.reasons.phrases import place
from cpmines.strategy.moves import Advice, Move
from cpmines.strategy.wording import MOST_NAMED
from cpmines.support.words import counted_noun, percent
from cpmines.tui.marks import SAFE_MARK, Mark, heat_mark, legend

_LETTERS = "abcdefghijkmnpqrstuvwxyz"  # None that could be read as a flag or a number.
_FIFTY_FIFTY = heat_mark("?", 0.5)
_MOST_ESTIMATES = 10
_MARGIN = 3
_WIDEST_TEXT = 96


def draw_advice(board: Minefield, advice: Advice, width: int) -> Iterator[Text]:
    most = _MOST_ESTIMATES if advice.method == "lookahead" else len(_LETTERS)
    moves = [advice, *advice.alternatives][:most]
    named = advice.fifty_fifties[:MOST_NAMED] if advice.method == "safe" else ()
    marks = {move.cell: Mark(letter, "bold") for move, letter in zip(moves, _LETTERS, strict=False)}
    marks |= {cell: _FIFTY_FIFTY for cells in named for cell in cells if cell not in marks}
    marks[advice.cell] = grid.highlighted(SAFE_MARK._replace(text=_LETTERS[0]))
    lead = "Click" if advice.cell == advice.best else "About"
    where = f"{lead} row {advice.cell[0]}, column {advice.cell[1]}."
    yield Text.assemble((where, "bold"), " Rows and columns count from 0.")
    text_width = min(width, _WIDEST_TEXT)
    for paragraph in advice.reason.split("\n\n"):
        yield Text(fill(paragraph, text_width))
        yield Text()
    excerpt = grid.excerpt_around(board, list(marks), _MARGIN)
    marks = grid.flag_marks(advice) | marks
    yield grid.draw_grid(board, marks.get, excerpt=excerpt, width=width)
    yield Text()
    drawn = {mark for (r, c), mark in marks.items() if r in excerpt.rows and c in excerpt.cols}
    meanings = [(_FIFTY_FIFTY, "unavoidable 50/50"), *grid.flag_entries(advice)]
    entries = [entry for entry in meanings if entry[0] in drawn]
    if legends := ([legend(*entries)] if entries else []) + list(grid.edge_legend(board)):
        yield from (*legends, Text())
    if advice.wrong_flags not in ((), (advice.cell,)):  # The reason speaks of that one.
        yield from (Text(fill(wrong_flags_text(advice.wrong_flags), text_width)), Text())
    yield from _table(moves, advice)
    if unlisted := 1 + len(advice.alternatives) - len(moves):
        yield Text(f"--json lists {counted_noun(unlisted, 'more move')}.", "dim")
    for term in _terms(moves, advice):
        yield Text(fill(term, text_width), "dim")
    if advice.values:
        shown = (f"{number} ({percent(chance, 2)})" for number, chance in advice.values.items())
        yield Text()
        yield Text(fill(f"{place(advice.cell)} shows {', '.join(shown)}.", text_width))
    if advice.layouts and advice.nodes:
        searched = counted_noun(advice.layouts, "layout"), counted_noun(advice.nodes, "node")
        yield Text("Searched {} in {}.".format(*searched))


def _table(moves: Sequence[Move], advice: Advice) -> Iterator[Text]:
    """Only the columns that some move has a figure for."""
    figures: dict[str, Callable[[Move], float | None]] = {
        "safe": lambda move: move.safety,
        "wins": lambda move: move.win_chance,
        "frees a cell": lambda move: move.progress,
        "clears region" if advice.method == "isolated" else "score": lambda move: move.score,
    }
    columns = [["", *_LETTERS[: len(moves)]], ["cell", *(place(move.cell) for move in moves)]]
    for title, figure in figures.items():
        chances = [figure(move) for move in moves]
        if any(chance is not None for chance in chances):
            columns.append([title, *("" if x is None else percent(x, 2) for x in chances)])
    flagged = grid.flag_marks(advice)
    notes = [""]
    for move in moves:
        words = [_note(move, advice), "flagged" if move.cell in flagged else ""]
        notes.append(", ".join(filter(None, words)))
    widths = [max(map(len, column)) for column in columns]
    for row, note in enumerate(notes):
        cells = (column[row].rjust(size) for column, size in zip(columns, widths, strict=True))
        yield Text("  ".join([*cells, note]).rstrip(), "" if row else "dim")


def _note(move: Move, advice: Advice) -> str:
    if move.cell == advice.best:
        return "best"
    return "dead" if move.dead else "pruned" if move.pruned else ""


def _terms(moves: Sequence[Move], advice: Advice) -> Iterator[str]:
    """The meaning of each note in the table."""
    notes = {_note(move, advice) for move in moves}
    if "dead" in notes:
        yield "dead: its number would tell nothing, so it can wait."
    if "pruned" in notes and advice.method == "lookahead":
        yield "pruned: dropped after a shorter look, so its score is rougher."
    elif "pruned" in notes:
        yield "pruned: proved to win no more than the best."
