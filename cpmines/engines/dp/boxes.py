"""Equations from the numbers still unmet, and boxes from the cells beside the same numbers.

This is the compiled twin of `model.boxes`. A cell's *signature* is the set of numbers beside it,
as bits. Two cells are compared only if they share a number, and then all their numbers lie in the
5x5 block around that one. So a number's bit need only tell its row and column modulo 5, and a
signature is one integer on a board of any size. The cost is linear in the number of equations.
"""

from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED
from cpmines.engines.dp.propagation import Cells, Settled, neighbour
from cpmines.support.compiled import inner_kernel
from cpmines.support.records import ZERO, Records, record_type

_BLOCK = 5
_NO_BOX = -1

EQUATION = record_type(
    need=np.int8,  # How many of its cells are mines.
    size=np.int8,
    cells=(np.int32, 8),
    box_count=np.int8,
    boxes=(np.int32, 8),
)
BOX = record_type(
    size=np.int8, cells=(np.int32, 8), equation_count=np.int8, equations=(np.int32, 8)
)
MEMBERSHIP = record_type(signature=np.int32, box=np.int32)


class Frontier(NamedTuple):
    equations: Records
    boxes: Records
    memberships: Records
    """By cell. Only those of the equations' cells are set."""


class Outline(NamedTuple):
    """What is left to count: the figures that all later phases need."""

    equations: int
    boxes: int
    tables: int
    """One for each box, then one for each join. The last is the root."""
    far: int
    settled_mines: int
    mines_left: int
    """Those that the boxes and the far cells share, or `NO_TOTAL`."""


def new_frontier(cells: int, boxes: int) -> Frontier:
    """Room for this many boxes, and as many equations."""
    return Frontier(np.empty(boxes, EQUATION), np.empty(boxes, BOX), np.empty(cells, MEMBERSHIP))


@inner_kernel
def find_boxes(
    frontier: Frontier, cells: Cells, settled: Settled, stride: int
) -> tuple[bool, Outline]:
    """Whether there was room for all equations and boxes, and if so, the outline."""
    boxes, fits = ZERO, settled.unmet <= len(frontier.equations)
    if fits:
        for index in range(settled.unmet):
            _list_cells(frontier, cells, index, stride)
        for index in range(settled.unmet):
            row, col = divmod(cells.unmet[index], stride)
            bit = 1 << (row % _BLOCK * _BLOCK + col % _BLOCK)
            equation = frontier.equations[index]
            for member in range(equation.size):
                frontier.memberships[equation.cells[member]].signature |= bit
        for index in range(settled.unmet):
            fits = boxes + 8 <= len(frontier.boxes)  # Each of its cells may be a new box.
            if not fits:
                break
            boxes = _group_cells(frontier, index, boxes)

    if boxes == 0:  # An empty box, so that there is always a root.
        frontier.boxes[0].size = frontier.boxes[0].equation_count = 0
        boxes = 1
    far = settled.covered
    for box in range(boxes):
        far -= frontier.boxes[box].size
    assert far >= 0, "a cell is in two boxes"
    tables = 2 * boxes - 1  # Each join makes one table of two, until one is left.
    return fits, Outline(settled.unmet, boxes, tables, far, settled.mines, settled.mines_left)


@inner_kernel
def _list_cells(frontier: Frontier, cells: Cells, index: int, stride: int) -> None:
    """Make the equation of a number, and clear the memberships of its cells."""
    equation, number = frontier.equations[index], cells.unmet[index]
    size = 0
    for direction in range(8):
        cell = neighbour(number, direction, stride)
        if cells.state[cell] == COVERED:
            frontier.memberships[cell].signature, frontier.memberships[cell].box = 0, _NO_BOX
            equation.cells[size] = cell
            size += 1
    equation.need, equation.size, equation.box_count = cells.need[number], size, 0
    assert 0 < equation.need < size, "propagation left a number that settles its cells"


@inner_kernel
def _group_cells(frontier: Frontier, index: int, boxes: int) -> int:
    """Put an equation's cells in boxes, and list it in each. Returns the new number of boxes."""
    equation, memberships = frontier.equations[index], frontier.memberships
    for member in range(equation.size):
        first = memberships[equation.cells[member]]
        if first.box == _NO_BOX:
            box = frontier.boxes[boxes]
            box.size = box.equation_count = 0
            for later in range(member, equation.size):
                cell = equation.cells[later]
                if memberships[cell].signature == first.signature:
                    memberships[cell].box = boxes
                    box.cells[box.size] = cell
                    box.size += 1
            boxes += 1

        box = frontier.boxes[first.box]
        if box.cells[0] == equation.cells[member]:  # So each box is met once.
            box.equations[box.equation_count] = index
            box.equation_count += 1
            equation.boxes[equation.box_count] = first.box
            equation.box_count += 1
    return boxes
