"""The best next click on a board, and why."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from cpmines.board import FLAG, Board, Cell, Minefield, count_around, covered_cell
from cpmines.budget import Budget, TimeLimit
from cpmines.engines import solve_promptly
from cpmines.engines.density import DensityChoice, density_of
from cpmines.engines.flags import facts_behind
from cpmines.engines.numbers import number_chances
from cpmines.errors import InputError, LimitReached, memory_as_limit
from cpmines.puzzle import board_or_fragment
from cpmines.reasons.explanation import steps_to
from cpmines.result import Result, safety_of
from cpmines.strategy.fifty_fifties import find_fifty_fifties
from cpmines.strategy.moves import Advice, Assessment, Groups, Move
from cpmines.strategy.settings import Strategy, has_at_most, strategy_named, suited
from cpmines.strategy.wording import reason_for, safest_cells

_MOST_LISTED = 8
_PROOF_SECONDS = 2
_MOST_CELLS = 250_000  # Past this, a recount for every number of every candidate is too slow.


@memory_as_limit()
def advise(
    board: Minefield,
    strategy: str = "deep",
    *,
    cell: Cell | None = None,
    time_limit: TimeLimit = None,
    density: DensityChoice = "auto",
) -> Advice:
    """The best click; or, given a `cell`, the same figures for that one.

    `density` weighs the layouts of a board that has no total, as in `solve`. Of a fragment, the
    advice is a safe cell or else the safest, since looking ahead needs the whole board.

    Raises `InconsistentBoard` if no layout fits. When a limit cuts the work short, the advice is
    not `complete`; if it leaves none to give, `LimitReached` is raised.
    """
    board = board_or_fragment(board)
    settings = suited(strategy_named(strategy), board.grid.size, board.total_mines)
    asked = None if cell is None else covered_cell(board, cell)
    budget = Budget.of(time_limit)
    weighing = density_of(density)
    weighing = weighing if board.total_mines is None else None
    result = solve_promptly(board, budget, weighing, hurried=True)
    board = facts_behind(board, result)
    if asked:
        covered_cell(board, asked)  # Checked again, since a flag on it may now be proved.
    assessment, limit = _by_safety(board, result, asked), result.limit
    if result.complete and settings.candidates and isinstance(board, Board):
        try:
            if assessment.method == "safe":
                assessment = _with_win_chances(assessment, board, result, settings, budget)
            elif board.grid.size <= _MOST_CELLS:
                with budget.paused():
                    from cpmines.strategy.analysis import analyse
                    from cpmines.support.compiled.notices import told_before_compiling
                with told_before_compiling(safest_cells(assessment)):
                    analysed = analyse(board, result, settings, weighing, asked, budget)
                assessment = analysed or assessment
        except LimitReached as error:
            limit = error.limit

    move = next(move for move in assessment.moves if asked in (None, move.cell))
    values: dict[int, float] = {}
    unavoidable: Groups = ()
    if result.complete:
        try:
            if isinstance(board, Board):
                unavoidable = find_fifty_fifties(board, result, budget)
            values = number_chances(board, result, move.cell, weighing, budget)
            move = replace(move, dead=len(values) == 1)
        except LimitReached as error:
            limit = error.limit
    steps = []
    if result.is_safe[move.cell] or result.is_mine[move.cell]:
        with suppress(LimitReached):  # The advice is complete without its proof.
            steps = steps_to(board, move.cell, result, budget.at_most(_PROOF_SECONDS))
    return Advice(
        **vars(move),
        best=assessment.moves[0].cell,
        method=assessment.method,
        reason=reason_for(move, assessment, result, unavoidable, steps),
        values=values,
        alternatives=tuple(other for other in assessment.moves if other.cell != move.cell),
        layouts=assessment.layouts,
        nodes=assessment.nodes,
        fifty_fifties=unavoidable,
        limit=limit,
        unproved_flags=result.unproved_flags,
        wrong_flags=result.wrong_flags,
        density=result.density,
    )


def _by_safety(board: Minefield, result: Result, asked: Cell | None) -> Assessment:
    """The safest cells, in reading order where they tie; or only the safe ones, if any are."""
    chances, safe, is_fragment = result.probabilities, result.is_safe, not isinstance(board, Board)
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
        where = " in this fragment" if is_fragment else ""
        raise InputError(f"there is nothing left to click{where}: every safe cell is open")
    places = places[np.argsort(order.flat[places], kind="stable")[:_MOST_LISTED]]
    cells = [divmod(place, board.cols) for place in places.tolist()]
    cells += [asked] if asked and asked not in cells else []
    moves = [Move(cell=cell, safety=safety_of(chances[cell])) for cell in cells]
    return Assessment("safe" if safe.any() else "safest", moves, is_fragment=is_fragment)


def _with_win_chances(
    safe: Assessment, facts: Board, result: Result, strategy: Strategy, budget: Budget
) -> Assessment:
    """Add the chances to win to advice on a safe cell, if a short search can find them."""
    with budget.paused():
        from cpmines.strategy.exact import uncompiled

    few_layouts = has_at_most(min(strategy.endgame_layouts, uncompiled.MOST_LAYOUTS), result)
    if not few_layouts or np.count_nonzero(facts.covered & ~result.is_mine) > uncompiled.MOST_CELLS:
        return safe
    flagged = Board(np.where(result.is_mine, FLAG, facts.grid), facts.total_mines)
    search, moves = uncompiled.UncompiledSearch(flagged, budget), list(safe.moves)
    with suppress(uncompiled.GaveUp):
        for place, move in enumerate(safe.moves):
            # A safe click loses nothing, so all of them win as much as the first.
            cell = safe.moves[0].cell if move.safety == 1 else move.cell
            chance = search.win_chance(cell)
            moves[place] = replace(move, win_chance=chance, dead=search.is_dead(move.cell))
    if moves[0].win_chance is None:
        return safe
    return replace(safe, moves=moves, layouts=search.layouts, nodes=search.nodes)
