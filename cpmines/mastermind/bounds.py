"""Lower bounds on what a set of secrets costs, for the optimal search.

Two facts give them all. A part of k secrets costs at least 2k - 1, since only one can fall to the
next guess; so the mere set of replies to a guess bounds its cost, and that set is a word of bits
which the processor gathers for several guesses at once. And where no guess has more than b replies
that do not win, at most 1 secret falls to the first guess, b to the second and b * b to the third.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.mastermind.listing import Codes, Listing, Replies
from cpmines.mastermind.popcount import count_bits
from cpmines.support.compiled import bare_kernel, inner_kernel

Numbers = NDArray[np.int64]


class Tables(NamedTuple):
    replies: Replies  # [guess, secret], or the other way round.
    win: int  # The winning reply, which is the highest.
    branching: int  # How many other replies there are.
    seen: Numbers  # [guess]: room for a bit for each reply that it gets.
    sizes: Numbers  # [reply]: room to count the parts in.


def new_tables(listing: Listing) -> Tables:
    replies = np.array([listing.replies(guess, listing.all) for guess in listing.codes])
    pegs, win = listing.size.pegs, int(replies[0, 0])
    assert win < 63
    seen, sizes = np.empty(len(replies), np.int64), np.empty(win + 1, np.int64)
    return Tables(replies, win, pegs * (pegs + 3) // 2 - 1, seen, sizes)


@bare_kernel
def rank_guesses(
    tables: Tables, secrets: Codes, guesses: Codes, budget: int, ranks: Numbers
) -> int:
    """Fill `ranks` with bound * codes + guess for the guesses that may do; return how many."""
    branching = _gather_replies(tables, secrets)
    count = 0
    for guess in guesses:
        parts = count_bits(tables.seen[guess])
        bound = 3 * len(secrets) - parts - (tables.seen[guess] >> tables.win)
        if parts == 1 or bound >= budget:
            continue
        if len(secrets) - parts > branching:  # Only then can a part need a third guess.
            bound = _guess_floor(tables, secrets, guess, branching)
        if bound < budget:
            ranks[count] = bound * len(tables.seen) + guess
            count += 1
            if len(secrets) - parts <= 1:  # It leaves at most a pair: the bound is its cost.
                budget = bound
    return count


@bare_kernel
def split(
    tables: Tables, secrets: Codes, guess: int, budget: int, grouped: Codes, parts: Numbers
) -> tuple[int, int]:
    """Bound a guess's cost by looking into its parts, giving up once it reaches the budget.

    Returns the bound, and how many parts still need a search. For each of those, a row of `parts`
    gets its size, its start in `grouped` and its share of the bound.
    """
    bound = _guess_floor(tables, secrets, guess, tables.branching)
    count = end = 0
    for reply in range(tables.win):
        size = tables.sizes[reply]
        if size <= 2:
            continue
        start = end
        for secret in secrets:
            if tables.replies[guess, secret] == reply:
                grouped[end] = secret
                end += 1
        share, settled = _look_ahead(tables, grouped[start:end])
        bound += share - _floor(size, tables.branching)
        if bound >= budget:
            break
        if not settled:
            parts[count, 0], parts[count, 1], parts[count, 2] = size, start, share
            count += 1
    return bound, count


@inner_kernel
def _look_ahead(tables: Tables, secrets: Codes) -> tuple[int, bool]:
    """A bound on the cost of three or more secrets, and whether it is the cost itself."""
    size = len(secrets)
    most_parts = 0
    for guess in secrets:
        seen = 0
        for secret in secrets:
            seen |= 1 << tables.replies[guess, secret]
        most_parts = max(most_parts, count_bits(seen))
        if most_parts == size:
            break
    from_within = 3 * size - most_parts - 1
    if from_within <= 2 * size:  # A guess that cannot win costs at least that.
        return from_within, True
    branching = _gather_replies(tables, secrets)
    from_outside = 3 * size - branching
    return max(min(from_within, from_outside), _floor(size, branching)), branching == size


@inner_kernel
def _gather_replies(tables: Tables, secrets: Codes) -> int:
    """Fill `seen`, and return the most replies, the winning one aside, that any guess gets."""
    seen = tables.seen
    for guess in range(len(seen)):
        seen[guess] = 0
    for secret in secrets:
        replies = tables.replies[secret]
        for guess in range(len(seen)):
            seen[guess] |= 1 << replies[guess]
    most = 1
    for guess in range(len(seen)):
        most = max(most, count_bits(seen[guess] & ~(1 << tables.win)))
    return most


@inner_kernel
def _guess_floor(tables: Tables, secrets: Codes, guess: int, branching: int) -> int:
    """The least that a guess can cost, going by the sizes of its parts. Fills `sizes`."""
    for reply in range(len(tables.sizes)):
        tables.sizes[reply] = 0
    for secret in secrets:
        tables.sizes[tables.replies[guess, secret]] += 1
    cost = len(secrets)
    for reply in range(tables.win):
        cost += _floor(tables.sizes[reply], branching)
    return cost


@inner_kernel
def _floor(size: int, branching: int) -> int:
    """The least that any `size` secrets can cost."""
    cost, falling = 0, 1
    while size > 0:
        cost += size
        size -= falling
        falling *= branching
    return cost
