"""The answers to `questions` that the library has no type for."""

from __future__ import annotations  # Naming `cpmines.Verdict` must not load the reasons.

from dataclasses import dataclass

import cpmines


@dataclass(frozen=True)
class Diagnosis:
    """Why a board is inconsistent."""

    facts: cpmines.Board
    """The board that the verdict speaks of, which has none of the player's guesses."""
    verdict: cpmines.Verdict


@dataclass(frozen=True)
class Outlook:
    """Whether the player must guess, with nothing about where."""

    must_guess: bool
    has_safe_cell: bool
    """If neither holds, the game is won."""
    has_unproved_flags: bool
