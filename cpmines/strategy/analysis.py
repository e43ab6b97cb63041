"""Running a strategy on one board, and turning its ranking into moves with their figures.

Each kernel is loaded when it is reached, so a first run compiles only the methods that it tries.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from cpmines.board import FLAG, Board, Cell
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.dp import COUNTED, NO_TOTAL, Count, weigh_by
from cpmines.result import Result, safety_of
from cpmines.strategy.choice import Player, new_player, stop_playing
from cpmines.strategy.exact.endgame import choose_exactly, list_board, rank_clicks, win_chance_after
from cpmines.strategy.exact.forced import choose_forced
from cpmines.strategy.exact.regions import find_regions
from cpmines.strategy.lookahead.rounds import choose_by_lookahead
from cpmines.strategy.lookahead.scoring import Horizon, Score, score_click
from cpmines.strategy.moves import Assessment, Move
from cpmines.strategy.position import cell_at, index_of, recount
from cpmines.strategy.ranking import ENDGAME, FORCED, LOOKAHEAD
from cpmines.strategy.settings import Strategy, has_at_most
from cpmines.support.compiled import load
from cpmines.support.records import Record, Records

T = TypeVar("T")

_MOST_REFINED = 8  # The safest moves get an exact chance to win even if the search dropped them.


def analyse(
    board: Board,
    result: Result,
    strategy: Strategy,
    density: Density | None,
    asked: Cell | None,
    budget: Budget,
) -> Assessment | None:
    """The strategy's moves where no cell is safe; None if it can add nothing to their safety.

    Raises `LimitReached` if the budget ends first.
    """
    total = NO_TOTAL if board.total_mines is None else board.total_mines
    player = new_player(board.rows, board.cols, total, strategy)
    player.position.grid[1:-1, 1:-1] = np.where(result.is_mine, FLAG, board.grid)
    if density:
        weigh_by(player.position.workspace, density, board.grid.size)
    analysis = _Analysis(player, strategy, result, asked, budget)
    assessment = analysis.compare()
    if assessment and asked and all(move.cell != asked for move in assessment.moves):
        # A certain mine loses for sure; of any other cell only the safety is known.
        move = analysis.move(asked)
        assessment.moves.append(move if move.safety else replace(move, win_chance=0.0))
    return assessment


@dataclass
class _Analysis:
    player: Player
    strategy: Strategy
    result: Result
    asked: Cell | None
    budget: Budget
    stopped: bool = False

    @property
    def _is_searchable(self) -> bool:
        return has_at_most(self.strategy.endgame_layouts, self.result)

    def move(self, cell: Cell) -> Move:
        return Move(cell=cell, safety=safety_of(self.result.probabilities[cell]))

    def compare(self) -> Assessment | None:
        position, choice = self.player.position, self.player.ranking.choice
        count = self._run(recount, position)
        if count.status != COUNTED or not self._choose(count):
            return None
        best, method = cell_at(position, choice["cell"]), choice["method"]
        if method == LOOKAHEAD:
            return self._read_lookahead(count)
        if method == ENDGAME:
            return self._read_search(best)
        # The click is settled, but in a small position its exact chance can be had too.
        local = self._read_forced() if method == FORCED else self._read_region(best)
        whole = self._search_board(best) if self._is_searchable else None
        if whole and method == FORCED:
            return replace(whole, group=local.group)
        return whole or local

    def _choose(self, count: Count) -> bool:
        """Try the methods in the order of `choice.choose`; false if only the safest is left."""
        position, ranking, chain, endgame, lookahead, rounds = self.player
        counted = position, count, self.strategy, ranking
        return (
            (self.strategy.forced and self._run(choose_forced, chain, position, ranking))
            or (self._may_search() and self._run(choose_exactly, endgame, *counted))
            or self._run(choose_by_lookahead, rounds, lookahead, *counted)
        )

    def _may_search(self) -> bool:
        """Whether the board or a region is small enough. If not, a compile is saved."""
        if self._is_searchable:
            return True
        position, regions = self.player.position, self.player.endgame.regions
        found = self._run(find_regions, regions, position.cells, position.steps)
        return bool((np.diff(regions.starts[: found + 1]) <= self.strategy.region_cells).any())

    def _run(self, kernel: Callable[..., T], *arguments: object) -> T:
        load(self.budget, kernel, *arguments)
        answer = self.budget.run(lambda: kernel(*arguments), self._stop)
        if self.stopped:
            raise self.budget.error()
        return answer

    def _stop(self) -> None:
        self.stopped = True
        stop_playing(self.player)

    def _ranking(self) -> tuple[Record, dict[Cell, Record]]:
        """The last choice, and the entry of each cell that was compared, in their order."""
        choice, entries = self.player.ranking
        compared: Records = entries[: choice["compared"]]
        return choice, {cell_at(self.player.position, entry["cell"]): entry for entry in compared}

    def _read_forced(self) -> Assessment:
        _, group = self._ranking()
        return Assessment("forced", [self.move(cell) for cell in group], tuple(group))

    def _read_region(self, best: Cell) -> Assessment:
        searched = self._read_search(best)
        moves = [replace(move, score=move.win_chance, win_chance=None) for move in searched.moves]
        group = tuple(move.cell for move in moves)
        return replace(searched, method="isolated", moves=moves, group=group)

    def _search_board(self, best: Cell) -> Assessment | None:
        """The exact figures of the whole board, whose best click is already known."""
        position, endgame, ranking = self.player.position, self.player.endgame, self.player.ranking
        work = self.strategy.endgame_work
        listed = self._run(
            list_board, endgame, position.cells, position.steps, position.total, work
        )
        if listed and self._run(rank_clicks, endgame, position.chances, ENDGAME, ranking):
            return self._read_search(best)
        return None

    def _read_search(self, best: Cell) -> Assessment:
        """The moves of the search just made, with exact chances for a few that it dropped."""
        choice, entries = self._ranking()
        work = self.strategy.endgame_work
        moves = [replace(self.move(cell), dead=bool(entries[cell]["dead"])) for cell in entries]
        moves.sort(key=lambda move: (move.dead, -move.safety))
        for place, move in enumerate(moves):
            entry = entries[move.cell]
            chance = float(entry["value"])
            if math.isnan(chance) and move.cell in (best, self.asked):
                chance = self._win_chance(move.cell, work)
            elif math.isnan(chance) and place < _MOST_REFINED:
                # Together these may take half the work of a search.
                chance = self._win_chance(move.cell, work // (2 * _MOST_REFINED))
            if chance > 0:
                moves[place] = replace(move, win_chance=chance)
            else:
                moves[place] = replace(move, pruned=bool(entry["pruned"]))
        moves.sort(key=lambda m: (m.cell != best, -(m.win_chance or 0), m.dead, -m.safety, m.cell))
        layouts, nodes = int(choice["layouts"]), int(choice["nodes"])
        return Assessment("endgame", moves, layouts=layouts, nodes=nodes)

    def _win_chance(self, cell: Cell, work: int) -> float:
        index = index_of(self.player.position, cell)
        return self._run(win_chance_after, self.player.endgame, index, work)

    def _read_lookahead(self, count: Count) -> Assessment:
        choice, entries = self._ranking()
        horizon = Horizon(bool(choice["fitted"]), float(choice["cutoff"]))
        moves = {}
        for cell, entry in entries.items():
            score = Score(entry["value"], entry["progress"], entry["dead"])
            moves[cell] = self._scored(cell, score, pruned=bool(entry["pruned"]))
        asked, position = self.asked, self.player.position
        if asked and (asked not in moves or moves[asked].pruned) and self.move(asked).safety:
            # It gets as long a look as the best had.
            click = count.log_layouts, index_of(position, asked), self.move(asked).safety
            score = self._run(score_click, self.player.lookahead, position, *click, horizon)
            moves.pop(asked, None)
            moves[asked] = self._scored(asked, score, pruned=False)
        ordered = sorted(moves.values(), key=lambda move: move.pruned)
        return Assessment("lookahead", ordered, fitted=horizon.fitted)

    def _scored(self, cell: Cell, score: Score, pruned: bool) -> Move:
        move = self.move(cell)
        return replace(
            move,
            # Both include surviving the click, so only rounding could put them above its safety.
            score=min(float(score.value), move.safety),
            progress=min(float(score.progress), move.safety),
            dead=bool(score.dead),
            pruned=pruned,
        )
