"""What the parts of a simulation pass to each other: which games to play, and how they ended."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Series:
    """An endless run of games, numbered from 0. These fields and its number decide a game.

    A results file stores the fields under these names.
    """

    rows: int
    cols: int
    mines: int
    start: str
    strategy: str
    seed: int


class Batch(NamedTuple):
    """The outcomes of consecutive games of a series."""

    first: int
    won: str
    """A character for each game from `first` on: 1 if it was won, else 0."""
    cpu_seconds: float
