"""Cutting a simulation into batches of games, and playing them on this machine's cores.

A game depends only on its series and its number, so who plays which batch changes nothing.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial

from cpmines.budget import submit
from cpmines.errors import memory_as_limit
from cpmines.simulation.playout import load_kernels, play_games
from cpmines.simulation.series import Batch, Series

EXPERT_CELLS = 480
BATCH_GAMES = {"safest": 2000, "standard": 400, "deep": 8}
"""Under a second's play on expert. A small board gets no more: its endgames can cost as much."""
BATCHES_AHEAD = 8
"""For each worker: enough that one slow batch leaves the others busy."""


def batch_spans(series: Series, first: int, end: int) -> Iterator[range]:
    """The games from `first` up to `end`, in batches that are smaller on larger boards."""
    cells = max(series.rows * series.cols, EXPERT_CELLS)
    size = max(1, BATCH_GAMES[series.strategy] * EXPERT_CELLS // cells)
    return (range(start, min(start + size, end)) for start in range(first, end, size))


@memory_as_limit()
def play_batch(series: Series, span: range) -> Batch:
    load_kernels()  # That time is not counted as play.
    start = time.thread_time()
    won = _play(series, span)
    return Batch(span.start, won, round(time.thread_time() - start, 6))


def play_locally(
    series: Series, spans: Iterable[range], workers: int
) -> Generator[Batch, None, None]:
    """The batches in order. Threads serve, since the kernels release the GIL."""
    load_kernels()  # Ctrl-C reaches a compile only in the main thread.
    pool = ThreadPoolExecutor(workers)
    try:
        yield from in_order(
            lambda span: submit(pool, partial(play_batch, series, span)).result,
            spans,
            lambda: workers,
        )
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # So that Ctrl-C waits for no kernel.


def in_order(
    start: Callable[[range], Callable[[], Batch]],
    spans: Iterable[range],
    workers: Callable[[], int],
) -> Iterator[Batch]:
    """Keep a bounded number of batches under way. `start` returns a call that waits for one."""
    under_way: deque[Callable[[], Batch]] = deque()
    for span in spans:
        under_way.append(start(span))
        if len(under_way) >= BATCHES_AHEAD * workers():
            yield under_way.popleft()()
    while under_way:
        yield under_way.popleft()()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(series: Series, span: range) -> str:
    wins = play_games(**asdict(series), first=span.start, count=len(span))
    return "".join("1" if won else "0" for won in wins.tolist())
