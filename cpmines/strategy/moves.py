"""What `advise` answers with."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from cpmines.board import Cell
from cpmines.errors import Limit

Method: TypeAlias = Literal["safe", "endgame", "forced", "isolated", "lookahead", "safest"]
Groups: TypeAlias = tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Move:
    """A click, with the figures that ranked it. A figure that was not worked out is None."""

    cell: Cell
    safety: float
    win_chance: float | None = None
    """The exact chance to win the game, with perfect play after this click."""
    score: float | None = None
    """From the look-ahead, or the chance to clear an isolated region. More is better."""
    progress: float | None = None
    """The chance that it is safe and frees a cell worth opening."""
    dead: bool = False
    """It was found to show the same number whenever it is safe."""
    pruned: bool = False
    """The exact search proved that it cannot beat the best, or the look-ahead dropped it early."""


@dataclass(frozen=True, kw_only=True)
class Advice(Move):
    """The best click, or the one asked about; why; and how others compare."""

    best: Cell
    method: Method
    reason: str
    values: dict[int, float] = field(hash=False)
    """The chance that the cell shows each number. They sum to `safety`."""
    alternatives: tuple[Move, ...]
    layouts: int | None = None
    """How many layouts the exact search covered,"""
    nodes: int | None = None
    """and how many sets of them it looked at."""
    fifty_fifties: Groups = ()
    """The unavoidable 50/50s that can be taken now. Each lists the cell to click first."""
    limit: Limit | None = None
    """Which limit cut the work short, in words; None if none did."""
    unproved_flags: tuple[Cell, ...] = ()
    wrong_flags: tuple[Cell, ...] = ()
    density: float | None = None
    """These three are as in `Result`."""

    @property
    def complete(self) -> bool:
        return self.limit is None


@dataclass(frozen=True)
class Assessment:
    """The moves that a strategy compared, and how. The advice and its reason come from this."""

    method: Method
    moves: list[Move]
    """The best first. The cell asked about is among them."""
    group: tuple[Cell, ...] = ()
    """The cells of the unavoidable guess, or of the isolated region."""
    layouts: int | None = None
    nodes: int | None = None
    fitted: bool = False
    """Whether the scores are estimates of the chance to win."""
    is_fragment: bool = False
    """Whether the board goes on out of sight, where there may be a better move."""
