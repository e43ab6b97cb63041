"""Reading the picture of a piece of a grid.

`*` is a flag and a letter is a covered cell. A digit (`.` is 0) is a number that counts only its
*covered* neighbours: the flags beside it are added once the whole grid is laid out.

A lower-case letter holds a mine when its function in `LETTERS` is true, and an upper-case letter
when it is false. A letter on the edge is a *port*. It shares one mine with the port that faces
it: the mine is on the receiving side (west or north) when the signal is true.

A tile's `mines` are its flags, its inner mines, and one for each port that sends a signal. They
are the same in every state, which is what fixes the total before anything is solved.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cpmines.board import COVERED, FLAG, Cell, Grid, count_around

LETTERS = {"a": "0011", "b": "0101", "o": "0111", "n": "0001", "p": "0010", "q": "0100"}
"""Each function's value where the tile's first and second inputs are 00, 01, 10 and 11."""
SIDES = {"W": (0, -1), "N": (-1, 0), "E": (0, 1), "S": (1, 0)}
"""The step that leaves a tile by each side."""


class Port(NamedTuple):
    cell: Cell
    facing: Cell


@dataclass(frozen=True, eq=False)
class Piece:
    """A picture to paste, and what it adds to the total."""

    name: str
    picture: str
    mines: int

    @cached_property
    def symbols(self) -> dict[Cell, str]:
        lines = enumerate(self.picture.split())
        return {(row, col): symbol for row, line in lines for col, symbol in enumerate(line)}

    @cached_property
    def letters(self) -> dict[Cell, str]:
        return {cell: symbol for cell, symbol in self.symbols.items() if symbol.isalpha()}

    @cached_property
    def grid(self) -> Grid:
        codes = {"*": FLAG, ".": 0} | {str(digit): digit for digit in range(9)}
        lines = self.picture.split()
        return np.array([[codes.get(symbol, COVERED) for symbol in row] for row in lines], np.int8)


@dataclass(frozen=True, eq=False)
class Tile(Piece):
    """A gate. `table` maps the signals at its `inputs` (compass sides) to those at its `outputs`.

    Inputs that are not in the table have no layout. A tile that is not `wired` stands alone: no
    cell faces its ports, and a mine on any of them means true.
    """

    purpose: str
    inputs: str
    outputs: str
    table: dict[str, str]
    wired: bool = True

    @cached_property
    def ports(self) -> dict[str, Port]:
        rows, cols = self.grid.shape
        return {
            side: Port((row, col), (row + down, col + right))
            for side, (down, right) in SIDES.items()
            for row, col in self.letters
            if side in self.inputs + self.outputs
            and not (0 <= row + down < rows and 0 <= col + right < cols)
        }

    @cached_property
    def alone(self) -> dict[Cell, int]:
        """What a player sees of the tile by itself, with the covered cells that face its ports."""
        shown = self.grid + count_around(self.grid == FLAG) * (self.grid < COVERED)
        facing = {port.facing: COVERED for port in self.ports.values() if self.wired}
        return {cell: int(shown[cell]) for cell in self.symbols} | facing

    def signal_cell(self, side: str) -> Cell:
        """The cell that holds a mine when the signal at this side is true."""
        port = self.ports[side]
        return port.facing if self.wired and side in self.outputs else port.cell

    def letter_holds_mine(self, letter: str, inputs: str) -> bool:
        return (LETTERS[letter.lower()][int(inputs.ljust(2, "0"), 2)] == "1") == letter.islower()
