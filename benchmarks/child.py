"""Work in a child process, which has its own peak of memory and may time out or abort."""

import math
import multiprocessing
import resource
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from benchmarks.positions import positions
from cpmines import Board

T = TypeVar("T")
Probabilities: TypeAlias = NDArray[np.float64]
Solver: TypeAlias = Callable[[Board], tuple[Any, float]]
"""Gives its answer, or None if it gave up, and the CPU seconds spent."""

WARM_UP_SEED = 2**32


class Timed(NamedTuple):
    answer: Any
    seconds: float
    """CPU time; infinite where there was no answer."""
    peak_bytes: int
    """The most memory that the child has held so far."""


FAILED = Timed(None, math.inf, 0)


def run_each(
    solver: Solver, boards: Sequence[Board], timeout: float, warm_up: Sequence[Board] | None = None
) -> Iterator[Timed]:
    """Solve each board once, after other boards that pay for importing and compiling."""
    if warm_up is None:
        warm_up = positions("beginner", 3, WARM_UP_SEED)
    context = multiprocessing.get_context("spawn")
    done = 0
    while done < len(boards):
        answers, outlet = context.Pipe(duplex=False)
        child = context.Process(target=_serve, args=(solver, warm_up, boards[done:], outlet))
        child.start()
        outlet.close()
        try:
            answers.recv()
            while done < len(boards):
                done += 1
                if (run := _receive(answers, timeout)) is None:
                    yield FAILED
                    break
                yield run
        finally:
            child.kill()
            child.join()


def in_fresh_process(task: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(task, *arguments).result()


def peak_bytes() -> int:
    """The most memory that this process has held."""
    status = Path("/proc/self/status")
    if status.exists():  # On Linux, getrusage gives a child its parent's peak if that is higher.
        return 1024 * int(status.read_text().partition("VmHWM:")[2].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _receive(answers: Connection, timeout: float) -> Timed | None:
    try:
        return answers.recv() if answers.poll(timeout) else None
    except EOFError:
        return None


def _serve(
    solver: Solver, warm_up: Sequence[Board], boards: Sequence[Board], outlet: Connection
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and ends this process.
    for board in warm_up:
        solver(board)
    outlet.send("ready")
    for board in boards:
        answer, seconds = solver(board)
        outlet.send(FAILED if answer is None else Timed(answer, seconds, peak_bytes()))
