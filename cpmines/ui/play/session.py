"""One game as the screen sees it: each move may be slow, and ends in a new scene."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from cpmines.board import COVERED, FLAG, Board, Cell, cells_of
from cpmines.budget import Budget
from cpmines.engines import sample, solve
from cpmines.engines.flags import facts_without
from cpmines.errors import Error, LimitReached
from cpmines.game.fair import FairGame
from cpmines.reasons.explanation import explain, hint
from cpmines.reasons.phrases import place
from cpmines.result import Result
from cpmines.strategy.advice import advise
from cpmines.support.words import percent
from cpmines.ui.play.hints import remarks_of
from cpmines.ui.play.saving import save_position
from cpmines.ui.play.scene import Remark, Role, Scene
from cpmines.ui.play.setup import RULE_SUMMARIES, Setup

_TIME_LIMIT = 60
_STRATEGY = "standard"  # For guesses under the classic rules; "deep" would make autoplay crawl.


def warm_up(rules: str) -> None:
    """Load, or compile, what the first moves will need while the player is still looking."""
    game = FairGame(4, 4, 4, seed=0)
    game.reveal((0, 0))
    sample(game.board, 1)
    hint(game.board, Budget())
    if rules == "classic":
        advise(game.board, strategy=_STRATEGY)


class Session:
    """Knows nothing of Textual. One thread at a time may play."""

    def __init__(self, setup: Setup, seed: int | None) -> None:
        self.setup = setup
        self._game = FairGame(
            setup.rows,
            setup.cols,
            setup.mines,
            rules=setup.rules,
            seed=seed,
            time_limit=_TIME_LIMIT,
        )
        self._remark = Remark(RULE_SUMMARIES[setup.rules])
        self._hints: deque[Remark] = deque()
        self._counted: tuple[Board, Result] | None = None
        self.scene = Scene(self._game.board, remark=self._remark)

    def play(self, move: Callable[["Session"], None], *, counted: bool) -> Scene:
        """Make a move, one of the methods below. A `counted` scene has the chances in it."""
        game, chances = self._game, None
        try:
            move(self)
            if counted and game.board.revealed.any():  # Until then, no click can hit a mine.
                chances = self._count().probabilities
        except Error as error:
            self._remark = Remark(f"Not done: {error}.", refusal=True)
        layout = None if game.state == "playing" else game.layout
        self.scene = Scene(game.board, game.state, self._remark, chances, layout, game.fatal_cell)
        return self.scene

    def look_again(self) -> None:
        """After a change of overlays, make room for their legend."""
        if self._game.state == "playing":
            self._forget_hints()

    def click(self, cell: Cell) -> None:
        """Reveal a covered cell, or chord on a number."""
        if self._game.state == "playing":
            self._forget_hints()
            if self._game.board.grid[cell] < COVERED:
                self._game.chord(cell)
            else:
                self._game.reveal(cell)

    def flag(self, cell: Cell) -> None:
        """Hints stay, so that a player can flag along with them."""
        self._game.toggle_flag(cell)

    def hint(self) -> None:
        """Show the next step towards the easiest safe cell; failing that, the best guess."""
        if not self._hints and self._game.state == "playing":
            self._hints.extend(self._find_hints())
        if self._hints:
            self._remark = self._hints[0]
            self._hints.rotate(-1)

    def explain_loss(self) -> None:
        """Show a cell that was safe, and why; if none was, why the click hit a mine."""
        cell = self._game.fatal_cell
        assert cell is not None
        chance = self._count().probabilities[cell]
        if self._safe_cells():
            steps = self._find_hints()
            blame = "was provably a mine." if chance == 1 else "was a needless guess."
        elif chance == 1:
            proof = explain(self._proved_board(), cell, time_limit=_TIME_LIMIT)
            steps, blame = remarks_of(proof.steps), "was provably a mine."
        else:
            steps = []
            blame = f"was bad luck: it had a {percent(chance)} risk, and no cell was safe."
        self._hints = deque(steps)
        why = steps[-1] if steps else Remark()
        self._remark = replace(why, text=f"{place(cell)} {blame} {why.text}")

    def solver_move(self, cursor: Cell) -> None:
        """Open the safe cell nearest the cursor; failing that, the best guess."""
        if self._game.state != "playing":
            return
        if safe := self._safe_cells():
            cell = min(safe, key=lambda cell: abs(cell[0] - cursor[0]) + abs(cell[1] - cursor[1]))
            self._solver_opens([cell])
            self._remark = Remark(f"The solver opened {place(cell)}, provably safe.", focus=cell)
        else:
            self._solver_guesses()

    def solver_round(self) -> None:
        """Open every safe cell; failing that, the best guess."""
        if self._game.state != "playing":
            return
        if safe := self._safe_cells():
            self._solver_opens(safe)
        else:
            self._solver_guesses()

    def save(self) -> None:
        board = self._proved_board()
        text = f"Saved. To study it: cpmines solve {save_position(board)}"
        if doubtful := np.count_nonzero(self._game.board.flags & ~board.flags):
            text += f"\nFlags left out, since nothing proves them: {doubtful}"
        self._remark = Remark(text)

    def _count(self) -> Result:
        evidence = self._game.board.without_flags()
        if self._counted is None or self._counted[0] != evidence:
            self._counted = evidence, solve(evidence, "dp", time_limit=_TIME_LIMIT)
        return self._counted[1]

    def _safe_cells(self) -> list[Cell]:
        """The provably safe cells. An empty list means that there is none."""
        result = self._count()
        if not result.safe and not result.complete:
            raise LimitReached(f"whether any cell is safe is not known: {result.limit}")
        return sorted(result.safe)

    def _proved_board(self) -> Board:
        """The position with only those of the player's flags that the numbers prove."""
        board = self._game.board
        return facts_without(board, board.flags & (self._count().probabilities != 1))

    def _forget_hints(self) -> None:
        self._hints.clear()
        self._remark = Remark()

    def _find_hints(self) -> list[Remark]:
        if safe := self._safe_cells():
            try:
                return remarks_of(hint(self._proved_board(), Budget(_TIME_LIMIT)))
            except LimitReached as limit:
                text = f"{place(safe[0])} is safe, but no reason was found: {limit}."
                return [Remark(text, {safe[0]: Role.SAFE}, safe[0])]
        cell, text = self._best_guess()
        return [Remark(f"{text} Try {place(cell)}.", {cell: Role.GUESS}, cell)]

    def _best_guess(self) -> tuple[Cell, str]:
        board, chances = self._game.board, self._count().probabilities
        if not board.revealed.any():
            # Where luck counts, a corner is best: it is the likeliest to open an area.
            first = (0, 0) if self.setup.rules == "classic" else (board.rows // 2, board.cols // 2)
            return first, "The first click is always safe."
        if self.setup.rules == "fair":
            cell = cells_of(chances == np.nanmin(chances))[0]
            return cell, "No cell is provably safe, so any that is not provably a mine will open."
        advice = advise(board.without_flags(), strategy=_STRATEGY, time_limit=_TIME_LIMIT)
        risk = percent(chances[advice.cell])
        return advice.cell, f"No cell is provably safe; the best guess has a {risk} risk."

    def _solver_guesses(self) -> None:
        cell, text = self._best_guess()
        self._solver_opens([cell])
        self._remark = Remark(f"{text} The solver chose {place(cell)}.", focus=cell)

    def _solver_opens(self, cells: list[Cell]) -> None:
        """Flag the proved mines and open these cells, whatever flags the player left on them."""
        game, grid = self._game, self._game.board.grid
        self._forget_hints()
        wrongly_flagged = [cell for cell in cells if grid[cell] == FLAG]
        for cell in cells_of((self._count().probabilities == 1) & (grid != FLAG)) + wrongly_flagged:
            game.toggle_flag(cell)
        for cell in cells:
            game.reveal(cell)
