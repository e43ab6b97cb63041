"""Leaving out guesses that are no better and no worse than an earlier one.

A *symmetry* reorders the pegs and renames the colours. One that keeps every guess so far as it is
maps each new guess to an equally good one. Dropping the guesses that such a symmetry maps to an
earlier code always spares the first of each class, so any choice of symmetries is sound.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, pairwise, product

import numpy as np
from numpy.typing import NDArray

from cpmines.mastermind.listing import Codes, Listing, color_numbers
from cpmines.mastermind.rules import Turns

Unbroken = frozenset[int]  # The symmetries that keep every guess so far as it is.

_CACHED_CODES = 20_000_000


class Symmetries:
    def __init__(self, listing: Listing, *, thorough: bool) -> None:
        """Swaps of two pegs or two colours; if `thorough`, of up to two pairs of each at once."""
        self._listing = listing
        pegs, colors = listing.size.pegs, listing.size.colors
        peg_swaps, color_swaps = list(_swaps(pegs, thorough)), list(_swaps(colors, thorough))
        same_pegs, same_colors = list(range(pegs)), list(range(colors))
        # Each symmetry is a pair: an order of the pegs and an order of the colours.
        pairs = [*product(peg_swaps, [same_colors]), *product([same_pegs], color_swaps)]
        if thorough:
            pairs += product(peg_swaps, color_swaps)
        self._peg_orders, self._color_orders = map(np.array, zip(*pairs, strict=True))
        self._mapped_earlier = np.array([_mapped_earlier(listing, *pair) for pair in pairs])
        self._first_tally_bits = sum(1 << color * pegs for color in range(colors))
        self.all: Unbroken = frozenset(range(len(pairs)))
        self.keeping = cache(self._keeping)
        self._distinct = lru_cache(_CACHED_CODES // len(listing.all))(self._find_distinct)

    def unbroken(self, turns: Turns) -> Unbroken:
        return self.all.intersection(*(self.keeping(turn.guess) for turn in turns))

    def guesses(self, unbroken: Unbroken, secrets: Codes) -> Codes:
        """The codes that are worth weighing as the next guess, in order."""
        present = int(np.bitwise_or.reduce(self._listing.tallies.take(secrets)))
        return self._distinct(unbroken, self._first_tally_bits & ~present)

    def _keeping(self, guess: str) -> Unbroken:
        """The symmetries that map a guess to itself."""
        pegs = color_numbers(guess)
        images = np.take_along_axis(self._color_orders, pegs[self._peg_orders], axis=1)
        return frozenset(np.flatnonzero((images == pegs).all(axis=1)).tolist())

    def _find_distinct(self, unbroken: Unbroken, absent: int) -> Codes:
        """The codes that no earlier code stands for.

        `absent` has the first tally bit of each colour that no secret holds.
        """
        needless = self._mapped_earlier[list(unbroken)].any(axis=0)
        # Those colours all get the same replies, so the first stands for the rest. Without repeats
        # a guess may need several of them, and then takes them in order.
        if self._listing.size.repeats:
            all_but_first = absent & (absent - 1)
            needless |= (self._listing.tallies & all_but_first) != 0
        else:
            needless |= self._out_of_order(absent)
        distinct: Codes = self._listing.all[~needless]
        return distinct

    def _out_of_order(self, absent: int) -> NDArray[np.bool_]:
        """The codes that hold one of these colours without the one before it at an earlier peg."""
        size = self._listing.size
        colors = [color for color in range(size.colors) if absent >> color * size.pegs & 1]
        found = np.zeros(size.codes, np.bool_)
        for earlier, later in pairwise(colors):
            swap = list(range(size.colors))
            swap[earlier], swap[later] = later, earlier
            found |= _mapped_earlier(self._listing, list(range(size.pegs)), swap)
        return found


def _mapped_earlier(
    listing: Listing, peg_order: list[int], color_order: list[int]
) -> NDArray[np.bool_]:
    """The codes that a symmetry maps to an earlier one: the first peg that changes decides."""
    is_earlier = np.zeros(len(listing.all), np.bool_)
    images = np.array(color_order, np.uint8).take(listing.pegs[peg_order])
    for image, peg in zip(images[::-1], listing.pegs[::-1], strict=True):
        is_earlier = (image < peg) | (image == peg) & is_earlier
    return is_earlier


def _swaps(count: int, double: bool) -> Iterator[list[int]]:
    """The orders of `range(count)` with one pair swapped or, if `double`, two."""
    pairs = list(combinations(range(count), 2))
    for chosen in (*combinations(pairs, 1), *(combinations(pairs, 2) if double else ())):
        partners = dict(chosen) | {second: first for first, second in chosen}
        if len(partners) == 2 * len(chosen):
            yield [partners.get(item, item) for item in range(count)]
