"""Codes that fit every reply, from CP-SAT, which has no need to list the codes."""

import random
from collections.abc import Sequence

from ortools.sat.python import cp_model

from cpmines.budget import Budget
from cpmines.mastermind.rules import Size, Turns
from cpmines.model.search import enumerate_solutions, is_feasible, new_solver

Pegs = list[dict[str, cp_model.IntVar]]  # For each place and letter: that peg has that colour.

_FEW = 100


class CodeFinder:
    def __init__(self, size: Size) -> None:
        self._size = size

    def any_code(self, turns: Turns) -> str:
        """Some code that fits, given that there is one."""
        model, pegs = _model(self._size, turns)
        # Left alone, the solver gives much the same code each time, and the reply tells little.
        rng = random.Random(f"turn {len(turns)}")
        draw = rng.choices if self._size.repeats else rng.sample
        scattered = draw(self._size.letters, k=self._size.pegs)
        for peg, letter in zip(pegs, scattered, strict=True):
            model.add_hint(peg[letter], True)
        code = _solve(new_solver(), model, pegs)
        assert code is not None
        return code

    def first_code(self, turns: Turns) -> str | None:
        """The first code that fits, in the order of their numbers; None if none does."""
        model, pegs = _model(self._size, turns)
        number = cp_model.LinearExpr.constant(0)
        for peg in pegs:
            digit = sum(color * has for color, has in enumerate(peg.values()))
            number = number * self._size.colors + digit
        model.minimize(number)
        # A search in the codes' own order finds the answer first. The objective only proves it.
        in_order = [has for peg in pegs for has in peg.values()]
        model.add_decision_strategy(in_order, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
        solver = new_solver()
        solver.parameters.search_branching = cp_model.FIXED_SEARCH
        return _solve(solver, model, pegs)

    def count_few(self, turns: Turns) -> int | None:
        """How many codes fit, found one by one; None if they are more than a few."""
        model, _ = _model(self._size, turns)
        found: list[Sequence[int]] = []
        enumerate_solutions(model, found.append, Budget(), until=lambda: len(found) > _FEW)
        return len(found) if len(found) <= _FEW else None


def _model(size: Size, turns: Turns) -> tuple[cp_model.CpModel, Pegs]:
    model = cp_model.CpModel()
    places, letters = range(size.pegs), size.letters
    pegs = [{letter: model.new_bool_var("") for letter in letters} for _ in places]
    for peg in pegs:
        model.add_exactly_one(peg.values())

    # exceeds[letter][n]: more than n pegs have that colour. In this form, the pegs of a colour
    # that a guess shares with the code are a plain sum rather than a minimum.
    exceeds = {letter: [model.new_bool_var("") for _ in places] for letter in letters}
    for letter in letters:
        model.add(sum(peg[letter] for peg in pegs) == sum(exceeds[letter]))
        for count in places[1:]:
            model.add_implication(exceeds[letter][count], exceeds[letter][count - 1])
        if not size.repeats:
            model.add(exceeds[letter][1] == 0)
    # Implied, but without it the solver has to rediscover the pigeonhole principle.
    model.add(sum(sum(exceeds[letter]) for letter in letters) == size.pegs)

    for guess, exact, misplaced in turns:
        model.add(sum(peg[letter] for peg, letter in zip(pegs, guess, strict=True)) == exact)
        shared = (sum(exceeds[letter][: guess.count(letter)]) for letter in letters)
        model.add(sum(shared) == exact + misplaced)
    return model, pegs


def _solve(solver: cp_model.CpSolver, model: cp_model.CpModel, pegs: Pegs) -> str | None:
    if not is_feasible(solver, model, Budget()):
        return None
    return "".join(letter for peg in pegs for letter, has in peg.items() if solver.value(has))
