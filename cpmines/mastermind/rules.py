"""The rules of Mastermind.

A *code* is a string of colour letters, one for each peg. The *reply* to a guess counts its *exact*
pegs (right colour, right place) and its *misplaced* ones. A *turn* is a guess with its reply.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations, product
from math import perm
from numbers import Integral
from random import Random
from typing import NamedTuple

from cpmines.errors import InputError
from cpmines.support.arguments import whole_number

COLORS = "ROYGBVWKPC"
MIN_PEGS, USUAL_PEGS, MAX_PEGS = 2, 4, 12
MIN_COLORS, USUAL_COLORS, MAX_COLORS = 2, 6, len(COLORS)


class Turn(NamedTuple):
    """A guess, and the reply that it got."""

    guess: str
    exact: int
    misplaced: int

    @property
    def won(self) -> bool:
        return self.exact == len(self.guess)


Turns = tuple[Turn, ...]
# The next guess after these turns, which some code must fit.
Strategy = Callable[[Turns], str]


@dataclass(frozen=True, slots=True)
class Size:
    """The codes of one game. They are numbered in colour order, the last peg changing fastest."""

    pegs: int
    colors: int
    repeats: bool = True  # Whether a code may hold a colour more than once.

    def __post_init__(self) -> None:
        if not is_between(self.pegs, MIN_PEGS, MAX_PEGS):
            raise InputError(f"a code has {MIN_PEGS} to {MAX_PEGS} pegs, not {self.pegs!r}")
        check_colors(self.colors)
        if not self.repeats and self.pegs > self.colors:
            raise InputError(
                f"with no colour repeated, {self.pegs} pegs need at least {self.pegs} colours, "
                f"not {self.colors}"
            )
        # NumPy's integers would overflow in `codes`.
        object.__setattr__(self, "pegs", int(self.pegs))
        object.__setattr__(self, "colors", int(self.colors))

    def __str__(self) -> str:
        rule = "" if self.repeats else " without repeats"
        return f"{self.pegs} pegs and {self.colors} colours{rule}"

    @property
    def letters(self) -> str:
        return COLORS[: self.colors]

    @property
    def codes(self) -> int:
        return int(self.colors**self.pegs) if self.repeats else perm(self.colors, self.pegs)

    def random_codes(self, count: int, seed: int | None) -> Iterator[str]:
        """Different ones; all of them, if there are no more than `count`."""
        rng = Random(None if seed is None else whole_number("the seed", seed))
        return map(self._code, rng.sample(range(self.codes), min(int(count), self.codes)))

    def all_codes(self) -> Iterator[str]:
        if self.repeats:
            return map("".join, product(self.letters, repeat=self.pegs))
        return map("".join, permutations(self.letters, self.pegs))

    def allows(self, code: str) -> bool:
        return self.repeats or len(set(code)) == len(code)

    def check_pegs(self, code: str) -> None:
        if len(code) != self.pegs:
            raise InputError(f"a code has {self.pegs} pegs here, not {len(code)}")

    def check_code(self, code: str) -> None:
        self.check_pegs(code)
        if not self.allows(code):
            raise InputError("no colour may be repeated in this game")

    def turn(self, guess: str, exact: int, misplaced: int) -> Turn:
        """A turn that was played elsewhere. Its reply counts even if the guess broke the rules."""
        if not (is_between(exact, 0, self.pegs) and is_between(misplaced, 0, self.pegs - exact)):
            raise InputError(f"{self.pegs} pegs cannot be {exact} exact and {misplaced} misplaced")
        if (exact, misplaced) == (self.pegs - 1, 1):
            raise InputError("when all other pegs are exact, the last one cannot be misplaced")
        self.check_pegs(guess)
        return Turn(guess, int(exact), int(misplaced))

    def _code(self, number: int) -> str:
        code, choices, codes = "", self.letters, self.codes
        for _ in range(self.pegs):
            codes //= len(choices)  # How many begin with each choice for this peg.
            index, number = divmod(number, codes)
            code += choices[index]
            if not self.repeats:
                choices = choices.replace(code[-1], "")
        return code


def is_between(count: object, least: int, most: int) -> bool:
    return isinstance(count, Integral) and least <= int(count) <= most


def check_colors(colors: object) -> None:
    if not is_between(colors, MIN_COLORS, MAX_COLORS):
        raise InputError(f"a game has {MIN_COLORS} to {MAX_COLORS} colours, not {colors!r}")


def turn_of(guess: str, secret: str) -> Turn:
    (places, tally), (secret_places, secret_tally) = bits(guess), bits(secret)
    exact = (places & secret_places).bit_count()
    return Turn(guess, exact, (tally & secret_tally).bit_count() - exact)


def bits(code: str) -> tuple[int, int]:
    """Two sets of bits: which colour is at each place, and a run of ones for each colour's pegs.

    Two codes share a bit of the first for each exact peg, and of the second for each peg that is
    exact or misplaced.
    """
    places = tally = 0
    for place, letter in enumerate(code):
        first_bit = 1 << COLORS.index(letter) * len(code)
        places |= first_bit << place
        tally |= first_bit << code.count(letter, 0, place)
    return places, tally
