"""Boards for tests, and a brute force too simple to be wrong."""

from itertools import product

import numpy as np

from cpmines import COVERED, FLAG, Board

SYMBOLS = {"H": COVERED, "F": FLAG} | {str(number): number for number in range(9)}


def board_of(rows, total=None):
    """A board from rows such as "HHH/12H/01F"."""
    return Board.from_array([[SYMBOLS[symbol] for symbol in row] for row in rows.split("/")], total)


def players_board(rows, total=None):
    """The same with flags that may be wrong, as in a file or a game."""
    return board_of(rows, total).with_flags("check")


def shown(layout):
    """The number that each cell would show."""
    padded = np.pad(layout, 1).astype(int)
    rows, cols = layout.shape
    return sum(padded[r : r + rows, c : c + cols] for r in range(3) for c in range(3)) - layout


def random_board(seed, most_covered=12, spoil=0.2):
    """A small board, with or without flags and total; about `spoil` of them have a wrong figure."""
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 6), rng.integers(2, 7)
    layout = rng.random(shape) < rng.uniform(0.1, 0.5)
    grid = np.where(layout | (rng.random(shape) < rng.uniform(0.2, 0.8)), COVERED, shown(layout))
    if rng.random() < 0.5:
        grid[layout & (rng.random(shape) < 0.3)] = FLAG
    for row, col in rng.permutation(np.argwhere(grid == COVERED))[most_covered:]:
        grid[row, col] = FLAG if layout[row, col] else shown(layout)[row, col]
    total = int(layout.sum()) if rng.random() < 0.7 else None
    if rng.random() < spoil / 2:
        grid[rng.integers(shape[0]), rng.integers(shape[1])] = rng.choice([0, 1, 2, 3, FLAG])
    if rng.random() < spoil / 2:
        total = int(rng.integers(0, grid.size + 1))
    return Board.from_array(grid, total)


def all_layouts(board):
    """Every layout that fits, flags included: a bool array (layouts, rows, cols)."""
    covered = board.grid == COVERED
    choices = np.array(list(product([False, True], repeat=covered.sum())), bool)
    layouts = np.repeat((board.grid == FLAG)[None], len(choices), axis=0)
    layouts[:, covered] = choices
    fits = np.ones(len(layouts), bool)
    for row, col in np.argwhere(board.grid < COVERED):
        around = layouts[:, max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]
        fits &= around.sum(axis=(1, 2)) == board.grid[row, col]
    if board.total_mines is not None:
        fits &= layouts.sum(axis=(1, 2)) == board.total_mines
    return layouts[fits]


def puzzle(rows, cols, seed, revealed=0.3, density=0.2):
    """A board with this share of its safe cells revealed at random, as printed puzzles have."""
    rng = np.random.default_rng(seed)
    layout = rng.random((rows, cols)) < density
    seen = ~layout & (rng.random((rows, cols)) < revealed)
    return Board.from_array(np.where(seen, shown(layout), COVERED), int(layout.sum()))


def lattice(side, seed=0):
    """A number on every second cell of every second row: too entangled to count."""
    layout = np.random.default_rng(seed).random((side, side)) < 0.35
    layout[1::2, 1::2] = False
    grid = np.full((side, side), COVERED)
    grid[1::2, 1::2] = shown(layout)[1::2, 1::2]
    return Board.from_array(grid, int(layout.sum())), layout
