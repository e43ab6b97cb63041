"""What a front end draws of a game. Values only, so that they can pass between threads."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from cpmines.board import Board, Cell, Mask, count_around
from cpmines.game.fair import State
from cpmines.result import Result


class Role(Enum):
    """The part that a cell plays in an explanation."""

    CLUE = auto()
    SAFE = auto()
    MINE = auto()
    GUESS = auto()


@dataclass(frozen=True)
class Remark:
    """Words for the player, and the cells they speak of."""

    text: str = ""
    roles: Mapping[Cell, Role] = field(default_factory=dict)
    focus: Cell | None = None
    """Where the cursor should go."""
    refusal: bool = False
    """The move could not be made."""
    step: tuple[int, int] | None = None
    """Which of how many steps this is, where an explanation has several. A hint gives the next."""


@dataclass(frozen=True, eq=False)
class Scene:
    board: Board
    state: State = "playing"
    remark: Remark = field(default_factory=Remark)
    result: Result | None = None
    """The certain cells and the chances, whatever the flags say; None unless asked for."""
    layout: Mask | None = None
    """None until the game is over."""
    fatal_cell: Cell | None = None

    @cached_property
    def far(self) -> Mask:
        """The covered cells beside no number, which all have the same chance."""
        revealed = self.board.revealed
        far: Mask = ~revealed & (count_around(revealed) == 0)
        return far
