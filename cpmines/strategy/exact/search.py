"""Perfect play over a list of layouts, by depth-first branch and bound.

A click loses the layouts in which its cell is a mine, and its number splits the others into
*parts*. A cell is dead if it leaves one part, since it then tells nothing, and living otherwise.
Of a set of layouts, perfect play wins the most that the parts of any living cell win together, or
one layout if all cells are dead.

Each search is given a `floor`, as alpha is in alpha-beta. A result above the floor is exact; any
other is only an upper bound, which is far cheaper to prove. The time is still exponential at
worst, so the search gives up when its work runs out.

A cell is named here by its place among the members that were listed, and a set of layouts is a
slice of `Search.order`, which splitting rearranges in place as quicksort does.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.strategy.exact.effort import must_give_up
from cpmines.strategy.exact.listing import MINED
from cpmines.strategy.exact.transpositions import (
    UNKNOWN,
    WinsTable,
    forget_all,
    key_of,
    new_wins_table,
    recall,
    remember,
)
from cpmines.support.compiled import bare_kernel, inner_kernel
from cpmines.support.records import ZERO, Record, Records, record_type

Layouts: TypeAlias = NDArray[np.uint32]

GAVE_UP = -1

_MOVE = record_type(
    mines=np.int32,  # The layouts of the set that this click loses.
    member=np.uint16,
    parts=np.int16,
)
_PART = record_type(start=np.int32, size=np.int32)  # A slice of the set that was split.
_NODE_WORK = 100  # What a set costs apart from reading its layouts.


class Search(NamedTuple):
    shows: NDArray[np.uint8]
    """The input, as `list_layouts` fills it."""
    effort: Record
    table: WinsTable
    order: Layouts
    every_move: Records
    """A `_MOVE` for each member, living or not."""
    first_moves: Records
    """The living ones, when the best first click is sought."""
    parts: Records
    """For each depth, the parts of the click being tried."""
    moves: Records
    """For each depth, the living moves in the part being searched. A cell is dead once it has
    been clicked, so there are no more depths than members."""
    histogram: NDArray[np.uint32]
    """This and the next two serve the counting sort in `_split`."""
    next_place: NDArray[np.uint32]
    unsorted: Layouts


def new_search(shows: NDArray[np.uint8], effort: Record) -> Search:
    members, layouts = shows.shape
    every_move = np.zeros(members, _MOVE)
    every_move["member"] = np.arange(members)
    return Search(
        shows=shows,
        effort=effort,
        table=new_wins_table(layouts),
        order=np.empty(layouts, np.uint32),
        every_move=every_move,
        first_moves=np.empty(members, _MOVE),
        parts=np.empty((members, MINED), _PART),
        moves=np.empty((members, members), _MOVE),
        histogram=np.empty(MINED + 1, np.uint32),
        next_place=np.empty(MINED + 1, np.uint32),
        unsorted=np.empty(layouts, np.uint32),
    )


@inner_kernel
def start_search(search: Search, layouts: int) -> None:
    """Take up the layouts that have just been listed in `shows`."""
    forget_all(search.table)
    search.effort.nodes = 0
    for layout in range(layouts):
        search.order[layout] = layout


@inner_kernel
def best_first_click(search: Search, layout_count: int, entries: Records) -> tuple[int, int]:
    """The best member to click and the layouts that it wins, or `GAVE_UP` for both.

    `entries` has a ranking's entry for each member. Each is marked as dead or as pruned, or is
    given its exact value.
    """
    layouts, every_move = search.order[:layout_count], search.every_move[: len(entries)]
    moves = search.first_moves[: _list_moves(search, layouts, every_move, search.first_moves)]
    for entry in entries:
        entry.dead = True
    best, most_wins, tried_safe = ZERO, ZERO, False
    for move in moves:
        wins = ZERO
        if not tried_safe and layout_count - move.mines > most_wins:
            wins = _wins_after(search, move, layouts, moves, ZERO, most_wins)
            if wins == GAVE_UP:
                return GAVE_UP, GAVE_UP
        tried_safe |= move.mines == 0
        entry = entries[move.member]
        entry.dead, entry.pruned = False, wins <= most_wins
        if wins > most_wins:
            best, most_wins, entry.value = move.member, wins, wins / layout_count
    return best, max(most_wins, 1)


@inner_kernel
def wins_of_click(search: Search, member_count: int, layout_count: int, member: int) -> int:
    """The layouts that perfect play wins after a first click on any member, or `GAVE_UP`."""
    layouts, every_move = search.order[:layout_count], search.every_move[:member_count]
    return _wins_after(search, every_move[member], layouts, every_move, ZERO, ZERO)


@bare_kernel
def _wins_after(
    search: Search, click: Record, layouts: Layouts, moves: Records, depth: int, floor: int
) -> int:
    """How many of `layouts` are won by `click` and the best of `moves` after it, or `GAVE_UP`.

    The inner loop is the search of one part. It has no function of its own, so that the recursion
    stays within one kernel.
    """
    if must_give_up(search.effort):
        return GAVE_UP
    parts, replies = search.parts[depth], search.moves[depth]
    parts = parts[: _split(search, click.member, layouts, parts)]
    bound = ZERO  # It starts as if every part were won whole, and falls as they are searched.
    for part in parts:
        bound += part.size
    for part in parts:
        if bound <= floor:
            break
        if part.size == 1:
            continue
        subset = layouts[part.start : part.start + part.size]
        part_floor = floor - (bound - part.size)
        key = key_of(search.table, subset)
        wins = recall(search.table, key, part_floor)
        if wins == UNKNOWN:
            wins = 1  # Playing as if some one layout were the truth wins that one.
            living = replies[: _list_moves(search, subset, moves, replies)]
            for reply in living:
                survivors, to_beat = part.size - reply.mines, max(wins, part_floor)
                if survivors <= to_beat:  # Later replies leave no more survivors than this one.
                    wins = max(wins, survivors)
                    break
                after = _wins_after(search, reply, subset, living, depth + 1, to_beat)
                if after == GAVE_UP:
                    return GAVE_UP
                wins = max(wins, after)
                if not reply.mines:  # A safe click costs nothing, so no other need be tried.
                    break
            remember(search.table, key, wins, wins > part_floor)
        bound -= part.size - wins
    return bound


@inner_kernel
def _list_moves(search: Search, layouts: Layouts, moves: Records, living: Records) -> int:
    """Put those of `moves` that split `layouts` in `living`, and return how many they are.

    The likeliest to be best come first: by fewest mines, then by most parts, then by member.
    """
    search.effort.nodes += 1
    search.effort.work_left -= _NODE_WORK + len(layouts) * len(moves)
    count = 0
    for move in moves:
        member = move.member
        mines, parts = _tally(search.shows[member], layouts)
        if parts > 1:
            place, order = count, _order_of(mines, parts, member)
            while place:
                before = living[place - 1]
                if _order_of(before.mines, before.parts, before.member) < order:
                    break
                living[place] = before
                place -= 1
            living[place].mines, living[place].parts, living[place].member = mines, parts, member
            count += 1
    return count


@inner_kernel
def _tally(shows: NDArray[np.uint8], layouts: Layouts) -> tuple[int, int]:
    """In how many of the layouts a cell is a mine, and how many numbers it shows in the others."""
    # This is the hottest loop. Keeping to 32 bits doubles what fits in a vector register, and the
    # mask, which changes no number, tells the compiler that the shift does so.
    shown, mines = np.uint32(0), np.uint32(0)  # Bit n of `shown` is set if the cell can show n.
    for index in range(len(layouts)):
        number = shows[layouts[index]]
        shown = np.uint32(shown | 1 << (number & 0xF))
        mines = np.uint32(mines + (number == MINED))
    bits, numbers = int(shown & ~(1 << MINED)), 0
    while bits:
        bits &= bits - 1
        numbers += 1
    return int(mines), numbers


@inner_kernel
def _order_of(mines: int, parts: int, member: int) -> int:
    """A number that sorts as (mines, -parts, member) does, and is compared with one branch."""
    return (mines << 32) - (parts << 16) + member


@inner_kernel
def _split(search: Search, member: int, layouts: Layouts, parts: Records) -> int:
    """Sort `layouts` by what the member shows, fill `parts`, and return how many there are.

    Small parts come first: what they lose raises the floor for the large ones.
    """
    shows, histogram, next_place = search.shows[member], search.histogram, search.next_place
    for number in range(MINED + 1):
        histogram[number] = 0
    for index in range(len(layouts)):
        search.unsorted[index] = layouts[index]
        histogram[shows[layouts[index]]] += 1

    start = count = 0
    for number in range(MINED + 1):
        size, next_place[number] = histogram[number], start
        if size and number != MINED:
            place = count
            while place and parts[place - 1].size > size:
                parts[place] = parts[place - 1]
                place -= 1
            parts[place].start, parts[place].size = start, size
            count += 1
        start += size

    for index in range(len(layouts)):
        layout = search.unsorted[index]
        shown = shows[layout]
        layouts[next_place[shown]] = layout
        next_place[shown] += 1
    return count
