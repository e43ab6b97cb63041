"""A board's DIMACS form, judged by a parser and a SAT solver that are not ours."""

import re
from itertools import product
from math import comb

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import cpmines
from cpmines import COVERED, Board, InputError, format_board
from cpmines.board import cells_of
from cpmines.formats.cardinality import Encoder
from cpmines.formats.cnf import MAX_COVERED
from tests.boards import all_layouts, board_of, puzzle, random_board, shown
from tests.command import run
from tests.manual import ROOT


def solver_of(text):
    """It is given only the clauses, which must mention each variable that the header declares."""
    clauses = CNF(from_string=text).clauses
    formula = cpmines.parse_formula(text)
    assert list(map(list, formula.clauses)) == clauses and all(clauses)
    used = {abs(literal) for clause in clauses for literal in clause}
    assert used == set(range(1, formula.variables + 1))
    return Solver("glucose4", clauses)


def models_of(text):
    """Over all variables, so that a loose auxiliary one would repeat a layout."""
    with solver_of(text) as solver:
        return list(solver.enum_models())


def named_cells(text):
    names = re.findall(r"^c cell (\d+),(\d+) is variable (\d+)$", text, re.M)
    return {int(variable): (int(row), int(col)) for row, col, variable in names}


def mines_in(model, cells):
    return [cells[literal] for literal in model if literal in cells]


def assert_the_models_are_the_layouts(board, facts):
    text = format_board(board, "cnf")
    cells = named_cells(text)
    assert list(cells.items()) == list(enumerate(cells_of(facts.covered), 1))
    layouts = [cells_of(layout & facts.covered) for layout in all_layouts(facts)]
    assert sorted(mines_in(model, cells) for model in models_of(text)) == sorted(layouts)


# A checked flag is one more cell for the brute force.
SEEDS = [seed for seed in range(150) if random_board(seed, most_covered=9).flags.sum() <= 4]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_models_are_the_layouts(seed):
    given = random_board(seed, most_covered=9)
    for board in given, given.with_total(None):
        assert_the_models_are_the_layouts(board.with_flags("trust"), board)
        assert_the_models_are_the_layouts(board.with_flags("check"), board.without_flags())


@pytest.mark.parametrize("seed", range(30))
def test_so_they_are_where_few_numbers_leave_the_total_to_the_adders(seed):
    board = puzzle(2, 8, seed, revealed=0.12)
    assert_the_models_are_the_layouts(board, board)


@pytest.mark.parametrize(
    ("size", "need"), [*product([0, 1, 8, 9, 10], range(-1, 12)), *product([15, 16, 33], [0, 1, 2])]
)
def test_a_sum_has_one_model_for_each_choice(size, need):
    encoder = Encoder(size)
    encoder.add_exactly(need, range(1, size + 1))
    models = models_of(encoder.dimacs())
    assert len(models) == (comb(size, need) if need >= 0 else 0)
    assert all(sum(literal > 0 for literal in model[:size]) == need for model in models)


@pytest.mark.parametrize(
    ("rows", "total"),
    [("1", None), ("0", 1), ("2H", None), ("0F", None), ("FFH", 1), ("1H", 0), ("H1H/111", 2)],
)
def test_an_inconsistent_board_is_unsatisfiable(rows, total):
    assert models_of(format_board(board_of(rows, total), "cnf")) == []


def test_a_large_board_has_a_formula_of_linear_size():
    board = puzzle(100, 100, seed=1)
    assert format_board(board, "cnf").count("\n") < 20 * board.covered.sum()


def test_the_model_of_an_expert_position_is_a_layout():
    board = cpmines.read_board(ROOT / "models/expert.mine")
    text = format_board(board, "cnf")
    with solver_of(text) as solver:
        assert solver.solve()
        mines = mines_in(solver.get_model(), named_cells(text))
    layout = np.zeros(board.grid.shape, bool)
    layout[tuple(np.transpose(mines))] = True
    assert len(mines) == board.total_mines
    assert (shown(layout) == board.grid)[board.revealed].all()


@pytest.mark.parametrize(("name", "models"), [("xor", 2), ("not", 1), ("pigeons", 0)])
def test_a_formula_keeps_its_count_by_way_of_its_grid(name, models):
    text = run(["convert", str(ROOT / f"models/{name}.mine"), "--to", "cnf"]).stdout
    assert len(models_of(text)) == models


@pytest.mark.parametrize(("options", "cells", "models"), [("", 2, 2), ("--flags trust", 1, 1)])
def test_only_a_trusted_flag_is_a_mine(options, cells, models):
    text = run(f"convert - --to cnf {options}", "3x1x1\nF1H\n").stdout
    assert (len(named_cells(text)), len(models_of(text))) == (cells, models)


def test_the_limit_is_on_covered_cells():
    with pytest.raises(InputError, match=f"limit of {MAX_COVERED:,}"):
        format_board(Board.from_array(np.full((1, MAX_COVERED + 1), COVERED)), "cnf")
    wrong_numbers = Board.from_array(np.ones((2, MAX_COVERED), int))
    assert format_board(wrong_numbers, "cnf").endswith("p cnf 1 2\n1 0\n-1 0\n")
