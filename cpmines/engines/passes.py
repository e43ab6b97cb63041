"""Counting over joined tables in NumPy.

Each row has a polynomial, whose term `k` counts the layouts of its table with `k` mines. A forward
pass over the links finds those; a backward pass finds the ways to complete each, and so how many
layouts of the whole board use it.
"""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from cpmines.budget import Budget
from cpmines.engines.arithmetic import Arithmetic, Counts, Integers
from cpmines.engines.density import expected_density, log_weight
from cpmines.engines.weighing import Weighing
from cpmines.errors import InconsistentBoard
from cpmines.model.blocks import blocks, paced
from cpmines.model.plan import too_entangled
from cpmines.result import chance

_LONG_POLYNOMIAL = 8000
_PRODUCTS_PER_ELEMENT = 32  # So many products cost about as much as one element of a block.


class Leaf(NamedTuple):
    """One way to fill a table that joins no others: `layouts` layouts of `mines` mines."""

    row: int
    mines: int
    layouts: int


@dataclass
class JoinGraph:
    """The rows of all tables, numbered in the order they were made. The last is the root's."""

    far: int
    mines: int | None
    rows: int = 0
    leaves: list[Leaf] = field(default_factory=list)
    links: list[tuple[int, int, int]] = field(default_factory=list)
    """A left and a right row, and the row that they make together."""


