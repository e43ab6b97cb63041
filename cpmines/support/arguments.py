"""Checks of a caller's arguments, so that every public function refuses a bad one alike."""

import operator
import os
from collections.abc import Collection
from types import UnionType
from typing import Any, TypeAlias

import numpy as np

from cpmines.errors import InputError

Seed: TypeAlias = int | np.random.Generator | None


class WrongType(InputError, TypeError):
    """An argument is not the kind of object that a function takes."""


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


def wrong_type(expected: str, given: object, remedy: str = "") -> WrongType:
    kind = "None" if given is None else type(given).__name__
    return WrongType(f"expected {expected}, not {kind}{remedy and ': '}{remedy}")


def check_type(value: object, kind: type | UnionType, expected: str, remedy: str = "") -> None:
    if not isinstance(value, kind):
        raise wrong_type(expected, value, remedy)


def check_path(path: object, remedy: str = "") -> None:
    check_type(path, str | os.PathLike, "a file's path, as a str or a Path", remedy)


def check_callback(name: str, callback: object) -> None:
    if not (callback is None or callable(callback)):
        raise wrong_type(f"a function or None for {name}", callback)


def new_rng(seed: Seed) -> np.random.Generator:
    if not (seed is None or isinstance(seed, np.random.Generator)):
        seed = whole_number("the seed", seed)
    return np.random.default_rng(seed)
