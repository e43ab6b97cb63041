"""A position as the player sees it."""

import operator
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cpmines.errors import InputError
from cpmines.support.arguments import check_choice, whole_number, wrong_type

Cell: TypeAlias = tuple[int, int]
Grid: TypeAlias = NDArray[np.int8]
Mask: TypeAlias = NDArray[np.bool_]

COVERED = 10
FLAG = 11
# Only a puzzle has these: a mine that is given, an open cell with no number, and no cell at all.
MINE, NO_NUMBER, HOLE = 12, 13, 14
FLAG_MODES = ("check", "trust", "ignore")
MAX_CELLS = 25_000_000
STEPS = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
"""Rows, columns and mines of the standard games."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Minefield:
    """What a `Board` and a `Puzzle` have in common."""

    grid: Grid
    total_mines: int | None = None
    flags_trusted: bool = True
    """Whether the flags are mines, or a player's guesses. Always true where there is no flag."""
    from_screenshot: bool = False
    """If so it is a real game, and with no total `solve` weighs it as one. Equality ignores it."""

    @property
    def rows(self) -> int:
        return int(self.grid.shape[0])

    @property
    def cols(self) -> int:
        return int(self.grid.shape[1])

    @property
    def covered(self) -> Mask:
        """Where the covered cells without a flag are."""
        return np.equal(self.grid, COVERED)

    @property
    def flags(self) -> Mask:
        return np.equal(self.grid, FLAG)

    @property
    def mined(self) -> Mask:
        """The cells that the engines take for mines: the flags, and any that a puzzle gives."""
        return self.flags

    @property
    def revealed(self) -> Mask:
        return self.grid < COVERED

    @property
    def mines_left(self) -> int | None:
        """The total less the flags; negative where there are too many flags."""
        if self.total_mines is None:
            return None
        return self.total_mines - int(np.count_nonzero(self.mined))

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        rows, cols = self.grid.shape
        for down, right in STEPS:
            row, col = cell[0] + down, cell[1] + right
            if 0 <= row < rows and 0 <= col < cols:
                yield row, col

    def with_total(self, total_mines: int | None) -> Self:
        return replace(self, total_mines=total_mines)

    def with_flags(self, flags: str) -> Self:
        """The same, with flags to "check" against the numbers, to "trust" or to "ignore"."""
        check_choice("flags", flags, FLAG_MODES)
        if flags == "ignore":
            return self.without_flags()
        return replace(self, flags_trusted=flags == "trust")

    def without_flags(self) -> Self:
        """The same, with its flags taken as ordinary covered cells."""
        return replace(self, grid=self.grid - self.flags * np.int8(FLAG - COVERED))

    def without_untrusted_flags(self) -> Self:
        """The same layouts, with no flag that the engines would wrongly take for a mine."""
        return self if self.flags_trusted else self.without_flags()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Board(Minefield):
    """Numbers, covered cells and flags, with the total of mines if it is known.

    Build one with `Board.from_array`, or read one from text.
    """

    def __post_init__(self) -> None:
        grid = _checked_grid(self.grid)
        object.__setattr__(self, "grid", grid)
        if self.total_mines is not None:
            total = whole_number("the mine total", self.total_mines, 0, grid.size)
            object.__setattr__(self, "total_mines", total)
        object.__setattr__(self, "flags_trusted", bool(self.flags_trusted or grid.max() < FLAG))

    @classmethod
    def from_array(
        cls,
        grid: ArrayLike,
        total_mines: int | None = None,
        *,
        covered: object = ...,
        flag: object = ...,
    ) -> "Board":
        """A board from a copy of rows of 0-8, covered cells and flags. A masked cell is covered.

        `covered` and `flag` name another program's codes, in place of `COVERED` and `FLAG`. Each is
        a value, such as -1, NaN or None, or a list of them.
        """
        if covered is not ... or flag is not ...:
            grid = _recoded(grid, covered, flag)
        return cls(cast(Grid, grid), total_mines)  # The constructor converts and checks it.

    def _key(self) -> tuple[Any, ...]:
        return self.grid.shape, self.total_mines, self.flags_trusted, self.grid.tobytes()

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, because an unpickled array would be writable.
        return Board, (self.grid, self.total_mines, self.flags_trusted, self.from_screenshot)

    def __repr__(self) -> str:
        return f"<Board {_size_and_total(self)}>"

    def __str__(self) -> str:
        """The board as a .mine file has it."""
        return mine_text(self).rstrip()


def check_board(board: object) -> None:
    """Refuse what is not a board, and say how to get one from it."""
    if not isinstance(board, Board):
        raise wrong_type("a Board", board, _how_to_get_a_board(board))


def check_minefield(board: object) -> None:
    """The same, where a puzzle will do too."""
    if not isinstance(board, Minefield):
        raise wrong_type("a Board or a Puzzle", board, _how_to_get_a_board(board))


def _how_to_get_a_board(given: object) -> str:
    if isinstance(given, Minefield):
        return "this serves only the classic game"
    if isinstance(getattr(given, "board", None), Board):
        return "pass its .board"
    if isinstance(given, str | bytes | os.PathLike):
        return "read_board(path) reads a file, a link or a game ID, and parse_board(text) a text"
    rows = "Board.from_array(rows) takes rows of 0-8, COVERED and FLAG"
    layout = getattr(given, "layout", given)
    if isinstance(layout, np.ndarray) and layout.dtype == np.bool_:
        return f"a layout shows the mines, and a board only what a player sees; {rows}"
    if isinstance(given, list | tuple | np.ndarray):
        return rows
    return "get one from read_board(path), parse_board(text) or Board.from_array(rows)"


