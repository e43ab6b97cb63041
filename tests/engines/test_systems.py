"""The count, the proofs and the reasons on systems that come from no grid, against brute force."""

from collections import Counter
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings

from cpmines import InconsistentBoard
from cpmines.budget import Budget
from cpmines.engines.cpsat import pieces
from cpmines.engines.cpsat.counting import count_system
from cpmines.engines.cpsat.sampling import sample_system
from cpmines.engines.proofs import Prover, enumerate_layouts, find_solution
from cpmines.model.cpsat import plain_model
from cpmines.model.equations import Equation, Equations, System
from cpmines.model.presolve import presolve
from cpmines.model.search import enumerate_solutions
from cpmines.reasons import conflicts
from cpmines.reasons.clues import Knowledge, numbers_of
from cpmines.reasons.deductions import Reasoner
from cpmines.reasons.pruning import Pruner
from tests.drawn import solutions, systems


def fitting(system, clues, known=()):
    every = solutions(system, numbers_of(clues), any(clue.is_total for clue in clues))
    return every[(every[:, list(known)] == [known[each] for each in known]).all(axis=1)]


def certain_in(every):
    is_certain = every.all(axis=0) | ~every.any(axis=0)
    return {variable: bool(every[0, variable]) for variable in np.flatnonzero(is_certain).tolist()}


@pytest.mark.parametrize("piece_size", [1, 40])
@settings(max_examples=15)
@given(system=systems(spoilt=False).filter(lambda system: system.total is not None))
def test_every_solution_is_sampled_equally_often(system, piece_size):
    for variable in range(system.size):  # Fewer solutions need fewer draws.
        if len(every := solutions(system)) > 8:
            system = system.given({variable: every[len(every) // 2, variable]})
    every, rng = solutions(system), np.random.default_rng(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "_MOST_SOLUTIONS", piece_size)
        draws = [sample_system(system, rng, Budget()) for _ in range(25 * len(every))]
    drawn = Counter(each.tobytes() for each in draws)
    assert set(drawn) == {each.astype(bool).tobytes() for each in every}
    assert all(abs(times - 25) <= 4 * 5 for times in drawn.values())


@pytest.mark.parametrize("piece_size", [1, 40])
@settings(max_examples=250)
@given(system=systems())
def test_the_count(system, piece_size):
    every = solutions(system)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "_MOST_SOLUTIONS", piece_size)
        if not len(every):
            with pytest.raises(InconsistentBoard):
                count_system(system, Budget())
            return
        counted = count_system(system, Budget())
    assert counted.layouts == len(every)
    np.testing.assert_allclose(counted.chances, every.mean(axis=0), rtol=1e-12)


@settings(max_examples=250)
@given(systems())
def test_a_solution_and_the_certain_variables(system):
    every, found = solutions(system), find_solution(system, Budget())
    assert enumerate_layouts(system, Budget()) == len(every)
    if not len(every):
        assert found is None
        with pytest.raises(InconsistentBoard):
            Prover(system, Budget()).run(Budget())
        return
    assert found.tolist() in every.tolist()
    proof = Prover(system, Budget()).run(Budget())
    assert proof.mines.tolist() == every.all(axis=0).tolist()
    assert proof.safe.tolist() == (~every.any(axis=0)).tolist()


@settings(max_examples=40)
@given(systems())
def test_the_plain_model(system):
    found = []
    enumerate_solutions(plain_model(system, Budget()), found.append, Budget())
    assert sorted(found) == solutions(system).tolist()


@settings(max_examples=150)
@given(systems(spoilt=False))
def test_deductions_follow_with_no_clue_to_spare(system):
    goal, known, chain = certain_in(solutions(system)), {}, []
    for deduction in Reasoner(Knowledge(system, Budget()), lambda: goal, Budget()):
        clues, claim = deduction
        assert claim.items() <= certain_in(fitting(system, clues, known)).items()
        for spare in clues:
            fewer = fitting(system, [clue for clue in clues if clue != spare], known)
            assert not claim.items() <= certain_in(fewer).items()
        known |= claim
        chain.append(deduction)
    assert known == goal

    known = {}
    pruner = Pruner(chain, Knowledge(system, Budget()), Budget())
    for clues, claim in chain and pruner.way_to(len(chain) - 1):
        assert claim.items() <= certain_in(fitting(system, clues, known)).items()
        known |= claim


@settings(max_examples=250)
@given(systems())
def test_a_conflict_has_no_clue_to_spare(system):
    knowledge, totals = Knowledge(system, Budget()), solutions(system, None, False).sum(axis=1)
    clues = conflicts.conflict_of_numbers(knowledge, Budget())
    assert (clues is None) == bool(len(totals))
    if clues is None:
        assert conflicts.possible_totals(knowledge, Budget()) == (totals.min(), totals.max())
        if len(solutions(system)):
            return
        clues = conflicts.conflict_with_total(knowledge, Budget())
    assert not len(fitting(system, clues))
    assert all(len(fitting(system, set(clues) - {spare})) for spare in clues)


def test_equations_of_hundreds_of_variables():
    halves = [Equation(dict.fromkeys(range(at, at + 300), 1), 40) for at in (0, 100)]
    counted = count_system(System(400, Equations.of(halves)), Budget())
    assert counted.layouts == sum(comb(200, m) * comb(100, 40 - m) ** 2 for m in range(41))


def test_only_equal_equations_are_dropped_as_repeats():
    weights = {0: 1, 1: 1, 2: 1, 3: 1}
    same, other_need = Equation(weights, 2), Equation(weights, 1)
    assert len(presolve(System(4, Equations.of([same] * 3)), Budget()).equations) == 1
    assert len(presolve(System(4, Equations.of([same, other_need])), Budget()).equations) == 2
