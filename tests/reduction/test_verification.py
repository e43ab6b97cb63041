from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

import cpmines
from cpmines import COVERED, Board, Formula
from tests.boards import board_of
from tests.reduction.formulas import all_models, formulas, with_the_edge_cases

XOR = Formula(2, [[1, 2], [-1, -2]])
NEVER = Formula(1, [[1], [-1]])


@pytest.mark.parametrize("trusted", [True, False])
@pytest.mark.parametrize("layout", ["layered", "compact"])
@settings(max_examples=18)
@given(formula=formulas())
@with_the_edge_cases
def test_a_formula_agrees_with_its_grid(formula, layout, trusted):
    board, models = cpmines.reduce(formula, layout).board, all_models(formula)
    found = cpmines.verify(formula, board if trusted else board.without_flags(), count=True)
    assert (found.agree, found.reason) == (True, None)
    assert found.satisfiable == found.consistent == bool(models)
    assert found.models == found.solutions == found.solutions_without_total == len(models)
    assert found.assignment in (models or [None])


def test_unused_variables_are_counted_without_listing_them():
    found = cpmines.verify(Formula(200, [[7]]), layout="compact", count=True)
    assert found.models == found.solutions == 2**199


@pytest.mark.parametrize(
    ("formula", "built_from", "reason"),
    [
        (Formula(1, [[1]]), Formula(1, [[-1]]), "makes clause 1 (1) false"),
        (Formula(1, [[1], [-1]]), Formula(1, [[1], [1]]), "unsatisfiable, but the grid has"),
        (Formula(1, [[1], [1]]), Formula(1, [[1], [-1]]), "satisfiable, but no layout fits"),
        (Formula(2, [[1, 2], [1, 2]]), XOR, "models 3, layouts 2"),
        (Formula(10**15, [[1]]), XOR, "for each variable: 1,000,000,000,000,000, not 2"),
    ],
)
def test_the_grid_of_another_formula_fails_with_the_reason(formula, built_from, reason):
    found = cpmines.verify(formula, cpmines.reduce(built_from).board, count=True)
    assert found.agree is False
    assert reason in found.reason


@pytest.mark.parametrize("layout", ["layered", "compact"])
def test_counting_tells_apart_formulas_with_as_many_models(layout):
    alike = [Formula(3, [[a, b], [c]]) for a, b, c in product((1, -1), (2, -2), (3, -3))]
    alike.append(Formula(3, [[1], [2, 3]]))
    for formula, built_from in product(alike, repeat=2):
        found = cpmines.verify(formula, cpmines.reduce(built_from, layout).board, count=True)
        assert found.models == found.solutions == 3
        assert found.agree == (formula == built_from)
        assert found.assignment in all_models(built_from)
        assert (found.assignment in all_models(formula)) == found.agree


def test_a_changed_total_is_named():
    board = cpmines.reduce(XOR).board.with_total(171)
    assert "none with its total of 171" in cpmines.verify(XOR, board).reason


def test_a_changed_total_is_refuted_without_trying_every_model():
    formula = Formula(40, [[v, -v - 1, v + 2] for v in range(1, 39)])
    board = cpmines.reduce(formula, "compact").board
    found = cpmines.verify(formula, board.with_total(board.total_mines + 1), time_limit=60)
    assert (found.consistent, found.agree) == (False, False)


@pytest.mark.parametrize("layout", ["layered", "compact"])
@pytest.mark.parametrize("formula", [XOR, NEVER])
@settings(max_examples=40)
@given(data=st.data())
def test_a_changed_cell_fails_and_is_named(formula, layout, data):
    board = cpmines.reduce(formula, layout).board
    row, col = data.draw(st.tuples(*(st.integers(0, side - 1) for side in board.grid.shape)))
    grid = board.grid.copy()
    others = [n for n in (0, 1, 2, 3, COVERED) if n != min(grid[row, col], COVERED)]
    grid[row, col] = data.draw(st.sampled_from(others))
    found = cpmines.verify(formula, Board(grid, board.total_mines))
    assert (bool(found), found.agree, found.is_reduction) == (False, False, False)
    assert f"cell ({row},{col}) is" in found.reason


@pytest.mark.parametrize("count", [False, True])
def test_an_impossible_grid_is_not_the_grid_of_an_unsatisfiable_formula(count):
    found = cpmines.verify(NEVER, board_of("888/8H8", 0), count=count)
    assert (found.satisfiable, found.consistent, found.agree) == (False, False, False)
    assert "its size is 3x2" in found.reason


def test_another_grid_passes_only_once_its_layouts_are_matched_with_the_models():
    board = cpmines.reduce(Formula(2, XOR.clauses[::-1])).board
    assert "is not the formula's reduction" in cpmines.verify(XOR, board).reason
    found = cpmines.verify(XOR, board, count=True)
    assert (bool(found), found.is_reduction) == (True, False)


def test_a_grid_whose_layouts_repeat_an_assignment_fails():
    # The variable's cell is always a mine, and the two layouts differ only in the last row.
    board = board_of("11/H1/11/11/HH", 2)
    found = cpmines.verify(Formula(1, []), board, count=True)
    assert found.models == found.solutions == found.solutions_without_total == 2
    assert found.reason.startswith("the grid misses a model: its 2 layouts give only 1 assignment")


def test_a_verdict_that_a_limit_left_unknown_is_false():
    assert not cpmines.verify(XOR, time_limit=1e-9)


def test_a_total_that_the_numbers_do_not_fix_fails():
    # Below one variable's wire, walled off by flags, lies a cell that only the total empties.
    board = board_of("1H1/3H3/FFF/FHF", total=6)
    found = cpmines.verify(Formula(1, []), board, count=True)
    assert (found.solutions, found.solutions_without_total) == (2, 4)
    assert "do not fix the mine total" in found.reason


def test_a_time_limit_leaves_the_verdict_unknown():
    found = cpmines.verify(Formula(60, [range(1, 61)]), count=True, time_limit=0.3)
    assert (found.agree, found.models) == (None, None)
    assert "time limit" in found.limit
