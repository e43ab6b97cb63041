"""The answers to `questions` that the library has no type for."""

from __future__ import annotations  # Naming `cpmines.Verdict` must not load the reasons.

from dataclasses import dataclass
from fractions import Fraction

import cpmines
from cpmines.board import Cell, Minefield
from cpmines.errors import Limit


@dataclass(frozen=True)
class Diagnosis:
    """Why a board is inconsistent."""

    facts: Minefield
    """The board that the verdict speaks of, which has none of the player's guesses."""
    verdict: cpmines.Verdict
    assumed_fraction: Fraction | None = None
    """0 where the assumptions are shown to be at fault."""

    @property
    def assumed_chance(self) -> float | None:
        return None if self.assumed_fraction is None else float(self.assumed_fraction)


@dataclass(frozen=True)
class Listing:
    """Some or all of the layouts."""

    layouts: list[list[Cell]]
    """The mined cells of each, sorted."""
    more: bool | None
    """Whether there are others; None where a limit came first."""
    limit: Limit | None = None

    @property
    def complete(self) -> bool:
        return self.limit is None


@dataclass(frozen=True)
class Outlook:
    """Whether the player must guess, with nothing about where."""

    must_guess: bool
    has_safe_cell: bool
    """If neither holds, the game is won."""
    has_unproved_flags: bool
