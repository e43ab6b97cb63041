"""Long work cut into blocks, with a look at the budget between them.

One call of NumPy cannot be stopped, and on the largest boards it can take seconds. Work that fits
in one block is never interrupted, so an ordinary board pays nothing for this, and keeps the quick
part of its answer even when no time is left.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cpmines.budget import Budget

T = TypeVar("T")

BLOCK = 2**20
"""How many array elements are treated at once."""
_PYTHON_COST = 256  # A turn of a loop in Python takes about as long as this many elements.


def blocks(length: int, budget: Budget, cost: int = 1) -> Iterator[slice]:
    """Slices that cover `length` items, each worth `cost` elements. There is always one."""
    size = max(BLOCK // cost, 1)
    yield slice(0, size)
    for start in range(size, length, size):
        budget.check()
        yield slice(start, start + size)


def check_if_long(length: int, budget: Budget) -> None:
    """For use between calls of NumPy that are cheap for each element, and so are not cut up."""
    if length > BLOCK:
        budget.check()


def uncut(task: Callable[[], T], length: int, budget: Budget) -> T:
    """Run native work that cannot be cut up. If it is long, stop waiting when the budget ends."""
    return budget.wait_for(task) if length > BLOCK else task()


def paced(items: Iterable[T], budget: Budget) -> Iterable[T]:
    """The items, for a loop in Python whose turns are too short to look at the budget in each."""
    rest, size = iter(items), max(BLOCK // _PYTHON_COST, 1)
    if len(first := list(islice(rest, size))) < size:
        return first

    def runs() -> Iterator[list[T]]:
        yield first
        while run := list(islice(rest, size)):
            budget.check()
            yield run

    return chain.from_iterable(runs())


def mapped(
    function: Callable[[NDArray[Any]], NDArray[Any]], array: NDArray[Any], budget: Budget
) -> NDArray[Any]:
    """`function(array)`, for a function that treats each element by itself."""
    if len(array) <= BLOCK:
        return function(array)
    return np.concatenate([function(array[some]) for some in blocks(len(array), budget)])


def sorting_order(*keys: NDArray[Any], budget: Budget) -> NDArray[np.intp]:
    """`np.lexsort`: a stable sort by the last key, then by the one before. Each fits 32 bits."""
    if len(keys[0]) <= BLOCK:
        return np.lexsort(keys)
    order = _stable_order(keys[0], budget)
    for key in keys[1:]:
        order = mapped(order.take, _stable_order(mapped(key.take, order, budget), budget), budget)
    return order


def _stable_order(key: NDArray[Any], budget: Budget) -> NDArray[np.intp]:
    """Each key is packed above its index, so that no two are equal and any sort is stable."""
    packed = np.empty(len(key), np.int64)
    for some in blocks(len(key), budget):
        packed[some] = key[some].astype(np.int64) << 32 | np.arange(*some.indices(len(key)))
    _sort(packed, budget)
    packed &= 2**32 - 1
    return packed


def _sort(array: NDArray[np.int64], budget: Budget) -> None:
    budget.check()
    if len(array) <= BLOCK:
        array.sort()
    else:
        half = len(array) // 2
        array.partition(half)
        _sort(array[:half], budget)
        _sort(array[half:], budget)
