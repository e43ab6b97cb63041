"""Running a strategy on one board, and reading back the figures behind its choice."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cpmines.board import FLAG, Board, Cell
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.engines.dp import NO_TOTAL, stop_counting, weigh_by
from cpmines.result import Result, safety_of
from cpmines.strategy.choice import (
    ENDGAME,
    FORCED,
    LOOKAHEAD,
    SAFEST,
    Choice,
    Player,
    choose,
    new_player,
    search_cells,
)
from cpmines.strategy.endgame import BUDGET, DEAD, LAYOUTS, NODES, PRUNED, WORK, wins_from
from cpmines.strategy.lookahead import score_click
from cpmines.strategy.moves import Move, Ranking
from cpmines.strategy.position import NO_CELL, cell_at, index_of, recount
from cpmines.strategy.regions import find_regions
from cpmines.strategy.rounds import uses_network
from cpmines.strategy.settings import STRATEGIES, Strategy, is_searchable

_MOST_REFINED = 8  # Pruned moves whose exact chance is worked out after all, for the table.


def analyse(
    board: Board,
    result: Result,
    strategy: Strategy,
    density: Density | None,
    safe: Cell | None,
    asked: Cell | None,
    budget: Budget,
) -> Ranking | None:
    """The strategy's ranking, led by `safe` if given; None if there is none to be had."""
    total = NO_TOTAL if board.total_mines is None else board.total_mines
    player = new_player(board.rows, board.cols, total, strategy)
    player.position.grid[1:-1, 1:-1] = np.where(result.probabilities == 1, FLAG, board.grid)
    if density:
        weigh_by(player.position.work, density, board.grid.size)
    analysis = _Analysis(player, strategy, result, asked)
    ranking = budget.run(lambda: analysis.rank(safe), analysis.stop)
    if analysis.stopped:
        raise budget.error()
    if ranking and asked and all(move.cell != asked for move in ranking.moves):
        # A certain mine loses for sure; of any other cell only the safety is known.
        move = analysis.move(asked)
        ranking.moves.append(move if move.safety else replace(move, win_chance=0.0))
    return ranking


