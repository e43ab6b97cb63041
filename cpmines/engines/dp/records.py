"""Arrays of records, whose fields a kernel reads as attributes and Python reads by name.

Every array of a tuple costs seven machine words in each call that is not inlined, and some time
to compile. So a phase keeps all that it knows of an equation, a table or a row in one record.
"""

from typing import Any, TypeAlias

import numpy as np

Record: TypeAlias = Any
Records: TypeAlias = Any


def record(**fields: type | tuple[type, int]) -> np.dtype[np.void]:
    """A field is one number, or with `(type, length)` a short array."""
    return np.dtype(list(fields.items()), align=True)
