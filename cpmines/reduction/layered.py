"""The layered style: the formula as a tree of OR gates and inverters, in the manner of Thieme
and Basten. Each literal has a band of rows, and each level of the tree a layer of columns.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple, TypeVar

from cpmines.board import Cell
from cpmines.reduction import tiles
from cpmines.reduction.formula import Formula
from cpmines.reduction.placement import VARIABLE_COLS, Placed, variable_ends

T = TypeVar("T")

_BAND_ROWS = 6
_TILE_COLS = 7
_SPACER_COLS = 3
_LEVEL_COLS = _TILE_COLS + _SPACER_COLS + _TILE_COLS  # A gate, a spacer and an inverter.


class _Node(NamedTuple):
    """A literal or a gate. A gate lies in the band of its lower child."""

    band: int
    level: int
    negated: bool
    """Whether it puts out the opposite of its value. An AND does: it is an OR of opposites."""
    children: tuple["_Node", ...] = ()


def size(formula: Formula) -> tuple[int, int]:
    formula = _without_empty_clause(formula)
    depths = [(len(clause) - 1).bit_length() for clause in formula.clauses]
    height = _halving(depths or [0], lambda upper, lower: 1 + max(upper, lower))
    rows = 3 + _BAND_ROWS * sum(map(len, formula.clauses))
    return rows, 11 + VARIABLE_COLS * formula.variables + _LEVEL_COLS * height


def output(formula: Formula) -> Cell | None:
    """The cell that holds a mine when the formula is true, as a number beside it demands."""
    rows, cols = size(formula)
    return (rows - 6, cols - 1) if formula.clauses else None


def place(formula: Formula) -> Iterator[Placed]:
    formula = _without_empty_clause(formula)
    rows, cols = size(formula)
    yield from variable_ends(formula.variables, 1, rows)
    if not formula.clauses:
        return
    for band, literal in enumerate(chain.from_iterable(formula.clauses)):
        yield Placed(tiles.START, _top(band) + 1, 0, abs(literal))
        for variable in range(1, formula.variables + 1):
            tile = tiles.SPLIT if variable == abs(literal) else tiles.CROSS
            yield Placed(tile, _top(band), 1 + VARIABLE_COLS * (variable - 1))

    root = _tree(formula)
    # END inverts once more, so it wants the opposite of the formula.
    yield from _circuit(root, True, root.level + 1, 1 + VARIABLE_COLS * formula.variables)
    yield Placed(tiles.END, _top(root.band), cols - tiles.END.grid.shape[1])


def _circuit(node: _Node, want_negated: bool, until: int, first_col: int) -> Iterator[Placed]:
    """All that computes a node and carries it to the gates of level `until`."""

    def inverter_col(level: int) -> int:
        return first_col + _LEVEL_COLS * level

    def gate_col(level: int) -> int:
        return inverter_col(level) - _SPACER_COLS - _TILE_COLS

    row = _top(node.band)
    if node.children:
        for child in node.children:
            yield from _circuit(child, node.negated, node.level, first_col)
        upper = node.children[0].band
        yield Placed(tiles.TURN, _top(upper), gate_col(node.level))
        for band in range(upper + 1, node.band):
            yield Placed(tiles.DOWN, _top(band), gate_col(node.level))
        yield Placed(tiles.OR, row, gate_col(node.level))
    for level in range(node.level, until):
        if level > node.level:
            yield Placed(tiles.WIRE, row, gate_col(level))
        if level > 0:
            yield Placed(tiles.SPACER, row, gate_col(level) + _TILE_COLS)
        inverts = level == node.level and node.negated != want_negated
        yield Placed(tiles.INVERT if inverts else tiles.WIRE, row, inverter_col(level))


def _tree(formula: Formula) -> _Node:
    def gate(is_and: bool) -> Callable[[_Node, _Node], _Node]:
        return lambda upper, lower: _Node(
            lower.band, 1 + max(upper.level, lower.level), is_and, (upper, lower)
        )

    bands = count()
    clauses = [
        _halving([_Node(next(bands), 0, literal < 0) for literal in clause], gate(is_and=False))
        for clause in formula.clauses
    ]
    return _halving(clauses, gate(is_and=True))


def _halving(items: Sequence[T], join: Callable[[T, T], T]) -> T:
    """Join items as a balanced tree, whose upper halves take the odd ones."""
    if len(items) == 1:
        return items[0]
    middle = (len(items) + 1) // 2
    return join(_halving(items[:middle], join), _halving(items[middle:], join))


def _without_empty_clause(formula: Formula) -> Formula:
    """An empty clause has no leaf, so another formula that is never true stands in."""
    return formula if all(formula.clauses) else Formula(max(formula.variables, 1), [[1], [-1]])


def _top(band: int) -> int:
    return 1 + _BAND_ROWS * band
