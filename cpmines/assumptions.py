"""What a user may assume of a covered cell, and the ways to say it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from typing import Any, TypeAlias

from cpmines.board import MINE, NO_NUMBER
from cpmines.errors import InputError

Assumptions: TypeAlias = Mapping[Any, str | int] | Iterable[str | tuple[Any, str | int]] | str
"""Such as `{(0, 2): "mine", (1, 4): 3}`, or `["0,2=mine", "1,4=3"]`."""

_VALUES = {"mine": MINE, "safe": NO_NUMBER} | {str(number): number for number in range(9)}
_STATEMENT = re.compile(r"\s*\(?\s*(\d{1,12})\s*,\s*(\d{1,12})\s*\)?\s*=\s*(\w+)\s*")


def assumed_values(assumptions: Assumptions) -> Iterator[tuple[Any, int]]:
    """Each cell as it was named, with the value that it takes in the grid."""
    if isinstance(assumptions, str) or not isinstance(assumptions, Iterable):
        assumptions = [assumptions]
    for each in assumptions.items() if isinstance(assumptions, Mapping) else assumptions:
        cell, word = _pair(each)
        is_word = isinstance(word, str | Integral)
        if not is_word or (value := _VALUES.get(str(word).lower())) is None:
            raise InputError(f"a cell can be assumed to be mine, safe, or 0 to 8, not {word!r}")
        yield cell, value


def _pair(assumption: object) -> tuple[Any, Any]:
    if isinstance(assumption, str) and (found := _STATEMENT.fullmatch(assumption)):
        return (int(found[1]), int(found[2])), found[3]
    if isinstance(assumption, tuple | list) and len(assumption) == 2:
        return assumption[0], assumption[1]
    raise InputError(f"an assumption is ROW,COL=mine, =safe or =0 to =8, not {assumption!r}")
