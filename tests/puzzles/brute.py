"""Random puzzles, each with its layouts from a brute force over plain Python sets."""

import random
from fractions import Fraction
from itertools import pairwise, product
from math import prod

from cpmines import Puzzle

NAMES = ["a", "b", "c", 3, (4, 5), "f", frozenset("g"), 0, "i"]


def subsets(cells):
    for choice in product([False, True], repeat=len(cells)):
        yield frozenset(cell for cell, mined in zip(cells, choice, strict=True) if mined)


def random_clues(rng):
    """Cells, clues and a total. Most are read off a layout, and a few are spoilt."""
    cells = rng.sample(NAMES, rng.randint(1, len(NAMES)))
    layout = {cell for cell in cells if rng.random() < 0.4}
    groups = [
        rng.sample(cells, rng.randint(0, min(5, len(cells)))) for _ in range(rng.randint(0, 5))
    ]
    clues = [(set(group), len(layout & set(group)) + (rng.random() < 0.05)) for group in groups]
    total = rng.choice([None, len(layout), len(layout), rng.randint(0, len(cells))])
    return cells, clues, total


def fitting(cells, clues, total, tests=()):
    return [
        layout
        for layout in subsets(cells)
        if all(len(layout & group) == mines for group, mines in clues)
        and total in (None, len(layout))
        and all(test(layout) for test in tests)
    ]


def fractions_of(cells, layouts, weight=lambda layout: 1):
    whole = sum(map(weight, layouts))
    return {
        cell: Fraction(sum(weight(layout) for layout in layouts if cell in layout), whole)
        for cell in cells
    }


def dealt(density, cells):
    """The chance that a layout is dealt: by a fixed share, or from an urn of 9 mines in 50."""

    def weight(layout):
        mines, clear = len(layout), cells - len(layout)
        if density == "auto":
            return prod(range(9, 9 + mines)) * prod(range(41, 41 + clear))
        return Fraction(str(density)) ** mines * (1 - Fraction(str(density))) ** clear

    return weight


def random_rule(rng, cells):
    """A rule for CP-SAT, and the same as a test of a layout."""
    some = rng.sample(cells, rng.randint(1, len(cells)))
    first, bound = rng.choice(cells), rng.randint(0, len(some))

    def mines_in(layout):
        return len(layout & set(some))

    def at_most(model, mine):
        model.add(sum(mine[cell] for cell in some) <= bound)

    def even(model, mine):
        model.add(sum(mine[cell] for cell in some) == 2 * model.new_int_var(0, 9, "half"))

    def loose_helpers(model, mine):
        model.new_int_var(0, 10**9, "unused")
        model.add(sum(mine[cell] for cell in some) + model.new_int_var(0, 10**6, "") >= 10**3)
        picks = [model.new_bool_var("") for _ in some]
        model.add_bool_or(picks)
        for pick, cell in zip(picks, some, strict=True):
            model.add_implication(pick, ~mine[cell])

    def if_first(model, mine):
        model.add(sum(mine[cell] for cell in some) == bound).only_enforce_if(mine[first])

    def clause(model, mine):
        model.add_bool_or([~mine[first], *(mine[cell] for cell in some[1:])])

    def table(model, mine):
        model.add_forbidden_assignments([mine[cell] for cell in some], [[1] + [0] * len(some[1:])])

    def intervals(model, mine):
        start = model.new_int_var(0, 3, "")
        model.add_no_overlap(
            model.new_optional_fixed_size_interval_var(start + place, 2, mine[cell], "")
            for place, cell in enumerate(some)
        )

    def apart(layout):
        return not any({one, other} <= layout for one, other in pairwise(some))

    return rng.choice(
        [
            (at_most, lambda layout: mines_in(layout) <= bound),
            (even, lambda layout: mines_in(layout) % 2 == 0),
            (loose_helpers, lambda layout: mines_in(layout) < len(some)),
            (if_first, lambda layout: first not in layout or mines_in(layout) == bound),
            (clause, lambda layout: first not in layout or bool(layout & set(some[1:]))),
            (table, lambda layout: layout & set(some) != {some[0]}),
            (intervals, apart),
        ]
    )


def random_puzzle(seed, rules=0):
    """The puzzle, and its cells, clues, total and the tests of its rules."""
    rng = random.Random(seed)
    cells, clues, total = random_clues(rng)
    puzzle, tests = Puzzle.from_clues(clues, cells, total), []
    for _ in range(rng.randint(min(rules, 1), rules)):
        rule, test = random_rule(rng, cells)
        puzzle = puzzle.with_rule(rule)
        tests.append(test)
    return puzzle, (cells, clues, total, tests)