@dataclass
class _Analysis:
    player: Player
    strategy: Strategy
    result: Result
    asked: Cell | None
    stopped: bool = False

    def stop(self) -> None:
        self.stopped = True
        self.player.endgame.meter[BUDGET] = 0
        stop_counting(self.player.position.work)

    def move(self, cell: Cell) -> Move:
        return Move(cell=cell, safety=safety_of(self.result.probabilities[cell]))

    def rank(self, safe: Cell | None) -> Ranking | None:
        position = self.player.position
        if not recount(position):
            return None
        if safe:
            whole = self._search_board(safe)
            return whole and replace(whole, method="safe")

        log_layouts = float(position.count["log_layouts"][0])
        chosen = choose(self.player, self.strategy)
        best = cell_at(position, chosen.cell)
        if chosen.method == SAFEST:
            return None
        if chosen.method == LOOKAHEAD:
            return self._read_lookahead(chosen.compared, log_layouts)
        if chosen.method == ENDGAME:
            return self._read_search(best, np.concatenate(self._regions()))
        # The click is settled, but in a small position its exact chance can be had too.
        local = self._read_forced(chosen) if chosen.method == FORCED else self._read_region(chosen)
        small = is_searchable(self.result, self.strategy)
        whole = self._search_board(best) if small else None
        if whole and chosen.method == FORCED:
            return replace(whole, group=local.group)
        return whole or local

    def _regions(self) -> list[NDArray[np.intp]]:
        regions, position = self.player.regions, self.player.position
        count = find_regions(regions, position.cells, position.steps)
        return np.split(regions.members, regions.starts[1 : count + 1])[:-1]

    def _read_forced(self, chosen: Choice) -> Ranking:
        group = self.player.regions.queue[: chosen.compared]
        cells = tuple(cell_at(self.player.position, index) for index in group)
        return Ranking("forced", [self.move(cell) for cell in cells], cells)

    def _read_region(self, chosen: Choice) -> Ranking:
        members = next(region for region in self._regions() if chosen.cell in region)
        ranking = self._read_search(cell_at(self.player.position, chosen.cell), members)
        moves = [replace(move, score=move.win_chance, win_chance=None) for move in ranking.moves]
        return replace(ranking, method="isolated", moves=moves, group=tuple(m.cell for m in moves))

    def _search_board(self, best: Cell) -> Ranking | None:
        position, members = self.player.position, np.concatenate(self._regions())
        self._allow(self.strategy.endgame_work)
        self.player.endgame.meter[NODES] = 0
        mines = position.total - int(np.count_nonzero(position.cells == FLAG))
        found, _ = search_cells(self.player, members, mines)
        return None if found == NO_CELL else self._read_search(best, members)

    def _read_search(self, best: Cell, members: NDArray[np.intp]) -> Ranking:
        """The moves of the search just made, with exact chances for a few that it dropped."""
        game, wins = self.player.endgame, self.player.wins[: len(members)].tolist()
        layouts, nodes = int(game.meter[LAYOUTS]), int(game.meter[NODES])
        moves = [
            replace(self.move(cell_at(self.player.position, index)), dead=won == DEAD)
            for index, won in zip(members, wins, strict=True)
        ]
        rows = sorted(range(len(moves)), key=lambda row: (moves[row].dead, -moves[row].safety))
        for turn, row in enumerate(rows):
            won, vital = wins[row], moves[row].cell in (best, self.asked)
            if won in (DEAD, PRUNED) and (vital or turn < _MOST_REFINED):
                self._allow(self.strategy.endgame_work // (1 if vital else 2 * _MOST_REFINED))
                won = wins_from(game, len(moves), layouts, row)
            if won > 0:
                moves[row] = replace(moves[row], win_chance=won / layouts)
            else:
                moves[row] = replace(moves[row], pruned=wins[row] == PRUNED)
        moves.sort(key=lambda m: (m.cell != best, -(m.win_chance or 0), m.dead, -m.safety, m.cell))
        return Ranking("endgame", moves, layouts=layouts, nodes=nodes)

    def _allow(self, work: int) -> None:
        meter = self.player.endgame.meter
        meter[WORK], meter[BUDGET] = 0, 0 if self.stopped else work

    def _read_lookahead(self, count: int, log_layouts: float) -> Ranking:
        position, look = self.player.position, self.player.look
        fitted, scored = uses_network(self.strategy, log_layouts), look.candidates[0, :count].copy()
        least = scored[0]["least"]
        if self.asked and (safety := self.move(self.asked).safety):
            index = index_of(position, self.asked)
            # It gets as long a look as the best had.
            if index not in scored["cell"][scored["least"] == least]:
                look.candidates[0, 0]["cell"], look.candidates[0, 0]["safety"] = index, safety
                score_click(position, look, fitted, 0, 0, log_layouts, least)
                scored = np.append(scored[scored["cell"] != index], look.candidates[0, :1])
        moves = []
        for candidate in scored:
            move = self.move(cell_at(position, candidate["cell"]))
            moves.append(
                replace(
                    move,
                    # Both include surviving the click, whatever their rounding says.
                    score=min(float(candidate["value"]), move.safety),
                    progress=min(float(candidate["progress"]), move.safety),
                    dead=bool(candidate["dead"]),
                    pruned=bool(candidate["least"] > least),
                )
            )
        moves.sort(key=lambda move: move.pruned)
        return Ranking("lookahead", moves, fitted=fitted)


@cache
def load_kernels() -> None:
    """Compile here, where Ctrl-C can reach, and not in the thread that analyses."""
    strategy = STRATEGIES["standard"]
    player = new_player(1, 2, 1, strategy)
    position = player.position
    recount(position)
    choose(player, strategy)
    wins_from(player.endgame, 0, 0, 0)
