"""Choosing a guess. `advise` and `simulate` both come here, with only what a player sees."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED
from cpmines.strategy.endgame import (
    BUDGET,
    NODES,
    OUT_OF_WORK,
    WORK,
    Endgame,
    new_endgame,
    search,
)
from cpmines.strategy.forced import find_forced
from cpmines.strategy.lookahead import Lookahead, new_lookahead
from cpmines.strategy.network import fitted_network
from cpmines.strategy.position import NO_CELL, Position, new_position
from cpmines.strategy.regions import ANY_TOTAL, Regions, find_regions, list_layouts, new_regions
from cpmines.strategy.rounds import rank_guesses
from cpmines.strategy.settings import Strategy
from cpmines.support.compiled import bare_kernel, inner_kernel

SAFEST, FORCED, ISOLATED, ENDGAME, LOOKAHEAD = range(5)
MOST_ENDGAME_CELLS = 512


class Player(NamedTuple):
    position: Position
    look: Lookahead
    regions: Regions
    endgame: Endgame
    wins: NDArray[np.int64]
    sides: NDArray[np.int8]


class Choice(NamedTuple):
    cell: int
    method: int
    value: float
    """The chance to win the `ENDGAME` or the `ISOLATED` region, or the `LOOKAHEAD`'s estimate."""
    compared: int
    """How many cells it was chosen from."""


def new_player(rows: int, cols: int, total: int, strategy: Strategy) -> Player:
    position = new_position(rows, cols, total)
    return Player(
        position,
        new_lookahead(position, fitted_network()),
        new_regions(len(position.cells)),
        new_endgame(MOST_ENDGAME_CELLS, max(strategy.endgame_layouts, 1000)),
        np.zeros(MOST_ENDGAME_CELLS, np.int64),
        np.zeros(len(position.cells), np.int8),
    )


@bare_kernel
def choose(player: Player, strategy: Strategy) -> Choice:
    """The guess to make in a counted position whose covered cells are all unsure."""
    position, regions = player.position, player.regions
    if strategy.forced:
        compared = find_forced(position.cells, position.steps, player.sides, regions.queue)
        if compared:
            return Choice(regions.queue[0], FORCED, 0.0, compared)
    if strategy.region_cells or strategy.endgame_layouts:
        choice = _choose_exactly(player, strategy)
        if choice.cell != NO_CELL:
            return choice
    if strategy.candidates:
        compared = rank_guesses(position, player.look, strategy)
        if compared:  # The look-ahead passes over cells that are all but certain.
            best = player.look.candidates[0, 0]
            return Choice(best.cell, LOOKAHEAD, best.value, compared)
    return Choice(_safest(position), SAFEST, 0.0, 0)


@inner_kernel
def _choose_exactly(player: Player, strategy: Strategy) -> Choice:
    position, regions, meter = player.position, player.regions, player.endgame.meter
    count = find_regions(regions, position.cells, position.steps)
    meter[WORK], meter[NODES], meter[BUDGET] = 0, 0, strategy.endgame_work
    for region in range(count if count > 1 else 0):
        members = regions.members[regions.starts[region] : regions.starts[region + 1]]
        if len(members) <= strategy.region_cells:
            cell, chance = search_cells(player, members, ANY_TOTAL)
            if cell != NO_CELL:
                return Choice(cell, ISOLATED, chance, len(members))
    if position.count[0].log_layouts < math.log(strategy.endgame_layouts + 0.5):
        mines = 0.5
        for cell in regions.members[: regions.starts[count]]:
            mines += position.chances[cell]
        cell, chance = search_cells(player, regions.members[: regions.starts[count]], int(mines))
        return Choice(cell, ENDGAME, chance, regions.starts[count])
    return Choice(NO_CELL, ENDGAME, 0.0, 0)


@bare_kernel
def search_cells(player: Player, members: NDArray[np.intp], mines: int) -> tuple[int, float]:
    """The perfect click among whole regions and its chance to clear them, or `NO_CELL`."""
    position, game = player.position, player.endgame
    most = len(game.order)
    layouts = list_layouts(
        player.regions, position.cells, position.steps, members, mines, most, game
    )
    best = search(game, len(members), layouts, player.wins) if layouts else OUT_OF_WORK
    if best == OUT_OF_WORK:
        return NO_CELL, 0.0
    return members[best], max(player.wins[best], 1) / layouts


@inner_kernel
def _safest(position: Position) -> int:
    best, least = NO_CELL, 2.0
    for cell in range(len(position.cells)):
        # Equal chances may differ in their last digits; the first cell takes a tie.
        if position.cells[cell] == COVERED and position.chances[cell] < least:
            best, least = cell, position.chances[cell] * (1 - 1e-9)
    return best
