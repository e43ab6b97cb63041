from collections import Counter
from functools import cache
from itertools import permutations
from math import prod

import numpy as np
import pytest
from hypothesis import example, given, settings, strategies as st

from cpmines.mastermind import STRATEGIES, Codebreaker, Turn, heuristics
from cpmines.mastermind.cpsat import CodeFinder
from cpmines.mastermind.listing import Listing
from cpmines.mastermind.rules import Size
from cpmines.mastermind.symmetry import Symmetries
from tests.mastermind.plain import LETTERS, all_codes, fits, parts, reply, turns_against_a_secret

# fmt: off
OPTIMAL_TOTALS = {
    (2, 3): 21, (2, 6): 132, (3, 3): 73, (3, 4): 206, (3, 5): 451, (3, 6): 854, (3, 7): 1474,
    (4, 2): 44, (4, 3): 246, (4, 4): 905, (4, 5): 2463, (4, 6): 5625, (5, 3): 816, (5, 4): 3954,
}
# fmt: on
COSTS = {
    "knuth": max,
    "parts": lambda sizes: -len(sizes),
    "entropy": lambda sizes: prod(size**size for size in sizes),
}


@pytest.mark.parametrize(
    ("strategy", "opening", "total", "worst"),
    [
        ("first", "VVBB", 6395, 8),
        ("knuth", "RROO", 5801, 5),
        ("parts", "RROY", 5668, 6),
        ("entropy", "ROYG", 5722, 6),
    ],
)
def test_known_totals(strategy, opening, total, worst):
    breaker = Codebreaker(strategy=strategy)
    result = breaker.evaluate()
    assert breaker.suggest() == opening
    assert (result.codes, result.total_guesses, result.worst) == (1296, total, worst)


@pytest.mark.parametrize(("pegs", "colors"), OPTIMAL_TOTALS)
def test_known_optimal_totals(pegs, colors):
    result = Codebreaker(pegs=pegs, colors=colors, strategy="optimal").evaluate()
    assert result.total_guesses == OPTIMAL_TOTALS[pegs, colors]


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("repeats", [True, False])
def test_evaluation_equals_playing_each_code_alone(strategy, repeats):
    def new_breaker():
        return Codebreaker(pegs=3, colors=4, strategy=strategy, repeats=repeats)

    steps, codes = [], all_codes(3, 4, repeats)
    games = [new_breaker().solve(code) for code in codes]
    assert new_breaker().evaluate(progress=steps.append).histogram == Counter(map(len, games))
    assert sum(steps) == len(codes)
    assert {turn.guess for game in games for turn in game} == set(codes)


@pytest.mark.parametrize("strategy", COSTS)
@pytest.mark.parametrize(
    ("pegs", "colors", "repeats"),
    [
        *((*size, True) for size in [(2, 10), (3, 6), (4, 4), (7, 2)]),
        *((*size, False) for size in [(2, 10), (3, 8), (4, 6), (5, 5)]),
    ],
)
def test_heuristics_match_brute_force_after_any_guesses(
    strategy, pegs, colors, repeats, monkeypatch
):
    monkeypatch.setattr(heuristics, "_PAIRS_PER_CALL", 1000)  # As if the game were large.
    codes = all_codes(pegs, colors, repeats)
    breaker = Codebreaker(pegs=pegs, colors=colors, strategy=strategy, repeats=repeats)
    guesses = st.sampled_from([codes, all_codes(pegs, colors)])

    @settings(max_examples=17)
    @given(guesses.flatmap(lambda guesses: turns_against_a_secret(codes, guesses, least=1)))
    @example([])
    def check(turns):
        secrets = [code for code in codes if fits(code, turns)]
        costs = {code: COSTS[strategy](list(map(len, parts(code, secrets)))) for code in codes}
        assert breaker.suggest(turns) == min(secrets + codes, key=costs.get)

    check()


def test_a_guess_without_repeats_may_need_several_colours_that_are_ruled_out():
    codes = all_codes(4, 8, repeats=False)
    symmetries = Symmetries(Listing(Size(4, 8, repeats=False)), thorough=False)
    secrets = [code for code in codes if set(code) <= set("ROYG")]
    kept = symmetries.guesses(frozenset(), np.array([codes.index(code) for code in secrets]))

    def replies(guesses):
        return {tuple(reply(guess, secret) for secret in secrets) for guess in guesses}

    assert replies(codes[number] for number in kept) == replies(codes)
    assert len(kept) == len(replies(codes))


