"""Ways to shorten the half of a compile that runs in Python. None of them changes the code."""

import copy
import gc
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

UNUSED_PASSES = InlineClosureLikes, NopythonRewrites
"""They are for closures, comprehensions and whole-array arithmetic, which kernels do without."""

_signatures: dict[object, object] = {}


def remembering(context: Any, counts_references: bool) -> Any:
    """A typing context that works out each call such as `int64 + int64` once.

    Numba tries dozens of templates for it, at each place and in each round of its inference.
    """

    def resolve(function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or not isinstance(function, types.Function):
            return context.resolve_function_type(function, arguments, keywords)
        call = function, tuple(arguments), counts_references
        if call not in _signatures:
            _signatures[call] = context.resolve_function_type(function, arguments, keywords)
        return _signatures[call]

    ours = copy.copy(context)
    ours.resolve_function_type = resolve
    return ours


def with_room(task: Callable[[], Any]) -> Any:
    """Run a task that recurses deeply, and makes millions of objects of which it keeps most."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return task()
    finally:
        if collecting:
            gc.enable()


# CPython maps and unmaps 16 KiB whenever its stack of frames crosses such a boundary, which was a
# tenth of a compile. A frame of just over 256 KiB gets 512 KiB, and later frames use the rest.
with_room.__code__ = with_room.__code__.replace(co_stacksize=2**15)
