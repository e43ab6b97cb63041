"""Perfect play over a list of layouts, by game-tree search.

A click loses the layouts in which its cell is a mine, and its number splits the others into
*parts*. A cell is *dead* if it leaves one part: it tells nothing. Of a set of layouts, perfect
play wins the most that any living cell's parts win together, or one layout if all cells are dead.

Each search is given a `floor`. A result above the floor is exact; any other is only an upper
bound, which is far cheaper to prove. Cells here are the rows of the table `shows`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.strategy.position import ZERO
from cpmines.support.compiled import bare_kernel, inner_kernel

MINED = 9
"""What a cell shows, in the table, in a layout where it is a mine."""
OUT_OF_WORK = -1
PRUNED = -2
DEAD = 0
WORK, BUDGET, NODES, LAYOUTS, SEARCHES = range(5)
"""Places in `Endgame.meter`. Work is counted in looks at the table."""

_CELL_BITS = 16  # A move is one integer that sorts best first: its cell is in the low bits.
_CELL = (1 << _CELL_BITS) - 1
_MINES_SHIFT = _CELL_BITS + 4
_NODE_WORK = 100  # What a node costs apart from its looks.
_STACK_SIZE = 1 << 18


class Endgame(NamedTuple):
    shows: NDArray[np.uint8]
    """By cell and layout: the number that the cell shows, or `MINED`."""
    order: NDArray[np.uint32]
    """The layouts, arranged so that every set in the search is a range of this."""
    spare: NDArray[np.uint32]
    stack: NDArray[np.int64]
    """For each level of the search, the parts of its click and the moves within a part."""
    keys: NDArray[np.int64]
    """A random key for each layout. A set is known by the sum, however it was reached."""
    cache: NDArray[np.int64]
    """Rows of a set's key and twice its wins, plus one if they are exact."""
    meter: NDArray[np.int64]


def new_endgame(cells: int, layouts: int) -> Endgame:
    """Room for a search of at most this many cells and layouts."""
    return Endgame(
        shows=np.empty((cells, layouts), np.uint8),
        order=np.empty(layouts, np.uint32),
        spare=np.empty(layouts, np.uint32),
        stack=np.empty(_STACK_SIZE, np.int64),
        keys=np.random.default_rng(0).integers(-(2**63), 2**63, layouts),
        cache=np.zeros((1 << min((16 * layouts).bit_length(), 21), 2), np.int64),
        meter=np.zeros(5, np.int64),
    )


@bare_kernel
def search(game: Endgame, cells: int, layouts: int, wins: NDArray[np.int64]) -> int:
    """The best cell to click, or `OUT_OF_WORK`.

    Sets `wins[cell]` to the layouts won by starting there, or to `DEAD`, or to `PRUNED` if that
    cannot beat the best.
    """
    game.meter[SEARCHES] += 1
    game.meter[LAYOUTS] = layouts
    for layout in range(layouts):
        game.order[layout] = layout
    for cell in range(cells):
        wins[cell] = DEAD
        game.stack[cell] = cell
    end = _list_moves(game, ZERO, layouts, ZERO, cells, cells)
    best, best_cell, guessing = 0, 0, True
    for place in range(cells, end):
        cell, mines, won = game.stack[place] & _CELL, game.stack[place] >> _MINES_SHIFT, best
        if guessing and layouts - mines > best:
            won = _wins_after(game, cell, ZERO, layouts, cells, end, end, best)
        guessing &= mines > 0
        if won == OUT_OF_WORK:
            return OUT_OF_WORK
        wins[cell] = won if won > best else PRUNED
        if won > best:
            best, best_cell = won, cell
    return best_cell


@bare_kernel
def wins_from(game: Endgame, cells: int, layouts: int, cell: int) -> int:
    """After `search`: the layouts won by starting at any cell, or `OUT_OF_WORK`."""
    return _wins_after(game, cell, ZERO, layouts, ZERO, cells, cells, ZERO)


