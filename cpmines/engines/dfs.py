"""The reference oracle: a plain depth-first search of the frontier, mine first.

It shares no logic with the other engines, so that it can catch their faults. Never tune it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import comb

import numpy as np

from cpmines.board import COVERED, FLAG, HOLE, MINE, Cell, Minefield
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.puzzle import Puzzle
from cpmines.result import Result, rounded

_MOST_FAR_CELLS = 100_000  # One binomial of more takes too long, and nothing can stop it.


def count(
    board: Minefield, budget: Budget, density: Density | None = None, exact: bool = False
) -> Result:
    needs, clues_beside = _read_clues(board, budget)
    far = int(board.covered.sum()) - len(clues_beside)
    if far > _MOST_FAR_CELLS:
        raise LimitReached(f"dfs is limited to {_MOST_FAR_CELLS:,} covered cells beside no number")
    frontier, mines_left = sorted(clues_beside), board.mines_left

    patterns: Counter[int] = Counter()  # By their number of mines, as is `mined`.
    mined: defaultdict[int, Counter[Cell]] = defaultdict(Counter)

    def visit(mines: list[Cell]) -> None:
        patterns[len(mines)] += 1
        mined[len(mines)].update(mines)

    nodes = _search(frontier, needs, clues_beside, visit, budget)
    ways: dict[int, int] = {}
    for size in patterns:
        budget.check()
        ways[size] = _ways(far, None if mines_left is None else mines_left - size)
    if not (layouts := sum(patterns[size] * ways[size] for size in patterns)):
        raise InconsistentBoard

    weights: Mapping[int, Fraction | int] = ways
    if density:
        weights, far_chances = _weigh(board, density, far, range(min(ways), max(ways) + 1))
    elif mines_left is None:
        far_chances = dict.fromkeys(ways, Fraction(1, 2))
    else:
        far_chances = {size: Fraction(mines_left - size, far or 1) for size in ways}
    whole = sum(weights[size] * patterns[size] for size in patterns)
    with_far_mine = sum(weights[size] * patterns[size] * far_chances[size] for size in patterns)
    far_chance = Fraction(with_far_mine, whole)
    chances = np.where(board.covered, np.array(far_chance), np.array(None))
    for cell in frontier:
        budget.check()
        chances[cell] = Fraction(sum(weights[size] * mined[size][cell] for size in patterns), whole)
    share = rounded(far_chance) if density else None
    return Result.from_fractions("dfs", chances, layouts, exact, density=share, nodes=nodes)


def _weigh(
    board: Minefield, density: Density, far: int, sizes: range
) -> tuple[dict[int, Fraction], dict[int, Fraction]]:
    """For a pattern of each size, its weight and the chance that it leaves to a far cell."""
    known, cells = int(board.mined.sum()), int((board.grid != HOLE).sum()) - far
    mean, spread = density.exactly()
    # Cells are dealt one by one, as from Polya's urn: each one seen makes its own kind likelier.
    weights = {sizes[0]: Fraction(1)}
    for size in sizes[:-1]:
        mines = known + size
        odds = (mean + spread * mines) / (1 - mean + spread * (cells - mines - 1))
        weights[size + 1] = weights[size] * odds
    return weights, {
        size: (mean + spread * (known + size)) / (1 + spread * cells) for size in sizes
    }


def _clues(board: Minefield) -> Iterator[tuple[list[Cell], int]]:
    """The cells of each clue, and how many of them are mines."""
    for flat in np.flatnonzero(board.revealed):
        number = divmod(int(flat), board.cols)
        yield list(board.neighbours(number)), int(board.grid[number])
    if isinstance(board, Puzzle):
        yield from ((list(cells), mines) for cells, mines in board.listed_clues)


def _read_clues(board: Minefield, budget: Budget) -> tuple[list[int], dict[Cell, list[int]]]:
    """The mines that each clue still needs, and the clues that each frontier cell is in."""
    needs = []
    clues_beside = defaultdict(list)
    for clue, (cells, mines) in enumerate(_clues(board)):
        budget.check()
        covered = [cell for cell in cells if board.grid[cell] == COVERED]
        known = [cell for cell in cells if board.grid[cell] in (FLAG, MINE)]
        needs.append(mines - len(known))
        if not 0 <= needs[clue] <= len(covered):
            raise InconsistentBoard
        for cell in covered:
            clues_beside[cell].append(clue)
    return needs, clues_beside


def _search(
    frontier: list[Cell],
    needs: list[int],
    clues_beside: dict[Cell, list[int]],
    visit: Callable[[list[Cell]], None],
    budget: Budget,
) -> int:
    """Visit every set of mined frontier cells that meets all the clues. Gives the choices made."""
    undecided: Counter[int] = Counter()
    for cell in frontier:
        budget.check()
        undecided.update(clues_beside[cell])
    choices: list[bool] = []
    nodes = 0

    def choose(mine: bool) -> bool:
        """Decide the next cell, and say whether its clues can still be met."""
        nonlocal nodes
        nodes += 1
        clues = clues_beside[frontier[len(choices)]]
        choices.append(mine)
        for clue in clues:
            needs[clue] -= mine
            undecided[clue] -= 1
        return all(0 <= needs[clue] <= undecided[clue] for clue in clues)

    def undo() -> bool:
        mine = choices.pop()
        for clue in clues_beside[frontier[len(choices)]]:
            needs[clue] += mine
            undecided[clue] += 1
        return mine

    fits = True
    while True:
        budget.check()
        if fits and len(choices) < len(frontier):
            fits = choose(True)
            continue
        if fits:
            visit([cell for cell, mine in zip(frontier, choices, strict=True) if mine])
        while choices and not choices[-1]:
            undo()
        if not choices:
            return nodes
        undo()
        fits = choose(False)


def _ways(cells: int, mines: int | None) -> int:
    if mines is not None and mines < 0:
        return 0
    return 1 << cells if mines is None else comb(cells, mines)
