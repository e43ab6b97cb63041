"""Proving each tile against its truth table and mine count, by listing all of its layouts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ortools.sat.python.cp_model import CpModel, LinearExpr

from cpmines.board import COVERED, STEPS, Cell
from cpmines.budget import Budget
from cpmines.model.search import enumerate_solutions
from cpmines.reduction.pieces import Tile
from cpmines.reduction.tiles import TILES


@dataclass(frozen=True)
class Gadget:
    """What the layouts of one tile show."""

    name: str
    rows: int
    cols: int
    inputs: str
    """The sides, of W and N, where signals come in."""
    outputs: str
    table: tuple[tuple[str, str], ...]
    """The input and output signals of each layout."""
    mines: tuple[int, ...]
    """Every mine count that occurs."""
    proved: bool
    """Whether all is as the tile states: its table, one layout a row, its letters and mines."""
    layouts: tuple[frozenset[Cell], ...] = field(default=(), repr=False)
    """The mines for each row of `table`. A cell that faces a port lies just off the tile."""

    def __bool__(self) -> bool:
        return self.proved


def verify_gadgets() -> tuple[Gadget, ...]:
    """Prove every tile, taking its flags as unknown and its input pairs to hold one mine each."""
    return tuple(map(prove_tile, TILES))


def prove_tile(tile: Tile) -> Gadget:
    incoming = [tile.ports[side] for side in tile.inputs]
    outgoing = [tile.ports[side] for side in tile.outputs]
    not_its_own = {cell for port in incoming for cell in port} if tile.wired else set()

    def signals(layout: frozenset[Cell]) -> tuple[str, str]:
        return _signals(tile, tile.inputs, layout), _signals(tile, tile.outputs, layout)

    layouts = tuple(sorted(_layouts(tile), key=signals))
    table = tuple(map(signals, layouts))
    mines = tuple(sorted({len(layout - not_its_own) for layout in layouts}))
    as_drawn = True
    for layout, (inputs, _) in zip(layouts, table, strict=True):
        as_drawn &= layout & tile.symbols.keys() == _mines_as_drawn(tile, inputs)
        as_drawn &= not tile.wired or all(len(layout & set(port)) == 1 for port in outgoing)
    proved = as_drawn and list(table) == sorted(tile.table.items()) and mines == (tile.mines,)
    rows, cols = tile.grid.shape
    return Gadget(tile.name, rows, cols, tile.inputs, tile.outputs, table, mines, proved, layouts)


def _layouts(tile: Tile) -> list[frozenset[Cell]]:
    """Each set of mines, on the tile and the cells facing it, that meets the tile's numbers."""
    model = CpModel()
    mine = {cell: model.new_bool_var("") for cell, shown in tile.alone.items() if shown >= COVERED}
    for row, col in tile.alone.keys() - mine.keys():
        around = {(row + down, col + right) for down, right in STEPS} & mine.keys()
        shown = tile.alone[row, col]
        model.add_linear_constraint(LinearExpr.sum([mine[cell] for cell in around]), shown, shown)
    for side in tile.inputs if tile.wired else "":
        model.add_exactly_one(mine[cell] for cell in tile.ports[side])

    layouts: list[frozenset[Cell]] = []

    def keep(solution: Sequence[int]) -> None:
        layouts.append(frozenset(cell for cell in mine if solution[mine[cell].index]))

    enumerate_solutions(model, keep, Budget(), brief=True)
    return layouts


def _mines_as_drawn(tile: Tile, inputs: str) -> set[Cell]:
    return {
        cell
        for cell, symbol in tile.symbols.items()
        if symbol == "*" or (symbol.isalpha() and tile.letter_holds_mine(symbol, inputs))
    }


def _signals(tile: Tile, sides: str, layout: frozenset[Cell]) -> str:
    return "".join("1" if tile.signal_cell(side) in layout else "0" for side in sides)
