"""What Hypothesis draws for the tests of solving: small boards, and small systems of any kind."""

from itertools import product

import numpy as np
from hypothesis import strategies as st

from cpmines import COVERED, FLAG, Board
from cpmines.model.equations import Equation, Equations, System
from tests.boards import shown

# What a cell holds and what the player sees of it. Repeats make a kind more common.
CELLS = [(False, None)] * 4 + [(False, COVERED)] * 3 + [(True, COVERED)] * 3 + [(True, FLAG)]


def often(draw):
    return draw(st.integers(0, 4)) < 4


@st.composite
def boards(draw, most_covered=12, spoilt=True):
    """With or without flags and total. Some `spoilt` ones have a wrong figure or flag."""
    rows, cols = draw(st.sampled_from(list(product(range(1, 6), range(2, 7)))))
    cells = draw(st.lists(st.sampled_from(CELLS), min_size=rows * cols, max_size=rows * cols))
    layout = np.reshape([mine for mine, _ in cells], (rows, cols))
    numbers = shown(layout).ravel()
    grid = np.array([seen or number for (_, seen), number in zip(cells, numbers, strict=True)])
    surplus = np.flatnonzero(grid == COVERED)[most_covered:]
    grid[surplus] = np.where(layout.ravel(), FLAG, numbers)[surplus]
    total = int(layout.sum()) if often(draw) else None
    if spoilt and not often(draw):
        grid[draw(st.integers(0, grid.size - 1))] = draw(st.sampled_from([0, 1, 2, 3, FLAG]))
    if spoilt and not often(draw):
        total = draw(st.integers(0, grid.size))
    return Board(grid.reshape(rows, cols), total)


@st.composite
def puzzles(draw):
    """Scattered numbers, so that single numbers seldom settle much."""
    order = np.array(draw(st.permutations(range(20))))
    layout = np.isin(range(20), order[: draw(st.integers(4, 9))]).reshape(4, 5)
    grid = np.where(np.isin(range(20), order[-7:]).reshape(4, 5), shown(layout), COVERED)
    return Board(grid, int(layout.sum()) if often(draw) else None)


@st.composite
def systems(draw, spoilt=True):
    """Equations of any length and weights, which no grid could hold."""
    layout = draw(st.lists(st.booleans(), min_size=6, max_size=12))
    weight = st.sampled_from([1, 1, 1, 1, 2, -1, 3, -2, 200])
    terms = st.dictionaries(st.integers(0, len(layout) - 1), weight, min_size=2)
    equations = []
    for weights in draw(st.lists(terms, min_size=1, max_size=5)):
        if often(draw):
            weights = {variable: min(max(each, -1), 2) for variable, each in weights.items()}
        equations.append(Equation(weights, sum(weights[each] * layout[each] for each in weights)))
    if spoilt and not often(draw):
        equations.append(Equation(draw(terms | st.just({})), draw(st.integers(-2, 4))))
    total = sum(layout) if often(draw) else None
    if spoilt and not often(draw):
        total = draw(st.integers(0, len(layout)))
    return System(len(layout), Equations.of(equations), total)


def solutions(system, equations=None, with_total=True):
    """By brute force, every way to meet these equations: a bool array (solutions, variables)."""
    every = np.array(list(product([False, True], repeat=system.size)))
    matrix = np.zeros((len(system.equations), system.size), int)
    matrix[system.equations.owners, system.equations.variables] = system.equations.weights
    chosen = slice(None) if equations is None else equations
    fits = (every @ matrix[chosen].T == system.equations.needs[chosen]).all(axis=1)
    if with_total and system.total is not None:
        fits &= every.sum(axis=1) == system.total
    return every[fits]
