"""The arrays that the kernels work in, allocated once and reused for every board of one size.

Kernels name a cell by its index in the grid with a border of one cell, laid out flat.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.engines.density import Density

Records: TypeAlias = Any

CLEARED = 9
"""Beside 0-8, `COVERED` and `FLAG`, a grid may hold this: no mine, but its number is not seen."""
NO_TOTAL = -1

# How a kernel ends. `cpmines.solve` can still take on a board that ends in the last three ways.
COUNTED = 0
NO_LAYOUT = 1
TOO_BIG = 2  # For the workspace; or the stop flag was raised.
TOO_WIDE = 3  # A table would have more than `MOST_OPEN` open equations.
NEEDS_SCALING = 4  # The counts pass what a float can hold.

MOST_OPEN = 15  # A *word* holds a small number for each open equation, four bits apiece.


def _record(**fields: type) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


EQUATION = _record(
    need=np.int8,  # How many of its cells are mines,
    spare=np.int8,  # and how many are not.
    degree=np.int8,  # How many equations would be open in the join of all its tables.
    seen=np.int8,  # Scratch: its cells in the tables being looked at.
    place=np.int8,  # Scratch: its place in the words of the join being made.
    boxes=np.int8,
)
TABLE = _record(
    cells=np.int64,  # A word: how many cells of each open equation the table covers.
    scale=np.float64,  # What its counts were multiplied by to keep them in range.
    chance=np.float64,  # Of a box: the chance of a mine in each of its cells.
    size=np.int32,  # Of a box: its cells.
    width=np.int32,  # Its open equations.
    left=np.int32,
    right=np.int32,
    owner=np.int32,  # A later table that it is part of, or itself.
    first_row=np.int32,
    end_row=np.int32,
    first_link=np.int32,
    end_link=np.int32,
)
ROW = _record(
    key=np.int64,  # A word: the mines that the row gives each open equation.
    low=np.int32,  # Its polynomial counts layouts of `low`, `low` + 1, ... mines,
    size=np.int32,  # has this many terms,
    start=np.int32,  # and lies here in `inside` and `outside`.
    mines=np.int8,  # Of a box's row.
    alive=np.bool_,  # Part of some layout, if the total is left aside.
)
LINK = _record(left=np.int32, right=np.int32, out=np.int32)
ENTRY = _record(kept=np.int64, closed=np.int64, next=np.int32)
TALLY = _record(
    log_layouts=np.float64,  # The answer: the natural log of the number of layouts.
    far_chance=np.float64,
    density=np.float64,  # The mean of the `Density` that weighs layouts, or 0 if none does.
    spread=np.float64,
    cells=np.int64,  # The board's own, for the density.
    flags=np.int64,  # The mines that are given, or that single numbers settle.
    log_tilt=np.float64,  # Each mine in a table weighs e to this.
    log_scale=np.float64,  # The root's counts are too small by e to this.
    equations=np.int64,
    frontier=np.int64,
    boxes=np.int64,
    tables=np.int64,
    terms=np.int64,
    far=np.int64,  # Covered cells beside no number.
    mines=np.int64,  # Those that the boxes and the far cells share, or `NO_TOTAL`.
    in_logs=np.bool_,  # Whether `inside` holds logs.
    stop=np.bool_,  # Raised by another thread.
)


class Workspace(NamedTuple):
    probabilities: NDArray[np.float64]
    """The answer, as in `Result`."""
    tally: Records
    """One `TALLY`."""
    state: NDArray[np.int8]
    need: NDArray[np.int8]
    spare: NDArray[np.int8]
    signature: NDArray[np.int64]
    box_at: NDArray[np.int32]
    numbers: NDArray[np.int32]
    queue: NDArray[np.int32]
    frontier: NDArray[np.int32]
    equations: Records
    members: NDArray[np.int32]
    """For each equation, its cells, and later its boxes."""
    tables: Records
    """The boxes, then the joins in the order they are made. The last is the *root*."""
    open: NDArray[np.int32]
    """For each table, its open equations."""
    rows: Records
    links: Records
    entries: Records
    buckets: NDArray[np.int32]
    inside: NDArray[np.float64]
    """For each row and number of mines, the layouts of the table's own cells."""
    outside: NDArray[np.float64]
    """Likewise, the layouts of all other cells that complete one of those."""


def weigh_by(work: Workspace, density: Density, cells: int) -> None:
    """Have every count in this workspace weigh its layouts. `log_layouts` becomes their weight."""
    tally = work.tally[0]
    tally["density"], tally["spread"], tally["cells"] = *density, cells


def stop_counting(work: Workspace) -> None:
    """Make the count in progress, and every later one, give up. It is for another thread."""
    work.tally["stop"] = True


def new_workspace(rows: int, cols: int, links: int = 200_000) -> Workspace:
    """Room for boards of this size whose joins have this many links. Unused room costs nothing."""
    cells = (rows + 2) * (cols + 2)
    equations = min(cells, links // 16)
    tables = min(2 * cells, links // 8)
    return Workspace(
        probabilities=np.empty((rows, cols)),
        tally=np.zeros(1, TALLY),
        state=np.full(cells, CLEARED, np.int8),
        need=np.empty(cells, np.int8),
        spare=np.empty(cells, np.int8),
        signature=np.empty(cells, np.int64),
        box_at=np.empty(cells, np.int32),
        numbers=np.empty(cells, np.int32),
        queue=np.empty(cells, np.int32),
        frontier=np.empty(cells, np.int32),
        equations=np.empty(equations, EQUATION),
        members=np.empty((equations, 8), np.int32),
        tables=np.empty(tables, TABLE),
        open=np.empty((tables, 2 * MOST_OPEN), np.int32),
        rows=np.empty(links, ROW),
        links=np.empty(links, LINK),
        entries=np.empty(links // 4, ENTRY),
        buckets=np.empty(links, np.int32),
        inside=np.empty(6 * links),
        outside=np.empty(6 * links),
    )
