from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import cpmines
from cpmines import COVERED, Board, Formula, LimitReached
from cpmines.budget import Budget
from cpmines.engines.methods import CellProver, find_layout
from cpmines.engines.proofs import certain, enumerate_layouts, layouts
from cpmines.engines.proofs.totals import is_out_of_reach
from cpmines.engines.proofs.windows import attempt
from cpmines.model.boards import system_of
from cpmines.model.cpsat import plain_model
from cpmines.model.presolve import presolve
from cpmines.model.search import enumerate_solutions
from tests.boards import all_layouts, board_of, shown
from tests.drawn import boards, puzzles


class Countdown(Budget):
    """Runs out after so many looks at it, whatever the speed of the machine."""

    def __init__(self, looks):
        super().__init__(1000)
        self.looks = looks

    @property
    def remaining(self):
        self.looks -= 1
        return 1000.0 if self.looks >= 0 else 0.0


def lattice(side):
    """A hard board, with a number on every second cell of every second row, and its mines."""
    numbers = np.zeros((side, side), bool)
    numbers[::2, ::2] = True
    layout = (np.random.default_rng(0).random((side, side)) < 0.4) & ~numbers
    return Board(np.where(numbers, shown(layout), COVERED), int(layout.sum())), layout


def prove_cells(board, budget):
    return CellProver(board, budget).run(budget)


def assert_fits(board, layout):
    assert np.array_equal(shown(layout | board.flags)[board.revealed], board.grid[board.revealed])
    assert not (layout & ~board.covered).any()
    assert board.mines_left in (None, layout.sum())


def assert_exact(board):
    every = all_layouts(board) & board.covered
    layout = find_layout(board, Budget())
    assert enumerate_layouts(system_of(board), Budget()) == len(every)
    if not len(every):
        assert layout is None
        with pytest.raises(cpmines.InconsistentBoard):
            prove_cells(board, Budget())
        return
    assert_fits(board, layout)
    proof = prove_cells(board, Budget())
    assert proof.consistent and proof.complete
    assert np.array_equal(proof.is_mine, every.all(axis=0))
    assert np.array_equal(proof.is_safe, board.covered & ~every.any(axis=0))


@settings(max_examples=150)
@given(boards())
def test_matches_brute_force(board):
    assert_exact(board)


@settings(max_examples=80)
@given(boards())
def test_tiny_windows_match_brute_force(board):
    sweep = certain._Sweep(2, 1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(certain, "_FIRST_SWEEP", sweep)
        patch.setattr(certain, "_SWEEPS", (sweep,))
        patch.setattr(certain, "presolve_differences", lambda presolved, _: presolved)
        patch.setattr(certain, "bounded_parts", lambda *_: ())
        patch.setattr(layouts, "_PATCH_VARIABLES", 1)
        patch.setattr(layouts, "_WINDOW_VARIABLES", 2)
        assert_exact(board)


@settings(max_examples=40)
@given(boards())
def test_a_search_that_runs_out_of_turns_proves_nothing(board):
    def slow_attempt(*arguments, turns=1, **options):
        return attempt(*arguments, turns=turns, **options) if turns > 5 else None

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(certain, "attempt", slow_attempt)
        assert_exact(board)


def test_the_least_and_the_most_mines_are_within_reach():
    board = board_of("H1H1HH/HHHHHH")
    totals = all_layouts(board).sum(axis=(1, 2))
    presolved = presolve(system_of(board), Budget())
    values = layouts.find_values(presolved, Budget())
    mines = presolved.layout(values).sum()
    for total in set(range(board.grid.size)) - {mines}:
        refuted = is_out_of_reach(presolved, values, total - mines, Budget())
        assert refuted == (not totals.min() <= total <= totals.max())


@pytest.mark.parametrize("total", range(8))
def test_cells_that_only_the_total_proves(total):
    assert_exact(board_of("H1H1HHH/HHHHHHH", total))


def test_a_least_total_settles_many_components_and_the_far_cells():
    # Each pair of 1s has one mine between them, or one on either side.
    board = board_of("H1H1HH" * 60, total=60)
    proof = prove_cells(board, Budget())
    assert proof.complete
    assert np.flatnonzero(proof.is_mine).tolist() == list(range(2, 360, 6))
    assert np.array_equal(proof.is_safe, board.covered & ~proof.is_mine)


def test_certain_cells_of_a_reduction_grid():
    reduction = cpmines.reduce(Formula(3, [[1, 2], [1, -2], [-1, -3, 2], [-3, -2]]))
    proof = prove_cells(reduction.board.without_flags(), Budget())
    states = [(proof.is_mine[cell], proof.is_safe[cell]) for cell in reduction.variables.values()]
    assert states == [(True, False), (False, False), (False, True)]
    assert proof.is_mine[reduction.board.flags].all()


def test_far_cells_beside_a_grid_whose_numbers_fix_its_total():
    formula = Formula(30, [[v, -v - 1, v + 2] for v in range(1, 29)])
    board = cpmines.reduce(formula, "compact").board
    # A row of flags, which the numbers above it must count, walls off a row of far cells.
    grid = np.vstack([board.grid, np.full((2, board.cols), [[cpmines.FLAG], [COVERED]])])
    grid[-3] += board.revealed[-1] * np.convolve(np.ones(board.cols, int), [1, 1, 1], "same")
    proof = prove_cells(Board(grid, board.total_mines + board.cols), Budget())
    assert proof.complete
    assert proof.is_safe[-1].all()


def test_a_layout_of_a_hard_board_has_its_total():
    board, _ = lattice(70)
    assert_fits(board, find_layout(board, Budget()))


def test_time_running_out_keeps_what_is_proved():
    board, layout = lattice(100)
    proofs = [prove_cells(board, Countdown(looks)) for looks in (0, 30, 400)]
    for proof in proofs:
        assert (proof.consistent, proof.complete) == (None, False)
        assert not (proof.is_safe & layout).any()
        assert not (proof.is_mine & ~layout).any()
    few, more, most = (np.count_nonzero(proof.is_safe | proof.is_mine) for proof in proofs)
    assert 0 < few < more < most


@settings(max_examples=60)
@given(boards(spoilt=False) | puzzles(), st.integers(1, 6))
def test_a_proof_cut_short_goes_on_to_the_same_end(board, step):
    every, prover, known = all_layouts(board) & board.covered, CellProver(board, Budget()), False
    for looks in count(0, step):
        proof = prover.run(Countdown(looks))
        assert not (known & ~(proof.is_safe | proof.is_mine)).any()
        known = proof.is_safe | proof.is_mine
        if proof.complete:
            break
    assert np.array_equal(proof.is_mine, every.all(axis=0))
    assert np.array_equal(proof.is_safe, board.covered & ~every.any(axis=0))


def test_model_building_minds_the_budget():
    with pytest.raises(LimitReached):
        plain_model(system_of(lattice(100)[0]), Countdown(2))


def test_a_wire_merges_into_one_variable():
    assert len(presolve(system_of(board_of("H" + "1H" * 500)), Budget()).free) == 1


def test_the_plain_model_has_a_solution_for_each_layout():
    board, found = board_of("H1HHH", 2), []
    enumerate_solutions(model := plain_model(system_of(board), Budget()), found.append, Budget())
    assert [each.name for each in model.proto.variables] == [f"mine_0_{c}" for c in (0, 2, 3, 4)]
    assert sorted(found) == sorted(all_layouts(board)[:, board.covered].tolist())
