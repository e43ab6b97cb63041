"""Whether a reading is a whole board, and with which total, or a fragment, which has none.

The input and the user may each say so, and the user comes first.
"""

import operator
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cpmines.board import FLAG
from cpmines.edges import NO_EDGES, Edges, edges_of, edges_text
from cpmines.errors import InputError
from cpmines.formats.document import Note, Reading
from cpmines.reading.options import ReadOptions, given_count
from cpmines.support.messages import Keyword, Message
from cpmines.support.words import counted_noun, listed


class Scope(NamedTuple):
    open_edges: Edges
    total: int | None


def scope_of(reading: Reading, options: ReadOptions) -> Scope:
    edges = _open_edges(reading, options)
    return Scope(edges, None if edges else _total(reading, options))


def has_room(reading: Reading, options: ReadOptions) -> bool:
    """Whether its own total, and any that its flags give with the mines left, could be true."""
    totals = reading.total, _total_by_counter(reading, options)
    return all(0 <= (total or 0) <= reading.grid.size for total in totals)


def notes_on_scope(reading: Reading, options: ReadOptions) -> Iterator[Note]:
    edges, total = scope_of(reading, options)
    if not options.get("mine_count", True):
        return
    either = Message(Keyword("mines_left", ...), " or ", Keyword("total_mines", ...))
    if edges and reading.total is not None:
        yield Note("count", "its count of mines is not used: no total applies to a fragment")
    elif reading.sighting and total is None:
        yield from _notes_on_picture(reading, edges, either, options)
    elif not edges and total is None:
        yield Note("count", Message("it gives no count of mines; ", either, " sets the total"))
    elif reading.open_edges and not edges and options.get("open_edges") is None:
        note = "took it for a whole board, since a count of mines is given"
        if cut := reading.sighting and reading.sighting.field.cut_edges:
            note += f"; but cells are cut off at the {listed(cut)}, so this answer may be wrong"
        yield Note("edges", note)


def _notes_on_picture(
    reading: Reading, edges: Edges, either: Message, options: ReadOptions
) -> Iterator[Note]:
    """For one that leaves the total unknown."""
    from cpmines.formats.screenshot.levels import usual_total

    total = usual_total(*reading.grid.shape)
    usual = f" (a standard game of this size has {total} mines)" if total else ""
    if not edges:
        cause = "no mine counter could be read for sure; "
        yield Note("count", Message(cause, either, " sets the total", usual))
    elif options.get("open_edges") is None:
        cause = f"took it for a part of a board, {edges_text(edges)}, where no border is seen"
        remedy = Message("; if it is whole, give ", either, usual, ", or ")
        yield Note("edges", Message(cause, remedy, Keyword("open_edges", "none")))


def _open_edges(reading: Reading, options: ReadOptions) -> Edges:
    if (given := options.get("open_edges")) is not None:
        return edges_of(given)
    if not (reading.open_edges and (count := given_count(options))):
        return reading.open_edges
    if reading.sighting:  # The edges of a picture are open only because no border was seen.
        return NO_EDGES
    cause = f"it says that it is a fragment, {edges_text(reading.open_edges)}, so no total applies"
    as_whole = Message(Keyword("open_edges", "none"), " if it is a whole board")
    raise InputError(Message(cause, ": leave out ", count, ", or give ", as_whole))


def _total(reading: Reading, options: ReadOptions) -> int | None:
    if options.get("total_mines") is not None or not options.get("mine_count", True):
        return options.get("total_mines")
    cells = counted_noun(reading.grid.size, "cell")
    if (total := _total_by_counter(reading, options)) is not None:
        if 0 <= total <= reading.grid.size:
            return total
        fault = "is negative" if total < 0 else f"is more than the board's {cells}"
        flags = counted_noun(_flags(reading), "flag")
        cause = f" and its {flags} make a total of {total:,} mines, which {fault}"
        raise InputError(Message(Keyword("mines_left"), cause))
    if (total := reading.total) is None or has_room(reading, options):
        return total
    if total < 0:
        cause = f"the count of mines is negative: {total}"
    else:
        cause = f"a total of {total:,} mines is more than the board's {cells}"
    raise reading.total_line.error(cause) if reading.total_line else InputError(cause)


def _total_by_counter(reading: Reading, options: ReadOptions) -> int | None:
    """A game's counter takes off every flag, right or wrong."""
    left = options.get("mines_left")
    return None if left is None else operator.index(left) + _flags(reading)


def _flags(reading: Reading) -> int:
    return int(np.count_nonzero(reading.grid == FLAG))
