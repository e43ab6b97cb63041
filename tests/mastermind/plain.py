"""Mastermind written as plainly as possible, to test the real thing against."""

from collections import defaultdict
from functools import cache
from itertools import product

LETTERS = "ROYGBVWKPC"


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


def random_turns(random, codes, count, guesses=None):
    secret = random.choice(codes)
    return [(guess, *reply(guess, secret)) for guess in random.choices(guesses or codes, k=count)]
