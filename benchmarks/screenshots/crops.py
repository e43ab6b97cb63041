"""Judging random crops of a picture against its whole board."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image

import cpmines
from benchmarks.screenshots.chance import Chance
from cpmines import Board
from cpmines.formats.screenshot.lattice import Box, Lattice
from cpmines.reading import load

OUTCOMES = ("right", "refused", "misread", "false certain cell")
_FEWEST_CELLS = 3


def saved(picture: Image.Image, format: str = "PNG") -> bytes:
    picture.save(file := io.BytesIO(), format, compress_level=1)
    return file.getvalue()


def judge_crops(
    chance: Chance, picture: Image.Image, lattice: Lattice, board: Board, number: int
) -> Iterator[tuple[str, Box]]:
    """One of `OUTCOMES` for each crop. It is misread if a cell or a closed edge is wrong."""
    whole = cpmines.solve(board.without_flags())
    for _ in range(number):
        box = random_box(chance, lattice, picture.size)
        try:
            loaded = load(saved(picture.crop(box)), {"flags": "ignore"})
        except cpmines.InputError:
            yield "refused", box
            continue
        read, found = loaded.as_puzzle(), loaded.sighting.field.lattice
        top = round((box[1] + found.y.start - lattice.y.start) / lattice.y.pitch)
        left = round((box[0] + found.x.start - lattice.x.start) / lattice.x.pitch)
        bottom, right = top + read.rows, left + read.cols
        beyond = {
            "top": top,
            "bottom": board.rows - bottom,
            "left": left,
            "right": board.cols - right,
        }
        result = cpmines.solve(read)
        safe, mines = (
            {(row + top, col + left) for row, col in cells} for cells in (result.safe, result.mines)
        )
        if not (safe <= whole.safe and mines <= whole.mines):
            yield "false certain cell", box
        elif any(cells and edge not in read.open_edges for edge, cells in beyond.items()):
            yield "misread", box
        else:
            is_same = np.array_equal(read.grid, board.without_flags().grid[top:bottom, left:right])
            yield "right" if is_same else "misread", box


def random_box(chance: Chance, lattice: Lattice, size: tuple[int, int]) -> Box:
    """Each side falls anywhere on the board or beside it, and often just on a grid line."""
    spans = []
    for axis, length in zip(lattice, size, strict=True):
        low = chance.uniform(-2, axis.cells - _FEWEST_CELLS - 1)
        high = chance.uniform(max(low, 0) + _FEWEST_CELLS + 1, axis.cells + 2)
        ends = (round(end) if chance.happens(0.3) else end for end in (low, high))
        spans.append([min(length, max(0, round(axis.start + end * axis.pitch))) for end in ends])
    (left, right), (top, bottom) = spans
    return left, top, right, bottom
