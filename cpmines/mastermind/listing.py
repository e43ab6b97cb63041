"""Every code of a game in arrays, for games small enough to list.

Here a code is its number. The *secrets* are the codes that are still possible, and a guess splits
them into *parts* by the reply that each would give.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cpmines.mastermind.rules import COLORS, Size, Turn, Turns, bits

Codes = NDArray[np.int32]
Bits = NDArray[np.uint64]
Replies = NDArray[np.uint8]

_COLOR_NUMBERS = bytes.maketrans(COLORS.encode(), bytes(range(len(COLORS))))
_MOST_CACHED_TURNS = 32  # The cache recurses, and a player may take any number of turns.


def color_numbers(code: str) -> NDArray[np.uint8]:
    return np.frombuffer(code.encode().translate(_COLOR_NUMBERS), np.uint8)


class Listing:
    """`pegs[place, code]` is the number of a colour.

    `places` and `tallies` hold the `rules.bits` of each code, pegs x colours bits apiece.
    """

    def __init__(self, size: Size) -> None:
        assert size.pegs * size.colors <= 64, "the bits of a code must fit in a word"
        self.size = size
        self.codes = list(size.all_codes())
        self.all: Codes = np.arange(size.codes, dtype=np.int32)
        self.pegs = color_numbers("".join(self.codes)).reshape(-1, size.pegs).T.copy()
        self.places: Bits = np.zeros(size.codes, np.uint64)
        self.tallies: Bits = np.zeros(size.codes, np.uint64)
        for color in range(size.colors):
            holds = self.pegs == color
            places = (holds << np.arange(size.pegs)[:, None]).sum(axis=0)
            self.places |= places.astype(np.uint64) << color * size.pegs
            self.tallies |= ((1 << holds.sum(axis=0, dtype=np.uint64)) - 1) << color * size.pegs
        # A game mostly starts with the same turns as the one before.
        self._cached_replies = lru_cache(maxsize=64)(self._secrets_and_replies)

    def secrets(self, turns: Turns) -> Codes:
        """The codes that give every reply, in order."""
        if not turns:
            return self.all
        *earlier, last = turns[:_MOST_CACHED_TURNS]
        secrets = self._part(*self._cached_replies(tuple(earlier), last.guess), last)
        for turn in turns[_MOST_CACHED_TURNS:]:
            secrets = self._part(secrets, self.replies(turn.guess, secrets), turn)
        return secrets

    def first_code(self, turns: Turns) -> str | None:
        secrets = self.secrets(turns)
        return self.codes[int(secrets[0])] if len(secrets) else None

    def replies(self, guess: str, secrets: Codes) -> Replies:
        """Each secret's reply to a guess, as one number: exact * (pegs + 1) + misplaced."""
        places, tally = bits(guess)
        exact = np.bitwise_count(self.places.take(secrets) & places)
        shared = np.bitwise_count(self.tallies.take(secrets) & tally)
        replies: Replies = exact * self.size.pegs + shared  # Shared is exact + misplaced.
        return replies

    def _part(self, secrets: Codes, replies: Replies, turn: Turn) -> Codes:
        part: Codes = secrets[replies == turn.exact * (self.size.pegs + 1) + turn.misplaced]
        return part

    def _secrets_and_replies(self, turns: Turns, guess: str) -> tuple[Codes, Replies]:
        secrets = self.secrets(turns)
        return secrets, self.replies(guess, secrets)
