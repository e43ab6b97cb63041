"""What a job may spend, in time and memory, and how it is stopped."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from threading import Thread
from typing import TypeAlias, TypeVar

from cpmines.errors import Cause, InputError, LimitReached

T = TypeVar("T")
TimeLimit: TypeAlias = "float | Budget | None"
"""What a function's `time_limit` takes: seconds, or the budget of a larger job."""

MEMORY = 3 * 2**29
"""The bytes that the tables of one count may take, by default: 1.5 GiB."""
_POLL_SECONDS = 0.05


@dataclass
class _Job:
    """What a budget has in common with its shares."""

    seconds_paused: float = 0.0
    pauses: int = 0
    cancelled: bool = False


class Budget:
    """Seconds, which start to run at once, and bytes. `None` and 0 set no limit on time."""

    def __init__(self, seconds: float | None = None, memory: int = MEMORY) -> None:
        if seconds is not None and not (isinstance(seconds, (float, Real)) and seconds >= 0):
            raise InputError(f"a time limit is 0 or more seconds, not {seconds!r}")
        self.seconds = float(seconds or math.inf)  # A float32 would round the clock.
        self.memory = memory
        self._job = _Job()
        self._end = time.monotonic() + self.seconds

    @classmethod
    def of(cls, time_limit: TimeLimit) -> "Budget":
        return time_limit if isinstance(time_limit, Budget) else cls(time_limit)

    @property
    def remaining(self) -> float:
        """The seconds that are left; 0 once the job is cancelled."""
        if self._job.cancelled:
            return 0.0
        return max(0.0, self._end + self._job.seconds_paused - time.monotonic())

    @property
    def seconds_paused(self) -> float:
        return self._job.seconds_paused

    def share(self, fraction: float) -> "Budget":
        """A part of the time that is left. Its errors still name the whole limit."""
        if self.seconds == math.inf:  # A copy would add a microsecond to every small solve.
            return self
        return self._ending_in(fraction * self.remaining, self.seconds)

    def at_most(self, seconds: float) -> "Budget":
        """This budget, or one of so many seconds from now if that ends sooner."""
        return self if self.remaining <= seconds else self._ending_in(seconds, seconds)

    def renewed(self) -> "Budget":
        """All the seconds again, for the next of a job's many tasks. A cancel still ends it."""
        return self._ending_in(self.seconds, self.seconds)

    def with_memory(self, memory: int) -> "Budget":
        """The same time, and no more than this many bytes."""
        part = self._ending_in(self.remaining, self.seconds)
        part.memory = min(memory, self.memory)
        return part

    def room_for(self, usual: int) -> int:
        """Scale a cap that was set for the default memory, such as on links, to this budget."""
        return usual * self.memory // MEMORY

    def cancel(self) -> None:
        """End this budget and all that share its job. Any thread may call it."""
        self._job.cancelled = True

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The time spent in this block is not charged. It is for loading and compiling code."""
        before, start = self._job.seconds_paused, time.monotonic()
        self._job.pauses += 1
        try:
            yield
        finally:
            self._job.pauses -= 1
            self._job.seconds_paused = before + time.monotonic() - start

    @property
    def is_paused(self) -> bool:
        return self._job.pauses > 0

    def check(self) -> None:
        if not self.remaining:
            raise self.error()

    def error(self) -> LimitReached:
        """What to raise once no time remains."""
        if self._job.cancelled:
            return LimitReached("the work was cancelled", Cause.CANCELLED)
        return LimitReached(f"the time limit of {self.seconds:g} s was reached", Cause.TIME)

    def run(self, task: Callable[[], T], stop: Callable[[], object]) -> T:
        """Run native code that releases the GIL, and call `stop` when time is up or on Ctrl-C.

        Python sees a signal only in its main thread and between bytecodes, so the task gets a
        thread of its own.
        """
        with ThreadPoolExecutor(1) as pool:
            running = submit(pool, task)
            try:
                while not running.done() and self.remaining:
                    wait([running], min(_POLL_SECONDS, self.remaining))
            finally:
                while not running.done():  # A task that is still starting up misses a stop.
                    stop()
                    wait([running], _POLL_SECONDS)
            return running.result()

    def wait_for(self, task: Callable[[], T]) -> T:
        """Run native code that releases the GIL, cannot be stopped, and takes seconds at most.

        If time is up first, this raises at once, and the task runs on to its end in the background.
        """
        self.check()
        outcome: Future[T] = Future()

        def work() -> None:
            try:
                outcome.set_result(task())
            except Exception as fault:
                outcome.set_exception(fault)

        with _refused_thread_as_limit():
            Thread(target=work, daemon=True).start()  # The process would wait for a pool's thread.
        while not wait([outcome], min(_POLL_SECONDS, self.remaining)).done:
            self.check()
        return outcome.result()

    def _ending_in(self, seconds: float, named_limit: float) -> "Budget":
        part = Budget(named_limit, self.memory)
        part._job = self._job
        part._end = time.monotonic() - self._job.seconds_paused + seconds
        return part


def submit(pool: ThreadPoolExecutor, task: Callable[[], T]) -> Future[T]:
    """`pool.submit`, except that a thread which the system refuses is a limit."""
    with _refused_thread_as_limit():
        return pool.submit(task)


@contextmanager
def _refused_thread_as_limit() -> Iterator[None]:
    try:
        yield
    except RuntimeError:
        text = "the machine has no memory or threads left to start another thread"
        raise LimitReached(text, Cause.MEMORY) from None
