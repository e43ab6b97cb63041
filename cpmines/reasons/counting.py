"""The counting argument behind most of what players see: some clues against some others.

If one side needs as many more mines than the other as it has cells of its own, then those cells
are all mines, and the other side's own cells are all safe. One number against nothing, the 1-1
and 1-2 patterns, and counting what is left of the total are all cases of it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cpmines.reasons.clues import Claim, Clue


class Side(NamedTuple):
    """Clues that share no cell, so that their needs add up."""

    clues: tuple[Clue, ...]
    cells: frozenset[int]
    need: int


class Comparison(NamedTuple):
    """The mines that `heavy` needs beyond `light`'s must lie in cells that `light` lacks."""

    heavy: Side
    light: Side

    @property
    def room(self) -> int:
        """How many of `heavy`'s own cells can stay empty. Below 0, the clues conflict."""
        return len(self.heavy.cells - self.light.cells) - (self.heavy.need - self.light.need)

    @property
    def claim(self) -> Claim:
        """What follows where there is no room."""
        heavy, light = self.heavy.cells, self.light.cells
        return dict.fromkeys(heavy - light, True) | dict.fromkeys(light - heavy, False)


def compare(clues: Sequence[Clue]) -> Comparison | None:
    """The clues as two sides that leave no room, or too little, if they can be so arranged."""
    sides = _two_sides(clues) if all(clue.is_count for clue in clues) else None
    if sides is None:
        return None
    tightest = min(Comparison(*sides), Comparison(*sides[::-1]), key=lambda option: option.room)
    return tightest if tightest.room <= 0 else None


def proved_by_counting(clues: Sequence[Clue]) -> Claim:
    comparison = compare(clues)
    return comparison.claim if comparison and not comparison.room else {}


def packed_first(clues: Iterable[Clue], weight: Callable[[Clue], int]) -> list[Clue]:
    """Weighty clues that share no cell, then the rest: the best order to set against the total."""
    packed, rest = [], []
    taken: set[int] = set()
    for clue in sorted(clues, key=weight, reverse=True):
        if taken.isdisjoint(clue.cells):
            packed.append(clue)
            taken |= clue.cells
        else:
            rest.append(clue)
    return packed + rest


def _two_sides(clues: Sequence[Clue]) -> tuple[Side, Side] | None:
    """Put clues that overlap on opposite sides, working outwards from the first."""
    left, right = [clues[0]], []
    left_cells, right_cells = set(clues[0].cells), set[int]()
    waiting = clues[1:]
    while waiting:
        apart = []
        for clue in waiting:
            meets_left = not clue.cells.isdisjoint(left_cells)
            meets_right = not clue.cells.isdisjoint(right_cells)
            if meets_left and meets_right:
                return None
            if meets_left:
                right.append(clue)
                right_cells |= clue.cells
            elif meets_right:
                left.append(clue)
                left_cells |= clue.cells
            else:
                apart.append(clue)
        if len(apart) == len(waiting):
            return None
        waiting = apart[::-1]  # Or a long chain that runs backwards would gain one clue a pass.
    return _side(left, left_cells), _side(right, right_cells)


def _side(clues: list[Clue], cells: set[int]) -> Side:
    return Side(tuple(clues), frozenset(cells), sum([clue.need for clue in clues]))
