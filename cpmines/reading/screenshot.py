"""From the grids seen in a picture to the one board that it shows, or to the reason for doubt."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from cpmines.board import COVERED, FLAG, LEVELS, Board, Cell, Grid, cells_of
from cpmines.budget import Budget
from cpmines.edges import ALL_EDGES, NO_EDGES
from cpmines.engines import find_layout
from cpmines.errors import DoubtfulPicture, InputError, LimitReached
from cpmines.formats.document import NO_BOARD_SEEN, Note, Reading
from cpmines.formats.layout import misfits
from cpmines.formats.screenshot.counter import read_total
from cpmines.formats.screenshot.levels import usual_total
from cpmines.formats.screenshot.sighting import UNREADABLE, Sighting
from cpmines.formats.text import mine
from cpmines.puzzle import Puzzle
from cpmines.reading.proofreading import proofread
from cpmines.support.messages import Keyword, Message
from cpmines.support.words import counted_noun, listed

_SECONDS = 5
_MOST_MISFITS = 0.3  # The share of numbers that may be impossible in a real, misread game.
_RIVAL_AREA = 0.2  # Of the largest board's. A smaller one is a thumbnail or an advert.
_MOST_NAMED = 10
_NAMES = {0: "empty", UNREADABLE: "unreadable", COVERED: "covered", FLAG: "a flag"}


def settle(sightings: Sequence[Sighting], *, is_sized: bool) -> Reading:
    """Raises `InputError` unless there is one board, and none of its cells is in doubt.

    `is_sized` is whether the user said how many cells it has.
    """
    sighting = _only_board([each for each in sightings if _is_like_a_game(each, is_sized)])
    reading, budget = sighting.reading, Budget(_SECONDS)
    if vague := sighting.field.vague_edges:
        cause = f"cannot tell where the board ends at the {listed(vague)}; "
        raise _doubtful(Message(cause, Keyword("grid", ...), " gives its size"), reading)
    try:
        grid, open_edges, doubts = proofread(sighting, budget)
    except LimitReached:
        raise _doubtful(f"the picture could not be checked in {_SECONDS} s", reading) from None
    reading = reading._replace(grid=grid, open_edges=open_edges)
    if doubts:
        cause = f"cannot be sure of {counted_noun(len(doubts), 'cell')} (row,col): "
        raise _doubtful(cause + _cells_text(doubts), reading, doubts)
    if corrected := {cell: {grid[cell]} for cell in cells_of(grid != sighting.grid)}:
        note = f"unclear cells were settled by the numbers around them: {_cells_text(corrected)}"
        reading = reading._replace(notes=(Note("choice", note),))
    return _with_total(reading, sighting, budget)


def _is_like_a_game(sighting: Sighting, is_sized: bool) -> bool:
    """A calendar or a sudoku has numbers in a grid too, and a tiled floor has covered cells."""
    grid = sighting.grid
    is_number, is_unreadable = (grid > 0) & (grid < UNREADABLE), grid == UNREADABLE
    if not is_number.any():
        if sighting.field.evidence <= 0 or (grid < COVERED).any():
            return False
        is_standard = any(grid.shape == level[:2] for level in LEVELS.values())
        is_framed = is_sized and bool(sighting.field.seen_edges)
        return is_standard or is_framed or _counted(grid, sighting) is not None
    unflagged = np.where(grid >= UNREADABLE, np.int8(COVERED), grid)
    faults = np.count_nonzero(misfits(unflagged, ALL_EDGES)) + is_unreadable.sum()
    return bool(faults <= max(1, _MOST_MISFITS * (is_number | is_unreadable).sum()))


def _only_board(boards: Sequence[Sighting]) -> Sighting:
    if not boards:
        raise InputError(NO_BOARD_SEEN)
    crops = np.rint([each.field.lattice.box for each in boards]).astype(int).clip(0)
    crops[:, 2:] -= crops[:, :2]
    areas = crops[:, 2] * crops[:, 3]
    if len(rivals := sorted(crops[areas >= _RIVAL_AREA * areas.max()].tolist())) > 1:
        choices = Keyword("crop", tuple(",".join(map(str, crop)) for crop in rivals))
        raise InputError(Message(f"the picture has {len(rivals)} boards: give ", choices))
    return boards[int(areas.argmax())]


def _with_total(reading: Reading, sighting: Sighting, budget: Budget) -> Reading:
    """With the counter's total, if the board is whole and has a layout with it.

    Where no cell is seen beyond an open edge, a usual size and total show that the board is whole.
    """
    grid = reading.grid
    if any(sighting.field.edge_odds[edge] < 0 for edge in reading.open_edges):
        return reading
    total = _counted(grid, sighting)
    if total is None or (reading.open_edges and total != usual_total(*grid.shape)):
        return reading
    with suppress(LimitReached):
        board = Board(grid).without_flags()
        if 0 <= total <= grid.size and find_layout(board.with_total(total), budget) is not None:
            return reading._replace(total=total, open_edges=NO_EDGES)
    note = f"its counter is not used: no layout was found with {counted_noun(total, 'mine')}"
    return reading._replace(notes=(*reading.notes, Note("count", note)))


def _counted(grid: Grid, sighting: Sighting) -> int | None:
    flags = int(np.count_nonzero(grid == FLAG))
    return read_total(sighting.pyramid, sighting.field.lattice, flags)


def _cells_text(values: dict[Cell, set[int]]) -> str:
    texts = []
    for row, col in sorted(values)[:_MOST_NAMED]:
        names = [_NAMES.get(value, str(value)) for value in sorted(values[row, col])]
        texts.append(f"{row},{col} ({listed(names, 'or')})")
    more = [f"{len(values) - len(texts)} more"] if len(values) > len(texts) else []
    return listed(texts + more)


def _doubtful(cause: str, reading: Reading, cells: Iterable[Cell] = ()) -> DoubtfulPicture:
    """An unreadable cell is written as covered, which claims nothing about it."""
    error = DoubtfulPicture(Message(cause, ". What was read, to correct and give in its place:"))
    grid = np.where(reading.grid == UNREADABLE, np.int8(COVERED), reading.grid)
    error.text = mine.write(Puzzle(grid, open_edges=reading.open_edges))
    error.cells = tuple(sorted(cells))
    return error
