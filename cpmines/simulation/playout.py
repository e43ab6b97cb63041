"""Whole games in compiled code: deal the mines, play all that is certain, guess, and so on.

Numbers that settle cells on their own are played out first, which is cheap. The layouts are
counted only when that stalls, and a guess is made only when a count leaves no safe cell. The mines
come from a counter-based generator, so any game can be dealt without those before it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.board import COVERED, Cell, Grid, Mask
from cpmines.budget import Budget
from cpmines.engines.dp import COUNTED, Count
from cpmines.errors import Cause, InputError, LimitReached
from cpmines.game.opening import (
    MINE,
    Stack,
    fill_numbers,
    flag_and_settle,
    new_stack,
    open_and_settle,
)
from cpmines.strategy.choice import Player, choose, new_player
from cpmines.strategy.position import NO_LAYOUTS, Position, recount
from cpmines.strategy.settings import STARTS, Strategy, strategy_named, suited
from cpmines.support.arguments import check_choice
from cpmines.support.compiled import bare_kernel, inner_kernel, load

WON, LOST, MUST_GUESS, UNCOUNTABLE = range(4)
"""The states of a game after a click."""

_MOST_SMALL_CELLS = 256  # Up to an intermediate board.
_SMALL_INSET, _LARGE_INSET = 2, 3  # How far from the corner an opening start is clicked.


class Dealer(NamedTuple):
    """What the player may not see. Its grids have the position's border."""

    layout: Mask
    numbers: Grid
    stack: Stack
    allowed: NDArray[np.intp]
    """The cells that may get a mine."""
    first_click: int
    key: np.uint64
    """The seed, hashed."""


def play_games(
    rows: int, cols: int, mines: int, start: str, strategy: str, seed: int, first: int, count: int
) -> Mask:
    """Whether each of the games `first` to `first + count - 1` of a seed is won.

    A game's mines depend on its number, the seed, the board and the start, and on nothing else.
    """
    settings = suited(strategy_named(strategy), rows * cols, mines)
    dealer = new_dealer(rows, cols, mines, start, seed)
    endings = np.zeros(count, np.int8)
    play_all(new_player(rows, cols, mines, settings), dealer, settings, first, endings)
    if UNCOUNTABLE in endings:
        message = f"a game on {cols}x{rows} with {mines} mines grew too large to count"
        raise LimitReached(message, Cause.SIZE)
    return np.equal(endings, WON)


@cache
def load_kernels() -> None:
    """Get all that `play_games` needs ready. The types are the same for every series."""
    strategy = strategy_named("standard")
    player, dealer = new_player(2, 2, 1, strategy), new_dealer(2, 2, 1, "safe", 0)
    load(Budget(), play_all, player, dealer, strategy, 0, np.zeros(0, np.int8))


def first_click(rows: int, cols: int, start: str) -> Cell:
    """A corner is likeliest to show a 0; a click that is sure to does better further in."""
    check_choice("start", start, STARTS)
    if start == "safe":
        return 0, 0
    inset = _SMALL_INSET if rows * cols <= _MOST_SMALL_CELLS else _LARGE_INSET
    return min(inset, (rows - 1) // 2), min(inset, (cols - 1) // 2)


def new_dealer(rows: int, cols: int, mines: int, start: str, seed: int) -> Dealer:
    row, col = first_click(rows, cols, start)
    reach = int(start == "opening")
    allowed = np.pad(np.ones((rows, cols), np.bool_), 1)
    allowed[row + 1 - reach : row + 2 + reach, col + 1 - reach : col + 2 + reach] = False
    if mines > (room := np.count_nonzero(allowed)):
        raise InputError(
            f"with this start at {row},{col}, {cols}x{rows} has room for {room} mines, not {mines}"
        )
    return Dealer(
        layout=np.zeros_like(allowed),
        numbers=np.zeros(allowed.shape, np.int8),
        stack=new_stack(rows + 2, cols + 2),
        allowed=np.flatnonzero(allowed),
        first_click=(row + 1) * (cols + 2) + col + 1,
        key=np.random.SeedSequence(seed).generate_state(1, np.uint64)[0],
    )


@bare_kernel
def play_all(
    player: Player, dealer: Dealer, strategy: Strategy, first: int, endings: NDArray[np.int8]
) -> None:
    """Play the games from number `first` on, and put the last state of each in `endings`."""
    for game in range(len(endings)):
        deal(player.position, dealer, first + game)
        state, count = click(player.position, dealer, dealer.first_click)
        while state == MUST_GUESS:
            state, count = click(player.position, dealer, choose(player, strategy, count))
        endings[game] = state


@bare_kernel
def deal(position: Position, dealer: Dealer, game: int) -> None:
    """Cover the board and lay the mines of a game, by Floyd's algorithm for a random subset."""
    assert 0 <= position.total <= len(dealer.allowed), "the mines fit in the allowed cells"
    rows, cols = dealer.layout.shape
    for row in range(1, rows - 1):
        for col in range(1, cols - 1):
            position.grid[row, col], dealer.layout[row, col] = COVERED, False
    stream, room = _scramble(dealer.key + np.uint64(game)), len(dealer.allowed)
    for last in range(room - position.total, room):
        drawn = _scramble(stream + np.uint64(last)) % np.uint64(last + 1)
        row, col = divmod(dealer.allowed[drawn], cols)
        if dealer.layout[row, col]:
            row, col = divmod(dealer.allowed[last], cols)
        dealer.layout[row, col] = True
    fill_numbers(dealer.numbers, dealer.layout)


@inner_kernel
def _scramble(counter: np.uint64) -> np.uint64:
    """The SplitMix64 generator's output at this step."""
    bits = counter * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@bare_kernel
def click(position: Position, dealer: Dealer, cell: int) -> tuple[int, Count]:
    """Click a cell and play all that is then certain.

    Returns the state of the game, and at `MUST_GUESS` the count of its position.
    """
    assert position.cells[cell] == COVERED, "only a covered cell can be clicked"
    grid, numbers, stack = position.grid, dealer.numbers, dealer.stack
    row, col = divmod(cell, grid.shape[1])
    if numbers[row, col] == MINE:
        return LOST, NO_LAYOUTS
    open_and_settle(grid, numbers, stack, row, col)
    while True:
        count = recount(position)
        if count.status != COUNTED:
            return UNCOUNTABLE, count
        opened = uncertain = 0
        for cell in range(len(position.cells)):
            if position.cells[cell] == COVERED:
                if position.chances[cell] == 0:
                    opened += open_and_settle(grid, numbers, stack, *divmod(cell, grid.shape[1]))
                elif position.chances[cell] == 1:
                    opened += flag_and_settle(grid, numbers, stack, *divmod(cell, grid.shape[1]))
                else:
                    uncertain += 1
        if not uncertain:
            return WON, count
        if not opened:  # Flags on certain mines change neither the count nor the chances.
            return MUST_GUESS, count
