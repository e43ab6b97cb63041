"""Mastermind written as plainly as possible, to test the real thing against."""

from collections import defaultdict
from functools import cache
from itertools import product

from hypothesis import strategies as st

LETTERS = "ROYGBVWKPC"


@cache
def all_codes(pegs, colors, repeats=True):
    codes = map("".join, product(LETTERS[:colors], repeat=pegs))
    return [code for code in codes if repeats or len(set(code)) == pegs]


@cache
def reply(guess, secret):
    exact = sum(a == b for a, b in zip(guess, secret, strict=True))
    shared = sum(min(guess.count(letter), secret.count(letter)) for letter in set(guess))
    return exact, shared - exact


def fits(code, turns):
    return all(reply(guess, code) == (exact, misplaced) for guess, exact, misplaced in turns)


def parts(guess, secrets):
    by_reply = defaultdict(list)
    for secret in secrets:
        by_reply[reply(guess, secret)].append(secret)
    return [tuple(part) for part in by_reply.values()]


@st.composite
def turns_against_a_secret(draw, codes, guesses=None, least=0, most=3):
    """Turns that one of the codes fits. The guesses are among those codes unless given."""
    secret = draw(st.sampled_from(codes))
    guessed = draw(st.lists(st.sampled_from(guesses or codes), min_size=least, max_size=most))
    return [(guess, *reply(guess, secret)) for guess in guessed]
