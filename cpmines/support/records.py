"""NumPy records, which kernels use as structs: `record.name` there is `record["name"]` in Python.

Every array of a tuple costs seven machine words in each call that is not inlined, and some time
to compile. So a kernel keeps all that it knows of an equation, a row or a move in one record. A
record is passed by reference, so it is also how a kernel keeps a counter.
"""

from typing import Any, TypeAlias, cast

import numpy as np

Record: TypeAlias = Any
Records: TypeAlias = Any
"""An array of them."""

ZERO = cast(int, np.int64(0))
"""Numba compiles a kernel anew for each literal, and each width of integer, that it is given. To
spare a second compile, a caller passes this for 0, or converts as `np.int64(x).item()`."""


def record_type(*, padded: bool = True, **fields: object) -> np.dtype[np.void]:
    """A field is a scalar type, or with `(type, length)` a short array."""
    return np.dtype(list(fields.items()), align=padded)


def new_record(kind: np.dtype[np.void]) -> Record:
    return np.zeros(1, kind)[0]
