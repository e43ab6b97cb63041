"""Counting bits in compiled code, where Numba has neither `bit_count` nor `bitwise_count`."""

from typing import Any

import numpy as np

from cpmines.support.compiled import inner_kernel

_ONE: Any = np.uint8(1)  # With a plain 1, Numba would subtract from an unsigned word in floats.


@inner_kernel
def count_bits(bits: int) -> int:
    count = 0
    while bits:  # The compiler knows this loop, and makes it one instruction.
        bits &= bits - _ONE
        count += 1
    return count
