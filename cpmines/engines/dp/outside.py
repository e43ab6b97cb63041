"""The backward pass: how many ways the rest of the board completes each row, hence each chance.

The root is completed by its weights. From there each link hands down, to each of its two rows,
the completions of the row that they make, times the layouts of the other. A box's row is then in
inside times outside layouts of the whole board. So one pass, at twice the cost of the forward
pass, gives every cell's chance, where a count for each cell would otherwise be needed.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, FLAG, Grid
from cpmines.engines.dp.boxes import Outline
from cpmines.engines.dp.inside import Forward, Inside, add_multiple
from cpmines.engines.dp.links import Links
from cpmines.engines.dp.root import chance
from cpmines.engines.dp.status import COUNTED, STOPPED
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import Record, Records


class Outside(NamedTuple):
    terms: NDArray[np.float64]
    """For each of `Inside.terms`, the layouts of all other cells that complete one of its own."""
    box_chances: NDArray[np.float64]
    """By box, the chance of a mine in each of its cells."""


def new_outside(boxes: int, terms: int) -> Outside:
    return Outside(np.empty(terms), np.empty(boxes))


@bare_kernel
def count_outside(
    outside: Outside,
    inside: Inside,
    weights: Records,
    links: Links,
    boxes: Records,
    outline: Outline,
    control: Record,
    forward: Forward,
) -> int:
    """Fill in the terms, and the chance of each box. Returns a status."""
    assert forward.status == COUNTED, "the forward pass did not finish"
    for term in range(forward.terms):
        outside.terms[term] = 0.0
    root = inside.polynomials[links.spans[outline.tables - 1].first_row]
    for mines in range(root.low, root.end):
        outside.terms[root.origin + mines] = weights[mines - root.low].relative

    for table in range(outline.tables - 1, outline.boxes - 1, -1):
        for at in range(links.spans[table].first_link, links.spans[table].end_link):
            if control.stop:
                return STOPPED
            if links.rows[links.links[at].out].alive:
                _pass_down(outside.terms, inside, links.links[at], inside.scales[table])

    for box in range(outline.boxes):
        mined = clear = 0.0
        for row in range(links.spans[box].first_row, links.spans[box].end_row):
            term = inside.polynomials[row].origin + inside.polynomials[row].low
            layouts = inside.terms[term] * outside.terms[term]
            mined += layouts * links.rows[row].mines
            clear += layouts * (boxes[box].size - links.rows[row].mines)
        outside.box_chances[box] = chance(mined, clear)
    return COUNTED


@inner_kernel
def _pass_down(terms: NDArray[np.float64], inside: Inside, link: Record, scale: float) -> None:
    """Each row of a link is completed by the other, with whatever completes the two together."""
    left, right = inside.polynomials[link.left], inside.polynomials[link.right]
    out = inside.polynomials[link.out]
    for row, other in ((left, right), (right, left)):
        target, size = row.origin + row.low, row.end - row.low
        for mines in range(other.low, other.end):
            # This may reach past a trimmed row's terms, but only into the zeros allotted to it.
            source = out.origin + mines + row.low
            add_multiple(terms, target, scale * inside.terms[other.origin + mines], source, size)


@bare_kernel
def write_chances(
    chances: NDArray[np.float64],
    grid: Grid,
    state: NDArray[np.int8],
    boxes: Records,
    box_chances: NDArray[np.float64],
    far_chance: float,
) -> None:
    """Give each covered cell its chance, and all others NaN. There is a chance for each box."""
    assert chances.shape == grid.shape, "the chances are for another size"
    rows, cols = grid.shape
    stride = cols + 2
    for row in range(rows):
        line = state[(row + 1) * stride + 1 :]
        for col in range(cols):
            unboxed = far_chance if line[col] == COVERED else 1.0 * (line[col] == FLAG)
            chances[row, col] = unboxed if grid[row, col] == COVERED else math.nan
    for box in range(len(box_chances)):
        for member in range(boxes[box].size):
            row, col = divmod(boxes[box].cells[member], stride)
            chances[row - 1, col - 1] = box_chances[box]
