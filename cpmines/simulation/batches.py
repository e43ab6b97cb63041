"""Cutting a simulation into batches of games, and playing them on this machine's cores.

A game depends only on the settings and its number, so who plays which batch changes nothing.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import cache
from typing import NamedTuple

from cpmines.support.version import VERSION

EXPERT_CELLS = 480
BATCH_GAMES = {"safest": 2000, "standard": 400, "deep": 8}
"""Under a second's play on expert. A small board gets no more: its endgames can cost as much."""
BATCHES_AHEAD = 8
"""For each worker: enough that one slow batch leaves the others busy."""


@dataclass(frozen=True, slots=True)
class Settings:
    """All that decides how each game goes."""

    rows: int
    cols: int
    mines: int
    start: str
    strategy: str
    seed: int


class Batch(NamedTuple):
    first: int
    won: str
    """A character for each game from `first` on: 1 if it was won, else 0."""
    cpu_seconds: float


def release() -> str:
    """A function, so that a cluster's workers can be asked for theirs."""
    return VERSION


def batch_spans(settings: Settings, first: int, end: int) -> Iterator[range]:
    """The games from `first` up to `end`, in batches that are smaller on larger boards."""
    cells = max(settings.rows * settings.cols, EXPERT_CELLS)
    size = max(1, BATCH_GAMES[settings.strategy] * EXPERT_CELLS // cells)
    return (range(start, min(start + size, end)) for start in range(first, end, size))


def play_batch(settings: Settings, span: range) -> Batch:
    _load_kernels()
    start = time.thread_time()
    won = _play(settings, span)
    return Batch(span.start, won, round(time.thread_time() - start, 6))


def play_locally(
    settings: Settings, spans: Iterable[range], workers: int
) -> Generator[Batch, None, None]:
    """The batches in order. Threads serve, since the kernels release the GIL."""
    _load_kernels()
    pool = ThreadPoolExecutor(workers)
    try:
        yield from in_order(
            lambda span: pool.submit(play_batch, settings, span).result, spans, lambda: workers
        )
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # So that Ctrl-C waits for no kernel.


def in_order(
    submit: Callable[[range], Callable[[], Batch]],
    spans: Iterable[range],
    workers: Callable[[], int],
) -> Iterator[Batch]:
    """Keep a bounded number of batches under way. `submit` returns a call that waits for one."""
    under_way: deque[Callable[[], Batch]] = deque()
    for span in spans:
        under_way.append(submit(span))
        if len(under_way) >= BATCHES_AHEAD * workers():
            yield under_way.popleft()()
    while under_way:
        yield under_way.popleft()()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _load_kernels() -> None:
    """Play no games, so that a compile is not counted as play."""
    _play(Settings(2, 2, 1, "safe", "standard", 0), range(0))


def _play(settings: Settings, span: range) -> str:
    from cpmines.simulation.playout import play_games

    wins = play_games(**asdict(settings), first=span.start, count=len(span))
    return "".join("1" if won else "0" for won in wins.tolist())
