import pickle
from itertools import permutations

import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st

from cpmines import InputError
from cpmines.mastermind import Codebreaker, Contradiction, score
from cpmines.mastermind.rules import Size
from tests.mastermind.plain import LETTERS, all_codes, fits, reply, turns_against_a_secret


@pytest.mark.parametrize("pegs", range(2, 13))
@settings(max_examples=100)
@given(colors=st.integers(2, 10), data=st.data())
def test_score_matches_plain_counting_at_every_size(pegs, colors, data):
    codes = st.text(LETTERS[:colors], min_size=pegs, max_size=pegs)
    for guess, secret in permutations(data.draw(st.tuples(codes, codes, codes)), 2):
        assert score(guess.lower(), secret) == (guess, *reply(guess, secret))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: score("RO", "ROY"), "3 pegs here, not 2"),
        (lambda: score("R", "R"), "2 to 12 pegs"),
        (lambda: Codebreaker(pegs=13), "2 to 12 pegs"),
        (lambda: Codebreaker(pegs=4.0), "2 to 12 pegs"),
        (lambda: Codebreaker(colors=11), "2 to 10 colours"),
        (lambda: Codebreaker(colors="R"), "2 to 10 colours, not 1"),
        (lambda: Codebreaker(colors="RGBr"), "R comes twice"),
        (lambda: Codebreaker(colors="RG-"), "a letter or a digit, not '-'"),
        (lambda: Codebreaker(colors=3, repeats=False), "4 pegs need at least 4 colours, not 3"),
        (lambda: Codebreaker(repeats=False).solve("1231"), "no colour may be repeated"),
        (lambda: Codebreaker().solve("0123"), "'0' is not one of the colours 123456"),
        (lambda: Codebreaker().solve("RO12"), "'1' is not one of the colours ROYGBV"),
        (lambda: Codebreaker(colors="012345").solve("3456"), "'6' is not one of the colours"),
        (lambda: Codebreaker(pegs=5, colors=8, strategy="optimal", repeats=False), "6,720.*5x7"),
        (lambda: score("RZ", "RR"), "'Z' is not one of the colours"),
        (lambda: Codebreaker(strategy="best"), "choose from first, knuth"),
        (lambda: Codebreaker().solve("ROYW"), "'W' is not one of the colours ROYGBV"),
        (lambda: Codebreaker().suggest([("ROYG", 3, 2)]), "cannot be 3 exact and 2 misplaced"),
        (lambda: Codebreaker().suggest([("ROYG", -1, 2)]), "cannot be -1 exact"),
        (lambda: Codebreaker().suggest([("ROYG", 3, 1)]), "cannot be misplaced"),
        (lambda: Codebreaker().evaluate(sample=0), "a sample has 1 to"),
        (lambda: Codebreaker().evaluate(sample=1, seed=[1]), "the seed"),
        (lambda: Codebreaker(pegs=np.int8(8), colors=np.int8(8), strategy="knuth"), "16,777,216"),
        (lambda: Codebreaker(pegs=12).evaluate(), r"sample=\.\.\.$"),
        (lambda: Codebreaker(pegs=7, strategy="knuth").evaluate(), 'sample=.*, or .*"first"$'),
        (lambda: Codebreaker(pegs=8, strategy="parts"), 'strategy="first" or "cpsat"$'),
        (lambda: Codebreaker(pegs=5, strategy="optimal"), '5x5.*"knuth", "parts", "entropy" or'),
    ],
)
def test_refusals_name_the_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("strategy", ["first", "cpsat"])
@settings(max_examples=15)
@given(games=st.lists(turns_against_a_secret(all_codes(4, 4), least=1), min_size=2, max_size=4))
def test_a_contradiction_names_turns_of_which_none_is_spare(strategy, games):
    codes, turns = all_codes(4, 4), [turn for game in games for turn in game]
    assume(not any(fits(code, turns) for code in codes))
    with pytest.raises(Contradiction) as raised:
        Codebreaker(colors=4, strategy=strategy).suggest(turns)
    named = [turns[index] for index in raised.value.turns]
    assert not any(fits(code, named) for code in codes)
    for spare in named:
        assert any(fits(code, [turn for turn in named if turn != spare]) for code in codes)


def test_a_reply_can_be_impossible_by_itself():
    with pytest.raises(Contradiction, match="no code gives reply 2") as raised:
        Codebreaker().suggest([("ROYG", 1, 0), ("RRRR", 0, 1)])
    assert pickle.loads(pickle.dumps(raised.value)).turns == (1,)


def test_numpy_integers_serve_as_plain_ones():
    four, six = np.int8(4), np.int8(6)
    sampled = Codebreaker(pegs=four, colors=six).evaluate(sample=six, seed=four)
    assert sampled == Codebreaker().evaluate(sample=6, seed=4)


@pytest.mark.parametrize(
    ("pegs", "colors", "repeats"), [(3, 4, True), (2, 2, False), (4, 10, False), (5, 5, False)]
)
def test_listing_and_sampling_give_each_code_once(pegs, colors, repeats):
    size, codes = Size(pegs, colors, repeats), all_codes(pegs, colors, repeats)
    assert list(size.all_codes()) == codes
    assert sorted(size.random_codes(10_000, seed=0)) == sorted(codes)


@pytest.mark.parametrize("repeats", [True, False])
@pytest.mark.parametrize(
    ("colors", "symbols"),
    [
        (6, "123456"),
        (9, "123456789"),
        (10, "0123456789"),
        ("rgbywk", "RGBYWK"),
        ("RGBYWK", "123456"),
        ("5, 4, 3, 2, 1, 0", "543210"),
        ("A1B2ÖX", "A1B2ÖX"),
    ],
)
def test_another_notation_is_the_same_game_renamed(colors, symbols, repeats):
    rename = str.maketrans(LETTERS[: len(symbols)], symbols)
    usual = Codebreaker(colors=len(symbols), repeats=repeats).solve("YRVO")
    renamed = [turn._replace(guess=turn.guess.translate(rename)) for turn in usual]
    breaker, secret, seen = Codebreaker(colors=colors, repeats=repeats), renamed[-1].guess, []
    assert breaker.solve(" ".join(secret.lower()), on_turn=seen.append) == renamed == seen
    assert breaker.suggest(iter(renamed[:2])) == renamed[2].guess
    assert score(renamed[0].guess, secret, colors=colors) == renamed[0]
