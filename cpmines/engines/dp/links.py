"""The rows of every table, and the links that say which two rows make which.

A row's *key* is a word: the mines that it gives each open equation. Two rows fit if together they
give each equation that their join closes just its mines, and leave the others within reach. So
this is a hash join: the right rows are filed under their mines in the closed equations, and each
left row looks up its complement. A second hash table then makes one row of all the pairs that
have the same key. The cost is in proportion to the pairs that fit the closed equations, and can
grow exponentially with the width of the tables.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.engines.dp.boxes import Outline
from cpmines.engines.dp.status import COUNTED, NO_LAYOUT, NO_ROOM, STOPPED
from cpmines.engines.dp.words import digit_at, hash_of, is_within, placed
from cpmines.support.compiled import inner_kernel
from cpmines.support.records import Record, Records, record_type

_NONE = -1
_MOST_BOX_ROWS = 9  # For 0 to 8 mines.

SPAN = record_type(first_row=np.int32, end_row=np.int32, first_link=np.int32, end_link=np.int32)
ROW = record_type(
    padded=False,  # Padding would add six bytes to each of millions of rows.
    key=np.int64,
    mines=np.int8,  # Only of a box's row.
    alive=np.bool_,  # Whether it is part of some layout, if the total is left aside.
)
LINK = record_type(left=np.int32, right=np.int32, out=np.int32)
ENTRY = record_type(
    kept=np.int64,  # A word: a right row's mines in the equations that the join leaves open.
    closed=np.int64,  # Likewise, in those that it closes.
    next=np.int32,  # The next entry of its bucket.
)
BUCKET = record_type(
    entry=np.int32,  # Of the first hash table, which chains its entries.
    row=np.int32,  # Of the second, which probes linearly.
)


class Links(NamedTuple):
    spans: Records
    """By table, where its rows and its links lie."""
    rows: Records
    links: Records
    entries: Records
    """By right row of the join being made."""
    keys: NDArray[np.int64]
    """By link of the join being made, the key of the row that it makes."""
    buckets: Records


def new_links(boxes: int, links: int) -> Links:
    """Room for this many links and as many rows. One join may take a quarter of them."""
    in_one_join = links // 4
    assert in_one_join >= _MOST_BOX_ROWS, "the rows of a box must fit in the hash table"
    return Links(
        spans=np.empty(2 * boxes, SPAN),
        rows=np.empty(links, ROW),
        links=np.empty(links, LINK),
        entries=np.empty(in_one_join, ENTRY),
        keys=np.empty(in_one_join, np.int64),
        buckets=np.empty(4 * in_one_join, BUCKET),  # The most that `_empty_buckets` can take.
    )


@inner_kernel
def link_tables(
    links: Links, tables: Records, boxes: Records, outline: Outline, control: Record
) -> int:
    """Fill in the rows and links of every table. Returns a status."""
    end_row = end_link = 0
    for index in range(outline.tables):
        span = links.spans[index]
        span.first_row = span.end_row = end_row
        span.first_link = span.end_link = end_link
        if end_row + _MOST_BOX_ROWS > len(links.rows):
            return NO_ROOM
        if index < outline.boxes:
            _list_box_rows(links.rows, span, tables[index], boxes[index].size)
        else:
            status = _pair_rows(links, span, tables, tables[index], control)
            if status != COUNTED:
                return status
            _merge_pairs(links, span)
        if span.end_row == span.first_row:
            return NO_LAYOUT
        end_row, end_link = span.end_row, span.end_link

    root = links.spans[outline.tables - 1].first_row
    assert end_row == root + 1, "the root has more than one row"
    for row in range(end_row):
        links.rows[row].alive = row == root
    for at in range(end_link - 1, -1, -1):
        link = links.links[at]
        links.rows[link.left].alive |= links.rows[link.out].alive
        links.rows[link.right].alive |= links.rows[link.out].alive
    return COUNTED


@inner_kernel
def _list_box_rows(rows: Records, span: Record, table: Record, size: int) -> None:
    """Append a row for each number of mines that the box's equations allow."""
    fewest, most, ones = 0, size, 0
    for place in range(table.width):
        fewest = max(fewest, size - digit_at(table.slacks, place))
        most = min(most, digit_at(table.needs, place))
        ones |= placed(1, place)
    for mines in range(fewest, most + 1):
        rows[span.end_row].key, rows[span.end_row].mines = mines * ones, mines
        span.end_row += 1


@inner_kernel
def _pair_rows(links: Links, span: Record, tables: Records, join: Record, control: Record) -> int:
    """Append a link for each two rows that fit, and note its key. Returns a status."""
    left, right = links.spans[join.left], links.spans[join.right]
    mask = _empty_buckets(links.buckets, right.end_row - right.first_row)
    for at in range(right.end_row - right.first_row):
        entry, key = links.entries[at], links.rows[right.first_row + at].key
        entry.kept, entry.closed = _split_key(key, tables[join.right])
        bucket = links.buckets[hash_of(entry.closed) & mask]
        entry.next, bucket.entry = bucket.entry, at

    # At worst, each link makes a row of its own.
    room = min(len(links.keys), len(links.links) - span.end_link, len(links.rows) - span.end_row)
    found = 0
    for row in range(left.first_row, left.end_row):
        kept, closed = _split_key(links.rows[row].key, tables[join.left])
        wanted = join.closed_needs - closed
        at = links.buckets[hash_of(wanted) & mask].entry
        while at != _NONE:
            entry = links.entries[at]
            mines = kept + entry.kept
            in_reach = is_within(mines, join.needs) & is_within(join.cells - mines, join.slacks)
            if entry.closed == wanted and in_reach:
                if found == room:
                    return NO_ROOM
                link = links.links[span.first_link + found]
                link.left, link.right, links.keys[found] = row, right.first_row + at, mines
                found += 1
            at = entry.next
        if control.stop:
            return STOPPED
    span.end_link += found
    return COUNTED


@inner_kernel
def _merge_pairs(links: Links, span: Record) -> None:
    """Append a row for each distinct key of a join's links, and point the links at their rows."""
    rows, buckets = links.rows, links.buckets
    count, end_row = span.end_link - span.first_link, span.first_row
    mask = _empty_buckets(buckets, count)
    for at in range(count):
        key = links.keys[at]
        bucket = hash_of(key) & mask
        while buckets[bucket].row != _NONE and rows[buckets[bucket].row].key != key:
            bucket = (bucket + 1) & mask
        if buckets[bucket].row == _NONE:
            buckets[bucket].row, rows[end_row].key = end_row, key
            end_row += 1
        links.links[span.first_link + at].out = buckets[bucket].row
    span.end_row = end_row


@inner_kernel
def _split_key(key: int, table: Record) -> tuple[int, int]:
    """A key in the places of the table's next join: of the equations kept open, and the closed."""
    kept = closed = 0
    for place in range(table.width):
        moved = placed(digit_at(key, place), digit_at(table.destinations, place))
        closes = digit_at(table.closes, place)
        kept |= 0 if closes else moved
        closed |= moved if closes else 0
    return kept, closed


@inner_kernel
def _empty_buckets(buckets: Records, keys: int) -> int:
    """Start a hash table that these keys will at most half fill. Returns the mask of its size."""
    size = 4
    while size < 2 * keys:
        size *= 2
    for bucket in range(size):
        buckets[bucket].entry = buckets[bucket].row = _NONE
    return size - 1
