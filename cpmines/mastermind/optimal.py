"""The strategy with the fewest guesses in total over all codes, by branch and bound.

A set of secrets *costs* the guesses needed to break them all: one each for the next guess, and the
costs of the parts that it leaves. Guesses are tried in the order of a lower bound on their cost.
A search gives up once its cost reaches the *cutoff*, at which it could no longer improve on the
best strategy found so far.
"""

import logging
from typing import NamedTuple

from cpmines.mastermind.bounds import Bounds
from cpmines.mastermind.listing import Codes, Listing
from cpmines.mastermind.rules import Turns
from cpmines.mastermind.symmetry import Symmetries, Unbroken

_NO_CUTOFF = 2**30
_SLOW_FROM_CODES = 2000


class _Known(NamedTuple):
    cost: int
    guess: int | None  # The best guess; without one, the cost is only a lower bound.


class Optimal:
    def __init__(self, listing: Listing) -> None:
        if listing.size.codes >= _SLOW_FROM_CODES:
            logging.getLogger(__name__).info("The optimal search can take a minute at this size.")
        self._listing = listing
        self._symmetries = Symmetries(listing, thorough=True)
        self._bounds = Bounds(listing)
        self._known: dict[bytes, _Known] = {}

    def __call__(self, turns: Turns) -> str:
        secrets = self._listing.secrets(turns)
        if len(secrets) <= 2:
            return self._listing.codes[int(secrets[0])]
        guess = self._search(secrets, self._symmetries.unbroken(turns), _NO_CUTOFF).guess
        assert guess is not None
        return self._listing.codes[guess]

    def _search(self, secrets: Codes, unbroken: Unbroken, cutoff: int) -> _Known:
        """The cost and best guess if the cost is below the cutoff; else a bound that is not."""
        key = secrets.tobytes()
        known = self._known.get(key)
        if known and (known.guess is not None or known.cost >= cutoff):
            return known
        best = _Known(cutoff, None)
        guesses = self._symmetries.guesses(unbroken, secrets)
        for bound, guess in self._bounds.ranked(secrets, guesses, cutoff):
            if bound >= best.cost:
                break
            cost = self._cost(secrets, unbroken, guess, best.cost)
            if cost < best.cost:
                best = _Known(cost, guess)
        self._known[key] = best
        return best

    def _cost(self, secrets: Codes, unbroken: Unbroken, guess: int, cutoff: int) -> int:
        """What the secrets cost with this guess next, or a bound that is not below the cutoff."""
        cost, open_parts = self._bounds.split(secrets, guess, cutoff)
        # Each search replaces a part's bound by its cost. The small parts come first, since they
        # are the cheapest way to reach the cutoff.
        for part, bound in open_parts:
            still_unbroken = unbroken & self._symmetries.keeping(self._listing.codes[guess])
            cost -= bound
            cost += self._search(part, still_unbroken, cutoff - cost).cost
            if cost >= cutoff:
                break
        return cost
