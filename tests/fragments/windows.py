"""Fragments cut from whole boards, and a brute force that knows nothing of their model."""

from itertools import product

import numpy as np

from cpmines import COVERED, FLAG, Board, Puzzle
from tests.boards import players_board, random_board

EDGES = ("top", "bottom", "left", "right")


def fragment_of(rows, edges="all"):
    return Puzzle.from_board(players_board(rows)).with_open_edges(edges)


def window(board, top, left, rows, cols):
    """A part of a board, with only the edges open that were cut."""
    is_cut = top > 0, top + rows < board.rows, left > 0, left + cols < board.cols
    part = Board(board.grid[top : top + rows, left : left + cols], None, board.flags_trusted)
    edges = [edge for edge, cut in zip(EDGES, is_cut, strict=True) if cut]
    return Puzzle.from_board(part).with_open_edges(edges)


def random_window(board, rng, longest):
    """The window, and where its top left cell lies."""
    rows, cols = (rng.integers(1, min(side, longest) + 1) for side in board.grid.shape)
    top, left = rng.integers(board.rows - rows + 1), rng.integers(board.cols - cols + 1)
    return window(board, top, left, rows, cols), (top, left)


def unknown_cells(fragment):
    """The covered cells, and then the unseen ones."""
    edges, inside = fragment.open_edges, list(product(range(fragment.rows), range(fragment.cols)))
    rows = range(-("top" in edges), fragment.rows + ("bottom" in edges))
    cols = range(-("left" in edges), fragment.cols + ("right" in edges))
    covered = [cell for cell in inside if fragment.grid[cell] == COVERED]
    return covered + [cell for cell in product(rows, cols) if cell not in inside]


def small_fragment(seed):
    """One that brute force can take, with trusted flags. Some are inconsistent."""
    rng = np.random.default_rng(seed)
    while True:
        fragment, _ = random_window(random_board(rng.integers(10**6), spoil=0.5), rng, 4)
        fragment = fragment.with_open_edges([edge for edge in EDGES if rng.random() < 0.5])
        if fragment.open_edges and fragment.revealed.any() and len(unknown_cells(fragment)) <= 14:
            return fragment


def fillings(fragment):
    """The unknown cells, and a row for each way to fill them that fits. Flags are mines."""
    cells = unknown_cells(fragment)
    rows = np.arange(2 ** len(cells))[:, None] >> np.arange(len(cells)) & 1
    for row, col in np.argwhere(fragment.revealed):
        near = [at for at, (r, c) in enumerate(cells) if max(abs(r - row), abs(c - col)) == 1]
        flags = sum(fragment.grid[cell] == FLAG for cell in fragment.neighbours((row, col)))
        rows = rows[rows[:, near].sum(axis=1) + flags == fragment.grid[row, col]]
    return cells, rows
