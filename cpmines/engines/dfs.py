"""The reference oracle: a plain depth-first search of the frontier, mine first.

It shares no logic with the other engines, so that it can catch their faults. Never tune it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import comb, exp, log, log10

import numpy as np

from cpmines.board import COVERED, FLAG, Board, Cell
from cpmines.budget import Budget
from cpmines.engines.density import Density
from cpmines.errors import InconsistentBoard, LimitReached
from cpmines.result import ALMOST_NEVER, Result, chance

_MOST_FAR_CELLS = 100_000  # One binomial of more takes too long, and nothing can stop it.


def count(board: Board, budget: Budget, density: Density | None = None) -> Result:
    needs, numbers_beside = _read_numbers(board, budget)
    far = int(board.covered.sum()) - len(numbers_beside)
    if far > _MOST_FAR_CELLS:
        raise LimitReached(f"dfs is limited to {_MOST_FAR_CELLS:,} covered cells beside no number")
    frontier, mines_left = sorted(numbers_beside), board.mines_left

    patterns: Counter[int] = Counter()  # By their number of mines, as is `mined`.
    mined: defaultdict[int, Counter[Cell]] = defaultdict(Counter)
    for mines in _frontier_patterns(frontier, needs, numbers_beside, budget):
        patterns[len(mines)] += 1
        mined[len(mines)].update(mines)

    layouts = with_far_mine = 0
    with_mine: Counter[Cell] = Counter()
    for size, found in patterns.items():
        budget.check()
        rest = None if mines_left is None else mines_left - size
        ways = _ways(far, rest)
        layouts += found * ways
        with_far_mine += found * _ways(far - 1, None if rest is None else rest - 1)
        with_mine.update({cell: times * ways for cell, times in mined[size].items()})
    if not layouts:
        raise InconsistentBoard

    if density:
        far_chance, chances = _weigh(board, density, far, frontier, patterns, mined)
    else:
        far_chance = chance(with_far_mine, layouts - with_far_mine)
        chances = [chance(with_mine[cell], layouts - with_mine[cell]) for cell in frontier]
    probabilities = np.where(board.covered, far_chance, np.nan)
    for cell, mine_chance in zip(frontier, chances, strict=True):
        probabilities[cell] = mine_chance
    share = far_chance if density else None
    return Result.counted("dfs", probabilities, log10(layouts), solutions=layouts, density=share)


def _weigh(
    board: Board,
    density: Density,
    far: int,
    frontier: list[Cell],
    patterns: Counter[int],
    mined: dict[int, Counter[Cell]],
) -> tuple[float, list[float]]:
    """The chance of a far cell and of each frontier cell, with each pattern weighed by its size."""
    flags, cells = int(board.flags.sum()), board.grid.size - far
    mean, spread = density
    # Cells are dealt one by one, as from Polya's urn: each one seen makes its own kind likelier.
    logs = {min(patterns): 0.0}
    for size in range(min(patterns), max(patterns)):
        mines = flags + size
        odds = (mean + spread * mines) / (1 - mean + spread * (cells - mines - 1))
        logs[size + 1] = logs[size] + log(odds)
    top = max(logs[size] for size in patterns)
    weights = {size: max(exp(logs[size] - top), ALMOST_NEVER) for size in patterns}

    def weight_of(counts: dict[int, int]) -> float:
        return sum(weights[size] * times for size, times in counts.items())

    mean_size = weight_of({size: size * n for size, n in patterns.items()}) / weight_of(patterns)
    chances = [
        chance(
            weight_of({size: mined[size][cell] for size in patterns}),
            weight_of({size: n - mined[size][cell] for size, n in patterns.items()}),
        )
        for cell in frontier
    ]
    return (mean + spread * (flags + mean_size)) / (1 + spread * cells), chances


def _read_numbers(board: Board, budget: Budget) -> tuple[dict[Cell, int], dict[Cell, list[Cell]]]:
    """The mines that each number still needs, and the numbers beside each frontier cell."""
    needs = {}
    numbers_beside = defaultdict(list)
    for flat in np.flatnonzero(board.revealed):
        budget.check()
        number = divmod(int(flat), board.cols)
        around = list(board.neighbours(number))
        covered = [cell for cell in around if board.grid[cell] == COVERED]
        flags = [cell for cell in around if board.grid[cell] == FLAG]
        needs[number] = int(board.grid[number]) - len(flags)
        if not 0 <= needs[number] <= len(covered):
            raise InconsistentBoard
        for cell in covered:
            numbers_beside[cell].append(number)
    return needs, numbers_beside


def _frontier_patterns(
    frontier: list[Cell],
    needs: dict[Cell, int],
    numbers_beside: dict[Cell, list[Cell]],
    budget: Budget,
) -> Iterator[list[Cell]]:
    """Every set of mined frontier cells that meets all the numbers."""
    undecided: Counter[Cell] = Counter()
    for cell in frontier:
        budget.check()
        undecided.update(numbers_beside[cell])
    choices: list[bool] = []

    def choose(mine: bool) -> bool:
        """Decide the next cell, and say whether its numbers can still be met."""
        numbers = numbers_beside[frontier[len(choices)]]
        choices.append(mine)
        for number in numbers:
            needs[number] -= mine
            undecided[number] -= 1
        return all(0 <= needs[number] <= undecided[number] for number in numbers)

    def undo() -> bool:
        mine = choices.pop()
        for number in numbers_beside[frontier[len(choices)]]:
            needs[number] += mine
            undecided[number] += 1
        return mine

    fits = True
    while True:
        budget.check()
        if fits and len(choices) < len(frontier):
            fits = choose(True)
            continue
        if fits:
            yield [cell for cell, mine in zip(frontier, choices, strict=True) if mine]
        while choices and not choices[-1]:
            undo()
        if not choices:
            return
        undo()
        fits = choose(False)


def _ways(cells: int, mines: int | None) -> int:
    if cells < 0 or (mines is not None and mines < 0):
        return 0
    return 1 << cells if mines is None else comb(cells, mines)
