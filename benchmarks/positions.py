"""Seeded positions of each kind. None has flags, and no engine has a hand in making them.

Positions from play are the moments at which single numbers settle nothing more, which is when a
player turns to a solver. The others have their numbers spread at random, by `generate --reveal`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice, permutations
from pathlib import Path

import numpy as np

import cpmines
from cpmines import COVERED, Board
from cpmines.board import LEVELS, Cell, Grid, Mask, count_around
from cpmines.budget import Budget
from cpmines.game.positions import pick, random_positions
from cpmines.model.boards import system_of

POSITIONS_PER_GAME = 3


def positions(kind: str, number: int, seed: int = 0, folder: Path | None = None) -> list[Board]:
    """The first `number` positions of a kind: generated, or read from `folder/kind/*.mine`."""
    if folder:
        return [cpmines.read_board(path) for path in sorted(folder.glob(f"{kind}/*.mine"))[:number]]
    return list(islice(KINDS[kind](np.random.default_rng([seed, *kind.encode()])), number))


def wide_board(side: int, seed: int = 0) -> Board:
    """A square board with 20% mines and 30% of its safe cells revealed."""
    return next(
        random_positions(side, side, side * side // 5, 0.3, np.random.default_rng([seed, side]))
    )


def _from_play(rows: int, cols: int, mines: int, rng: np.random.Generator) -> Iterator[Board]:
    while True:
        stalls = list(_stalls(rows, cols, mines, (3, 3), rng, wander=0.1))
        for index in rng.permutation(len(stalls))[:POSITIONS_PER_GAME]:
            yield stalls[index]


def _huge(rng: np.random.Generator) -> Iterator[Board]:
    """Games on 100x100 from the centre; the denser the board, the less of it is revealed."""
    for mines, share in cycle([(2500, 0.45), (2800, 0.2), (3100, 0.13)]):
        stalls = _stalls(100, 100, mines, (50, 50), rng, wander=0)
        yield next(board for board in stalls if board.revealed.sum() >= share * (10_000 - mines))


def _scattered(rng: np.random.Generator) -> Iterator[Board]:
    for share in cycle(np.linspace(0.2, 0.38, 10)):
        yield next(random_positions(*LEVELS["expert"], share, rng))


def _wide(rng: np.random.Generator) -> Iterator[Board]:
    for side in cycle([50, 50, 50, 100, 100, 200]):
        yield wide_board(side, int(rng.integers(2**32)))


KINDS: dict[str, Callable[[np.random.Generator], Iterator[Board]]] = {
    **{level: partial(_from_play, *shape) for level, shape in LEVELS.items()},
    "dense": partial(_from_play, 16, 30, 150),
    "large": partial(_from_play, 50, 50, 550),
    "scattered": _scattered,
    "wide": _wide,
    "huge": _huge,
}


def _stalls(
    rows: int, cols: int, mines: int, first: Cell, rng: np.random.Generator, wander: float
) -> Iterator[Board]:
    """One game, opening at `first`, by a player who compares numbers and never guesses wrong.

    A guess is beside a number, but for the share `wander` of them, which may fall anywhere.
    """
    from cpmines.game import opening  # Here, so that Numba adds nothing to a child's memory.

    grid = np.full((rows, cols), COVERED, np.int8)
    clicked = np.zeros((rows, cols), bool)
    clicked[first] = True
    layout = pick(~clicked & (count_around(clicked) == 0), mines, rng)
    numbers, stack = np.empty_like(grid), opening.new_stack(rows, cols)
    opening.fill_numbers(numbers, layout)
    clicks = [first]
    while True:
        for cell in clicks:
            opening.open_and_settle(grid, numbers, stack, *cell)
        if not np.any((grid == COVERED) & ~layout):
            return
        yield Board(np.minimum(grid, COVERED), mines)
        places = _safe_by_pairs(Board(grid)) or [_lucky_guess(grid, layout, rng, wander)]
        clicks = [divmod(place, cols) for place in places]


def _safe_by_pairs(board: Board) -> list[int]:
    """The flat places of the cells that two overlapping numbers prove safe."""
    system = system_of(board)
    beside: dict[int, list[tuple[set[int], int]]] = {}
    for weights, need in system.equations.listed(Budget()):
        cells = set(weights)
        for cell in cells:
            beside.setdefault(cell, []).append((cells, need))
    safe = set()
    for overlapping in beside.values():
        for (cells, need), (others, other_need) in permutations(overlapping, 2):
            if need - other_need == len(cells - others):
                safe |= others - cells
    return system.cells[sorted(safe)].tolist()


def _lucky_guess(grid: Grid, layout: Mask, rng: np.random.Generator, wander: float) -> int:
    """The flat place of a safe cell."""
    safe = (grid == COVERED) & ~layout
    near = safe & (count_around(grid < COVERED) > 0)
    return int(rng.choice(np.flatnonzero(near if near.any() and rng.random() >= wander else safe)))
