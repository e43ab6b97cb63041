"""Lower bounds on what a set of secrets costs, for the optimal search.

They all follow from two facts.

1. A part of k secrets costs at least 2k - 1, since the next guess can break only one of them. So
   a guess that splits n secrets into p parts costs at least 3n - p, or one less if it can win.
   That needs only the guess's *reply set*: a word with bit r set if some secret gives reply r.
   The processor collects those for several guesses at once.
2. If no guess gets more than b replies that do not win (the *branching*), then the first guess
   breaks at most 1 secret, the second at most b, the third at most b * b, and so on.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.mastermind.listing import Codes, Listing, Replies
from cpmines.mastermind.popcount import count_bits
from cpmines.support.compiled import bare_kernel, inner_kernel

Integers = NDArray[np.int64]
Part = tuple[Codes, int]
"""Secrets that give the same reply, and a lower bound on their cost."""


class _Game(NamedTuple):
    replies: Replies
    """The reply for each guess and secret. It is symmetric, so either may be the row."""
    win: int
    """The winning reply, which is the highest."""
    branching: int
    """How many other replies the rules allow."""


class _Scratch(NamedTuple):
    """Arrays that the kernels would otherwise allocate. They keep nothing between calls."""

    reply_sets: Integers
    """One for each guess."""
    part_sizes: Integers
    """One for each reply."""


class Bounds:
    def __init__(self, listing: Listing) -> None:
        replies = np.array([listing.replies(guess, listing.all) for guess in listing.codes])
        pegs, win = listing.size.pegs, int(replies[0, 0])
        self._game = _Game(replies, win, branching=pegs * (pegs + 3) // 2 - 1)
        self._scratch = _Scratch(np.empty(len(replies), np.int64), np.empty(win + 1, np.int64))

    def ranked(self, secrets: Codes, guesses: Codes, cutoff: int) -> Iterator[tuple[int, int]]:
        """(bound, guess) in rising order, for the guesses that may be best and below the cutoff."""
        keys = np.empty(len(guesses), np.int64)
        count = _bound_guesses(self._game, self._scratch, secrets, guesses, cutoff, keys)
        codes = len(self._game.replies)
        return (divmod(key, codes) for key in np.sort(keys[:count]).tolist())

    def split(self, secrets: Codes, guess: int, cutoff: int) -> tuple[int, list[Part]]:
        """A tighter bound for one guess, and the parts whose cost is still open, smallest first.

        The bound is the guess's cost but for those parts, each of which counts with its own bound.
        Once it reaches the cutoff the guess is of no use, and no parts are given.
        """
        members, parts = np.empty_like(secrets), np.empty((self._game.branching, 3), np.int64)
        bound, count = _split(self._game, self._scratch, secrets, guess, cutoff, members, parts)
        if bound >= cutoff:
            return bound, []
        by_size = sorted(parts[:count].tolist())
        return bound, [(members[start : start + size], least) for size, start, least in by_size]


@bare_kernel
def _bound_guesses(
    game: _Game, scratch: _Scratch, secrets: Codes, guesses: Codes, cutoff: int, keys: Integers
) -> int:
    """Write bound * codes + guess to `keys` for each guess that is kept, and return how many are.

    One number for each pair lets a plain sort order them by bound and then by guess.
    """
    assert len(secrets) >= 3, "one or two secrets need no search"
    assert len(keys) >= len(guesses), "every guess may need a key"
    assert game.win < 63, "a reply set must fit in a signed word"
    branching = _collect_replies(game, secrets, scratch.reply_sets)
    count = 0
    for guess in guesses:
        parts = count_bits(scratch.reply_sets[guess])
        can_win = scratch.reply_sets[guess] >> game.win
        bound = 3 * len(secrets) - parts - can_win
        if parts == 1 or bound >= cutoff:  # A guess that leaves one part tells nothing.
            continue
        if len(secrets) - parts > branching:  # Only then can a part need a third guess.
            _count_parts(game, secrets, guess, scratch.part_sizes)
            bound = len(secrets) + _bound_parts(game, scratch.part_sizes, branching)
        if bound < cutoff:
            keys[count] = bound * len(game.replies) + guess
            count += 1
            # With at most one pair left the bound is the cost, which later guesses must beat.
            if len(secrets) - parts <= 1:
                cutoff = bound
    return count


@bare_kernel
def _split(
    game: _Game,
    scratch: _Scratch,
    secrets: Codes,
    guess: int,
    cutoff: int,
    members: Codes,
    parts: Integers,
) -> tuple[int, int]:
    """Bound a guess by the sizes of its parts, and then tighten that one part at a time.

    Returns the bound and the number of open parts. Each of those gets a slice of `members` for
    its secrets, and a row of `parts`: the slice's size and start, and the part's bound.
    """
    assert len(members) >= len(secrets), "every secret may be in an open part"
    assert len(parts) >= game.branching, "every reply but the winning one may leave an open part"
    _count_parts(game, secrets, guess, scratch.part_sizes)
    assert scratch.part_sizes[game.win] <= 1, "only the guess itself gives the winning reply"
    bound = len(secrets) + _bound_parts(game, scratch.part_sizes, game.branching)
    count = end = 0
    for reply in range(game.win):
        size = scratch.part_sizes[reply]
        if size <= 2:  # Its size gives its cost.
            continue
        start = end
        for secret in secrets:
            if game.replies[guess, secret] == reply:
                members[end] = secret
                end += 1
        part_bound, is_exact = _bound_by_next_guess(game, members[start:end], scratch.reply_sets)
        bound += part_bound - _bound_by_size(size, game.branching)
        if bound >= cutoff:
            break
        if not is_exact:
            parts[count, 0], parts[count, 1], parts[count, 2] = size, start, part_bound
            count += 1
    return bound, count


@inner_kernel
def _bound_by_next_guess(game: _Game, secrets: Codes, reply_sets: Integers) -> tuple[int, bool]:
    """A bound on the cost of three or more secrets, and whether it is the cost itself.

    The secrets are tried as guesses first, since they are few and often settle it.
    """
    size = len(secrets)
    most_parts = 0
    for guess in secrets:
        reply_set = 0
        for secret in secrets:
            reply_set |= 1 << game.replies[guess, secret]
        most_parts = max(most_parts, count_bits(reply_set))
        if most_parts == size:
            break
    by_a_secret = 3 * size - most_parts - 1
    if by_a_secret <= 2 * size:  # A guess that cannot win costs at least that.
        return by_a_secret, True
    branching = _collect_replies(game, secrets, reply_sets)
    by_another_code = 3 * size - branching
    bound = max(min(by_a_secret, by_another_code), _bound_by_size(size, branching))
    return bound, branching == size  # Then some guess tells all of the secrets apart.


@inner_kernel
def _collect_replies(game: _Game, secrets: Codes, reply_sets: Integers) -> int:
    """Write each guess's reply set, and return the branching among these secrets."""
    for guess in range(len(reply_sets)):
        reply_sets[guess] = 0
    for secret in secrets:
        replies = game.replies[secret]
        for guess in range(len(reply_sets)):
            reply_sets[guess] |= 1 << replies[guess]
    branching = 1
    for guess in range(len(reply_sets)):
        branching = max(branching, count_bits(reply_sets[guess] & ~(1 << game.win)))
    return branching


@inner_kernel
def _count_parts(game: _Game, secrets: Codes, guess: int, part_sizes: Integers) -> None:
    """Write how many secrets give each reply to the guess."""
    for reply in range(len(part_sizes)):
        part_sizes[reply] = 0
    for secret in secrets:
        part_sizes[game.replies[guess, secret]] += 1


@inner_kernel
def _bound_parts(game: _Game, part_sizes: Integers, branching: int) -> int:
    """The least that parts of these sizes cost together. The winning part costs nothing more."""
    bound = 0
    for reply in range(game.win):
        bound += _bound_by_size(part_sizes[reply], branching)
    return bound


@inner_kernel
def _bound_by_size(size: int, branching: int) -> int:
    """The least that any `size` secrets cost: each guess costs one for every secret still left."""
    bound, left, most_broken = 0, size, 1
    while left > 0:
        bound += left
        left -= most_broken
        most_broken *= branching
    return bound
