"""A *word* is one integer that holds a small number, a *digit*, for each equation of a table.

The digit of the equation at place `p` takes bits `4p` to `4p + 3`. An equation has at most eight
cells, and propagation leaves it at least one mine and one safe cell. So the mines and the safe
cells that it needs are at most 7, and the top bit of such a digit is free to serve as a guard.
One addition then sums the mines of all equations, and one subtraction compares them all. The
price is that no table can have more open equations than a word has places.
"""

import numpy as np

from cpmines.support.compiled import inner_kernel

PLACES = 15
_DIGIT_BITS = 4
_DIGIT_MASK = (1 << _DIGIT_BITS) - 1
_GUARDS = sum(1 << (_DIGIT_BITS * (place + 1) - 1) for place in range(PLACES))
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)  # Its fractional part, times 2**64.


@inner_kernel
def digit_at(word: int, place: int) -> int:
    return (word >> _DIGIT_BITS * place) & _DIGIT_MASK


@inner_kernel
def placed(digit: int, place: int) -> int:
    """The word with this one digit."""
    return digit << _DIGIT_BITS * place


@inner_kernel
def is_within(word: int, limits: int) -> bool:
    """Whether no digit exceeds its limit. One that does would borrow its guard bit."""
    return ((limits | _GUARDS) - word) & _GUARDS == _GUARDS


@inner_kernel
def hash_of(word: int) -> int:
    """28 bits, by Fibonacci hashing. The high digits are first folded onto the low ones."""
    mixed = np.uint64(word ^ word >> 29) * _GOLDEN_RATIO
    return int(np.int64(mixed >> np.uint64(64 - 28)))
