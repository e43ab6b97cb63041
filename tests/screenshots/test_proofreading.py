"""The proof-reader alone, on costs that are made up."""

from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

import cpmines
from cpmines import COVERED, FLAG, Board
from cpmines.budget import Budget
from cpmines.edges import ALL_EDGES
from cpmines.formats.screenshot.sighting import UNREADABLE, Sighting
from cpmines.reading.proofreading import proofread
from tests.screenshots.pictures import game


def read(rows, rivals=None, edge_odds=20):
    """`rivals` gives the costs of some cells' other values; all else is beyond doubt."""
    grid = cpmines.parse_board(rows, format="mine").grid if isinstance(rows, str) else rows
    costs = np.where(grid[..., None] == np.arange(FLAG + 1), 0, 20).astype(np.float32)
    for cell, values in (rivals or {}).items():
        costs[cell][list(values)] = list(values.values())
    field = SimpleNamespace(seen_edges=dict.fromkeys(ALL_EDGES, edge_odds))
    return proofread(Sighting(None, field, costs), Budget(10))


RING = "5x5x?\n00000\n0{}110\n01H10\n01110\n00000"


def test_a_misread_number_is_corrected():
    grid, edges, doubts = read(RING.format(7), {(1, 1): {1: 5, 2: 1}})
    assert (grid[1, 1], edges, doubts) == (1, set(), {})


def test_a_number_with_no_plausible_value_is_unreadable():
    assert read(RING.format(7)).doubts == {(1, 1): {UNREADABLE}}


def test_two_values_that_both_fit_are_doubtful():
    rows = "3x3x?\nHHH\nH3H\nHHH"
    assert read(rows, {(1, 1): {8: 1}}).doubts == {(1, 1): {3, 8}}
    assert read(rows, {(1, 1): {8: 4}}).doubts == {}
    assert read(rows, {(0, 0): {FLAG: 1}}).doubts == {(0, 0): {COVERED, FLAG}}


def test_wrong_flags_are_no_fault():
    assert read("3x3x?\nFFF\nF1F\nFFF").doubts == {}


def test_a_zero_beside_covered_cells_is_rather_covered_too():
    assert read("3x1x?\nH0H", {(0, 1): {COVERED: 3}}).grid.tolist() == [[COVERED] * 3]
    assert read("3x1x?\nH0H").grid.tolist() == [[COVERED, 0, COVERED]]


def test_numbers_that_need_cells_beyond_the_frame_open_the_edges():
    grid, edges, doubts = read("4x3x?\n1111\n0000\n2321")
    assert (edges, doubts) == (ALL_EDGES, {})
    assert grid[2].tolist() == [2, 3, 2, 1]


@pytest.mark.parametrize("seed", range(25))
def test_the_reading_and_its_doubts_are_those_of_brute_force(seed):
    rng, grid = np.random.default_rng(seed), game(seed, 6, 6, 9).grid
    cells = [
        tuple(cell) for cell in rng.permutation(np.argwhere((grid > 0) & (grid < 8)))[:4].tolist()
    ]
    options = {cell: {int(grid[cell]): 0, int(grid[cell]) + 1: 0.7} for cell in cells[1:]}
    options[cells[0]] = {int(grid[cells[0]]): 1.1, int(grid[cells[0]]) + 1: 0}
    fitting = {}
    for values in product(*options.values()):
        trial = grid.copy()
        trial[tuple(zip(*options, strict=True))] = values
        if cpmines.check(Board(trial).without_flags()):
            fitting[values] = sum(map(dict.get, options.values(), values))
    near = [values for values, cost in fitting.items() if cost <= min(fitting.values()) + 2.5]
    expected = dict(zip(options, map(set, zip(*near, strict=True)), strict=True))
    found = read(grid, options)
    assert fitting[tuple(found.grid[cell] for cell in options)] == min(fitting.values())
    assert found.doubts == {cell: values for cell, values in expected.items() if len(values) > 1}
