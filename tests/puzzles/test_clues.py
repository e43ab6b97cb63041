"""Puzzles with no grid, with and without rules, against brute force."""

import pickle

import pytest

import cpmines
from cpmines import Puzzle
from cpmines.budget import Budget
from cpmines.engines import certain_cells
from tests.puzzles.brute import dealt, fitting, fractions_of, random_puzzle

PAIR = Puzzle.from_clues([({"a", "b"}, 1), ({"b", "c"}, 1)], cells="abcd", total_mines=2)


@pytest.mark.parametrize(
    ("engine", "rules"), [("cpsat", 0), ("plain", 0), ("dfs", 0), ("cpsat", 3), ("plain", 3)]
)
def test_counts_and_fractions_match_brute_force(engine, rules):
    for seed in range(250):
        puzzle, (cells, *given) = random_puzzle(seed, rules)
        if not (layouts := fitting(cells, *given)):
            with pytest.raises(cpmines.InconsistentBoard):
                cpmines.solve(puzzle, engine)
            continue
        result, expected = cpmines.solve(puzzle, engine, exact=True), fractions_of(cells, layouts)
        assert (result.solutions, result.fractions) == (len(layouts), expected), seed
        assert [result.chance(cell) for cell in cells] == [float(expected[c]) for c in cells]
        assert result.safe == {cell for cell in cells if expected[cell] == 0}
        assert result.mines == {cell for cell in cells if expected[cell] == 1}
        if puzzle.total_mines is None:
            weighed = cpmines.solve(puzzle, engine, density="auto", exact=True)
            assert weighed.fractions == fractions_of(cells, layouts, dealt("auto", len(cells)))


@pytest.mark.parametrize("rules", [0, 3])
def test_layouts_are_listed_once_each(rules):
    for seed in range(100):
        puzzle, (cells, *given) = random_puzzle(seed, rules)
        layouts = fitting(cells, *given)
        for chosen in (cells, cells[::2], []):
            found = list(cpmines.layouts(puzzle, None if chosen is cells else chosen))
            assert len(found) == len(set(found))
            assert set(found) == {layout & set(chosen) for layout in layouts}, seed


def test_cells_are_proved_under_rules_without_a_count():
    for seed in range(150):
        puzzle, (cells, *given) = random_puzzle(seed, rules=3)
        if not (layouts := fitting(cells, *given)):
            with pytest.raises(cpmines.InconsistentBoard):
                cpmines.solve(puzzle, time_limit=Budget(memory=0))
            continue
        result = cpmines.solve(puzzle, time_limit=Budget(memory=0))
        assert not result.complete and result.consistent
        assert result.mines == frozenset.intersection(*layouts), seed
        assert result.safe == set(cells) - frozenset.union(*layouts), seed
        assert (certain_cells(puzzle, Budget()).is_mine == result.is_mine).all()


def using(part, cells, clues, total, tests):
    """The layouts that fit only what a step or a conflict names, and then without each of those."""
    numbers = part.clues if isinstance(part, cpmines.Step) else part.conflict
    rules = [tests[int(name.split()[1])] for name in part.rules]
    own = [lambda layout, c=clues[n]: len(layout & c[0]) == c[1] for n in numbers] + rules
    own += [lambda layout: len(layout) == total] * part.uses_mine_count
    fewer = (own[:spare] + own[spare + 1 :] for spare in range(len(own)))
    return [fitting(cells, [], None, each) for each in (own, *fewer)]


