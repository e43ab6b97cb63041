"""Running the reduction backwards: solve the grid as any board, and compare it with the formula."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cpmines.board import Board, Mask, check_board
from cpmines.budget import Budget, TimeLimit
from cpmines.engines import find_layout
from cpmines.engines.flags import doubted_flags, facts_without
from cpmines.errors import Limit, LimitReached, memory_as_limit
from cpmines.reduction.building import reduce
from cpmines.reduction.formula import Formula, check_formula
from cpmines.reduction.identity import first_difference
from cpmines.reduction.placement import VARIABLE_ROW, variable_cells
from cpmines.support.words import counted_noun, digits


@dataclass(frozen=True)
class Verification:
    """How a grid compares with a formula. What was not asked for, or not reached, is None."""

    satisfiable: bool | None = None
    """The formula's verdict, solved directly."""
    consistent: bool | None = None
    """Whether the grid has a layout."""
    agree: bool | None = None
    is_reduction: bool = True
    """Whether the grid is the formula's own, in either layout, with flags taken as covered."""
    assignment: tuple[int, ...] | None = None
    """The true literals, read from one layout of the grid."""
    models: int | None = field(default=None, repr=False)
    solutions: int | None = field(default=None, repr=False)
    solutions_without_total: int | None = field(default=None, repr=False)
    reason: str | None = None
    """Why they disagree."""
    limit: Limit | None = None
    """Which limit ended the work, in words; None if none did."""

    @property
    def complete(self) -> bool:
        return self.limit is None

    def __bool__(self) -> bool:
        """Whether the grid was shown to agree with the formula."""
        return self.agree is True


@memory_as_limit()
def verify(
    formula: Formula,
    board: Board | None = None,
    *,
    layout: str = "layered",
    count: bool = False,
    time_limit: TimeLimit = None,
) -> Verification:
    """Compare a formula with `board`, or else with its own grid in `layout`.

    With `count`, the layouts, with the mine total and without, must match the models one to one.
    A grid that is not the formula's reduction needs `count` to pass, and at least one layout.
    """
    check_formula(formula)
    if board is not None:
        check_board(board)
    budget = Budget.of(time_limit)
    difference = None if board is None else first_difference(formula, board)
    if board is None:
        board = reduce(formula, layout).board
    elif not board.flags_trusted:
        board = facts_without(board, doubted_flags(board))
    found = start = Verification(is_reduction=difference is None)
    try:
        with memory_as_limit():
            for found in _findings(formula, board, count, start, budget):  # noqa: B007
                pass
    except LimitReached as error:
        found = replace(found, limit=error.limit)
    reason = _disagreement(formula, board, found)
    # Only counting can pass another grid, and only if it has a layout. Otherwise any impossible
    # grid would agree with any unsatisfiable formula.
    may_pass = count and not reason and found.consistent is not False
    total_is_named = difference and difference.only_in_total and found.reason
    if difference and not may_pass and not total_is_named:
        unlike = f"the grid is not the formula's reduction: {difference.text}"
        reason = f"{reason}; {unlike}" if reason else unlike
    if reason:
        return replace(found, agree=False, reason=reason)
    return found if found.limit else replace(found, agree=True)


def _findings(
    formula: Formula, board: Board, count: bool, found: Verification, budget: Budget
) -> Iterator[Verification]:
    """All that is known after each step, so that a time limit loses only the last."""
    with budget.paused():  # These load OR-Tools.
        from cpmines.reduction.assignments import count_assignments, count_layouts, find_stray
        from cpmines.reduction.direct import count_models, is_satisfiable

    yield (found := replace(found, satisfiable=is_satisfiable(formula, budget)))
    mines = find_layout(board, budget)
    yield (found := replace(found, consistent=mines is not None))
    if not _has_the_variables(formula, board):
        return
    if mines is not None:
        yield (found := replace(found, assignment=_assignment(board, mines)))
    elif found.satisfiable and board.total_mines is not None:
        fits = find_layout(board.with_total(None), budget) is not None
        cause = f"the grid has layouts, but none with its total of {board.total_mines} mines"
        yield (found := replace(found, reason=cause if fits else None))
    if count:
        yield (found := replace(found, models=count_models(formula, budget)))
        solutions = count_layouts(board, budget) if found.consistent else 0
        yield (found := replace(found, solutions=solutions))
        without_total = count_layouts(board.with_total(None), budget)
        yield (found := replace(found, solutions_without_total=without_total))
        # A grid may have the right number of layouts, and still the wrong ones.
        if not (solutions and found.models == solutions == without_total):
            return
        if (stray := find_stray(formula, board, budget)) is not None:
            yield replace(found, assignment=_assignment(board, stray))
        elif not found.is_reduction and (given := count_assignments(board, budget)) < solutions:
            some = f"its {digits(solutions)} layouts give only {counted_noun(given, 'assignment')}"
            yield replace(found, reason=f"the grid misses a model: {some}")


def _assignment(board: Board, mines: Mask) -> tuple[int, ...]:
    cells = enumerate(variable_cells(board), start=1)
    return tuple(variable if mines[cell] else -variable for variable, cell in cells)


def _has_the_variables(formula: Formula, board: Board) -> bool:
    cells = len(variable_cells(board))
    if not formula.variables and formula.clauses:
        return cells <= 1  # The layered grid of an empty clause needs a variable of its own.
    return cells == formula.variables


def _disagreement(formula: Formula, board: Board, found: Verification) -> str | None:
    if not _has_the_variables(formula, board):
        return (
            f"row {VARIABLE_ROW} of the grid needs one covered cell for each variable: "
            f"{formula.variables:,}, not {len(variable_cells(board)):,}"
        )
    if found.satisfiable and found.consistent is False:
        return found.reason or "the formula is satisfiable, but no layout fits the grid"
    if found.consistent and not found.satisfiable:
        return "the formula is unsatisfiable, but the grid has a layout"
    if found.assignment:
        true = set(found.assignment)
        for number, clause in enumerate(formula.clauses, start=1):
            if true.isdisjoint(clause):
                literals = " ".join(map(str, clause))
                return f"the assignment read from the grid makes clause {number} ({literals}) false"
    if found.models is None:
        return None
    for layouts, cause in (
        (found.solutions, "the counts differ"),
        (found.solutions_without_total, "the numbers do not fix the mine total: without it"),
    ):
        if layouts is not None and layouts != found.models:
            return f"{cause}: models {digits(found.models)}, layouts {digits(layouts)}"
    return found.reason
