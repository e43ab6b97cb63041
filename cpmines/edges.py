"""The open edges of a fragment: their names, and the ring of unseen cells beyond them.

Beyond an open edge there may in truth be covered cells, open cells or the board's border. To the
numbers that can be seen, the last two are the same as covered cells with no mine. So every real
layout is among those of the fragment with a ring of covered cells, and what is certain with the
ring is certain on the whole board.
"""

import re
from collections.abc import Collection
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.errors import InputError
from cpmines.support.arguments import check_type
from cpmines.support.words import listed

Edges: TypeAlias = frozenset[str]
EdgeChoice: TypeAlias = str | Collection[str]
"""What a caller may give: "all", "none", a list such as "top,left", or a collection of names."""

EDGES = ("top", "bottom", "left", "right")
ALL_EDGES: Edges = frozenset(EDGES)
NO_EDGES: Edges = frozenset()
_LONGEST_NAME = 20


def edges_of(choice: EdgeChoice) -> Edges:
    check_type(choice, Collection, 'open edges as a str, such as "top,left", or a list of names')
    if isinstance(choice, str):
        choice = re.findall(r"[^\s,]+", choice.lower()) or [""]
        if choice in (["all"], ["none"]):
            return ALL_EDGES if choice == ["all"] else NO_EDGES
    for name in choice:
        if not isinstance(name, str) or name not in EDGES:
            known = f"all, none, or some of {listed(EDGES)}"
            raise InputError(f"unknown edge {str(name)[:_LONGEST_NAME]!r}: choose from {known}")
    return frozenset(choice)


def in_order(edges: Edges) -> list[str]:
    return [edge for edge in EDGES if edge in edges]


def edges_text(edges: Edges) -> str:
    """Such as "open at the top and left"."""
    return "open on all sides" if edges == ALL_EDGES else f"open at the {listed(in_order(edges))}"


def padded(grid: NDArray[Any], edges: Edges, value: Any) -> NDArray[Any]:
    """The grid with a line of this value beyond each edge. A corner needs both of its edges."""
    if not edges:
        return grid
    top, bottom, left, right = (int(edge in edges) for edge in EDGES)
    return np.pad(grid, ((top, bottom), (left, right)), constant_values=value)


def ring(shape: tuple[int, ...], edges: Edges) -> NDArray[np.bool_]:
    """Where the unseen cells are, in a grid of this shape once it is padded."""
    return padded(np.zeros(shape, np.bool_), edges, True)


def cropped(grid: NDArray[Any], edges: Edges) -> NDArray[Any]:
    """A padded grid without its ring."""
    if not edges:
        return grid
    top, bottom, left, right = (int(edge in edges) for edge in EDGES)
    return grid[top : grid.shape[0] - bottom, left : grid.shape[1] - right].copy()
