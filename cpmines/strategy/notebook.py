"""Notes on the positions that the look-ahead has valued, since lines of play often meet.

A note holds only what would be worked out again, so no choice depends on which notes are kept.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Grid
from cpmines.support.compiled import inner_kernel

NOTE = np.dtype(
    [
        ("key", np.int64),
        ("log_layouts", np.float64),  # Minus infinity if it has no layout.
        ("value", np.float64),
        ("free", np.bool_),  # Whether some living cell is safe.
    ],
    align=True,
)
_PAGE_BITS = 16


class Notebook(NamedTuple):
    salts: NDArray[np.int64]
    """A random number for each cell."""
    notes: Any


def new_notebook(cells: int) -> Notebook:
    salts = np.random.default_rng(0).integers(-(2**63), 2**63, cells)
    return Notebook(salts, np.zeros(1 << _PAGE_BITS, NOTE))


@inner_kernel
def key_of(notebook: Notebook, cells: Grid) -> int:
    key = 0
    for cell in range(len(cells)):
        key += cells[cell] * notebook.salts[cell]
    return key


@inner_kernel
def note_for(notebook: Notebook, key: int) -> Any:
    """The one place for this key's note. It may still hold another's."""
    return notebook.notes[np.uint64(key) >> np.uint64(64 - _PAGE_BITS)]
