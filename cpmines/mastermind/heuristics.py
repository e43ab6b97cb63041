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
_COSTLIEST = 2**63 - 1
_LOG_UNIT = 2**36


class _Scale(NamedTuple):
    """What weighs a guess. It costs the sum of what its parts cost, or else the most of them."""

    places: Bits
    tallies: Bits
    pegs: int
    growth: Costs  # [n]: what a part's cost grows by when it has n secrets and gains one.
    summed: bool
    sizes: Codes  # [reply]: room to count the parts in.


class Heuristic:
    def __init__(self, listing: Listing, name: str) -> None:
        self._listing = listing
        self._symmetries = Symmetries(listing, thorough=False)
        pegs = listing.size.pegs
        growth = np.diff(_part_costs(name, len(listing.all)))
        sizes = np.zeros(pegs * (pegs + 1) + 1, np.int32)
        self._scale = _Scale(listing.places, listing.tallies, pegs, growth, name != "knuth", sizes)

    def __call__(self, turns: Turns) -> str:
        secrets = self._listing.secrets(turns)
        if len(secrets) <= 2:
            return self._listing.codes[int(secrets[0])]
        step = _PAIRS_PER_CALL // len(secrets)
        cost, best = _COSTLIEST, 0
        for guesses in self._candidates(turns, secrets):
            for start in range(0, len(guesses), step):
                some = guesses[start : start + step]
                cost, best = _cheapest(self._scale, secrets, some, cost, best)
            if cost == 0:
                break
        return self._listing.codes[best]

    def _candidates(self, turns: Turns, secrets: Codes) -> Iterator[Codes]:
        """The secrets, which win ties and often settle the matter; then all guesses."""
        many = len(secrets) ** 2 > _PAIRS_PER_CALL
        if not many:
            yield secrets
        guesses = self._symmetries.guesses(self._symmetries.unbroken(turns), secrets)
        if many:
            yield np.intersect1d(secrets, guesses)
        yield guesses


def _part_costs(name: str, most: int) -> Costs:
    """What a part costs, for each size up to `most`. A part of one secret costs nothing."""
    sizes = np.arange(most + 1)
    if name == "entropy":
        return sizes * _logarithms(most)
    return np.maximum(sizes - 1, 0)  # Their sum is least when the parts are most.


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
    scale: _Scale, secrets: Codes, guesses: Codes, least: int, best: int
) -> tuple[int, int]:
    """The cost and the first of the cheapest guesses; `least` and `best` if none is cheaper."""
    for guess in guesses:
        if least == 0:
            break
        for reply in range(len(scale.sizes)):
            scale.sizes[reply] = 0
        places, tally = scale.places[guess], scale.tallies[guess]
        cost = 0
        for secret in secrets:
            exact = count_bits(places & scale.places[secret])
            reply = exact * scale.pegs + count_bits(tally & scale.tallies[secret])
            size = scale.sizes[reply]
            scale.sizes[reply] = size + 1
            cost = cost + scale.growth[size] if scale.summed else max(cost, size)
            if cost >= least:  # Costs only grow.
                break
        else:
            least, best = cost, guess
    return least, best
