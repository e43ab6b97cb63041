"""What an engine finds out about a board."""

from dataclasses import dataclass, field, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Cell, Mask, cells_of
from cpmines.errors import Limit

# An uncertain cell's probability stays within these, however near to 0 or 1 it really is.
ALMOST_NEVER = float(np.finfo(float).tiny)
ALMOST_ALWAYS = float(np.nextafter(1.0, 0.0))


def chance(mined: float, clear: float) -> float:
    """The chance of a mine, from the weights of the layouts with one and without."""
    if not mined or not clear:
        return 1.0 if mined else 0.0
    return min(max(mined / (mined + clear), ALMOST_NEVER), ALMOST_ALWAYS)


def safety_of(mine_chance: float) -> float:
    """The chance of no mine, which must not round up to certainty."""
    return min(1 - float(mine_chance), ALMOST_ALWAYS) if mine_chance else 1.0


@dataclass(frozen=True, eq=False, kw_only=True)
class Certainty:
    """The covered cells that are the same in every layout, without trusted or proved flags."""

    is_safe: Mask = field(repr=False)
    is_mine: Mask = field(repr=False)
    consistent: bool | None = True
    """None where a limit came before any layout was found."""
    limit: Limit | None = None
    """Which limit ended the work, in words; None if none did."""
    is_dropped_flag: Mask | None = field(default=None, repr=False)
    """The flags that were checked and not proved; None if there are none."""

    @property
    def complete(self) -> bool:
        return self.limit is None

    @cached_property
    def safe(self) -> frozenset[Cell]:
        return frozenset(cells_of(self.is_safe))

    @cached_property
    def mines(self) -> frozenset[Cell]:
        return frozenset(cells_of(self.is_mine))

    @cached_property
    def unproved_flags(self) -> tuple[Cell, ...]:
        """Flags that were checked and left open. Each counts as a covered cell."""
        dropped = self.is_dropped_flag
        return () if dropped is None else tuple(cells_of(dropped & ~self.is_safe))

    @cached_property
    def wrong_flags(self) -> tuple[Cell, ...]:
        """Flags that were checked and found to be on safe cells."""
        dropped = self.is_dropped_flag
        return () if dropped is None else tuple(cells_of(dropped & self.is_safe))


@dataclass(frozen=True, eq=False)
class Result(Certainty):
    """The certain cells, the number of layouts and each cell's chance of a mine.

    A probability is exactly 0 or 1 only where that is proved. It is NaN for numbers, for trusted
    or proved flags, and for cells that a limit left unknown.
    """

    engine: str
    probabilities: NDArray[np.float64] = field(repr=False)
    log10_solutions: float | None
    """None where a limit stopped the count."""
    solutions: int | None = field(default=None, repr=False)
    """The exact number of layouts, or None where it was counted in floating point."""
    density: float | None = None
    """The expected share of mines, where the layouts were weighed by one."""

    @classmethod
    def counted(
        cls,
        engine: str,
        probabilities: NDArray[np.float64],
        log10_solutions: float,
        solutions: int | None = None,
        density: float | None = None,
    ) -> "Result":
        """From a whole count, in which `chance` has kept every uncertain cell from 0 and 1."""
        safe, mines = probabilities == 0.0, probabilities == 1.0
        return cls(
            engine, probabilities, log10_solutions, solutions, density, is_safe=safe, is_mine=mines
        )

    @classmethod
    def uncounted(cls, engine: str, certain: Certainty) -> "Result":
        """From the cells that were proved after a limit stopped the count."""
        probabilities = np.select([certain.is_safe, certain.is_mine], [0.0, 1.0], np.nan)
        known = {each.name: getattr(certain, each.name) for each in fields(Certainty)}
        return cls(engine, probabilities, None, **known)
