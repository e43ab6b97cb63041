"""Perfect play of a position: of one isolated region, or of the whole board.

A region is isolated if all its layouts have the same number of mines. No click elsewhere can then
tell anything about it, so it can be played at once and alone. Either way the layouts are listed
and then searched, which is affordable up to some thousands of them.

`choose_exactly` does all that for a strategy. To study a position, call `list_board`, and then
`rank_clicks` for the best click or `win_chance_after` for a given one.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import FLAG, Grid
from cpmines.engines.dp import NO_TOTAL, Count
from cpmines.strategy.exact.effort import EFFORT
from cpmines.strategy.exact.listing import ANY_MINES, Lister, list_layouts, new_lister
from cpmines.strategy.exact.regions import Regions, find_regions, new_regions
from cpmines.strategy.exact.search import (
    GAVE_UP,
    Search,
    best_first_click,
    new_search,
    start_search,
    wins_of_click,
)
from cpmines.strategy.position import Indices, Position
from cpmines.strategy.ranking import ENDGAME, ISOLATED, Ranking, add_entry, start_ranking
from cpmines.strategy.settings import Strategy
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import ZERO, Record, new_record, record_type

_MOST_MEMBERS = 512
_LEAST_ROOM = 1000  # Layouts. A strategy with no endgames still needs room for its regions.
_LISTED = record_type(members=np.intp, layouts=np.intp)


class Endgame(NamedTuple):
    effort: Record
    regions: Regions
    lister: Lister
    search: Search
    members: Indices
    """The cells whose layouts were last listed."""
    listed: Record
    """How many `members` and `layouts` that listing has. It has no layouts if it failed."""


def new_endgame(cells: int, layouts: int) -> Endgame:
    """Room for a grid of so many cells, and for searches of up to so many layouts."""
    effort = new_record(EFFORT)
    shows = np.empty((_MOST_MEMBERS, max(layouts, _LEAST_ROOM)), np.uint8)
    return Endgame(
        effort=effort,
        regions=new_regions(cells),
        lister=new_lister(cells, effort),
        search=new_search(shows, effort),
        members=np.empty(_MOST_MEMBERS, np.intp),
        listed=new_record(_LISTED),
    )


def stop_searching(endgame: Endgame) -> None:
    """Make the search in progress, and every later one, give up. It is for another thread."""
    endgame.effort["stopped"] = True


@bare_kernel
def choose_exactly(
    endgame: Endgame, position: Position, count: Count, strategy: Strategy, ranking: Ranking
) -> bool:
    """Rank the clicks of an isolated region, or else of the board; false if neither is in reach.

    All the attempts share the strategy's `endgame_work`.
    """
    if not strategy.region_cells and not strategy.endgame_layouts:
        return False
    endgame.effort.work_left = strategy.endgame_work
    cells, steps, regions = position.cells, position.steps, endgame.regions
    found = find_regions(regions, cells, steps)
    if found > 1:
        for region in range(found):
            members = regions.members[regions.starts[region] : regions.starts[region + 1]]
            if (
                len(members) <= strategy.region_cells
                and _list_members(endgame, cells, steps, members, ANY_MINES)
                and rank_clicks(endgame, position.chances, ISOLATED, ranking)
            ):
                return True
    # The half keeps a count of exactly `endgame_layouts` in, however its log was rounded.
    if count.log_layouts >= math.log(strategy.endgame_layouts + 0.5):
        return False
    listed = list_board(endgame, cells, steps, position.total, endgame.effort.work_left)
    return listed and rank_clicks(endgame, position.chances, ENDGAME, ranking)


@bare_kernel
def list_board(endgame: Endgame, cells: Grid, steps: Indices, total: int, work: int) -> bool:
    """List the layouts of the whole board; false if there is too little room or `work`.

    `rank_clicks` may spend the work that is left.
    """
    assert total != NO_TOTAL, "exact search needs the total of mines"
    endgame.effort.work_left, regions, flags = work, endgame.regions, 0
    for cell in range(len(cells)):
        flags += cells[cell] == FLAG
    members = regions.members[: regions.starts[find_regions(regions, cells, steps)]]
    return _list_members(endgame, cells, steps, members, total - flags)


@bare_kernel
def rank_clicks(
    endgame: Endgame, chances: NDArray[np.float64], method: int, ranking: Ranking
) -> bool:
    """Rank the cells last listed, under the name of `method`; false if the work runs out."""
    choice, layouts = ranking.choice, endgame.listed.layouts
    assert layouts > 0, "layouts are listed before they are searched"
    start_ranking(ranking, method)
    for cell in endgame.members[: endgame.listed.members]:
        add_entry(ranking, cell, 1 - chances[cell])
    best, wins = best_first_click(endgame.search, layouts, ranking.entries[: choice.compared])
    if best == GAVE_UP:
        return False
    choice.cell, choice.value = endgame.members[best], wins / layouts
    choice.layouts, choice.nodes = layouts, endgame.effort.nodes
    return True


@bare_kernel
def win_chance_after(endgame: Endgame, cell: int, work: int) -> float:
    """The share of the layouts last listed that perfect play wins after a click on `cell`.

    It is NaN if that takes more than `work`. What earlier searches of them found is reused.
    """
    listed, member = endgame.listed, ZERO
    assert listed.layouts > 0, "layouts are listed before they are searched"
    while member < listed.members and endgame.members[member] != cell:
        member += 1
    assert member < listed.members, "the cell is one of those listed"
    endgame.effort.work_left = work
    wins = wins_of_click(endgame.search, listed.members, listed.layouts, member)
    return math.nan if wins == GAVE_UP else float(wins / listed.layouts)


@inner_kernel
def _list_members(
    endgame: Endgame, cells: Grid, steps: Indices, members: Indices, mines: int
) -> bool:
    layouts = list_layouts(endgame.lister, cells, steps, members, mines, endgame.search.shows)
    endgame.listed.members, endgame.listed.layouts = len(members), layouts
    if not layouts:
        return False
    for member, cell in enumerate(members):
        endgame.members[member] = cell
    start_search(endgame.search, layouts)
    return True
