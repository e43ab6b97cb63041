"""The CP-SAT model of a board in a user's hands, and its layouts one by one."""

from collections.abc import Iterable, Iterator
from itertools import compress
from typing import Any

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar

from cpmines.board import MINE, Cell, Minefield, cells_of, check_minefield, checked_cell
from cpmines.budget import Budget, TimeLimit
from cpmines.engines.methods import find_solution
from cpmines.errors import memory_as_limit
from cpmines.model.boards import BoardSystem, system_of
from cpmines.model.cpsat import plain_model
from cpmines.model.projection import distinct_solutions
from cpmines.puzzle import assumptions_of, labels_of
from cpmines.support.arguments import check_type


@memory_as_limit()
def to_cpsat(board: Minefield) -> tuple[CpModel, dict[Any, IntVar]]:
    """The textbook model, and its boolean for each covered cell. It is the caller's to change."""
    check_minefield(board)
    system = _system_with_flags_free(board, Budget())
    model = plain_model(system, Budget())
    boolean, labels = model.get_bool_var_from_proto_index, labels_of(board)
    mine = {system.cell(variable): boolean(variable) for variable in range(system.size)}
    for place in assumptions_of(board):
        mine[labels.name(place) if labels else place] = model.new_constant(
            int(board.grid[place] == MINE)
        )
    return model, mine


def layouts(
    board: Minefield, cells: Iterable[Any] | None = None, *, time_limit: TimeLimit = None
) -> Iterator[frozenset[Cell]]:
    """Each layout once, as its mined cells; or each way in which a layout can fill `cells`.

    They are found as they are asked for. The time limit runs from this call.
    """
    check_minefield(board)
    check_type(cells, Iterable | None, "a list of cells")
    labels, chosen = labels_of(board), np.full(board.grid.shape, cells is None)
    for cell in () if cells is None else cells:
        chosen[labels.place(cell) if labels else checked_cell(cell, board.rows, board.cols)] = True

    def search(budget: Budget) -> Iterator[frozenset[Cell]]:
        with memory_as_limit():
            system = _system_with_flags_free(board, budget)
            if (first := find_solution(system, budget)) is None:
                return
            known = cells_of(system.board.mined & chosen)
            known = list(map(labels.name, known)) if labels else known
            wanted = np.flatnonzero(chosen.ravel()[system.cells])
            model = plain_model(system, budget)
            names = list(map(system.cell, wanted.tolist()))
            # On a large board, CP-SAT might never find a first layout by itself.
            model.proto.solution_hint.vars.extend(range(system.size))
            model.proto.solution_hint.values.extend(first.astype(int).tolist())
            for solution in distinct_solutions(model, wanted, budget, lazy=True):
                yield frozenset([*known, *compress(names, solution)])

    return search(Budget.of(time_limit))


def _system_with_flags_free(board: Minefield, budget: Budget) -> BoardSystem:
    """A flag that is not trusted gets a variable, so that a proved one need not be sought."""
    return system_of(board if board.flags_trusted else board.without_flags(), budget)
