"""Equations from the numbers still unmet, and boxes from the cells beside the same numbers."""

from cpmines.board import COVERED
from cpmines.engines.dp.propagation import neighbour
from cpmines.engines.dp.workspace import Workspace
from cpmines.support.compiled import inner_kernel

FRONTIER = 12
"""In `state`: a covered cell that is in a box."""
_NO_BOX = -1


@inner_kernel
def find_boxes(work: Workspace) -> bool:
    """Make a table of each box; false if there is no room for them and their joins."""
    tally = work.tally[0]
    if tally.equations > len(work.equations):
        return False

    tally.frontier = tally.boxes = 0
    for equation in range(tally.equations):
        _list_cells(work, equation, work.numbers[equation])
    tally.far -= tally.frontier
    for equation in range(tally.equations):
        if 2 * (tally.boxes + 8) > len(work.tables):
            return False
        _group_cells(work, equation)
    if tally.boxes == 0:
        _new_box(work)  # An empty one, so that there is always a root.
    tally.tables = tally.boxes
    return True


@inner_kernel
def _list_cells(work: Workspace, equation: int, number: int) -> None:
    """List the equation's cells, and sign each with a bit that no number nearby shares."""
    tally = work.tally[0]
    stride = work.probabilities.shape[1] + 2
    row = number // stride
    bit = 1 << (row % 7 * 8 + (number - row * stride) % 8)
    work.equations[equation].need = work.need[number]
    work.equations[equation].spare = work.spare[number]
    listed = 0
    for direction in range(8):
        cell = neighbour(number, direction, stride)
        if work.state[cell] == COVERED:
            work.state[cell], work.signature[cell], work.box_at[cell] = FRONTIER, 0, _NO_BOX
            work.frontier[tally.frontier] = cell
            tally.frontier += 1
        if work.state[cell] == FRONTIER:
            work.signature[cell] |= bit
            work.members[equation, listed] = cell
            listed += 1


@inner_kernel
def _group_cells(work: Workspace, equation: int) -> None:
    """Put boxes in place of the equation's cells, and open the equation in each of them."""
    record, members = work.equations[equation], work.members[equation]
    cells = record.need + record.spare
    for first in range(cells):
        if work.box_at[members[first]] == _NO_BOX:
            box = _new_box(work)
            for later in range(first, cells):
                if work.signature[members[later]] == work.signature[members[first]]:
                    work.box_at[members[later]] = box
                    work.tables[box].size += 1

    record.boxes = record.seen = 0
    for place in range(cells):
        box = work.box_at[members[place]]
        table = work.tables[box]
        if table.width == 0 or work.open[box, table.width - 1] != equation:
            work.open[box, table.width] = equation
            table.cells |= table.size << 4 * table.width
            table.width += 1
            members[record.boxes] = box
            record.boxes += 1


@inner_kernel
def _new_box(work: Workspace) -> int:
    box: int = work.tally[0].boxes
    work.tally[0].boxes += 1
    table = work.tables[box]
    table.size = table.width = table.cells = 0
    table.owner = box
    return box
