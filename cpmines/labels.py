"""The names that a user gives to cells which lie in no grid."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cpmines.board import Cell, Mask, cells_of, checked_cell
from cpmines.errors import InputError


@dataclass(frozen=True)
class Labels:
    """The cells take their places in one row, in this order."""

    names: tuple[Hashable, ...]

    @classmethod
    def of(cls, cells: Iterable[Any], owner: str) -> "Labels":
        if isinstance(cells, set | frozenset):
            # A set of strings has another order in each run. By length, 2 comes before 10.
            cells = sorted(cells, key=lambda name: (len(repr(name)), repr(name)))
        try:
            times = Counter(iter(cells))
        except TypeError:
            raise InputError(f"the cells of {owner} must be a list of hashable values") from None
        if None in times:
            raise InputError(f"{owner} has None for a cell, which `explain` would take as no cell")
        for name, count in times.items():
            if count > 1:
                raise InputError(f"{owner} lists cell {name!r} more than once")
        return cls(tuple(times))

    def name(self, place: Cell) -> Any:
        return self.names[place[1]]

    def place(self, name: Any) -> Cell:
        try:
            return 0, self._columns[name]
        except (KeyError, TypeError):
            raise InputError(f"{name!r} is not among the puzzle's cells") from None

    @cached_property
    def _columns(self) -> dict[Hashable, int]:
        return {name: column for column, name in enumerate(self.names)}


def place_of(cell: Any, labels: Labels | None, shape: tuple[int, ...]) -> Cell:
    """Where a caller's cell is in a grid of this shape."""
    return labels.place(cell) if labels else checked_cell(cell, *shape)


def named_cells(mask: Mask, labels: Labels | None) -> list[Any]:
    """The cells where `mask` is true, as the caller knows them."""
    cells = cells_of(mask)
    return list(map(labels.name, cells)) if labels else cells
