"""Checks of a caller's arguments, so that every public function refuses a bad one alike."""

import operator
from collections.abc import Collection
from typing import Any, TypeAlias

import numpy as np

from cpmines.errors import InputError

Seed: TypeAlias = int | np.random.Generator | None


def whole_number(name: str, value: Any, least: int = 0, most: int | None = None) -> int:
    """The value as a Python integer, since arithmetic on one of NumPy's could overflow."""
    try:
        number = operator.index(value)
    except TypeError:
        pass
    else:
        if least <= number and (most is None or number <= most):
            return number
    span = f"of {least} or more" if most is None else f"from {least} to {most:,}"
    raise InputError(f"{name} must be a whole number {span}, not {value!r}")


def check_choice(kind: str, name: object, choices: Collection[str]) -> None:
    if not isinstance(name, str) or name not in choices:
        raise InputError(f"unknown {kind} {name!r}: choose from {', '.join(choices)}")


def new_rng(seed: Seed) -> np.random.Generator:
    if not (seed is None or isinstance(seed, np.random.Generator)):
        seed = whole_number("the seed", seed)
    return np.random.default_rng(seed)
