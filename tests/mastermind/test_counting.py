from math import comb

import pytest
from hypothesis import given, settings, strategies as st

from cpmines.mastermind import Codebreaker, Turn, counting
from cpmines.mastermind.cpsat import CodeFinder
from cpmines.mastermind.rules import Size
from tests.mastermind.plain import all_codes, fits, turns_against_a_secret


@pytest.mark.parametrize(
    ("pegs", "colors", "repeats"),
    [(2, 10, True), (4, 5, True), (12, 2, True), (3, 10, False), (4, 6, False), (5, 5, False)],
)
@settings(max_examples=15)
@given(data=st.data())
def test_every_way_to_count_matches_brute_force(pegs, colors, repeats, data):
    codes, size = all_codes(pegs, colors, repeats), Size(pegs, colors, repeats)
    turns = data.draw(turns_against_a_secret(codes, all_codes(pegs, colors), most=4))
    turns += data.draw(turns_against_a_secret(codes, most=1))  # Another secret's: often none fits.
    played = tuple(Turn(*turn) for turn in turns)
    count = sum(fits(code, turns) for code in codes)
    breaker = Codebreaker(pegs=pegs, colors=colors, repeats=repeats)
    assert breaker.codes_left(turns) == counting.count_codes(size, played) == count
    assert CodeFinder(size).count_few(played) == (count if count <= 100 else None)


def test_games_too_large_to_list_match_their_formulas():
    assert Codebreaker(pegs=12, colors=10).codes_left() == 10**12
    assert Codebreaker(pegs=9, colors=8).codes_left([("1" * 9, 3, 0)]) == comb(9, 3) * 7**6
    derangements = 1_334_961
    breaker = Codebreaker(pegs=10, colors=10, repeats=False)
    assert breaker.codes_left([("0123456789", 0, 10)]) == derangements


def test_when_counting_gives_up_a_few_codes_are_still_counted(monkeypatch):
    monkeypatch.setattr(counting, "_MOST_CHOICES", 0)
    breaker = Codebreaker(pegs=8, colors=10)
    assert breaker.codes_left([("00000000", 1, 0)]) is None
    assert breaker.codes_left([("00000000", 7, 0)]) == 8 * 9
