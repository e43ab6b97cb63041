"""Drawing a layout by walking down from the root, each choice in proportion to its layouts.

Given a join's row and its mines, one random number picks a link and how the link's two rows
share those mines. At the bottom each box knows its mines, and they are dealt among its cells by
selection sampling. No index leads from a row to its links, so a layout costs a scan of all links.
"""

import math

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Mask
from cpmines.engines.dp.boxes import Outline
from cpmines.engines.dp.links import Links
from cpmines.engines.dp.logs import LogTerms
from cpmines.support.compiled import inner_kernel, kernel
from cpmines.support.records import Record, Records, record_type

_CHOICE = record_type(row=np.int64, mines=np.int64)
"""By table: the row that was drawn, and the term of its polynomial."""
_URN = record_type(cells=np.int64, mines=np.int64)
"""By box, and once more for the far cells: what is still to be dealt."""


@kernel
def draw_layouts(
    layouts: Mask,
    root_mines: NDArray[np.int64],
    far_mines: NDArray[np.int64],
    rng: np.random.Generator,
    state: NDArray[np.int8],
    boxes: Records,
    tables: Records,
    links: Links,
    outline: Outline,
    terms: LogTerms,
) -> None:
    """Fill each layout, given the mines of its root and of its far cells."""
    count, rows, cols = layouts.shape
    root, far = outline.tables - 1, outline.boxes
    choices, urns = np.empty(outline.tables, _CHOICE), np.empty(far + 1, _URN)
    urn_of = np.empty(len(state), np.int32)
    urn_of[:] = far
    for box in range(outline.boxes):
        for member in range(boxes[box].size):
            urn_of[boxes[box].cells[member]] = box

    for index in range(count):
        choices[root].row, choices[root].mines = links.spans[root].first_row, root_mines[index]
        for table in range(root, outline.boxes - 1, -1):
            _split(choices, table, tables[table], links, terms, rng.random())
        for box in range(outline.boxes):
            urns[box].cells, urns[box].mines = boxes[box].size, links.rows[choices[box].row].mines
        urns[far].cells, urns[far].mines = outline.far, far_mines[index]

        for row in range(rows):
            for col in range(cols):
                cell = (row + 1) * (cols + 2) + col + 1
                mined = state[cell] == FLAG
                if state[cell] == COVERED:
                    urn = urns[urn_of[cell]]
                    mined = rng.random() * urn.cells < urn.mines
                    urn.mines -= mined
                    urn.cells -= 1
                layouts[index, row, col] = mined
        assert urns[far].cells == urns[far].mines == 0, "the far cells did not take their mines"


@inner_kernel
def _split(
    choices: Records, table: int, join: Record, links: Links, terms: LogTerms, draw: float
) -> None:
    """Make the choices of a join's two parts, from its own and a draw between 0 and 1."""
    polynomials, logs = terms.polynomials, terms.logs
    row, mines = choices[table].row, choices[table].mines
    log_whole = logs[polynomials[row].origin + mines] - math.log(terms.scales[table])
    for at in range(links.spans[table].first_link, links.spans[table].end_link):
        link = links.links[at]
        if link.out != row:
            continue
        left, right = polynomials[link.left], polynomials[link.right]
        fewest, end = max(left.low, mines - right.end + 1), min(left.end, mines - right.low + 1)
        for on_left in range(fewest, end):
            log_part = logs[left.origin + on_left] + logs[right.origin + mines - on_left]
            if log_part > -math.inf:
                # Rounding can leave the draw above the sum of all shares. Each choice is written
                # as it is passed, so that the last one is taken then.
                choices[join.left].row, choices[join.left].mines = link.left, on_left
                choices[join.right].row, choices[join.right].mines = link.right, mines - on_left
                draw -= math.exp(log_part - log_whole)
                if draw < 0:
                    return
