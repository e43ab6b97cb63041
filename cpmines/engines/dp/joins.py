"""Which tables to join, in what order, and how the equations of each two line up.

This is the compiled twin of `model.plan`. An equation's *degree* is the number of equations that
would be open in the join of all its tables. Sweeps close each equation whose degree is within a
limit, and the limit rises when a sweep closes none. That comes near the minimum-degree order
with no priority queue, at the price of one more sweep for each rise. A degree is worked out again
only after a join has touched its equation, and a union-find leads from a box to its latest table.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.engines.dp.boxes import Frontier, Outline
from cpmines.engines.dp.status import COUNTED, STOPPED, TOO_WIDE
from cpmines.engines.dp.words import PLACES, digit_at, placed
from cpmines.model.plan import FIRST_LIMIT
from cpmines.support.compiled import inner_kernel
from cpmines.support.records import ZERO, Record, Records, record_type

_NO_TABLE = ZERO - 1

TABLE = record_type(
    width=np.int64,
    open=(np.int32, PLACES),  # The open equation at each of its `width` places.
    owner=np.int32,  # A later table that it is part of, or itself.
    # Words over those places:
    cells=np.int64,  # how many of the equation's cells the table covers;
    needs=np.int64,  # how many mines the whole equation has;
    slacks=np.int64,  # how many safe cells it has;
    closes=np.int64,  # 1 if the next join closes it;
    destinations=np.int64,  # its place in that join, among the closed or else the open equations.
    # Only of a join:
    left=np.int32,
    right=np.int32,
    closed_needs=np.int64,  # A word: the mines of each equation that it closes.
)
PROGRESS = record_type(
    closed=np.bool_,
    stale=np.bool_,  # Whether a join has outdated `degree` and `tables`.
    degree=np.int8,
    table_count=np.int8,
    tables=(np.int32, 8),  # Those that it is open in, the narrowest first.
    covered=np.int8,  # Its cells in the tables that `_cover` has been given; 0 between uses.
    place=np.int8,  # In the latest join that took it in.
)


class Joins(NamedTuple):
    tables: Records
    progress: Records
    """By equation."""
    pending: NDArray[np.int32]
    """The equations for the next sweep."""


def new_joins(boxes: int) -> Joins:
    return Joins(np.empty(2 * boxes, TABLE), np.empty(boxes, PROGRESS), np.empty(boxes, np.int32))


@inner_kernel
def plan_joins(joins: Joins, frontier: Frontier, outline: Outline, control: Record) -> int:
    """Fill in a table for each box and each join. Returns a status."""
    _start(joins, frontier, outline)
    equations = frontier.equations
    made, pending, limit = outline.boxes, outline.equations, FIRST_LIMIT
    while pending:
        kept = 0
        for index in joins.pending[:pending]:
            progress = joins.progress[index]
            if progress.stale and not progress.closed:
                _refresh(joins, equations, progress)
            if progress.degree <= limit and not progress.closed:
                joined = np.int64(progress.tables[0]).item()
                for member in range(1, progress.table_count):
                    if not _join(joins, equations, joined, progress.tables[member], made):
                        return TOO_WIDE
                    joined, made = made, made + 1
                progress.closed = True
            joins.pending[kept] = index
            kept += not progress.closed
            if control.stop:
                return STOPPED
        limit += kept == pending
        pending = kept

    # The components are joined in pairs, then those in pairs, which keeps polynomials short.
    unpaired = _NO_TABLE
    for table in range(outline.tables):
        if joins.tables[table].owner != table:
            continue
        if unpaired == _NO_TABLE:
            unpaired = table
        else:
            _join(joins, equations, unpaired, np.int32(table).item(), made)
            unpaired, made = _NO_TABLE, made + 1
    assert made == outline.tables, "the joins do not end in one root"
    return COUNTED


@inner_kernel
def _start(joins: Joins, frontier: Frontier, outline: Outline) -> None:
    """Make each box a table with all its equations open, and have every equation pending."""
    for index in range(outline.boxes):
        box, table = frontier.boxes[index], joins.tables[index]
        table.width = table.cells = table.needs = table.slacks = 0
        table.owner = index
        for member in range(box.equation_count):
            _open(table, frontier.equations, box.equations[member], box.size)
    for index in range(outline.equations):
        equation, progress = frontier.equations[index], joins.progress[index]
        progress.closed, progress.stale, progress.covered = False, True, 0
        progress.table_count = equation.box_count
        for member in range(equation.box_count):
            progress.tables[member] = equation.boxes[member]
        joins.pending[index] = index


@inner_kernel
def _open(table: Record, equations: Records, index: int, cells: int) -> None:
    """Give the table's next place to an equation, of which it covers this many cells."""
    equation, place = equations[index], table.width
    table.open[place] = index
    table.cells |= placed(cells, place)
    table.needs |= placed(equation.need, place)
    table.slacks |= placed(equation.size - equation.need, place)
    table.width += 1


@inner_kernel
def _refresh(joins: Joins, equations: Records, progress: Record) -> None:
    """Bring an equation's tables and its degree up to date."""
    tables, members = joins.tables, progress.tables
    count = 0
    for member in range(progress.table_count):
        table = members[member]
        while tables[table].owner != table:
            tables[table].owner = tables[tables[table].owner].owner  # Path halving.
            table = tables[table].owner
        known = False
        for earlier in range(count):
            known |= members[earlier] == table
        if not known:  # An insertion sort, into the entries that have already been read.
            at = count
            while at and tables[members[at - 1]].width > tables[table].width:
                members[at] = members[at - 1]
                at -= 1
            members[at] = table
            count += 1

    degree = 0
    for member in range(count):
        degree += _cover(joins, equations, tables[members[member]])
    for member in range(count):
        part = tables[members[member]]
        for place in range(part.width):
            joins.progress[part.open[place]].covered = 0
    progress.table_count, progress.degree, progress.stale = count, degree, False


@inner_kernel
def _cover(joins: Joins, equations: Records, table: Record) -> int:
    """Add a table's cells to `covered`. Returns the equations so opened, less those closed."""
    opened = 0
    for place in range(table.width):
        index = table.open[place]
        progress = joins.progress[index]
        opened += progress.covered == 0
        progress.covered += digit_at(table.cells, place)
        opened -= progress.covered == equations[index].size
    return opened


@inner_kernel
def _join(joins: Joins, equations: Records, left: int, right: int, joined: int) -> bool:
    """Make the table `joined` of two others; false if it would be too wide."""
    table, parts = joins.tables[joined], (joins.tables[left], joins.tables[right])
    table.left, table.right, table.owner = left, right, joined
    table.width = table.cells = table.needs = table.slacks = table.closed_needs = 0
    if _cover(joins, equations, parts[0]) + _cover(joins, equations, parts[1]) > PLACES:
        return False

    closed = 0
    for part in parts:
        part.owner, part.closes, part.destinations = joined, 0, 0
        for place in range(part.width):
            index = part.open[place]
            progress = joins.progress[index]
            if progress.covered == equations[index].size:
                progress.closed, progress.place = True, closed
                table.closed_needs |= placed(equations[index].need, closed)
                closed += 1
            elif progress.covered:
                progress.stale, progress.place = True, table.width
                _open(table, equations, index, progress.covered)
            progress.covered = 0  # An equation of both parts keeps the place that it has now.
            part.closes |= placed(progress.closed, place)
            part.destinations |= placed(progress.place, place)
    assert closed <= PLACES, "a join closes more equations than a word has places"
    return True
