"""The games on offer."""

from dataclasses import dataclass

from cpmines.board import LEVELS

DIFFICULTIES = {"easy": (15, 15, 22), "normal": (15, 15, 45), "hard": (15, 15, 67)}
"""Rows, columns and mines: 10%, 20% and 30% of the cells, rounded down."""
SHAPES = DIFFICULTIES | LEVELS
RULE_SUMMARIES = {
    "fair": "A guess loses while some cell is provably safe, and is safe while none is.",
    "classic": "The mines stay where they were dealt, so you may have to trust to luck.",
    "no-guess": "The mines are dealt so that logic alone can clear the board.",
}


@dataclass(frozen=True)
class Setup:
    rows: int
    cols: int
    mines: int
    rules: str = "fair"

    @property
    def name(self) -> str:
        shape = self.rows, self.cols, self.mines
        return next((name for name in SHAPES if SHAPES[name] == shape), "custom")
