"""What users get of the model itself: the `CpModel` of a board, and its layouts one by one."""

from collections.abc import Iterable, Iterator
from itertools import compress
from typing import Any

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar

from cpmines.board import MINE, Cell, Minefield, check_minefield
from cpmines.budget import Budget, TimeLimit
from cpmines.engines.methods import find_solution
from cpmines.errors import memory_as_limit
from cpmines.labels import named_cells, place_of
from cpmines.model.boards import system_of
from cpmines.model.cpsat import plain_model
from cpmines.model.projection import distinct_solutions
from cpmines.puzzle import assumptions_of, labels_of
from cpmines.support.arguments import check_type


@memory_as_limit()
def to_cpsat(board: Minefield) -> tuple[CpModel, dict[Any, IntVar]]:
    """The textbook model, and its boolean for each covered cell. It is the caller's to change."""
    check_minefield(board)
    system = system_of(board.without_untrusted_flags())
    model = plain_model(system, Budget())
    boolean, labels = model.get_bool_var_from_proto_index, labels_of(board)
    seen = system.among(system.board.covered).tolist()
    mine = {system.cell(variable): boolean(variable) for variable in seen}
    for place in assumptions_of(board):
        cell = labels.name(place) if labels else place
        mine[cell] = model.new_constant(int(board.grid[place] == MINE))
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
        chosen[place_of(cell, labels, chosen.shape)] = True

    def search(budget: Budget) -> Iterator[frozenset[Cell]]:
        with memory_as_limit():
            system = system_of(board.without_untrusted_flags(), budget)
            if (first := find_solution(system, budget)) is None:
                return
            known = named_cells(system.board.mined & chosen, labels)
            wanted = system.among(chosen)
            model = plain_model(system, budget)
            names = list(map(system.cell, wanted.tolist()))
            # On a large board, CP-SAT might never find a first layout by itself.
            model.proto.solution_hint.vars.extend(range(system.size))
            model.proto.solution_hint.values.extend(first.astype(int).tolist())
            for solution in distinct_solutions(model, wanted, budget, lazy=True):
                yield frozenset([*known, *compress(names, solution)])

    return search(Budget.of(time_limit))
