"""The exact search's transposition table: what is known of the wins of a set of layouts.

Different orders of clicks often lead to the same set. Each layout has a random 64-bit key, and a
set's key is the sum of those of its layouts (Zobrist hashing), so it costs one pass over the set.
A new entry always replaces the old one in its slot.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.support.compiled import inner_kernel
from cpmines.support.records import Record, Records, new_record, record_type

UNKNOWN = 0
"""In place of a set's wins, which are at least 1."""

_SLOT = record_type(
    tag=np.int64,  # The set's key plus the generation.
    wins=np.int32,
    exact=np.bool_,  # Otherwise `wins` is an upper bound.
)
_SLOTS_PER_LAYOUT = 16
_MOST_SLOT_BITS = 21  # That is 32 MiB.


class WinsTable(NamedTuple):
    keys: NDArray[np.int64]
    """For each layout."""
    slots: Records
    """Their number is a power of two."""
    generation: Record
    """Its `number` is part of every tag, so raising it empties the table at no cost."""


def new_wins_table(layouts: int) -> WinsTable:
    bits = min((_SLOTS_PER_LAYOUT * layouts).bit_length(), _MOST_SLOT_BITS)
    keys = np.random.default_rng(0).integers(-(2**63), 2**63, layouts)
    return WinsTable(keys, np.zeros(1 << bits, _SLOT), new_record(record_type(number=np.int64)))


@inner_kernel
def forget_all(table: WinsTable) -> None:
    table.generation.number += 1


@inner_kernel
def key_of(table: WinsTable, layouts: NDArray[np.uint32]) -> int:
    key = 0
    for index in range(len(layouts)):
        key += table.keys[layouts[index]]
    return key


@inner_kernel
def recall(table: WinsTable, key: int, floor: int) -> int:
    """A set's wins, or a bound on them that is no more than `floor`; otherwise `UNKNOWN`."""
    slot = table.slots[key & (len(table.slots) - 1)]
    if slot.tag == key + table.generation.number and (slot.exact or slot.wins <= floor):
        return int(slot.wins)
    return UNKNOWN


@inner_kernel
def remember(table: WinsTable, key: int, wins: int, exact: bool) -> None:
    slot = table.slots[key & (len(table.slots) - 1)]
    slot.tag, slot.wins, slot.exact = key + table.generation.number, wins, exact
