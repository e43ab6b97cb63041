"""Rules over the cells of a grid, and the model that a user is handed."""

import random
import re
from fractions import Fraction
from itertools import islice
from math import comb

import numpy as np
import pytest
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

import cpmines
from cpmines import Puzzle, rule
from cpmines.board import cells_of
from cpmines.budget import Budget
from cpmines.model import projection
from cpmines.model.search import enumerate_solutions
from tests.boards import all_layouts, board_of, lattice, random_board
from tests.manual import ROOT
from tests.puzzles.brute import fractions_of, random_rule

EXPERT = cpmines.read_puzzle(ROOT / "models/expert.mine")


def layouts_of(board):
    facts = board if board.flags_trusted else board.without_flags()
    return [frozenset(cells_of(layout)) for layout in all_layouts(facts)]


@pytest.mark.parametrize("flags", ["trust", "check"])
@pytest.mark.parametrize("engine", ["cpsat", "plain"])
def test_a_rule_may_name_any_cell_of_a_grid(engine, flags):
    for seed in range(120):
        board = random_board(seed, most_covered=8).with_flags(flags)
        if (board.covered | board.flags).sum() > 13:
            continue
        stated, test = random_rule(random.Random(seed), list(np.ndindex(board.grid.shape))[:8])
        puzzle = Puzzle.from_board(board).with_rule(stated)
        layouts = list(filter(test, layouts_of(board)))
        assert sorted(cpmines.layouts(puzzle), key=sorted) == sorted(layouts, key=sorted), seed
        if layouts:
            result = cpmines.solve(puzzle, engine, exact=True)
            assert result.solutions == len(layouts), seed
            assert result.fractions == fractions_of(result.fractions, layouts), seed


def test_a_rule_that_ties_far_cells_is_counted_on_a_real_board():
    whole = cpmines.solve(EXPERT).solutions
    ends = (15, 29), (0, 28)
    both = cpmines.solve(EXPERT.assuming(dict.fromkeys(ends, "mine"))).solutions
    ruled = EXPERT.with_rule(lambda model, mine: model.add(mine[ends[0]] + mine[ends[1]] <= 1))
    assert cpmines.solve(ruled).solutions == whole - both


def test_cells_that_a_rule_treats_alike_are_counted_together():
    def few_above(model, mine):
        model.add(sum(mine[cell] for cell in mine if cell[0] < 8) <= 40)

    result = cpmines.solve(
        cpmines.parse_puzzle("30x16x99\n" + ("H" * 30 + "\n") * 16).with_rule(few_above)
    )
    assert result.solutions == sum(comb(240, above) * comb(240, 99 - above) for above in range(41))


def test_certain_cells_come_where_the_layouts_are_too_many():
    def no_dominoes(model, mine):
        for row, col in mine:
            for other in filter(mine.__contains__, [(row + 1, col), (row, col + 1)]):
                model.add_bool_or(~mine[row, col], ~mine[other])

    rows = ["1H" + "H" * 10, "11" + "H" * 10, *["H" * 12] * 10]
    puzzle = cpmines.parse_puzzle("12x12x30\n" + "\n".join(rows)).with_rule(no_dominoes)
    result = cpmines.solve(puzzle, time_limit=Budget(memory=2**24))
    assert not result.complete and "too many layouts" in result.limit
    assert result.mines == {(0, 1)}
    assert result.safe == {(0, 2), (1, 2), (2, 0), (2, 1), (2, 2)}


def test_a_rule_is_recorded_when_it_is_given():
    puzzle = Puzzle.from_clues([], "abc")
    for cell in "ab":
        puzzle = puzzle.with_rule(lambda model, mine: model.add(mine[cell] == 1))  # noqa: B023
    assert cpmines.solve(puzzle, exact=True).fractions == {"a": 1, "b": 1, "c": Fraction(1, 2)}


def test_a_generator_adds_its_constraints_and_a_free_helper_adds_none():
    puzzle = Puzzle.from_clues([], "abc").with_rule(lambda model, mine: model.new_bool_var(""))
    assert cpmines.solve(puzzle).solutions == 8
    puzzle = puzzle.with_rule(lambda model, mine: (model.add(mine[cell] == 0) for cell in "ab"))
    assert cpmines.solve(puzzle).solutions == 2


@pytest.mark.parametrize("engine", ["cpsat", "plain"])
def test_helpers_that_cpsat_adds_itself_do_not_multiply_the_count(engine):
    def not_both(model, mine):
        moves = [(0, 0, 0), (0, 1, 1), (1, 0, 0)]
        model.add_automaton([mine["a"], mine["b"]], 0, [0, 1], moves).only_enforce_if(mine["c"])

    assert cpmines.solve(Puzzle.from_clues([], "abc").with_rule(not_both), engine).solutions == 7


