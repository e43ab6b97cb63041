"""Clauses that say how many of some variables are true.

Each auxiliary variable is a function of the given ones, so the number of models is kept.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

_MOST_DIRECT = 8
"""Up to this many variables, at most 112 clauses do without auxiliary ones."""


class _Pattern(NamedTuple):
    """Clauses as DIMACS text, with `{1}`, `{2}` and so on in place of their variables."""

    text: str
    clauses: int

    @classmethod
    def of(cls, clauses: Iterable[Iterable[int]]) -> "_Pattern":
        lines = [
            "".join(f"{'-' * (literal < 0)}{{{abs(literal)}}} " for literal in clause) + "0\n"
            for clause in clauses
        ]
        return cls("".join(lines), len(lines))


_TAUTOLOGY = _Pattern.of([[1, -1]])
_CONTRADICTION = _Pattern.of([[1], [-1]])  # Some programs refuse an empty clause.


class Encoder:
    """A growing formula. It is kept as text, which takes far less memory than lists."""

    def __init__(self, variables: int) -> None:
        self._variables = variables
        self._clauses = 0
        self._texts: list[str] = []

    def dimacs(self) -> str:
        return "".join([f"p cnf {self._variables} {self._clauses}\n", *self._texts])

    def add_exactly(self, need: int, variables: Sequence[int]) -> None:
        """Require `need` of the variables to be true. List related ones next to each other."""
        if not 0 <= need <= len(variables):
            self._add(_CONTRADICTION, self._new_variable())
            self.add_free(variables)
        elif len(variables) <= _MOST_DIRECT:
            self._add(_exactly(need, len(variables)), *variables)
        else:
            for place, bit in enumerate(self._binary_sum(variables)):
                self.add_exactly(need >> place & 1, [bit])

    def add_free(self, variables: Iterable[int]) -> None:
        """Mention the variables, for solvers that know only those that occur in a clause."""
        for variable in variables:
            self._add(_TAUTOLOGY, variable)

    def _binary_sum(self, variables: Sequence[int]) -> Sequence[int]:
        """The bits of the number of true variables, lowest first.

        This is a parallel counter: a ripple-carry adder joins the sums of two halves, with the last
        variable as its first carry. It takes about 14 clauses a variable whatever the sum,
        where a totalizer takes a number that grows with the sum.
        """
        if len(variables) <= 1:
            return variables
        half = len(variables) // 2
        first, second = self._binary_sum(variables[:half]), self._binary_sum(variables[half:-1])
        bits, carry = [], variables[-1]
        for place, bit in enumerate(first):
            inputs = [bit, *second[place : place + 1], carry]
            bits.append(self._new_variable())
            carry = self._new_variable()
            self._add(_adder(len(inputs)), *inputs, bits[-1], carry)
        return [*bits, carry]

    def _new_variable(self) -> int:
        self._variables += 1
        return self._variables

    def _add(self, pattern: _Pattern, *variables: int) -> None:
        self._texts.append(pattern.text.format(None, *map(str, variables)))
        self._clauses += pattern.clauses


@cache
def _exactly(need: int, size: int) -> _Pattern:
    """Of any `need + 1` variables one is false, and of any `size - need + 1` one is true."""
    at_most = combinations(range(-1, -size - 1, -1), need + 1)
    at_least = combinations(range(1, size + 1), size - need + 1)
    return _Pattern.of([*at_most, *at_least])


@cache
def _adder(size: int) -> _Pattern:
    """A half or a full adder. Its variables are the inputs, their parity, and the carry."""
    inputs, parity, carry = range(1, size + 1), size + 1, size + 2
    clauses = []
    for values in product((False, True), repeat=size):
        differs = [-each if value else each for each, value in zip(inputs, values, strict=True)]
        clauses.append([*differs, parity if sum(values) % 2 else -parity])
    clauses += [[-one, -other, carry] for one, other in combinations(inputs, 2)]
    clauses += [[*all_but_one, -carry] for all_but_one in combinations(inputs, size - 1)]
    return _Pattern.of(clauses)
