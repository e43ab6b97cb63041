"""A progress bar for as long as the library logs that it is compiling."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from cpmines.cli import terminal


@contextmanager
def shown_while_compiling() -> Iterator[None]:
    log, bar = logging.getLogger("cpmines.support.compiled"), _Bar()
    level = log.level
    log.setLevel(logging.DEBUG)
    log.addHandler(bar)
    try:
        yield
    finally:
        log.removeHandler(bar)
        log.setLevel(level)


class _Bar(logging.Handler):
    """It counts the kernels that were begun. How many a job will need is not known."""

    def __init__(self) -> None:
        super().__init__()
        self._shown = ExitStack()
        self._advance: Callable[[int], None] | None = None
        self._begun = self._under_way = 0

    def emit(self, record: logging.LogRecord) -> None:
        before, self._under_way = self._under_way, getattr(record, "compiling", self._under_way)
        if self._under_way > before:
            if not self._advance:
                self._advance = self._shown.enter_context(terminal.progress("Compiling", None))
                self._advance(self._begun)
            self._advance(1)
            self._begun += 1
        elif not self._under_way:
            self._shown.close()
            self._advance = None
