"""Weighing the layouts of a board that has no total, as a real game would.

Counting each layout once amounts to a mine in every second cell. Here each cell holds a mine by
one chance, the *density*, which is either given or follows a beta distribution. A layout then
weighs its chance to be dealt, which depends only on its number of mines and is never 0.

`log_weight` and `expected_density` are plain arithmetic, so that the `dp` engine can compile them.
"""

import math
from fractions import Fraction
from numbers import Real
from typing import NamedTuple, TypeAlias

from cpmines.errors import InputError

DensityChoice: TypeAlias = str | float | None
"""What a caller may give: "auto", "none" or None, or a share of mines."""


class Density(NamedTuple):
    mean: float
    spread: float
    """How far each cell seen moves the estimate: 1 over the sum of the beta distribution's two
    parameters, or 0 for a density that is given."""

    def exactly(self) -> tuple[Fraction, Fraction]:
        """The two as the decimals that they are written as, so that 0.2 is a fifth."""
        return Fraction(str(self.mean)), Fraction(str(self.spread))


AUTO = Density(0.18, 1 / 50)
"""Nine games in ten lie between 10% and 28%. Beginner has 12%, and expert 21%."""


def density_of(choice: DensityChoice) -> Density | None:
    """None where each layout is to count once."""
    if choice is None or (isinstance(choice, str) and choice in ("auto", "none")):
        return AUTO if choice == "auto" else None
    if isinstance(choice, Real) and 0 < float(choice) < 1:
        return Density(float(choice), 0.0)
    raise InputError(f"a density is auto, none, or a share above 0 and below 1, not {choice!r}")


def log_weight(mean: float, spread: float, mines: int, cells: int) -> float:
    """The log of the chance that some cells are dealt one given pattern of this many mines."""
    if not spread:
        return mines * math.log(mean) + (cells - mines) * math.log1p(-mean)
    mined, clear = mean / spread, (1 - mean) / spread
    return (
        (math.lgamma(mined + mines) - math.lgamma(mined))
        + (math.lgamma(clear + cells - mines) - math.lgamma(clear))
        - (math.lgamma(mined + clear + cells) - math.lgamma(mined + clear))
    )


def expected_density(mean: float, spread: float, mines: float, cells: int) -> float:
    """The chance of a mine in any other cell, once some cells are known to hold this many."""
    return (mean + spread * mines) / (1 + spread * cells)
