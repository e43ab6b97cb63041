"""NumPy records, which kernels use as structs: a field is `record.name` there, `record["name"]` in
Python. A record is passed by reference, so it is also how a kernel keeps a counter.
"""

from typing import Any, TypeAlias

import numpy as np

Record: TypeAlias = Any
Records: TypeAlias = Any
"""An array of them."""


def record_type(**fields: object) -> np.dtype[np.void]:
    """Each field is a scalar type, or a pair of one and a length."""
    return np.dtype(list(fields.items()), align=True)


def new_record(kind: np.dtype[np.void]) -> Record:
    return np.zeros(1, kind)[0]
