"""Two ways to hold counts in NumPy, neither of which can round a count to 0: integers and logs."""

import math
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.result import ALMOST_NEVER

Counts: TypeAlias = NDArray[Any]
_FLOAT_RANGE = 650  # A float holds e to the minus this, with all its digits.


class Arithmetic(Protocol):
    most_terms: int
    """How many fit in the default memory."""
    add: np.ufunc
    multiply: np.ufunc

    def zeros(self, size: int) -> Counts: ...

    def of(self, counts: list[int]) -> Counts: ...

    def slide(self, long: Counts, short: Counts) -> Counts:
        """Term `i` is the sum over `j` of `long[i + j] * short[j]`."""

    def binomials(self, cells: int, mines: range) -> tuple[Counts, float]:
        """The ways to place each number of mines, and the log of a factor left out of them all."""

    def shares(self, counts: Counts, total: Any) -> Counts:
        """Ordinary numbers in proportion to the counts, and 0 only where a count is."""

    def log(self, count: Any) -> float: ...


class Integers:
    most_terms = 3_000_000
    add: np.ufunc = np.add
    multiply: np.ufunc = np.multiply

    def zeros(self, size: int) -> Counts:
        return np.zeros(size, object)

    def of(self, counts: list[int]) -> Counts:
        return np.array(counts, object)

    def slide(self, long: Counts, short: Counts) -> Counts:
        return np.correlate(long, short)

    def binomials(self, cells: int, mines: range) -> tuple[Counts, float]:
        ways = [math.comb(cells, mines[0])]
        for count in mines[1:]:
            ways.append(ways[-1] * (cells - count + 1) // count)
        return self.of(ways), 0.0

    def shares(self, counts: Counts, total: Any) -> Counts:
        return counts

    def log(self, count: Any) -> float:
        return math.log(count) if count else -math.inf


class ShortIntegers(Integers):
    """For a count that is known to be small. Its terms are short, so more of them fit."""

    most_terms = 25_000_000


class Logs:
    most_terms = 50_000_000
    add: np.ufunc = np.logaddexp
    multiply: np.ufunc = np.add

    def zeros(self, size: int) -> Counts:
        return np.full(size, -np.inf)

    def of(self, counts: list[int]) -> Counts:
        return np.array([math.log(count) for count in counts])

    def slide(self, long: Counts, short: Counts) -> Counts:
        """Multiplies plain floats, on blocks cut small enough that no product can underflow."""
        size = len(long) - len(short) + 1
        if len(short) == 1:
            return np.asarray(long + short)
        if size == 1:
            return np.array([np.logaddexp.reduce(long + short)])
        (long_top, long_span), (short_top, short_span) = _extent(long), _extent(short)
        if long_span + short_span < _FLOAT_RANGE:
            sums = np.correlate(np.exp(long - long_top), np.exp(short - short_top))
            logs = self.zeros(size)
            np.log(sums, out=logs, where=sums > 0)
            return logs + (long_top + short_top)
        if size > len(short):
            half = size // 2
            first = self.slide(long[: half + len(short) - 1], short)
            return np.concatenate([first, self.slide(long[half:], short)])
        half = len(short) // 2
        first = self.slide(long[: half + size - 1], short[:half])
        return np.asarray(np.logaddexp(first, self.slide(long[half:], short[half:])))

    def binomials(self, cells: int, mines: range) -> tuple[Counts, float]:
        # Relative to the first, as the log of a huge count has few digits left for its fraction.
        counts = np.arange(mines.start + 1, mines.stop)
        relative = np.cumsum(np.log((cells - counts + 1) / counts))
        first = (
            math.lgamma(cells + 1) - math.lgamma(mines[0] + 1) - math.lgamma(cells - mines[0] + 1)
        )
        return np.append(0.0, relative), first

    def shares(self, counts: Counts, total: Any) -> Counts:
        return np.where(counts > -np.inf, np.maximum(np.exp(counts - total), ALMOST_NEVER), 0)

    def log(self, count: Any) -> float:
        return float(count)


def _extent(logs: Counts) -> tuple[float, float]:
    """The greatest log, and how far below it the least lies, counts of 0 aside."""
    top, bottom = logs.max(), logs.min()
    if bottom > -np.inf:
        return top, top - bottom
    return (0.0, 0.0) if top == -np.inf else (top, top - logs[logs > -np.inf].min())
