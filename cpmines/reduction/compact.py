"""The compact style: each clause is a wire that starts false, ORs in each of its literals as it
crosses their variables, and must end true.
"""

from collections.abc import Iterator

from cpmines.reduction import tiles
from cpmines.reduction.formula import Formula
from cpmines.reduction.placement import VARIABLE_COLS, Placed, variable_ends

_BAND_ROWS = 7
_END_COLS = 2


def size(formula: Formula) -> tuple[int, int]:
    bands = sum(1 for _ in _clauses(formula))
    return 3 + _BAND_ROWS * bands, 2 * _END_COLS + VARIABLE_COLS * formula.variables


def output(formula: Formula) -> None:
    """There is no one output: each clause ends in a number of its own."""


def place(formula: Formula) -> Iterator[Placed]:
    rows, cols = size(formula)
    yield from variable_ends(formula.variables, _END_COLS, rows)
    for band, clause in enumerate(_clauses(formula)):
        top = 1 + _BAND_ROWS * band
        gates = {abs(literal): tiles.POS if literal > 0 else tiles.NEG for literal in clause}
        yield Placed(tiles.START_FALSE, top + 1, 0, variable=0)
        for variable in range(1, formula.variables + 1):
            col = _END_COLS + VARIABLE_COLS * (variable - 1)
            yield Placed(gates.get(variable, tiles.PASS), top, col)
        yield Placed(tiles.END_TRUE, top + 1, cols - _END_COLS)


def _clauses(formula: Formula) -> Iterator[set[int]]:
    """Those that can be false. One with both x and not x would need two tiles in one place."""
    clauses = map(set, formula.clauses)
    return (clause for clause in clauses if len(set(map(abs, clause))) == len(clause))
