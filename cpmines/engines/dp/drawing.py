"""Drawing a layout by walking back down the links, each choice in proportion to its layouts."""

import math

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Mask
from cpmines.engines.dp.boxes import FRONTIER
from cpmines.engines.dp.workspace import Workspace
from cpmines.support.compiled import inner_kernel, kernel


@kernel
def draw_layouts(
    work: Workspace,
    logs: NDArray[np.float64],
    root_mines: NDArray[np.int64],
    far_mines: NDArray[np.int64],
    rng: np.random.Generator,
    layouts: Mask,
) -> None:
    """Fill each layout, given the mines of its root and its far cells. `logs` are of `inside`."""
    tally = work.tally[0]
    root, far = tally.tables - 1, tally.tables  # The far cells are dealt like one more box.
    row_of = np.empty(far + 1, np.int64)
    mines_of = np.empty(far + 1, np.int64)
    cells_of = np.empty(far + 1, np.int64)
    for index in range(len(layouts)):
        row_of[root], mines_of[root] = work.tables[root].first_row, root_mines[index]
        for table in range(root, tally.boxes - 1, -1):
            _split(work, logs, table, row_of, mines_of, rng.random())
        for box in range(tally.boxes):
            mines_of[box], cells_of[box] = work.rows[row_of[box]].mines, work.tables[box].size
        mines_of[far], cells_of[far] = far_mines[index], tally.far

        rows, cols = work.probabilities.shape
        for row in range(rows):
            for col in range(cols):
                cell = (row + 1) * (cols + 2) + col + 1
                mined = work.state[cell] == FLAG
                if work.state[cell] == COVERED or work.state[cell] == FRONTIER:
                    group = far if work.state[cell] == COVERED else work.box_at[cell]
                    mined = rng.random() * cells_of[group] < mines_of[group]
                    mines_of[group] -= mined
                    cells_of[group] -= 1
                layouts[index, row, col] = mined


@inner_kernel
def _split(
    work: Workspace,
    logs: NDArray[np.float64],
    index: int,
    row_of: NDArray[np.int64],
    mines_of: NDArray[np.int64],
    luck: float,
) -> None:
    """Choose a link to the table's row, and how its two rows share the table's mines."""
    table, out, mines = work.tables[index], work.rows[row_of[index]], mines_of[index]
    log_whole = logs[out.start + mines - out.low] - math.log(table.scale)
    for link in work.links[table.first_link : table.end_link]:
        if link.out != row_of[index]:
            continue
        left, right = work.rows[link.left], work.rows[link.right]
        terms = mines - left.low - right.low
        for term in range(max(0, terms - right.size + 1), min(left.size, terms + 1)):
            log_part = logs[left.start + term] + logs[right.start + terms - term]
            if log_part > -math.inf:
                # Each is noted in passing, so that if rounding leaves luck over, the last stands.
                row_of[table.left], mines_of[table.left] = link.left, left.low + term
                row_of[table.right], mines_of[table.right] = link.right, mines - left.low - term
                luck -= math.exp(log_part - log_whole)
                if luck < 0:
                    return
