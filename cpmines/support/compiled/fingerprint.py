"""Hashes of all that a kernel's machine code depends on.

Numba freezes the globals that a kernel reads into its code. So they are hashed by value, and it
does not matter which module they come from, or how they were imported or worked out.
"""

import hashlib
import pickle
import sys
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from types import CodeType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.extending import is_jitted


def short_hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def fingerprint(function: Any, types: tuple[Any, ...], options: object) -> str:
    """Of a kernel for arguments of these types, and of all kernels and constants that it uses."""
    return short_hash(_toolchain(), options, *_of_types(types), *_of_function(function, set()))


@cache
def _toolchain() -> str:
    """The compiler, of which this package is a part."""
    modules = [each for each in files(__package__).iterdir() if each.name.endswith(".py")]
    sources = sorted(module.read_bytes() for module in modules)
    return short_hash(sys.version, numba.__version__, llvmlite.__version__, np.__version__, sources)


def _of_types(types: tuple[Any, ...]) -> Iterator[object]:
    for each in types:
        yield str(each)
        if isinstance(each, numba.types.BaseTuple):  # Its name has neither module nor fields.
            yield getattr(each, "instance_class", None), getattr(each, "fields", None)
            yield from _of_types(each.types)


def _of_function(function: Any, seen: set[object]) -> Iterator[object]:
    names = list(_names_in(function.__code__))
    values = [function.__code__, function.__defaults__]
    values += [cell.cell_contents for cell in function.__closure__ or ()]
    values += [function.__globals__.get(name) for name in names]
    yield function.__module__, function.__qualname__
    yield from _of_value(tuple(values), names, seen)


def _of_value(value: Any, names: list[str], seen: set[object]) -> Iterator[object]:
    """`names` are those that the function uses, and so all that it can take from a module."""
    if is_jitted(value):
        yield value.__module__, value.__qualname__, sorted(value.targetoptions.items())
        if value not in seen:
            seen.add(value)
            yield from _of_function(value.py_func, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if (visit := (value, *names)) not in seen:
            seen.add(visit)
            yield from _of_value(tuple(getattr(value, name, None) for name in names), names, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames
        yield value.co_firstlineno, value.co_linetable  # A failed assertion names its line.
        yield from _of_value(value.co_consts, names, seen)
    elif isinstance(value, tuple):
        yield getattr(value, "_fields", len(value))
        for item in value:
            yield from _of_value(item, names, seen)
    elif isinstance(value, type) and hasattr(value, "_fields"):
        yield value, value._fields
    elif callable(value):  # It is known by its name. Pickling `np.random.random` takes in a seed.
        yield getattr(value, "__module__", None), getattr(value, "__qualname__", str(value))
    else:
        yield pickle.dumps(value)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
