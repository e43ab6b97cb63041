"""The strategy with the fewest guesses in total over all codes, by branch and bound.

A set of secrets *costs* the guesses needed to break them all: one each for the next guess, and the
costs of the parts that it leaves. Guesses are tried in the order of a lower bound on their cost,
under a *budget* that only a better strategy than the best one so far stays below.
"""

import logging
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cpmines.mastermind.bounds import new_tables, rank_guesses, split
from cpmines.mastermind.listing import Codes, Listing
from cpmines.mastermind.rules import Turns
from cpmines.mastermind.symmetry import Symmetries, Unbroken

_NO_BUDGET = 2**30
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
        self._tables = new_tables(listing)
        self._known: dict[bytes, _Known] = {}

    def __call__(self, turns: Turns) -> str:
        secrets = self._listing.secrets(turns)
        if len(secrets) <= 2:
            return self._listing.codes[int(secrets[0])]
        guess = self._search(secrets, self._symmetries.unbroken(turns), _NO_BUDGET).guess
        assert guess is not None
        return self._listing.codes[guess]

    def _search(self, secrets: Codes, unbroken: Unbroken, budget: int) -> _Known:
        """The cost and best guess if the cost is below the budget; else a bound that is not."""
        key = secrets.tobytes()
        known = self._known.get(key)
        if known and (known.guess is not None or known.cost >= budget):
            return known
        best = _Known(budget, None)
        for bound, guess in self._ranked(secrets, unbroken, budget):
            if bound >= best.cost:
                break
            cost = self._cost(secrets, unbroken, guess, best.cost)
            if cost < best.cost:
                best = _Known(cost, guess)
        self._known[key] = best
        return best

    def _ranked(self, secrets: Codes, unbroken: Unbroken, budget: int) -> Iterator[tuple[int, int]]:
        """Each guess that may stay below the budget, after its bound; the lowest bound first."""
        guesses = self._symmetries.guesses(unbroken, secrets)
        ranks = np.empty(len(guesses), np.int64)
        count = rank_guesses(self._tables, secrets, guesses, budget, ranks)
        return (divmod(rank, len(self._listing.all)) for rank in np.sort(ranks[:count]).tolist())

    def _cost(self, secrets: Codes, unbroken: Unbroken, guess: int, budget: int) -> int:
        """What the secrets cost after this guess, or a bound that is not below the budget."""
        grouped, parts = np.empty_like(secrets), np.empty((self._tables.branching, 3), np.int64)
        cost, count = split(self._tables, secrets, guess, budget, grouped, parts)
        # Small parts first: they use up the budget at the least expense.
        for size, start, share in sorted(parts[:count].tolist()):
            if cost >= budget:
                break
            kept = unbroken & self._symmetries.keeping(self._listing.codes[guess])
            cost -= share
            cost += self._search(grouped[start : start + size], kept, budget - cost).cost
        return cost