class Passes:
    """The layouts of a graph, or their weight. Raises `InconsistentBoard` if it has none."""

    layouts: Any
    """In the arithmetic given, and less any factor that it leaves out."""
    log_layouts: float
    far_weights: tuple[Any, Any]
    """In proportion to how many layouts have a mine in a far cell, and how many have none."""
    leaf_shares: Counts
    """In proportion to how many layouts use each leaf."""

    def __init__(
        self,
        graph: JoinGraph,
        arithmetic: Arithmetic,
        budget: Budget,
        weighing: Weighing | None = None,
    ) -> None:
        self._graph, self._arithmetic, self._budget = graph, arithmetic, budget
        # Where every layout counts once, one term does for each polynomial.
        mines_matter = graph.mines is not None or weighing is not None
        mines = [leaf.mines if mines_matter else 0 for leaf in graph.leaves]
        self._links = _useful_links(graph, budget)
        self._allot_terms(mines)

        terms = [
            self.starts[leaf.row] + count - self.lows[leaf.row]
            for leaf, count in paced(zip(graph.leaves, mines, strict=True), budget)
        ]
        layouts = arithmetic.of([leaf.layouts for leaf in paced(graph.leaves, budget)])
        arithmetic.add.at(self.inside, terms, layouts)
        self._pass_up()
        if weighing and isinstance(arithmetic, Integers):
            self._weigh_root_exactly(weighing)
        elif weighing:
            self._weigh_root_by_density(weighing)
        else:
            self._weigh_root()
        self._pass_down()
        uses = arithmetic.multiply(layouts, self.outside[terms])
        self.leaf_shares = arithmetic.shares(uses, self.layouts)

    @property
    def far_chance(self) -> float:
        return chance(*self.far_weights)

    def mine_counts(self, row: int) -> range:
        """The numbers of mines that a row has terms for."""
        return range(self.lows[row], self.lows[row] + self.starts[row + 1] - self.starts[row])

    def term(self, row: int, mines: int) -> Any:
        """The layouts of a row's table that have this row and so many mines."""
        return self.inside[self.starts[row] + mines - self.lows[row]]

    def uses(self, row: int, mines: int) -> Any:
        """The layouts of the whole board in which a table has this row and so many mines."""
        place = self.starts[row] + mines - self.lows[row]
        return self._arithmetic.multiply(self.inside[place], self.outside[place])

    def _allot_terms(self, leaf_mines: list[int]) -> None:
        """Row `r` has the terms from `lows[r]` mines up, at `starts[r]` of `inside`."""
        lows, highs = [2**30] * self._graph.rows, [-1] * self._graph.rows
        leaves = zip(self._graph.leaves, leaf_mines, strict=True)
        for (row, _, _), mines in paced(leaves, self._budget):
            lows[row], highs[row] = min(lows[row], mines), max(highs[row], mines)
        for left, right, out in paced(self._links, self._budget):
            lows[out] = min(lows[out], lows[left] + lows[right])
            highs[out] = max(highs[out], highs[left] + highs[right])
        sizes = np.maximum(np.subtract(highs, lows) + 1, 0)
        if sizes.sum() > (room := self._budget.room_for(self._arithmetic.most_terms)):
            raise too_entangled(f"{room:,} partial counts")
        self.lows = lows
        self.starts: list[int] = [0, *np.cumsum(sizes).tolist()]
        self.inside = self._arithmetic.zeros(self.starts[-1])
        self.outside = self._arithmetic.zeros(self.starts[-1])

    def _spans(self, link: tuple[int, int, int]) -> tuple[slice, slice, slice]:
        """Where a link's shorter and longer polynomials lie, and where their product falls."""
        self._budget.check()
        starts, (short, long, out) = self.starts, link
        if starts[short + 1] - starts[short] > starts[long + 1] - starts[long]:
            short, long = long, short
        start = starts[out] + self.lows[short] + self.lows[long] - self.lows[out]
        size = starts[short + 1] - starts[short] + starts[long + 1] - starts[long] - 1
        return (
            slice(starts[short], starts[short + 1]),
            slice(starts[long], starts[long + 1]),
            slice(start, start + size),
        )

    def _pass_up(self) -> None:
        arithmetic, inside = self._arithmetic, self.inside
        for short, long, product in map(self._spans, self._links):
            margin = short.stop - short.start - 1
            padded = arithmetic.zeros(product.stop - product.start + margin)
            padded[margin : len(padded) - margin] = inside[long]
            self._add(inside[product], self._slide(padded, inside[short][::-1]))

    def _weigh_root(self) -> None:
        """What lies outside the root is the far cells, which take whatever mines are left."""
        arithmetic, far = self._arithmetic, self._graph.far
        inside, outside = self.inside[self.starts[-2] :], self.outside[self.starts[-2] :]
        if self._graph.mines is None:
            outside[:] = arithmetic.of([1])
            self.layouts, self.far_weights = inside[0], (1, 1)
            self.log_layouts = arithmetic.log(self.layouts) + far * math.log(2)
            return

        left = self._graph.mines - self.lows[-1]
        far_mines = range(max(0, left - len(inside) + 1), min(far, left) + 1)
        if not far_mines:
            raise InconsistentBoard
        terms = left - np.array(far_mines)
        outside[terms], log_factor = arithmetic.binomials(far, far_mines)
        uses = arithmetic.multiply(inside[terms], outside[terms])
        self.layouts = arithmetic.add.reduce(uses)
        self.log_layouts = arithmetic.log(self.layouts) + log_factor
        if self.log_layouts == -math.inf:
            raise InconsistentBoard
        shares = arithmetic.shares(uses, self.layouts)
        self.far_weights = shares @ (left - terms), shares @ (far - left + terms)

    def _weigh_root_by_density(self, weighing: Weighing) -> None:
        """The far cells may hold anything, so the chances of all their patterns sum to 1."""
        density, settled = weighing.density, weighing.settled_mines
        cells = weighing.cells - self._graph.far
        inside, outside = self.inside[self.starts[-2] :], self.outside[self.starts[-2] :]
        mines = settled + self.lows[-1] + np.arange(len(inside))
        outside[:] = [log_weight(*density, count, cells) for count in mines.tolist()]
        self.layouts = self.log_layouts = float(np.logaddexp.reduce(inside + outside))
        mean_mines = np.average(mines, weights=np.exp(inside + outside - self.layouts))
        share = expected_density(*density, float(mean_mines), cells)
        self.far_weights = share, 1 - share

    def _weigh_root_exactly(self, weighing: Weighing) -> None:
        """The same in whole numbers. They are scaled, so `log_layouts` is not the true weight."""
        inside, outside = self.inside[self.starts[-2] :], self.outside[self.starts[-2] :]
        mines, far = self.mine_counts(self._graph.rows - 1), self._graph.far
        outside[:] = weighing.exact_weights(mines, far)
        self.layouts = inside @ outside
        self.log_layouts = math.log(self.layouts)
        share = weighing.exact_share(Fraction(inside * outside @ mines, self.layouts), far)
        self.far_weights = share.numerator, share.denominator - share.numerator

    def _pass_down(self) -> None:
        """Each row of a link is completed by the other, with whatever completes the two."""
        slide, inside, outside = self._slide, self.inside, self.outside
        for short, long, product in map(self._spans, reversed(self._links)):
            self._add(outside[short], slide(outside[product], inside[long]))
            self._add(outside[long], slide(outside[product], inside[short]))

    def _slide(self, long: Counts, short: Counts) -> Counts:
        """`Arithmetic.slide`, in blocks where the polynomials have many thousands of terms."""
        slide, margin = self._arithmetic.slide, len(short) - 1
        if len(long) < _LONG_POLYNOMIAL:
            return slide(long, short)
        parts = blocks(len(long) - margin, self._budget, len(short) // _PRODUCTS_PER_ELEMENT + 1)
        return np.concatenate([slide(long[at.start : at.stop + margin], short) for at in parts])

    def _add(self, target: Counts, counts: Counts) -> None:
        self._arithmetic.add(target, counts, out=target)


def _useful_links(graph: JoinGraph, budget: Budget) -> list[tuple[int, int, int]]:
    """Those that lead to the root; the rest are in no layout."""
    needed, useful = {graph.rows - 1}, []
    for link in paced(reversed(graph.links), budget):
        if link[2] in needed:
            needed.update(link)
            useful.append(link)
    return useful[::-1]
