"""From the grids seen in a picture to the one board that it shows, or to the reason for doubt."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from cpmines.board import COVERED, FLAG, LEVELS, Board, Cell, Grid, cells_of
from cpmines.budget import Budget
from cpmines.edges import ALL_EDGES, NO_EDGES
from cpmines.engines import find_layout
from cpmines.errors import DoubtfulPicture, InputError, LimitReached
from cpmines.formats.document import NO_BOARD_SEEN, Note, Reading
from cpmines.formats.layout import misfits
from cpmines.formats.screenshot.counter import is_usual, read_total
from cpmines.formats.screenshot.sighting import UNREADABLE, Sighting
from cpmines.formats.text import mine
from cpmines.puzzle import Puzzle
from cpmines.reading.proofreading import proofread
from cpmines.support.messages import Keyword, Message
from cpmines.support.words import counted_noun, listed

_SECONDS = 5
_MOST_MISFITS = 0.3  # Of the cells that show something. A grid with more is no Minesweeper.
_RIVAL_AREA = 0.2  # Of the largest board's. A smaller one is a thumbnail or an advert.
_FLUSH = 0.12  # Of a cell.
_MOST_NAMED = 10
_NAMES = {0: "empty", UNREADABLE: "unreadable", COVERED: "covered", FLAG: "a flag"}


def settle(readings: Sequence[Reading], *, is_sized: bool) -> Reading:
    """Raises `InputError` unless there is one board, and none of its cells is in doubt.

    `is_sized` is whether the user said how many cells it has.
    """
    reading, budget = _only_board(readings, is_sized), Budget(_SECONDS)
    sighting = reading.sighting
    assert sighting
    if vague := sighting.field.vague_edges:
        cause = f"cannot tell where the board ends at the {listed(vague)}; "
        raise _doubtful(Message(cause, Keyword("grid", ...), " gives its size"), reading, ())
    try:
        read = proofread(sighting, budget)
    except LimitReached:
        cause = f"what was read of the picture could not be checked in {_SECONDS} s"
        raise _doubtful(cause, reading, {}) from None
    settled = reading._replace(grid=read.grid, open_edges=read.open_edges)
    if read.doubts:
        cause = f"cannot be sure of {counted_noun(len(read.doubts), 'cell')} (row,col): "
        raise _doubtful(cause + _cells_text(read.doubts), settled, read.doubts)
    settled = _with_total(settled, sighting, budget)
    return settled._replace(notes=(*_notes(settled, reading.grid), *settled.notes))


def _only_board(readings: Sequence[Reading], is_sized: bool) -> Reading:
    boards = [each for each in readings if _is_like_a_game(each, is_sized)]
    if not boards:
        raise InputError(NO_BOARD_SEEN)
    boxes = np.rint([each.sighting.field.lattice.box for each in boards if each.sighting]).astype(
        int
    )
    boxes[:, 2:] -= boxes[:, :2]
    areas = boxes[:, 2] * boxes[:, 3]
    if len(rivals := boxes[areas >= _RIVAL_AREA * areas.max()]) > 1:
        crops = tuple(",".join(map(str, box)) for box in sorted(rivals.clip(0).tolist()))
        cause = f"the picture has {len(rivals)} boards: choose one with "
        raise InputError(Message(cause, Keyword("crop", crops)))
    return boards[int(areas.argmax())]


def _is_like_a_game(reading: Reading, is_sized: bool) -> bool:
    """A calendar or a sudoku has numbers in a grid too, and a tiled floor has covered cells."""
    grid, sighting = reading.grid, reading.sighting
    assert sighting
    is_number, is_unreadable = (grid > 0) & (grid < UNREADABLE), grid == UNREADABLE
    if not is_number.any():
        if sighting.field.evidence <= 0 or (grid < COVERED).any():
            return False
        is_standard = any(grid.shape == level[:2] for level in LEVELS.values())
        return is_standard or is_sized or _counted(grid, sighting) is not None
    unflagged = np.where(grid >= UNREADABLE, np.int8(COVERED), grid)
    faults = np.count_nonzero(misfits(unflagged, ALL_EDGES)) + is_unreadable.sum()
    return bool(faults <= max(1, _MOST_MISFITS * (is_number | is_unreadable).sum()))


def _with_total(reading: Reading, sighting: Sighting, budget: Budget) -> Reading:
    """The counter's total, if the board is whole and has a layout with it."""
    grid = reading.grid
    if not reading.open_edges <= _flush_edges(sighting):
        return reading
    total = _counted(grid, sighting)
    # A board that ends where the picture does is whole if its size and its counter agree on that.
    if total is None or (reading.open_edges and not is_usual(len(grid), grid.shape[1], total)):
        return reading
    try:
        fits = 0 <= total <= grid.size and _has_layout(Board(grid, total), budget)
    except LimitReached:
        return reading
    if fits:
        return reading._replace(total=total, open_edges=NO_EDGES)
    cause = f"its counter is not used: no layout has {counted_noun(total, 'mine')}"
    return reading._replace(notes=(Note("count", cause),))


def _counted(grid: Grid, sighting: Sighting) -> int | None:
    flags = int(np.count_nonzero(grid == FLAG))
    return read_total(sighting.picture, sighting.field.lattice.box, *grid.shape, flags)


def _has_layout(board: Board, budget: Budget) -> bool:
    return find_layout(board.without_flags(), budget) is not None


def _flush_edges(sighting: Sighting) -> set[str]:
    rooms = np.subtract(sighting.field.lattice.box, (0, 0, *sighting.picture.size))
    is_flush = abs(rooms) <= _FLUSH * sighting.field.lattice.x.pitch
    return {
        edge for edge, at in zip(("left", "top", "right", "bottom"), is_flush, strict=True) if at
    }


def _notes(reading: Reading, first_sight: Grid) -> Iterator[Note]:
    if corrected := cells_of(reading.grid != first_sight):
        cells = _cells_text({cell: {reading.grid[cell]} for cell in corrected})
        yield Note("choice", f"the numbers around them settled the unclear cells {cells}")


def _cells_text(values: dict[Cell, set[int]]) -> str:
    texts = []
    for row, col in sorted(values)[:_MOST_NAMED]:
        names = [_NAMES.get(value, str(value)) for value in sorted(values[row, col])]
        texts.append(f"{row},{col} ({listed(names, 'or')})")
    more = [f"{len(values) - len(texts)} more"] if len(values) > len(texts) else []
    return listed(texts + more)


def _doubtful(cause: str, reading: Reading, cells: Iterable[Cell]) -> DoubtfulPicture:
    """An unreadable cell is written as covered, which claims nothing about it."""
    error = DoubtfulPicture(Message(cause, ". What was read, to correct and give in its place:"))
    grid = np.where(reading.grid == UNREADABLE, np.int8(COVERED), reading.grid)
    error.text = mine.write(Puzzle(grid, open_edges=reading.open_edges))
    error.cells = tuple(sorted(cells))
    return error
