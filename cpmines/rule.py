"""A rule: any CP-SAT constraints over the mines, recorded once and posted to many models.

The function that states a rule runs at once, on a model of its own. What it added is kept in
CP-SAT's text format, so a rule is a value: it can be compared and pickled, and a variable that the
function closed over cannot change it later.
"""

from __future__ import annotations  # OR-Tools is loaded only when a rule is made or posted.

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from cpmines.errors import InputError

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

KNOWN_SAFE, KNOWN_MINE = -1, -2
"""These stand among a rule's variables for cells that are no longer in doubt."""

VARIABLE_FIELDS = "enforcement_literal|(?:active_)?literals|vars|index|target|f_direct|f_inverse"
INTERVAL_FIELDS = "intervals|x_intervals|y_intervals"
"""The fields of CP-SAT's constraints that name a variable, and those that name a constraint."""
_VARIABLE = re.compile(rf"^( *(?:{VARIABLE_FIELDS}): )(-?\d+)$", re.M)
_INTERVAL = re.compile(rf"^( *(?:{INTERVAL_FIELDS}): )(\d+)$", re.M)
_SYMMETRIC_CLAUSES = ("bool_or", "bool_and", "bool_xor", "at_most_one", "exactly_one")


@dataclass(frozen=True)
class Rule:
    name: str
    variables: tuple[int, ...]
    """The constraints number their variables from 0: first these mines, and then the helpers."""
    kinds: tuple[int, ...] = field(repr=False)
    """A number for each mine. Swapping two that have the same number changes nothing."""
    helpers: tuple[tuple[int, ...], ...] = field(repr=False)
    """The domain of each helper."""
    constraints: str = field(repr=False)

    @classmethod
    def recorded(cls, name: str, model: CpModel, mines: Mapping[int, int]) -> Rule:
        """The rule that a model holds. `mines` says which of its variables is which mine."""
        proto = model.proto
        if fault := _fault_in(model, mines):
            raise InputError(f"{title_of(name)} {fault}")

        columns = defaultdict(list)
        for place, constraint in enumerate(proto.constraints):
            for variable, role in _roles(constraint):
                columns[variable].append((place, role))
        own = sorted((each for each in columns if each in mines), key=mines.__getitem__)
        helpers = sorted(columns.keys() - mines.keys())
        kind_of = {tuple(columns[each]): place for place, each in enumerate(own)}
        text = "".join(f"constraints {{\n{each}}}\n" for each in proto.constraints)
        return cls(
            name,
            tuple(mines[each] for each in own),
            tuple(kind_of[tuple(columns[each])] for each in own),
            tuple(tuple(proto.variables[each].domain) for each in helpers),
            _renumbered(text, {each: place for place, each in enumerate(own + helpers)}),
        )

    @property
    def scope(self) -> dict[int, int]:
        """The variables that are still in doubt, each with its kind."""
        pairs = zip(self.variables, self.kinds, strict=True)
        return {variable: kind for variable, kind in pairs if variable >= 0}

    def renamed(self, name_of: Callable[[int], int]) -> Rule:
        variables = tuple(each if each < 0 else name_of(each) for each in self.variables)
        return replace(self, variables=variables)

    def given(self, values: Mapping[int, bool]) -> Rule:
        known = {True: KNOWN_MINE, False: KNOWN_SAFE}
        return self.renamed(lambda each: known[values[each]] if each in values else each)

    def post(self, model: CpModel, mine: Mapping[int, IntVar] | Sequence[IntVar]) -> None:
        """Add the constraints, with fresh helpers. `mine` has a boolean for each of the scope."""
        indices = [
            (mine[each] if each >= 0 else model.new_constant(int(each == KNOWN_MINE))).index
            for each in self.variables
        ]
        for domain in self.helpers:
            indices.append(len(model.proto.variables))
            model.proto.variables.add().domain.extend(domain)
        first = len(model.proto.constraints)
        text = _INTERVAL.sub(lambda found: f"{found[1]}{first + int(found[2])}", self.constraints)
        merged = model.proto.merge_text_format(_renumbered(text, indices))
        assert merged, "CP-SAT reads what it wrote"


def title_of(name: str) -> str:
    """How a sentence names a rule: "the quad rule", or "rule 0"."""
    return name if name.startswith("rule ") else f"the {name.removesuffix(' rule')} rule"


def _fault_in(model: CpModel, mines: Iterable[int]) -> str | None:
    proto = model.proto
    if proto.has_objective() or proto.has_floating_point_objective() or proto.assumptions:
        return "may only add constraints: it set an objective or assumptions"
    if any(list(proto.variables[each].domain) != [0, 1] for each in mines):
        return "may only add constraints: it changed the domain of a mine"
    if fault := model.validate():
        return f"is not valid to CP-SAT: {' '.join(fault.split())}"
    for boxes in (each.no_overlap_2d for each in proto.constraints if each.has_no_overlap_2d()):
        for sides in zip(boxes.x_intervals, boxes.y_intervals, strict=True):
            # OR-Tools 9.15 loses solutions otherwise, and reports that it found them all.
            if len({tuple(proto.constraints[side].enforcement_literal) for side in sides}) > 1:
                return "must give both sides of a box in add_no_overlap_2d the same presence"
    return None


def _roles(constraint: Any) -> Iterator[tuple[int, object]]:
    """Each variable of a constraint, with its role. Two with the same role can be swapped."""
    clause = next((name for name in _SYMMETRIC_CLAUSES if getattr(constraint, f"has_{name}")()), "")
    alone = constraint.enforcement_literal  # Each of these gets a role of its own.
    if constraint.has_linear():
        yield from zip(constraint.linear.vars, constraint.linear.coeffs, strict=True)
    elif clause:
        yield from ((max(each, ~each), each < 0) for each in getattr(constraint, clause).literals)
    else:
        alone = [int(found[2]) for found in _VARIABLE.finditer(str(constraint))]
    yield from ((max(each, ~each), object()) for each in alone)


def _renumbered(text: str, indices: Mapping[int, int] | Sequence[int]) -> str:
    """CP-SAT writes the negation of a variable as the complement of its index."""

    def renumbered(found: re.Match[str]) -> str:
        old = int(found[2])
        return f"{found[1]}{indices[old] if old >= 0 else ~indices[~old]}"

    return _VARIABLE.sub(renumbered, text)
