"""Arrays of records, whose fields a kernel reads as attributes and Python reads by name.

Every array of a tuple costs seven machine words in each call that is not inlined, and some time
to compile. So a phase keeps all that it knows of an equation, a table or a row in one record.

Numba compiles a kernel anew for each width of integer that it is given, and for each literal. To
spare a second compile, a caller may pass `ZERO`, or convert an argument as `np.int64(x).item()`.
"""

from typing import Any, TypeAlias, cast

import numpy as np

Record: TypeAlias = Any
Records: TypeAlias = Any
ZERO = cast(int, np.int64(0))


def record(*, padded: bool = True, **fields: type | tuple[type, int]) -> np.dtype[np.void]:
    """A field is one number, or with `(type, length)` a short array."""
    return np.dtype(list(fields.items()), align=padded)