@pytest.mark.parametrize(
    ("pegs", "colors", "repeats"),
    [
        *((*size, True) for size in [(2, 6), (3, 4), (4, 3), (6, 2)]),
        *((*size, False) for size in [(2, 2), (2, 7), (3, 3), (3, 4), (4, 4)]),
    ],
)
def test_optimal_matches_brute_force_after_any_guess(pegs, colors, repeats):
    codes = all_codes(pegs, colors, repeats)

    def cost(guess, secrets):
        return len(secrets) + sum(least(part) for part in parts(guess, secrets) if part != (guess,))

    @cache
    def least(secrets):
        useful = (code for code in codes if code in secrets or len(parts(code, secrets)) > 1)
        return min(cost(guess, secrets) for guess in useful)

    breaker = Codebreaker(pegs=pegs, colors=colors, strategy="optimal", repeats=repeats)

    @settings(max_examples=8)
    @given(turns_against_a_secret(codes, all_codes(pegs, colors), least=1, most=1))
    def check(turns):
        secrets = tuple(code for code in codes if fits(code, turns))
        assert cost(breaker.suggest(turns), secrets) == least(secrets)

    check()
    if not repeats:  # With repeats, the totals are known.
        assert breaker.evaluate().total_guesses == least(tuple(codes))


@pytest.mark.parametrize("repeats", [True, False])
@settings(max_examples=20)
@given(data=st.data())
def test_cpsat_finds_the_same_first_code_as_a_list(repeats, data):
    size = Size(5, 4) if repeats else Size(4, 6, repeats=False)
    codes, guesses = all_codes(size.pegs, size.colors, repeats), all_codes(size.pegs, size.colors)
    turns = tuple(Turn(*turn) for turn in data.draw(turns_against_a_secret(codes, guesses)))
    assert CodeFinder(size).first_code(turns) == next(c for c in codes if fits(c, turns))


@pytest.mark.parametrize("strategy", STRATEGIES[:4])
def test_eight_pegs_of_eight_colours_use_the_last_bit_of_a_word(strategy):
    codes = ["".join(code) for code in permutations(LETTERS[:8])]
    turns = [(guess, *reply(guess, "OYGRVWBK")) for guess in ("ROYGBVWK", "OYRGVBWK", "YOGRWVBK")]
    secrets = [code for code in codes if fits(code, turns)]
    breaker = Codebreaker(pegs=8, colors=8, strategy=strategy, repeats=False)
    assert breaker.codes_left(turns) == len(secrets)
    cost = COSTS.get(strategy, lambda sizes: 0)
    rivals = [breaker.suggest(turns), *secrets[:50]]
    assert min(rivals, key=lambda code: cost(list(map(len, parts(code, secrets))))) == rivals[0]


@pytest.mark.parametrize("strategy", ["first", "cpsat"])
def test_the_largest_game_without_repeats_is_won_without_them(strategy):
    breaker = Codebreaker(pegs=10, colors=10, strategy=strategy, repeats=False)
    turns = breaker.solve("3091547826")
    assert turns[-1] == ("3091547826", 10, 0)
    assert {"".join(sorted(turn.guess)) for turn in turns} == {"0123456789"}


@pytest.mark.parametrize("strategy", ["first", "cpsat"])
@settings(max_examples=4)
@given(secret=st.text(LETTERS, min_size=12, max_size=12))
def test_the_largest_game_is_won_with_guesses_that_fit(strategy, secret):
    turns = Codebreaker(pegs=12, colors=10, strategy=strategy).solve(secret)
    assert turns[-1] == (secret, 12, 0)
    assert all(fits(turn.guess, turns[:index]) for index, turn in enumerate(turns))


@pytest.mark.parametrize(
    ("pegs", "colors", "opening"),
    [(2, 6, "VV"), (5, 8, "VVBBG"), (12, 6, "VVBBGGYYOORR"), (4, 5, "RRRR"), (12, 4, "R" * 12)],
)
def test_the_fixed_opening(pegs, colors, opening):
    assert Codebreaker(pegs=pegs, colors=colors).suggest() == opening


def test_a_sample_is_repeatable_and_repeats_no_code():
    breaker = Codebreaker()
    assert breaker.evaluate(sample=200, seed=1) == breaker.evaluate(sample=200, seed=1)
    assert breaker.evaluate(sample=200, seed=1) != breaker.evaluate(sample=200, seed=2)
    assert breaker.evaluate(sample=5000) == breaker.evaluate()
