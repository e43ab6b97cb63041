"""Words for the unseen cells beyond a fragment's edges, which have no coordinates for a player."""

from collections import defaultdict
from collections.abc import Collection

from cpmines.board import Cell
from cpmines.model.boards import FragmentSystem
from cpmines.support.words import listed

_SIDES = {
    (-1, 0): "above column",
    (1, 0): "below column",
    (0, -1): "left of row",
    (0, 1): "right of row",
}
_CORNERS = {
    (-1, -1): "top left",
    (-1, 1): "top right",
    (1, -1): "bottom left",
    (1, 1): "bottom right",
}


def unseen_names(system: FragmentSystem, cells: Collection[Cell]) -> list[str]:
    """A phrase for each group, such as "the unseen cells above columns 2 and 3"."""
    board = system.board
    nearest = {
        (row, col): (min(max(row, 0), board.rows - 1), min(max(col, 0), board.cols - 1))
        for row, col in sorted(cells)
    }
    for row, col in nearest.values():
        if len(cells) > 2 and set(cells) == system.unseen_beside((row, col)):
            return [f"the {len(cells)} unseen cells that touch ({row},{col})"]

    lines = defaultdict(list)
    for (row, col), (near_row, near_col) in nearest.items():
        lines[row - near_row, col - near_col].append(str(row if row == near_row else col))
    return [_group(direction, numbers) for direction, numbers in lines.items()]


def _group(direction: tuple[int, int], lines: list[str]) -> str:
    if direction in _CORNERS:
        return f"the unseen cell off the {_CORNERS[direction]} corner"
    plural = "s" if len(lines) > 1 else ""
    return f"the unseen cell{plural} {_SIDES[direction]}{plural} {listed(lines)}"
