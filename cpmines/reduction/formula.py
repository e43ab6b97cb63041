"""A formula in conjunctive normal form."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from operator import index

from cpmines.errors import InputError
from cpmines.support.arguments import check_type


@dataclass(frozen=True, init=False)
class Formula:
    """Clauses over the variables 1 to `variables`. As in DIMACS, -3 is "not variable 3"."""

    variables: int
    clauses: tuple[tuple[int, ...], ...]
    projected: bool = field(default=False, compare=False, repr=False)
    """Whether its file names a projection. Models are counted over all variables even so."""

    def __init__(
        self, variables: int, clauses: Iterable[Iterable[int]], *, projected: bool = False
    ) -> None:
        object.__setattr__(self, "projected", projected)
        try:
            object.__setattr__(self, "variables", index(variables))
            object.__setattr__(self, "clauses", tuple(tuple(map(index, c)) for c in clauses))
        except TypeError:
            raise InputError("a formula is a count and lists of whole numbers") from None
        if variables < 0:
            raise InputError(f"a formula cannot have {variables} variables")
        for literal in set(chain.from_iterable(self.clauses)):
            if not 1 <= abs(literal) <= variables:
                raise InputError(f"literal {literal} is none of the variables 1 to {variables}")


def check_formula(formula: object) -> None:
    remedy = "get one from read_formula(path), parse_formula(text) or Formula(variables, clauses)"
    check_type(formula, Formula, "a Formula", remedy)
