"""Grid size, time and memory against formula size, and the merged model against the plain one.

The formulas are random 3-CNF in the sizes of SATLIB's `uf` sets, each with a planted model.
"""

import random
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

import cpmines
from benchmarks.child import in_fresh_process, peak_bytes
from benchmarks.report import duration, figure, print_table, timed
from cpmines import Board, Formula, LimitReached
from cpmines.budget import Budget
from cpmines.model.boards import system_of
from cpmines.model.cpsat import plain_model
from cpmines.model.search import is_feasible, new_solver

SIZES = ((20, 91), (35, 150), (50, 218), (75, 325), (100, 430))
COMPARED_SIZE = (50, 218)
PLAIN_SECONDS = 60
_SIZE_COLUMNS = "Layout", "Variables", "Clauses", "Grid", "Cells"


def planted_formula(variables: int, clauses: int, seed: int = 0) -> Formula:
    rng = random.Random(seed)
    model = {rng.choice((variable, -variable)) for variable in range(1, variables + 1)}
    found: list[list[int]] = []
    while len(found) < clauses:
        clause = [rng.choice((v, -v)) for v in rng.sample(range(1, variables + 1), 3)]
        if model.intersection(clause):
            found.append(clause)
    return Formula(variables, found)


def verify_merged(formula: Formula, board: Board) -> None:
    assert cpmines.verify(formula, board).agree


def solve_plain(formula: Formula, board: Board) -> None:
    """With CP-SAT's own presolve, without which it takes minutes, and spared the total."""
    model = plain_model(system_of(board.with_total(None)), Budget())
    with suppress(LimitReached):  # Then the time so far is a lower bound.
        is_feasible(new_solver(lean=False), model, Budget(PLAIN_SECONDS))


def measure(
    task: Callable[[Formula, Board], None], formula: Formula, layout: str
) -> tuple[tuple[int, int], float, float, int]:
    """The grid's shape, the CPU seconds to build it and for the task, and the peak memory."""
    reduction, building = timed(cpmines.reduce, formula, layout)
    _, solving = timed(task, formula, reduction.board)
    return reduction.board.grid.shape, building, solving, peak_bytes()


def print_growth(formulas: list[Formula]) -> None:
    *_, idle = in_fresh_process(measure, verify_merged, Formula(1, [[1]]), "layered")
    table = []
    for layout in ("layered", "compact"):
        for formula in formulas:
            (rows, cols), building, solving, peak = in_fresh_process(
                measure, verify_merged, formula, layout
            )
            cells = rows * cols
            sizes = layout, formula.variables, len(formula.clauses), f"{cols}x{rows}", f"{cells:,}"
            costs = duration(building), duration(solving), figure(peak / 1e6)
            rates = duration(solving / cells * 1e6), figure((peak - idle) / cells)
            table.append((*sizes, *costs, *rates))
    print_table(
        f"Reducing and verifying, in CPU time. Bytes per cell leave out the {idle / 1e6:.0f} MB "
        "of an idle process.",
        (*_SIZE_COLUMNS, "Reduce", "Verify", "Peak MB", "Per million cells", "Bytes per cell"),
        table,
    )


def print_comparison(formula: Formula) -> None:
    (rows, cols), _, merged, merged_peak = in_fresh_process(
        measure, verify_merged, formula, "layered"
    )
    *_, plain, plain_peak = in_fresh_process(measure, solve_plain, formula, "layered")
    print_table(
        f"Building and solving the model of a layered grid of {rows * cols:,} cells. "
        f"The plain search is cut off after {PLAIN_SECONDS} s.",
        ("Model", "CPU time", "Ratio", "Peak MB"),
        [
            ("merged (all of `verify`)", duration(merged), "1", figure(merged_peak / 1e6)),
            ("plain", duration(plain), figure(plain / merged), figure(plain_peak / 1e6)),
        ],
    )


def print_certainty(formula: Formula) -> None:
    table = []
    for layout in ("layered", "compact"):
        board = cpmines.reduce(formula, layout).board
        _, counting = timed(cpmines.solve, board)
        _, proving = timed(cpmines.must_guess, board)
        table.append((layout, duration(counting), duration(proving), figure(counting / proving)))
    print_table(
        f"On {formula.variables} variables, `must_guess` needs no count and `solve` tries one.",
        ("Layout", "`solve`", "`must_guess`", "Ratio"),
        table,
    )


@click.command(help=__doc__)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Use its .cnf files instead, and compare the models on the last by name.",
)
def main(folder: Path | None) -> None:
    if folder:
        formulas = [cpmines.read_formula(path) for path in sorted(folder.glob("*.cnf"))]
    else:
        formulas = [planted_formula(*size) for size in SIZES]
    print_growth(formulas)
    print_comparison(formulas[-1] if folder else planted_formula(*COMPARED_SIZE))
    print_certainty(formulas[0])


if __name__ == "__main__":
    main()
