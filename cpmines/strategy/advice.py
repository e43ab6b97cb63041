"""The best next click on a board, and why."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from cpmines.board import COVERED, FLAG, Board, Cell, check_board, count_around, covered_cell
from cpmines.budget import Budget, TimeLimit
from cpmines.engines import solve
from cpmines.engines.density import Density, DensityChoice, density_of
from cpmines.engines.flags import facts_behind
from cpmines.errors import InconsistentBoard, InputError, LimitReached
from cpmines.result import ALMOST_ALWAYS, ALMOST_NEVER, Result, safety_of
from cpmines.strategy.moves import Advice, Assessment, Method, Move
from cpmines.strategy.settings import Strategy, is_searchable, strategy_named, suited
from cpmines.strategy.wording import reason_for

_MOST_LISTED = 8
_MOST_CELLS = 250_000  # Past this, a recount for every number of every candidate is too slow.


def advise(
    board: Board,
    strategy: str = "deep",
    *,
    cell: Cell | None = None,
    time_limit: TimeLimit = None,
    density: DensityChoice = "auto",
) -> Advice:
    """The best click; or, given a `cell`, the same figures for that one.

    `density` weighs the layouts of a board that has no total, as in `solve`.

    Raises `InconsistentBoard` if no layout fits. When a limit cuts the work short, the advice is
    not `complete`; if it leaves none to give, `LimitReached` is raised.
    """
    check_board(board)
    settings = suited(strategy_named(strategy), board.grid.size, board.total_mines)
    asked = None if cell is None else covered_cell(board, cell)
    budget = Budget.of(time_limit)
    result = solve(board, "dp", budget, density=density)
    weighing = density_of(density) if board.total_mines is None else None
    board = facts_behind(board, result)
    if asked:
        covered_cell(board, asked)  # Checked again, since a flag on it may now be proved.
    assessment, limit, values = _by_safety(board, result, asked), result.limit, {}
    if _needs_analysis(result, settings, assessment.method):
        with budget.paused():
            from cpmines.strategy.analysis import analyse
        safe = assessment.moves[0].cell if assessment.method == "safe" else None
        try:
            analysed = analyse(board, result, settings, weighing, safe, asked, budget)
            assessment = analysed or assessment
        except LimitReached as error:
            limit = error.limit

    move = next(move for move in assessment.moves if asked in (None, move.cell))
    if result.complete:
        try:
            values = number_chances(board, move.cell, move.safety, weighing, budget)
            move = replace(move, dead=len(values) == 1)
        except LimitReached as error:
            limit = error.limit
    return Advice(
        **vars(move),
        best=assessment.moves[0].cell,
        method=assessment.method,
        reason=reason_for(move, assessment, result),
        values=values,
        alternatives=tuple(other for other in assessment.moves if other.cell != move.cell),
        layouts=assessment.layouts,
        nodes=assessment.nodes,
        limit=limit,
        unproved_flags=result.unproved_flags,
        wrong_flags=result.wrong_flags,
        density=result.density,
    )


def number_chances(
    board: Board, cell: Cell, safety: float, density: Density | None, budget: Budget
) -> dict[int, float]:
    """The chance of each number that the cell can show, by a count with that number revealed."""
    from cpmines.engines.dp.driver import log_layouts  # `solve` has loaded it.

    neighbours = [int(board.grid[near]) for near in board.neighbours(cell)]
    grid, logs = board.grid.copy(), {}
    for mines in range(neighbours.count(COVERED) + 1):
        grid[cell] = number = neighbours.count(FLAG) + mines
        with suppress(InconsistentBoard):
            logs[number] = log_layouts(grid, board.total_mines, budget, density)
    weights = {number: math.exp(log - max(logs.values())) for number, log in logs.items()}
    whole = math.fsum(weights.values())
    if len(weights) == 1:
        return dict.fromkeys(weights, safety)
    return {
        number: min(max(safety * weight / whole, ALMOST_NEVER), ALMOST_ALWAYS)
        for number, weight in weights.items()
    }


def _by_safety(board: Board, result: Result, asked: Cell | None) -> Assessment:
    """The safest cells, in reading order where they tie; or only the safe ones, if any are."""
    chances, safe = result.probabilities, result.is_safe
    if result.limit is not None and (not safe.any() or (asked and np.isnan(chances[asked]))):
        message = f"{result.limit}, so the chances that advice needs are unknown"
        raise LimitReached(message, result.limit.cause)
    if safe.any():
        # The more covered neighbours, the more a number may tell.
        order = np.where(safe, -count_around(board.covered), np.nan)
    else:
        # Rounding makes equal chances tie, and rounding their logs keeps tiny ones apart.
        order = np.log(np.where(result.is_mine, np.nan, chances)).round(10)
    places = np.flatnonzero(~np.isnan(order))
    if not len(places):
        raise InputError("there is nothing left to click: every safe cell is open")
    places = places[np.argsort(order.flat[places], kind="stable")[:_MOST_LISTED]]
    cells = [divmod(place, board.cols) for place in places.tolist()]
    cells += [asked] if asked and asked not in cells else []
    moves = [Move(cell=cell, safety=safety_of(chances[cell])) for cell in cells]
    return Assessment("safe" if safe.any() else "safest", moves)


def _needs_analysis(result: Result, strategy: Strategy, method: Method) -> bool:
    if not result.complete or not strategy.candidates or result.probabilities.size > _MOST_CELLS:
        return False
    return is_searchable(result, strategy) or method != "safe"
