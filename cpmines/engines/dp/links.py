"""The rows of every table, and the links that say which two rows make which.

Keys are words, so one addition sums the mines of all open equations, and one subtraction
compares them all.
"""

import numpy as np

from cpmines.engines.dp.workspace import COUNTED, MOST_OPEN, NO_LAYOUT, TOO_BIG, Workspace
from cpmines.support.compiled import inner_kernel

_GUARDS = int("8" * MOST_OPEN, 16)  # The top bit of each place in a word.
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_CLOSING = 16  # Places from here on are in the word of the equations that a join closes.
_NONE = -1


@inner_kernel
def link_tables(work: Workspace) -> int:
    tally = work.tally[0]
    rows = links = 0
    for index in range(tally.tables):
        table = work.tables[index]
        table.first_row = rows
        table.first_link = table.end_link = links
        if rows + 9 > len(work.rows):
            return TOO_BIG
        if index < tally.boxes:
            _list_box_rows(work, index)
        elif _pair_rows(work, index):
            _merge_rows(work, index)
        else:
            return TOO_BIG
        if table.end_row == rows:
            return NO_LAYOUT
        rows, links = table.end_row, table.end_link

    for row in range(rows):
        work.rows[row].alive = row == rows - 1
    for index in range(links - 1, -1, -1):
        link = work.links[index]
        work.rows[link.left].alive |= work.rows[link.out].alive
        work.rows[link.right].alive |= work.rows[link.out].alive
    return COUNTED


@inner_kernel
def _list_box_rows(work: Workspace, box: int) -> None:
    """A row for each number of mines that the box's equations allow."""
    table = work.tables[box]
    fewest, most, ones = 0, table.size, 0
    for place in range(table.width):
        equation = work.equations[work.open[box, place]]
        fewest, most = max(fewest, table.size - equation.spare), min(most, equation.need)
        ones |= 1 << 4 * place
    table.end_row = table.first_row
    for mines in range(fewest, most + 1):
        work.rows[table.end_row].key = mines * ones
        work.rows[table.end_row].mines = mines
        table.end_row += 1


@inner_kernel
def _pair_rows(work: Workspace, index: int) -> bool:
    """Link the pairs of rows that fit, giving each link a row for now; false if room runs out."""
    table = work.tables[index]
    left, right = work.tables[table.left], work.tables[table.right]
    needs, spares, closed_needs = _assign_places(work, index)
    room = min(len(work.links) - table.first_link, len(work.rows) - table.first_row)
    room = min(room, len(work.entries))

    mask = _empty_buckets(work, right.end_row - right.first_row)
    for at in range(right.end_row - right.first_row):
        entry = work.entries[at]
        entry.kept, entry.closed = _split_key(work, table.right, right.first_row + at)
        bucket = _hash(entry.closed) & mask
        entry.next, work.buckets[bucket] = work.buckets[bucket], at

    found = 0
    for row in range(left.first_row, left.end_row):
        kept, closed = _split_key(work, table.left, row)
        wanted = closed_needs - closed
        at = work.buckets[_hash(wanted) & mask]
        while at != _NONE:
            entry = work.entries[at]
            key = kept + entry.kept
            if entry.closed == wanted and _within(key, needs) & _within(table.cells - key, spares):
                if found == room:
                    return False
                link = work.links[table.first_link + found]
                link.left, link.right = row, right.first_row + at
                work.rows[table.first_row + found].key = key
                found += 1
            at = entry.next
        if work.tally[0].stop:
            return False
    table.end_link = table.first_link + found
    return True


@inner_kernel
def _merge_rows(work: Workspace, index: int) -> None:
    """Keep one row for each key, and point the links at it."""
    table = work.tables[index]
    count = table.end_link - table.first_link
    mask = _empty_buckets(work, count)
    end = table.first_row
    for at in range(count):
        key = work.rows[table.first_row + at].key
        bucket = _hash(key) & mask
        while work.buckets[bucket] != _NONE and work.rows[work.buckets[bucket]].key != key:
            bucket = (bucket + 1) & mask
        if work.buckets[bucket] == _NONE:
            work.buckets[bucket], work.rows[end].key = end, key
            end += 1
        work.links[table.first_link + at].out = work.buckets[bucket]
    table.end_row = end


@inner_kernel
def _assign_places(work: Workspace, index: int) -> tuple[int, int, int]:
    """As words: the needs and spares of the equations left open, and the needs of those closed."""
    table = work.tables[index]
    needs = spares = closed_needs = closing = 0
    for part in (table.left, table.right):
        for place in range(work.tables[part].width):
            work.equations[work.open[part, place]].place = _NONE
    for place in range(table.width):
        equation = work.equations[work.open[index, place]]
        equation.place = place
        needs |= equation.need << 4 * place
        spares |= equation.spare << 4 * place
    for part in (table.left, table.right):
        for place in range(work.tables[part].width):
            equation = work.equations[work.open[part, place]]
            if equation.place == _NONE:
                equation.place = _CLOSING + closing
                closed_needs |= equation.need << 4 * closing
                closing += 1
    return needs, spares, closed_needs


@inner_kernel
def _split_key(work: Workspace, table: int, row: int) -> tuple[int, int]:
    """A row's key in the places of the join: for the equations left open, and those closed."""
    key = work.rows[row].key
    kept = closed = 0
    for old in range(work.tables[table].width):
        place = work.equations[work.open[table, old]].place
        moved = (key >> 4 * old & 15) << 4 * (place % _CLOSING)
        kept |= moved if place < _CLOSING else 0
        closed |= 0 if place < _CLOSING else moved
    return kept, closed


@inner_kernel
def _within(word: int, limits: int) -> bool:
    """Whether no place exceeds its limit: one that does borrows its guard bit."""
    return ((limits | _GUARDS) - word) & _GUARDS == _GUARDS


@inner_kernel
def _empty_buckets(work: Workspace, keys: int) -> int:
    size = 4
    while size < 2 * keys:
        size *= 2
    for bucket in range(size):
        work.buckets[bucket] = _NONE
    return size - 1


@inner_kernel
def _hash(word: int) -> int:
    mixed = np.uint64(word ^ word >> 29) * _GOLDEN
    return int(np.int64(mixed >> np.uint64(36)))
