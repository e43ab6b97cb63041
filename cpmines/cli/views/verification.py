"""What `verify` found: of a formula and its grid, or of the tiles."""

from collections.abc import Iterator, Mapping, Sequence

import cpmines
from cpmines.board import COVERED, FLAG, Board, Cell
from cpmines.reduction.formula import Formula
from cpmines.reduction.pieces import Tile
from cpmines.reduction.states import State, states_of, summary
from cpmines.reduction.verification import Verification
from cpmines.support.words import digits

_ROW = "{:6}  {:4}  {:5}  {:23}  {:5}  {}"
_PANEL_WIDTH = 20
_SYMBOLS = {0: ".", COVERED: "o", FLAG: "F"}
_KEY = (
    "* mine   o no mine   F flag, a mine in every state   . zero",
    "A signal is 1 when the cell in brackets holds a mine.",
)


def findings(
    found: Verification, formula: Formula, board: Board, *, counted: bool
) -> Iterator[str]:
    formula_is = {True: "satisfiable", False: "unsatisfiable", None: "unknown"}
    grid_is = {True: "consistent", False: "inconsistent", None: "unknown"}
    yield f"Formula: {formula_is[found.satisfiable]}"
    yield f"Grid: {grid_is[found.consistent]}"
    if found.assignment:
        yield f"Assignment: {' '.join(map(str, found.assignment))}"
    if counted:
        yield _count("Models over all variables" if formula.projected else "Models", found.models)
        if board.total_mines is not None:
            yield _count(f"Layouts with {board.total_mines} mines", found.solutions)
        yield _count("Layouts with any total", found.solutions_without_total)
    if found.agree and not found.is_reduction:
        yield "The grid is not the formula's reduction, but they match one to one."
    if found.agree is not None:
        yield "They agree." if found.agree else f"They disagree: {found.reason}."


def gadget_table(gadgets: Sequence["cpmines.Gadget"]) -> Iterator[str]:
    yield _ROW.format("Tile", "Size", "Ports", "Layouts", "Mines", "Verdict")
    for gadget in gadgets:
        size, ports = f"{gadget.cols}x{gadget.rows}", f"{gadget.inputs}>{gadget.outputs}"
        table = " ".join(map(">".join, gadget.table))
        mines = ",".join(map(str, gadget.mines))
        verdict = "proved" if gadget.proved else "FAILED"
        yield _ROW.format(gadget.name, size, ports, table, mines, verdict)


def gadget_states(proofs: Mapping[Tile, "cpmines.Gadget"]) -> Iterator[str]:
    """Each tile once for each of its layouts, side by side."""
    for tile, gadget in proofs.items():
        yield from ("", f"{tile.name}: {tile.purpose}. {summary(gadget)}", "")
        for parts in zip(*(_panel(tile, state) for state in states_of(gadget)), strict=True):
            yield "".join(part.ljust(_PANEL_WIDTH) for part in parts).rstrip()
    yield from ("", *_KEY)


def _panel(tile: Tile, state: State) -> Iterator[str]:
    yield " " + state.caption(">")
    rows, cols = (sorted(set(places)) for places in zip(*tile.alone, strict=True))
    for row in rows:
        line = list(f" {' '.join(_symbol(tile, state, (row, col)) for col in cols)} ")
        for at, col in map(tile.signal_cell, tile.ports):
            if at == row:
                left = 2 * cols.index(col)
                line[left], line[left + 2] = "[", "]"
        yield "".join(line)


def _symbol(tile: Tile, state: State, cell: Cell) -> str:
    if (shown := tile.alone.get(cell)) is None:
        return " "
    return "*" if shown == COVERED and cell in state.mines else _SYMBOLS.get(shown, str(shown))


def _count(label: str, count: int | None) -> str:
    return f"{label}: {'unknown' if count is None else digits(count)}"
