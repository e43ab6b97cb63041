"""The distinct ways to set some booleans of a CP-SAT model, whatever its other variables do.

CP-SAT enumerates every variable, so a helper that is left free repeats each layout, perhaps
billions of times. It may add such helpers itself, as it expands a constraint. Here a search ends
once it only repeats itself, and the next one forbids all that was found. To keep those clauses few,
the booleans are split into *cubes*, in which some are fixed.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python.cp_model import CpModel

from cpmines.budget import Budget
from cpmines.model.equations import Indices
from cpmines.model.search import copy_of, enumerate_solutions, fix

_MOST_FORBIDDEN = 48
_MOST_REPEATS = 8
_MOST_VALUES_AT_ONCE = 2**22


class _Cube(NamedTuple):
    fixed: list[int]
    """Literals, as CP-SAT writes them."""
    found: NDArray[np.uint8]
    """A row for each of the cube's solutions so far."""


def distinct_solutions(
    model: CpModel, booleans: Indices, budget: Budget, *, lazy: bool = False, most: float = math.inf
) -> Iterator[bytes]:
    """Each way to set the booleans with these indices, as a byte for each.

    If it is `lazy`, the first searches are short. It ends after `most` solutions.
    """
    width = len(booleans)
    longest = _MOST_VALUES_AT_ONCE // (width + 1) + 1
    cubes, given = [_Cube([], np.empty((0, width), np.uint8))], 0
    while cubes and given < most:
        cube = cubes.pop()
        if len(cube.found) > _MOST_FORBIDDEN:
            cubes += _halves(cube, booleans)
            continue
        wanted = min(longest, most - given, 2 * given + 2 if lazy else math.inf)
        new, is_all = _search(model, booleans, cube, wanted, budget)
        given += len(new)
        yield from new
        if width and not is_all:
            rows = np.frombuffer(b"".join(new), np.uint8).reshape(len(new), width)
            cubes.append(cube._replace(found=np.concatenate([cube.found, rows])))


def _halves(cube: _Cube, booleans: Indices) -> list[_Cube]:
    """Split on the boolean that divides the solutions found most evenly."""
    trues = cube.found.sum(axis=0, dtype=np.int64)
    place = np.abs(2 * trues - len(cube.found)).argmin()
    boolean = int(booleans[place])
    return [
        _Cube([*cube.fixed, literal], cube.found[cube.found[:, place] == value])
        for literal, value in ((~boolean, 0), (boolean, 1))
    ]


def _search(
    model: CpModel, booleans: Indices, cube: _Cube, wanted: float, budget: Budget
) -> tuple[list[bytes], bool]:
    """New solutions in a cube, and whether they are all that it has left."""
    rest, indices = copy_of(model), booleans.tolist()
    fix(rest, cube.fixed)
    for clause in np.where(cube.found, ~booleans, booleans).tolist():
        rest.proto.constraints.add().bool_or.literals.extend(clause)

    new: dict[bytes, None] = {}
    repeats = 0

    def visit(values: Sequence[int]) -> None:
        nonlocal repeats
        solution = bytes(map(values.__getitem__, indices))
        repeats += solution in new
        new[solution] = None

    def is_enough() -> bool:
        return len(new) >= wanted or repeats > _MOST_REPEATS * len(new)

    enumerate_solutions(rest, visit, budget, until=is_enough)
    return list(new), not is_enough()
