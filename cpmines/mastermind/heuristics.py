"""Strategies that look one move ahead, and guess the code that splits the secrets best.

Among equally good guesses, one that may be the secret is preferred, and then the first.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.mastermind.listing import Bits, Codes, Listing
from cpmines.mastermind.popcount import count_bits
from cpmines.mastermind.rules import Turns
from cpmines.mastermind.symmetry import Symmetries
from cpmines.support.compiled import bare_kernel

Costs = NDArray[np.int64]

_PAIRS_PER_CALL = 50_000_000  # Python sees Ctrl-C only between calls of a kernel.
_NO_CUTOFF = 2**63 - 1
_LOG_UNIT = 2**36


class _Scoring(NamedTuple):
    """All that the kernel needs to find what a guess costs."""

    places: Bits
    tallies: Bits
    pegs: int
    increments: Costs
    """At index n, what a part's cost rises by when it has n secrets and gains one."""
    summed: bool
    """Whether a guess costs the sum of its parts' costs. Otherwise its largest part decides."""


class Heuristic:
    def __init__(self, listing: Listing, name: str) -> None:
        self._listing = listing
        self._symmetries = Symmetries(listing, thorough=False)
        pegs, summed = listing.size.pegs, name != "knuth"
        increments = np.diff(_part_costs(name, len(listing.all)))
        self._scoring = _Scoring(listing.places, listing.tallies, pegs, increments, summed)
        self._part_sizes = np.zeros(pegs * (pegs + 1) + 1, np.int32)

    def __call__(self, turns: Turns) -> str:
        secrets = self._listing.secrets(turns)
        if len(secrets) <= 2:
            return self._listing.codes[int(secrets[0])]
        step = _PAIRS_PER_CALL // len(secrets)
        cost, best = _NO_CUTOFF, 0
        for guesses in self._candidates(turns, secrets):
            for start in range(0, len(guesses), step):
                some = guesses[start : start + step]
                cost, best = _cheapest(self._scoring, self._part_sizes, secrets, some, cost, best)
            if cost == 0:
                break
        return self._listing.codes[best]

    def _candidates(self, turns: Turns, secrets: Codes) -> Iterator[Codes]:
        """First the secrets, which win ties and often cannot be beaten, and then all guesses.

        Finding the symmetries takes time, so a few secrets are tried without them.
        """
        are_many = len(secrets) ** 2 > _PAIRS_PER_CALL
        if not are_many:
            yield secrets
        guesses = self._symmetries.guesses(self._symmetries.unbroken(turns), secrets)
        if are_many:
            yield np.intersect1d(secrets, guesses)
        yield guesses


def _part_costs(name: str, most: int) -> Costs:
    """What a part costs, for each size up to `most`. A part of one secret costs nothing."""
    sizes = np.arange(most + 1)
    if name == "entropy":
        return sizes * _logarithms(most)
    return np.maximum(sizes - 1, 0)  # The more parts there are, the lower the sum of these.


def _logarithms(most: int) -> Costs:
    """Fixed-point logarithms, summed over prime factors so that equal entropies tie exactly."""
    logarithms = np.zeros(most + 1, np.int64)
    for prime in range(2, most + 1):
        if not logarithms[prime]:
            power = prime
            while power <= most:
                logarithms[power::power] += round(np.log2(prime) * _LOG_UNIT)
                power *= prime
    return logarithms


@bare_kernel
def _cheapest(
    scoring: _Scoring,
    part_sizes: NDArray[np.int32],
    secrets: Codes,
    guesses: Codes,
    cutoff: int,
    best: int,
) -> tuple[int, int]:
    """The lowest cost below the cutoff and the first guess that has it; else `cutoff` and `best`.

    `part_sizes` is scratch, in which the secrets are counted by their reply to one guess.
    """
    assert len(part_sizes) > scoring.pegs * (scoring.pegs + 1), "every reply needs a counter"
    assert len(scoring.increments) >= len(secrets), "one part may hold every secret"
    for guess in guesses:
        if cutoff == 0:
            break
        for reply in range(len(part_sizes)):
            part_sizes[reply] = 0
        places, tally = scoring.places[guess], scoring.tallies[guess]
        cost = 0
        for secret in secrets:
            # The reply is numbered as in `Listing.replies`.
            exact = count_bits(places & scoring.places[secret])
            reply = exact * scoring.pegs + count_bits(tally & scoring.tallies[secret])
            size = part_sizes[reply]
            part_sizes[reply] = size + 1
            cost = cost + scoring.increments[size] if scoring.summed else max(cost, size)
            if cost >= cutoff:  # Costs only grow, so this guess has already lost.
                break
        else:
            cutoff, best = cost, guess
    return cutoff, best