@pytest.mark.parametrize("rules", [0, 3])
def test_each_step_and_conflict_follows_from_what_it_names_with_nothing_spare(rules):
    for seed in range(200):
        puzzle, parts = random_puzzle(seed, rules)
        layouts, verdict = fitting(*parts), cpmines.check(puzzle)
        if not layouts:
            whole, *fewer = using(verdict, *parts)
            assert verdict.consistent is False and not whole and all(fewer), seed
            continue
        assert frozenset(verdict.layout) in layouts
        explanation = cpmines.explain(puzzle)
        for steps in (explanation.shortest, explanation.steps):
            safe, mines = set(), set()
            for step in steps:
                whole, *fewer = (
                    all(
                        layout >= set(step.mines) and layout.isdisjoint(step.safe)
                        for layout in each
                        if layout >= mines and layout.isdisjoint(safe)
                    )
                    for each in using(step, *parts)
                )
                assert whole and not any(fewer), (seed, step)
                safe, mines = safe | set(step.safe), mines | set(step.mines)
        assert mines == frozenset.intersection(*layouts)
        assert safe == set(parts[0]) - frozenset.union(*layouts)
        assert bool(explanation.shortest) == bool(safe)


def test_reasons_use_the_names_of_cells_clues_and_rules():
    puzzle = PAIR.with_rule(lambda model, mine: model.add(mine["b"] + mine["d"] <= 1), "spacing")
    first, *_ = cpmines.explain(puzzle, "b").steps
    assert first.rules == ("spacing",) and "the spacing rule" in first.text
    verdict = cpmines.check(PAIR.assuming({"a": "mine", "b": "mine"}))
    assert verdict.conflict == (0,)
    assert verdict.text == (
        "This board is inconsistent if 'a' is a mine and 'b' is a mine."
        " Clue 0 touches 2 known mines."
    )


def test_a_puzzle_is_a_value():
    def rule(model, mine):
        model.add(mine["a"] <= mine["d"])

    ruled = PAIR.with_rule(rule).assuming({"c": "safe"})
    assert (
        ruled == pickle.loads(pickle.dumps(ruled)) == PAIR.assuming({"c": "safe"}).with_rule(rule)
    )
    assert len({PAIR, ruled, PAIR.with_total(2), PAIR.with_total(None)}) == 3
    assert not PAIR.rules and PAIR.cells == tuple("abcd")
    assert repr(ruled) == "<Puzzle 4 cells, 2 clues, 2 mines, 1 assumption, 1 rule>"


def test_the_cells_default_to_those_of_the_clues():
    assert Puzzle.from_clues([({10, 2, 1}, 1), ([7, 2], 1)]).cells == (1, 2, 10, 7)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Puzzle.from_clues([("ab", 1)], cells="a"), "'b' is not among"),
        (lambda: Puzzle.from_clues([("aa", 1)]), "clue 0 lists cell 'a' more than once"),
        (lambda: Puzzle.from_clues([("a", 1), ("b", -1)]), "the mines of clue 1"),
        (lambda: Puzzle.from_clues([("a", 0.5)]), "whole number"),
        (lambda: Puzzle.from_clues([([[0, 1]], 1)]), "hashable"),
        (lambda: Puzzle.from_clues([(1, "a")]), "hashable"),
        (lambda: Puzzle.from_clues(["abc"]), "must be a pair"),
        (lambda: Puzzle.from_clues([([None], 1)]), "None for a cell"),
        (lambda: Puzzle.from_clues([]), "at least one cell"),
        (lambda: Puzzle.from_clues([("a", 1)], total_mines=2), "from 0 to 1"),
        (lambda: Puzzle([("a", 1)]), "from_clues"),
        (lambda: PAIR.assuming({"a": 2}), "shows no number"),
        (lambda: cpmines.solve(PAIR).probabilities, "need a grid"),
        (lambda: cpmines.solve(PAIR).chance("z"), "not among"),
        (lambda: cpmines.explain(PAIR, "z"), "not among"),
        (lambda: cpmines.solve(PAIR, "dp"), "dp takes only a classic board"),
        (lambda: cpmines.solve(PAIR.with_rule(lambda model, mine: None), "dfs"), "with a rule"),
        (lambda: cpmines.advise(PAIR), "only the classic game"),
    ],
)
def test_bad_use_names_its_cause(attempt, words):
    with pytest.raises(cpmines.InputError, match=words):
        attempt()