def check_size(rows: int, cols: int) -> None:
    """Refuse a size that no board may have. Call it before allocating."""
    if rows < 1 or cols < 1:
        raise InputError(f"a board needs at least one row and one column, not {cols}x{rows}")
    if rows * cols > MAX_CELLS:
        raise InputError(f"a {cols}x{rows} board is past the limit of {MAX_CELLS:,} cells")


def checked_cell(cell: Cell, rows: int, cols: int) -> Cell:
    """A caller's cell as two plain integers on the board. NumPy would misread a list."""
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise InputError(f"a cell is a row and a column, as whole numbers, not {cell!r}") from None
    if not (0 <= row < rows and 0 <= col < cols):
        raise InputError(
            f"cell {row},{col} is off the board: "
            f"rows run from 0 to {rows - 1} and columns from 0 to {cols - 1}"
        )
    return row, col


def covered_cell(board: Minefield, cell: Cell) -> Cell:
    """The cell that a caller asks about, which must be covered and have no trusted flag."""
    row, col = checked_cell(cell, board.rows, board.cols)
    if board.grid[row, col] == FLAG and board.flags_trusted:
        raise InputError(
            f"cell {row},{col} is a flagged mine, proved or trusted: ignore flags to ask about it"
        )
    if (value := int(board.grid[row, col])) not in (COVERED, FLAG):
        what = {MINE: "given as a mine", HOLE: "a hole"}.get(value, "already open")
        raise InputError(f"cell {row},{col} is {what}: ask about a covered cell")
    return row, col


def cells_of(mask: Mask) -> list[Cell]:
    """The cells where `mask` is true, in reading order."""
    rows, cols = np.nonzero(mask)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def count_around(mask: Mask) -> Grid:
    """For each cell, how many of its neighbours are in `mask`."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = mask
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    around: Grid = across[:-2] + across[1:-1] + across[2:] - padded[1:-1, 1:-1]
    return around


def mine_text(board: Minefield) -> str:
    return f"{_size_and_total(board)}\n{rows_text(board.grid, '012345678 HF')}"


def _size_and_total(board: Minefield) -> str:
    return f"{board.cols}x{board.rows}x{'?' if board.total_mines is None else board.total_mines}"


def rows_text(grid: Grid, symbols: str) -> str:
    """Each row on a line; `symbols[value]` stands for a cell of that value."""
    table = symbols.encode().ljust(255) + b"\n"
    return np.pad(grid, ((0, 0), (0, 1)), constant_values=-1).tobytes().translate(table).decode()


def _recoded(rows: ArrayLike, covered: object, flag: object) -> Grid:
    """The grid with `COVERED` and `FLAG` in place of another program's codes."""
    cells = _as_array(rows)
    data, masked = np.ma.getdata(cells), np.ma.getmaskarray(cells)
    grid = np.full(data.shape, -1, np.int8)
    own_codes = [code for code, named in ((COVERED, covered), (FLAG, flag)) if named is ...]
    for code in [*range(9), *own_codes]:
        grid[_has_code(data, [code, str(code)])] = code
    is_covered, is_flag = _has_code(data, covered), _has_code(data, flag)
    if (is_covered & is_flag).any():
        raise InputError("covered cells and flags need different codes")
    grid[is_flag], grid[is_covered | masked] = FLAG, COVERED
    if (grid < 0).any():
        row, col = np.argwhere(grid < 0)[0]
        cause = "expected 0-8, or the code of a covered cell or of a flag"
        raise InputError(f"cell {row},{col} is {data[row, col]}: {cause}")
    return grid


def _has_code(data: NDArray[Any], codes: object) -> Mask:
    found = np.zeros(data.shape, np.bool_)
    is_several = isinstance(codes, list | tuple | set | np.ndarray)
    for code in cast(Any, codes) if is_several else {codes} - {...}:
        if data.dtype.kind == "U":  # NumPy makes text of all cells where some are text.
            code = str(code)
        found |= (data == code) if code == code else (data != data)  # NaN equals nothing.
    return found


def _as_array(rows: ArrayLike) -> NDArray[Any]:
    if isinstance(rows, str | bytes | os.PathLike):
        raise wrong_type("rows of cells", rows, _how_to_get_a_board(rows))
    try:
        # Plain arrays are spared the cost of looking for a mask.
        grid = rows if type(rows) is np.ndarray else np.ma.asarray(rows)
    except ValueError:
        raise InputError("the rows of a board must all have the same length") from None
    if grid.ndim != 2:
        raise InputError(f"a board is a grid of two dimensions, not {grid.ndim}")
    check_size(*grid.shape)
    return grid


def _is_masked(rows: ArrayLike) -> bool:
    # The first test spares plain arrays the import of `np.ma`.
    return type(rows) is not np.ndarray and np.ma.isMaskedArray(rows)


def _checked_grid(rows: ArrayLike) -> Grid:
    # A masked array may hold floats, as `np.ma.masked_invalid` leaves them.
    grid = _recoded(rows, ..., ...) if _is_masked(rows) else _as_array(rows)
    if grid.dtype.kind not in "iu":
        raise InputError(f"the cells of a board are integers, not {grid.dtype}")
    if type(grid) is not np.ndarray:
        grid = np.asarray(np.ma.filled(grid, COVERED))
    unknown = (grid < 0) | (grid > FLAG) | (grid == 9)
    if unknown.any():
        row, col = np.unravel_index(unknown.argmax(), grid.shape)
        raise InputError(f"cell {row},{col} is {grid[row, col]}: expected 0-8, COVERED or FLAG")
    return frozen(grid)


def frozen(grid: NDArray[Any]) -> Grid:
    """A copy that is backed by bytes, so that not even `setflags` can make it writable."""
    return np.ndarray(grid.shape, np.int8, grid.astype(np.int8, copy=False).tobytes())