@bare_kernel
def _wins_after(
    game: Endgame,
    cell: int,
    first: int,
    last: int,
    moves: int,
    moves_end: int,
    top: int,
    floor: int,
) -> int:
    """What clicking `cell` wins of `order[first:last]`, going on with `stack[moves:moves_end]`."""
    if game.meter[WORK] > game.meter[BUDGET] or top + 20 + moves_end - moves > _STACK_SIZE:
        return OUT_OF_WORK
    stack = game.stack
    parts_end = _split(game, cell, first, last, top)
    bound = 0  # Falls to the answer as the parts are searched.
    for place in range(top, parts_end):
        bound += stack[place] >> 32
    for place in range(top, parts_end):
        size, start = stack[place] >> 32, stack[place] & 0xFFFFFFFF
        if bound <= floor:
            break
        if size == 1:
            continue
        needed = floor - (bound - size)
        key = _key(game, start, start + size)
        won = _recall(game, key, needed)
        if not won:
            won = 1
            end = _list_moves(game, start, start + size, moves, moves_end, parts_end)
            for move in range(parts_end, end):
                mines, to_beat = stack[move] >> _MINES_SHIFT, max(won, needed)
                if size - mines <= to_beat:
                    won = max(won, size - mines)
                    break
                click = stack[move] & _CELL
                after = _wins_after(game, click, start, start + size, parts_end, end, end, to_beat)
                if after == OUT_OF_WORK:
                    return OUT_OF_WORK
                won = max(won, after)
                if not mines:  # A safe click costs nothing, so no other need be tried.
                    break
            _remember(game, key, won, won > needed)
        bound -= size - won
    return bound


@inner_kernel
def _list_moves(game: Endgame, first: int, last: int, moves: int, moves_end: int, top: int) -> int:
    """Put the moves that still live at `top`: fewest mines first, then most parts."""
    stack, end = game.stack, top
    game.meter[NODES] += 1
    game.meter[WORK] += _NODE_WORK + (last - first) * (moves_end - moves)
    for place in range(moves, moves_end):
        cell = stack[place] & _CELL
        shows = game.shows[cell]
        seen = mines = 0
        for index in range(np.uint64(first), np.uint64(last)):
            number = shows[game.order[index]]
            seen |= 1 << number
            mines += number == MINED
        seen &= ~(1 << MINED)
        if seen & (seen - 1):
            absent = 9
            while seen:
                seen &= seen - 1
                absent -= 1
            _insert(stack, top, end, mines << _MINES_SHIFT | absent << _CELL_BITS | cell)
            end += 1
    return end


@inner_kernel
def _split(game: Endgame, cell: int, first: int, last: int, top: int) -> int:
    """Group the layouts by the cell's number, and put the size and start of each part at `top`.

    Small parts come first: what they lose raises the floor for the large ones.
    """
    stack, shows, counts = game.stack, game.shows[cell], top + MINED
    for number in range(MINED + 1):
        stack[counts + number] = 0
    for index in range(np.uint64(first), np.uint64(last)):
        game.spare[index] = game.order[index]
        stack[np.uint64(counts + shows[game.order[index]])] += 1
    start, end = first, top
    for number in range(MINED + 1):
        size, stack[counts + number] = stack[counts + number], start
        if size and number != MINED:
            _insert(stack, top, end, size << 32 | start)
            end += 1
        start += size
    for index in range(np.uint64(first), np.uint64(last)):
        place = np.uint64(counts + shows[game.spare[index]])
        game.order[np.uint64(stack[place])] = game.spare[index]
        stack[place] += 1
    return end


@inner_kernel
def _insert(stack: NDArray[np.int64], first: int, end: int, value: int) -> None:
    while end > first and stack[end - 1] > value:
        stack[end] = stack[end - 1]
        end -= 1
    stack[end] = value


@inner_kernel
def _key(game: Endgame, first: int, last: int) -> int:
    key = 0
    for index in range(np.uint64(first), np.uint64(last)):
        key += game.keys[game.order[index]]
    return key


@inner_kernel
def _recall(game: Endgame, key: int, floor: int) -> int:
    """What the cache knows of a set, if that answers a search with this floor; else 0."""
    row = key & (len(game.cache) - 1)
    # The count of searches is part of the stored key, which spares clearing the cache.
    if game.cache[row, 0] != key + game.meter[SEARCHES]:
        return 0
    wins, exact = game.cache[row, 1] >> 1, game.cache[row, 1] & 1
    return int(wins) if exact or wins <= floor else 0


@inner_kernel
def _remember(game: Endgame, key: int, wins: int, exact: bool) -> None:
    row = key & (len(game.cache) - 1)
    game.cache[row, 0] = key + game.meter[SEARCHES]
    game.cache[row, 1] = 2 * wins + exact