def half_present_boxes(model, mine):
    across = [model.new_fixed_size_interval_var(start, 1, "") for start in (0, mine[0, 0])]
    down = [model.new_optional_fixed_size_interval_var(0, 1, each, "") for each in mine.values()]
    model.add_no_overlap_2d(across, down)


def test_a_rule_sees_the_same_cells_whichever_flags_are_proved():
    seen = []
    puzzle = cpmines.parse_puzzle("4x1x?\n1FHF", assume="0,2=safe")
    puzzle.with_rule(
        lambda model, mine: seen.extend([list(mine), (0, 0) in mine, mine.get((9, 9))])
    )
    assert seen == [[(0, 1), (0, 2), (0, 3)], False, None]


@pytest.mark.parametrize(
    ("stated", "words"),
    [
        (lambda model, mine: mine[0, 0] + mine[0, 1] <= 1, "must give it to model.add"),
        (lambda model, mine: model.maximize(mine[0, 0]), "objective"),
        (lambda model, mine: model.add_assumption(mine[0, 0]), "assumptions"),
        (lambda model, mine: model.new_int_var(1, 0, "empty"), "rule 0 is not valid to CP-SAT"),
        (lambda model, mine: [mine[cell] == 0 for cell in mine], "must give it to model.add"),
        (lambda model, mine: ~mine[0, 0], "must give it to model.add"),
        (lambda model, mine: mine[0, 0].proto.domain.extend([5, 6]), "domain of a mine"),
        (half_present_boxes, "the same presence"),
        (lambda model, mine: mine[0, 2], "off the board"),
        ("quad", "a function"),
    ],
)
def test_a_bad_rule_is_refused_when_it_is_given(stated, words):
    with pytest.raises(cpmines.InputError, match=words):
        cpmines.parse_puzzle("2x1x1\nHH").with_rule(stated)


def test_every_index_in_a_constraint_is_known_to_the_renumbering():
    """A new version of OR-Tools might add a field that a rule would copy unchanged."""
    nodes = {"tails", "heads", "demands"}
    pending, names = [cp_model_pb2.ConstraintProto.DESCRIPTOR], set()
    while pending:
        fields = pending.pop().fields
        pending += [field.message_type for field in fields if field.message_type]
        names |= {field.name for field in fields if field.type == field.TYPE_INT32}
    known = re.compile(f"{rule.VARIABLE_FIELDS}|{rule.INTERVAL_FIELDS}")
    assert {name for name in names if not known.fullmatch(name)} == nodes


def test_no_solution_is_lost_or_repeated_however_the_cubes_are_cut(monkeypatch):
    monkeypatch.setattr(projection, "_MOST_FORBIDDEN", 3)
    model = cp_model.CpModel()
    slack, booleans = model.new_int_var(0, 99, ""), [model.new_bool_var("") for _ in range(9)]
    model.add(sum(booleans) + slack <= 4)
    found = list(projection.distinct_solutions(model, np.arange(1, 10), Budget(), lazy=True))
    assert len(found) == len(set(found)) == sum(comb(9, mines) for mines in range(5))


def test_layouts_come_lazily_from_a_board_that_cannot_be_counted():
    board, _ = lattice(30)
    found = list(islice(cpmines.layouts(board), 5))
    assert len(set(found)) == 5
    for layout in found:
        filled = Puzzle.from_board(board).assuming(dict.fromkeys(layout, "mine"))
        assert len(layout) == board.total_mines and cpmines.check(filled)


@pytest.mark.parametrize("flags", ["trust", "check"])
def test_the_model_has_the_layouts_as_solutions(flags):
    for seed in range(60):
        board = random_board(seed, most_covered=7).with_flags(flags)
        if (board.covered | board.flags).sum() > 13:
            continue
        (model, mine), solutions = cpmines.to_cpsat(board), []
        enumerate_solutions(model, solutions.append, Budget())
        known = set(cells_of(board.flags)) - mine.keys()
        found = [known | {cell for cell in mine if each[mine[cell].index]} for each in solutions]
        assert sorted(map(sorted, found)) == sorted(map(sorted, layouts_of(board)))


def test_the_model_is_the_callers_to_change():
    puzzle = Puzzle.from_board(board_of("1HHH")).with_rule(lambda m, mine: m.add(mine[0, 2] == 0))
    model, mine = cpmines.to_cpsat(puzzle.assuming({(0, 1): "mine"}))
    model.maximize(sum(mine.values()))
    solver = cp_model.CpSolver()
    assert type(model) is cp_model.CpModel and solver.solve(model) == cp_model.OPTIMAL
    assert {cell: solver.value(mine[cell]) for cell in mine} == {(0, 1): 1, (0, 2): 0, (0, 3): 1}
