"""Slow work off the screen's thread."""

import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread


class Worker:
    """Runs jobs one by one, in order.

    Textual's workers and executors are awaited at exit; a daemon thread lets the player quit or
    restart in the middle of a compile or a long count.
    """

    def __init__(self, on_failure: Callable[[Exception], object]) -> None:
        self._on_failure = on_failure
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._began: float | None = None
        self._closed = False
        Thread(target=self._run, daemon=True).start()

    @property
    def busy_seconds(self) -> float:
        """How long the job in hand has run."""
        began = self._began
        return 0.0 if began is None else time.monotonic() - began

    def submit(self, job: Callable[[], object]) -> None:
        self._jobs.put(job)

    def close(self) -> None:
        """Drop the jobs that have not begun."""
        self._closed = True
        self.submit(lambda: None)

    def _run(self) -> None:
        while True:
            job = self._jobs.get()
            if self._closed:
                return
            self._began = time.monotonic()
            try:
                job()
            except Exception as fault:
                self._on_failure(fault)
            self._began = None
