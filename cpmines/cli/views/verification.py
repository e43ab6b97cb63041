"""What `verify` found: of a formula and its grid, or of the tiles."""

from collections.abc import Iterator, Sequence

import cpmines
from cpmines.board import Board
from cpmines.reduction.formula import Formula
from cpmines.reduction.verification import Verification
from cpmines.support.words import digits

_ROW = "{:6}  {:4}  {:5}  {:23}  {:5}  {}"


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


def _count(label: str, count: int | None) -> str:
    return f"{label}: {'unknown' if count is None else digits(count)}"
