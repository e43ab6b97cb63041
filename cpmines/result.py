"""What an engine finds out about a board."""

import math
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Cell, Mask, cells_of
from cpmines.errors import InputError, Limit
from cpmines.labels import Labels, named_cells, place_of

# An uncertain cell's probability stays within these, however near to 0 or 1 it really is.
ALMOST_NEVER = float(np.finfo(float).tiny)
ALMOST_ALWAYS = float(np.nextafter(1.0, 0.0))


def chance(mined: float, clear: float) -> float:
    """The chance of a mine, from the weights of the layouts with one and without."""
    if not mined or not clear:
        return 1.0 if mined else 0.0
    return kept_uncertain(mined / (mined + clear))


def kept_uncertain(share: float) -> float:
    """A chance that is not proved to be 0 or 1, and so must not round to either."""
    return min(max(share, ALMOST_NEVER), ALMOST_ALWAYS)


def rounded(exact: Fraction) -> float:
    """An exact chance as a float, which is 0 or 1 only if the fraction is."""
    return chance(exact.numerator, exact.denominator - exact.numerator)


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
    labels: Labels | None = field(default=None, repr=False)
    """The names of the cells, for a puzzle that has no grid."""

    @property
    def complete(self) -> bool:
        return self.limit is None

    @cached_property
    def safe(self) -> frozenset[Cell]:
        return frozenset(named_cells(self.is_safe, self.labels))

    @cached_property
    def mines(self) -> frozenset[Cell]:
        return frozenset(named_cells(self.is_mine, self.labels))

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
    chances: NDArray[np.float64] = field(repr=False)
    log10_solutions: float | None
    """None where a limit stopped the count."""
    solutions: int | None = field(default=None, repr=False)
    """The exact number of layouts, or None where it was counted in floating point."""
    density: float | None = None
    """The expected share of mines, where the layouts were weighed by one."""
    exact_chances: NDArray[np.object_] | None = field(default=None, repr=False)
    """Only where `exact` was asked: `chances` as fractions, with None in place of NaN."""
    nodes: int | None = field(default=None, repr=False)
    """The engine's own measure of its work."""
    proved_by: str | None = field(default=None, repr=False)
    """The solver that gave the certain cells, where a limit stopped the engine."""
    assumed_chance: float | None = field(default=None, repr=False)
    """The chance that all of a puzzle's assumptions hold."""
    assumed_fraction: Fraction | None = field(default=None, repr=False)

    @property
    def is_counted(self) -> bool:
        """Whether the chances are known. A later limit can still leave it incomplete."""
        return self.log10_solutions is not None

    @property
    def probabilities(self) -> NDArray[np.float64]:
        if self.labels:
            raise InputError(
                "probabilities need a grid, and this puzzle has none: use chance(cell)"
            )
        return self.chances

    def chance(self, cell: Any) -> float:
        """One cell's chance of a mine, as in `probabilities`."""
        return float(self.chances[place_of(cell, self.labels, self.chances.shape)])

    @cached_property
    def fractions(self) -> dict[Cell, Fraction] | None:
        if self.exact_chances is None:
            return None
        has_chance = ~np.isnan(self.chances)
        cells = named_cells(has_chance, self.labels)
        return dict(zip(cells, self.exact_chances[has_chance], strict=True))

    @classmethod
    def counted(
        cls, engine: str, chances: NDArray[np.float64], log10_solutions: float, **rest: Any
    ) -> "Result":
        """From a whole count, in which `chance` has kept every uncertain cell from 0 and 1."""
        safe, mines = chances == 0.0, chances == 1.0
        return cls(engine, chances, log10_solutions, is_safe=safe, is_mine=mines, **rest)

    @classmethod
    def from_fractions(
        cls, engine: str, fractions: NDArray[np.object_], solutions: int, exact: bool, **rest: Any
    ) -> "Result":
        """From a grid with a `Fraction` in each covered cell. With `exact`, the result keeps it."""
        chances, has_chance = np.full(fractions.shape, np.nan), fractions != None  # noqa: E711
        chances[has_chance] = list(map(rounded, fractions[has_chance]))
        rest |= {"solutions": solutions, "exact_chances": fractions if exact else None}
        return cls.counted(engine, chances, math.log10(solutions), **rest)

    @classmethod
    def uncounted(cls, engine: str, certain: Certainty) -> "Result":
        """From the cells that CP-SAT proved after a limit stopped the count."""
        chances = np.select([certain.is_safe, certain.is_mine], [0.0, 1.0], np.nan)
        known = {each.name: getattr(certain, each.name) for each in fields(Certainty)}
        return cls(engine, chances, None, proved_by=None if engine == "cpsat" else "cpsat", **known)
