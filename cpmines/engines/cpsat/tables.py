"""The rows of every table: from the solutions of a piece, or by linking those of two tables."""

from collections import defaultdict
from collections.abc import Iterator
from math import comb, prod
from operator import add, contains, sub
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cpmines.budget import Budget
from cpmines.engines.cpsat.pieces import Enumerator, cut_pieces
from cpmines.engines.passes import JoinGraph, Leaf
from cpmines.errors import InconsistentBoard
from cpmines.model.blocks import paced
from cpmines.model.boxes import Frontier
from cpmines.model.plan import Table, plan_joins, too_entangled

Key: TypeAlias = tuple[int, ...]
"""What a row gives each open equation of its table."""
_MOST_LINKS = 1_500_000


class Piece(NamedTuple):
    boxes: list[int]
    solutions: NDArray[np.int_]
    """The mines of each box in each solution; a solution is a leaf."""
    first_leaf: int


def build_tables(frontier: Frontier, budget: Budget) -> tuple[JoinGraph, list[Piece]]:
    builder = _Builder(frontier, budget)
    pieces = []
    cut = cut_pieces(builder.enumerator.choices, builder.tables, budget)
    for index, table in paced(enumerate(builder.tables), budget):
        if index in cut:
            pieces.append(builder.add_piece(index, cut[index]))
        elif table.parts and table.parts[0] in builder.rows:
            builder.add_join(index)
        else:
            continue  # It lies within a piece.
        if not builder.rows[index]:
            raise InconsistentBoard
    if not pieces:
        builder.graph.rows, builder.graph.leaves = 1, [Leaf(row=0, mines=0, layouts=1)]
    return builder.graph, pieces


class _Builder:
    def __init__(self, frontier: Frontier, budget: Budget) -> None:
        self._frontier, self._budget = frontier, budget
        self.enumerator = Enumerator(frontier, budget)
        self.tables = plan_joins(frontier, budget)
        self.graph = JoinGraph(len(frontier.far), frontier.total)
        self.rows: dict[int, dict[Key, int]] = {}
        """Those of each table that is built but not yet joined."""

    def add_piece(self, index: int, boxes: list[int]) -> Piece:
        found = self.enumerator.solutions(boxes, self.tables[index].tie)
        solutions = np.array(found, int).reshape(len(found), len(boxes))
        piece = Piece(boxes, solutions, len(self.graph.leaves))

        members = [self._frontier.boxes[box] for box in boxes]
        sizes = [len(box.variables) for box in members]
        still_open = self.tables[index].open
        weights = np.array([[box.weights.get(e, 0) for e in still_open] for box in members], int)
        weights = weights.reshape(len(boxes), len(still_open))  # A tie may have no box.
        keys = (solutions @ weights - np.array(sizes, int) @ np.minimum(weights, 0)).tolist()
        rows = self.rows[index] = {}
        for key, mines in paced(zip(keys, found, strict=True), self._budget):
            layouts = prod(map(comb, sizes, mines))
            self.graph.leaves.append(Leaf(self._row(rows, tuple(key)), sum(mines), layouts))
        return piece

    def add_join(self, index: int) -> None:
        table, links = self.tables[index], self.graph.links
        room = self._budget.room_for(_MOST_LINKS)
        needs = [self._frontier.needs[equation] for equation in table.closed]
        allowed = [self._frontier.allowed(*covered) for covered in table.open.items()]

        partners = defaultdict(list)
        for right, kept, closed in self._split(table.parts[1], table):
            partners[tuple(map(sub, needs, closed))].append((right, kept))
        rows = self.rows[index] = {}
        for left, kept, closed in self._split(table.parts[0], table):
            for right, other in partners.get(closed, ()):
                key = tuple(map(add, kept, other))
                if all(map(contains, allowed, key)):
                    links.append((left, right, self._row(rows, key)))
            if len(links) > room:
                raise too_entangled(f"{room:,} pairs of table rows")

    def _split(self, part: int, joined: Table) -> Iterator[tuple[int, Key, Key]]:
        """Each row of a part, with its mines for the equations that stay open and that close."""
        places = {equation: place for place, equation in enumerate(self.tables[part].open)}
        kept = [places.get(equation, -1) for equation in joined.open]
        closed = [places[equation] for equation in joined.closed]
        for key, row in self.rows.pop(part).items():
            self._budget.check()
            mines_at = (*key, 0).__getitem__
            yield row, tuple(map(mines_at, kept)), tuple(map(mines_at, closed))

    def _row(self, rows: dict[Key, int], key: Key) -> int:
        if key not in rows:
            rows[key] = self.graph.rows
            self.graph.rows += 1
        return rows[key]
