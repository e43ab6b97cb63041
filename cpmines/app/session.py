"""One game as a front end sees it: each move may be slow, and ends in a new scene."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from cpmines.app.hints import loss_text, remarks_of
from cpmines.app.scene import Remark, Role, Scene
from cpmines.app.setup import RULE_SUMMARIES, Setup
from cpmines.board import COVERED, FLAG, Board, Cell, cells_of
from cpmines.budget import Budget
from cpmines.engines import solve_promptly
from cpmines.engines.flags import facts_without
from cpmines.engines.methods import load_engine
from cpmines.errors import Error, LimitReached
from cpmines.game.fair import FairGame
from cpmines.grading.losses import grade_loss, has_safe_cell
from cpmines.reasons.explanation import explain, hint
from cpmines.reasons.phrases import place
from cpmines.result import Result
from cpmines.strategy.advice import advise
from cpmines.support.words import percent

_TIME_LIMIT = 60
_STRATEGY = "standard"  # For guesses under the classic rules; "deep" would make autoplay crawl.


class Session:
    """One thread at a time may play, and any thread may cancel."""

    def __init__(self, setup: Setup, seed: int | None) -> None:
        self.setup = setup
        self._budget = Budget(_TIME_LIMIT)
        self._game = FairGame(
            setup.rows,
            setup.cols,
            setup.mines,
            rules=setup.rules,
            seed=seed,
            time_limit=self._budget,
        )
        self._remark = Remark(RULE_SUMMARIES[setup.rules])
        self._hints: deque[Remark] = deque()
        self._counted: tuple[Board, Result] | None = None
        self.scene = Scene(self._game.board, remark=self._remark)

    def play(self, move: Callable[["Session"], None], *, counted: bool) -> Scene:
        """Make a move, one of the methods below. A `counted` scene has the chances in it."""
        game, result = self._game, None
        try:
            move(self)
            if counted and game.board.revealed.any():  # Until then, no click can hit a mine.
                result = self._count()
        except Error as error:
            self._remark = Remark(f"Not done: {error}.", refusal=True)
        layout = None if game.state == "playing" else game.layout
        self.scene = Scene(game.board, game.state, self._remark, result, layout, game.fatal_cell)
        return self.scene

    def prepare(self) -> None:
        """Load what the first count will need, while the player is still looking."""
        load_engine("cpsat", self._budget)

    @property
    def is_loading_code(self) -> bool:
        """Whether the move in hand waits for an import or a compile. Any thread may ask."""
        return self._budget.is_paused

    def cancel(self) -> None:
        """Give up the slow work in hand and any to come, since nobody waits for it any more."""
        self._budget.cancel()

    def look_again(self) -> None:
        """Clear the remark and the hints, as when the player asks to see the chances."""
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
        loss = grade_loss(self._count(), cell)
        steps = []
        if loss.safe_cell_existed:
            steps = self._find_hints()
        elif loss.grade == "blunder":
            proof = explain(self.proved_board(), cell, time_limit=self._task_budget())
            steps = remarks_of(proof.steps)
        self._hints = deque(steps)
        why = steps[-1] if steps else Remark()
        self._remark = replace(why, text=f"{loss_text(loss, cell)} {why.text}")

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

    def say(self, text: str) -> None:
        """Replace the remark, in a move of the front end's own."""
        self._remark = Remark(text)

    def proved_board(self) -> Board:
        """The position with only those of the player's flags that the numbers prove."""
        board = self._game.board
        return facts_without(board, board.flags & ~self._count().is_mine)

    def _task_budget(self) -> Budget:
        """For one count or one search. Raises `LimitReached` once the session is cancelled."""
        budget = self._budget.renewed()
        budget.check()
        return budget

    def _count(self) -> Result:
        evidence = self._game.board.without_flags()
        if self._counted is None or self._counted[0] != evidence:
            self._counted = evidence, solve_promptly(evidence, self._task_budget())
        return self._counted[1]

    def _safe_cells(self) -> list[Cell]:
        """The provably safe cells. An empty list means that there is none."""
        result = self._count()
        return sorted(result.safe) if has_safe_cell(result) else []

    def _forget_hints(self) -> None:
        self._hints.clear()
        self._remark = Remark()

    def _find_hints(self) -> list[Remark]:
        if safe := self._safe_cells():
            try:
                return remarks_of(hint(self.proved_board(), self._task_budget()))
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
        advice = advise(board.without_flags(), _STRATEGY, time_limit=self._task_budget())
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
        for cell in cells_of(self._count().is_mine & (grid != FLAG)) + wrongly_flagged:
            game.toggle_flag(cell)
        for cell in cells:
            game.reveal(cell)
