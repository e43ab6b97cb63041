"""The look-ahead's transposition table: the positions it has valued, since lines often meet.

A position's key is the sum of each cell's state times a random 64-bit number for that cell, which
costs far less than the count that it may save. A new entry always replaces the old one in its
slot. An entry holds only what would be worked out again, so no choice depends on which are kept.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Grid
from cpmines.support.compiled import inner_kernel
from cpmines.support.records import Record, Records, record_type

_SLOT = record_type(
    key=np.int64,
    log_layouts=np.float64,  # Minus infinity if it has no layout; the rest is then unset.
    far_chance=np.float64,
    value=np.float64,
    has_safe_click=np.bool_,  # Whether some living cell is safe.
)
_SLOT_BITS = 16


class PositionTable(NamedTuple):
    cell_keys: NDArray[np.int64]
    slots: Records


def new_position_table(cells: int) -> PositionTable:
    cell_keys = np.random.default_rng(0).integers(-(2**63), 2**63, cells)
    return PositionTable(cell_keys, np.zeros(1 << _SLOT_BITS, _SLOT))


@inner_kernel
def key_of(table: PositionTable, cells: Grid) -> int:
    key = 0
    for cell in range(len(cells)):
        key += cells[cell] * table.cell_keys[cell]
    return key


@inner_kernel
def slot_for(table: PositionTable, key: int) -> Record:
    """The one slot that this key may take, chosen by its top bits. It may hold another key."""
    return table.slots[np.uint64(key) >> np.uint64(64 - _SLOT_BITS)]
