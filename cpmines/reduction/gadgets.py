"""Proving each tile against its truth table and mine count, by listing all of its layouts."""

from collections.abc import Sequence
from dataclasses import dataclass

from ortools.sat.python.cp_model import CpModel, LinearExpr

from cpmines.board import STEPS, Cell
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

    def __bool__(self) -> bool:
        return self.proved


def verify_gadgets() -> tuple[Gadget, ...]:
    """Prove every tile, taking its flags as unknown and its input pairs to hold one mine each."""
    return tuple(map(prove_tile, TILES))


def prove_tile(tile: Tile) -> Gadget:
    incoming = [tile.ports[side] for side in tile.inputs]
    outgoing = [tile.ports[side] for side in tile.outputs]
    not_its_own = {cell for port in incoming for cell in port} if tile.wired else set()
    table, mines, as_drawn = [], set(), True
    for layout in _layouts(tile):
        inputs = _signals(layout, [port.cell for port in incoming])
        outputs = _signals(layout, [port.facing if tile.wired else port.cell for port in outgoing])
        table.append((inputs, outputs))
        mines.add(len(layout - not_its_own))
        as_drawn &= layout & tile.symbols.keys() == _mines_as_drawn(tile, inputs)
        as_drawn &= not tile.wired or all(len(layout & set(port)) == 1 for port in outgoing)
    table.sort()
    proved = as_drawn and table == sorted(tile.table.items()) and mines == {tile.mines}
    rows, cols = tile.grid.shape
    return Gadget(
        tile.name, rows, cols, tile.inputs, tile.outputs, tuple(table), tuple(sorted(mines)), proved
    )


def _layouts(tile: Tile) -> list[set[Cell]]:
    """Each set of mines, on the tile and the cells facing it, that meets the tile's numbers."""
    flags = {cell for cell, symbol in tile.symbols.items() if symbol == "*"}
    ports = tile.ports if tile.wired else {}
    model = CpModel()
    unknown = [*flags, *tile.letters, *(port.facing for port in ports.values())]
    mine = {cell: model.new_bool_var("") for cell in unknown}
    for row, col in tile.symbols.keys() - mine.keys():
        around = {(row + down, col + right) for down, right in STEPS} & mine.keys()
        shown = int(tile.grid[row, col]) + len(around & flags)
        model.add_linear_constraint(LinearExpr.sum([mine[cell] for cell in around]), shown, shown)
    for side in ports.keys() & set(tile.inputs):
        model.add_exactly_one(mine[cell] for cell in ports[side])

    layouts: list[set[Cell]] = []

    def keep(solution: Sequence[int]) -> None:
        layouts.append({cell for cell in unknown if solution[mine[cell].index]})

    enumerate_solutions(model, keep, Budget(), brief=True)
    return layouts


def _mines_as_drawn(tile: Tile, inputs: str) -> set[Cell]:
    return {
        cell
        for cell, symbol in tile.symbols.items()
        if symbol == "*" or (symbol.isalpha() and tile.letter_holds_mine(symbol, inputs))
    }


def _signals(layout: set[Cell], cells: list[Cell]) -> str:
    return "".join("1" if cell in layout else "0" for cell in cells)
