"""The rules of the game."""

from typing import Literal, TypeAlias

import numpy as np

from cpmines.board import (
    COVERED,
    FLAG,
    Board,
    Cell,
    Grid,
    Mask,
    check_board,
    checked_cell,
    count_around,
)
from cpmines.budget import Budget, TimeLimit
from cpmines.engines import prompt, solve_promptly
from cpmines.errors import InputError, LimitReached
from cpmines.game.dealing import all_but, checked_game, deal
from cpmines.game.generation import generate
from cpmines.result import Result
from cpmines.support.arguments import Seed, check_choice, new_rng
from cpmines.support.flood import flood

RULES = ("fair", "classic", "no-guess")
State: TypeAlias = Literal["playing", "won", "lost"]


class FairGame:
    """A game of Minesweeper. The first click is always safe; the rest depends on `rules`.

    `fair`: a guess loses while some cell is provably safe, and is safe while none is.
    `classic`: the mines stay where they were dealt.
    `no-guess`: as `classic`, on a layout that logic alone can clear from the first click.

    A click that cannot be judged or dealt within `time_limit` seconds, or within the engine's
    memory, raises `LimitReached` and leaves the game as it was. So does a first click under
    `no-guess` that no such layout allows, which raises `InputError`.
    """

    def __init__(
        self,
        rows: int = 15,
        cols: int = 15,
        mines: int = 45,
        *,
        rules: str = "fair",
        seed: Seed = None,
        time_limit: TimeLimit = 60,
    ) -> None:
        rows, cols, mines = checked_game(rows, cols, mines)
        check_choice("rules", rules, RULES)
        self._mines = mines
        self._rules = rules
        self._budget = Budget.of(time_limit)  # Renewed for each click.
        self._rng = new_rng(seed)
        self._seen: Grid = np.full((rows, cols), COVERED, np.int8)  # Flags are never in it.
        self._flags = np.zeros((rows, cols), np.bool_)
        self._proved_safe = np.zeros((rows, cols), np.bool_)  # Once proved, safe for good.
        self._fatal_cell: Cell | None = None
        # Always uniform among the layouts that fit what is seen. So it may stay whenever it
        # already agrees with a verdict: that is as good as dealing again.
        self._layout = deal(np.ones((rows, cols), np.bool_), mines, self._rng, Budget())

    @classmethod
    def from_board(
        cls, board: Board, *, rules: str = "fair", seed: Seed = None, time_limit: TimeLimit = 60
    ) -> "FairGame":
        """Play on from a position. Its flags become the player's own, which prove nothing."""
        check_board(board)
        if board.total_mines is None:
            raise InputError("a game needs the total of mines, and this board has none")
        game = cls(
            board.rows, board.cols, board.total_mines, rules=rules, seed=seed, time_limit=time_limit
        )
        game._flags = board.flags
        if board.revealed.any():
            if rules == "no-guess":
                raise InputError("the no-guess rules start from a board with nothing revealed")
            game._seen = board.without_flags().grid.copy()
            game._layout = prompt.sample(game._evidence, {}, game._rng, game._budget)
        return game

    @property
    def rules(self) -> str:
        return self._rules

    @property
    def state(self) -> State:
        if self._fatal_cell is not None:
            return "lost"
        return "won" if np.count_nonzero(self._seen == COVERED) == self._mines else "playing"

    @property
    def board(self) -> Board:
        """What the player sees. Its flags may be wrong, so they are not trusted."""
        grid = np.where(self._flags, np.int8(FLAG), self._seen)
        return Board(grid, self._mines, flags_trusted=False)

    @property
    def layout(self) -> Mask:
        """Where the mines are now. A first click or a fair guess may deal them again."""
        return self._layout.copy()

    @property
    def fatal_cell(self) -> Cell | None:
        """The click that lost the game."""
        return self._fatal_cell

    def reveal(self, cell: Cell) -> None:
        """Click a cell. Nothing happens on a number, on a flag, or once the game is over."""
        cell = checked_cell(cell, *self._seen.shape)
        if not self._can_open(cell):
            return
        if (self._seen == COVERED).all():
            self._deal_for_first_click(cell)
        elif self._rules == "fair" and not self._proved_safe[cell]:
            self._judge(cell, self._budget.renewed())
        if self._layout[cell]:
            self._fatal_cell = cell
        else:
            self._open(cell)

    def toggle_flag(self, cell: Cell) -> None:
        """Put a flag on a covered cell, or take it off."""
        cell = checked_cell(cell, *self._seen.shape)
        if self._seen[cell] == COVERED and self.state == "playing":
            self._flags[cell] = not self._flags[cell]

    def chord(self, cell: Cell) -> None:
        """Click the other neighbours of a number that has just as many flags beside it."""
        cell = checked_cell(cell, *self._seen.shape)
        neighbours = list(self._evidence.neighbours(cell))
        if self._seen[cell] != sum(self._flags[neighbour] for neighbour in neighbours):
            return
        while waiting := list(filter(self._can_open, neighbours)):
            # Safe cells go first: what they show may prove the others.
            if self._rules == "fair" and not any(self._proved_safe[each] for each in waiting):
                self._count(self._budget.renewed())
            self.reveal(max(waiting, key=lambda each: bool(self._proved_safe[each])))

    @property
    def _evidence(self) -> Board:
        return Board(self._seen, self._mines)

    def _can_open(self, cell: Cell) -> bool:
        return self._seen[cell] == COVERED and not self._flags[cell] and self.state == "playing"

    def _count(self, budget: Budget) -> Result:
        result = solve_promptly(self._evidence, budget)
        self._proved_safe |= result.is_safe
        return result

    def _deal_for_first_click(self, cell: Cell) -> None:
        rows, cols = self._seen.shape
        if self._rules == "no-guess":
            deals = generate(
                rows,
                cols,
                self._mines,
                no_guess=True,
                first_click=cell,
                seed=self._rng,
                time_limit=self._budget,
            )
            self._layout = next(deals).layout
        elif self._layout[cell]:
            allowed = all_but(cell, rows, cols)
            self._layout = deal(allowed, self._mines, self._rng, self._budget.renewed())

    def _judge(self, cell: Cell, budget: Budget) -> None:
        """Make the layout give this click what it deserves."""
        budget.check()
        result = self._count(budget)
        if result.is_safe[cell] or result.is_mine[cell]:
            return
        if limit := result.limit:
            # An unfinished count may have missed a proof, so either verdict could be wrong.
            raise LimitReached(f"cell {cell[0]},{cell[1]} cannot be judged: {limit}", limit.cause)
        deserves_mine = bool(result.is_safe.any())
        if self._layout[cell] != deserves_mine:
            self._layout = prompt.sample(self._evidence, {cell: deserves_mine}, self._rng, budget)

    def _open(self, cell: Cell) -> None:
        numbers = count_around(self._layout)
        if numbers[cell]:
            self._seen[cell] = numbers[cell]
            return
        # A position to play on from may show zeros whose neighbours are covered. They stay so.
        opened = flood((numbers == 0) & (self._seen == COVERED), cell)
        np.copyto(self._seen, numbers, where=opened)
        self._flags[opened] = False  # A flood washes wrong flags away.
