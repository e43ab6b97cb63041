"""Following the signals through a circuit, to say what each covered cell stands for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from cpmines.board import Cell
from cpmines.reduction.pieces import Tile
from cpmines.reduction.placement import Placed
from cpmines.reduction.tiles import NEG, OR, POS


class Signal(NamedTuple):
    """Variable `x<number>` or the output of gate `g<number>`; `x0` is the constant false."""

    kind: str
    number: int
    negated: bool = False

    def flipped(self, flip: bool = True) -> "Signal":
        return Signal(self.kind, self.number, self.negated != flip)


NEVER = Signal("x", 0)


class Wire(NamedTuple):
    start: Cell
    end: Cell
    signal: Signal


@dataclass
class Trace:
    mine_when: dict[Cell, Signal] = field(default_factory=dict)
    """For each cell on a wire; the inner cells of gates are left out."""
    gates: list[tuple[Signal, ...]] = field(default_factory=list)
    """What each gate ORs together, from `g1` on."""
    wires: list[Wire] = field(default_factory=list)


def trace(pieces: Iterable[Placed]) -> Trace:
    found = Trace()
    tiles = []
    for placed in pieces:
        if isinstance(placed.piece, Tile):
            tiles.append((placed, placed.piece))
        elif placed.variable is not None:
            (cell,) = map(placed.at, placed.piece.letters)
            found.mine_when[cell] = Signal("x", placed.variable, negated=True)
    # Signals run only east and south, so in this order each tile's inputs are known.
    for placed, tile in sorted(tiles, key=lambda pair: (pair[0].col, pair[0].row)):
        _trace_tile(placed, tile, found)
    return found


def _trace_tile(placed: Placed, tile: Tile, found: Trace) -> None:
    ports = tile.ports
    inputs = [found.mine_when[placed.at(ports[side].facing)].flipped() for side in tile.inputs]
    signals = dict(zip("ab", inputs, strict=False))
    if tile in (OR, POS, NEG):
        operands = inputs[0], inputs[1].flipped(tile is NEG)
        found.gates.append(tuple(operand for operand in operands if operand != NEVER))
        gate = Signal("g", len(found.gates))
        signals |= {"q": gate.flipped()} if tile is NEG else {"o": gate}
    for cell, letter in tile.letters.items():
        if letter.lower() in signals:
            found.mine_when[placed.at(cell)] = signals[letter.lower()].flipped(letter.isupper())

    centre = placed.at(_centre(tile))
    for side, (cell, facing) in ports.items():
        signal = found.mine_when[placed.at(cell)].flipped(side in tile.outputs)
        found.mine_when[placed.at(facing)] = found.mine_when[placed.at(cell)].flipped()
        found.wires.append(Wire(centre, placed.at(facing), signal))


@cache
def _centre(tile: Tile) -> Cell:
    """Where the lines through a tile's ports meet."""
    rows, cols = tile.grid.shape
    row = next((port.cell[0] for side, port in tile.ports.items() if side in "WE"), rows // 2)
    col = next((port.cell[1] for side, port in tile.ports.items() if side in "NS"), cols // 2)
    return row, col
