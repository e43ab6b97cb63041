"""What is logged of a compile.

A user gets one note at the level `INFO`. For a progress bar, there is a record at `DEBUG` when each
kernel is begun and when it is done. Its attribute `compiling` is how many are then under way.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from cpmines.errors import Error
from cpmines.support.compiled.cache import writable_folder

_WAIT = "Compiling for this machine, which can take half a minute."
_log = logging.getLogger(__package__)
_meanwhile: ContextVar[str | None] = ContextVar("meanwhile", default=None)


@contextmanager
def told_before_compiling(message: str) -> Iterator[None]:
    """Log this first if the block has to compile, so that the user need not wait to learn it."""
    token = _meanwhile.set(message)
    try:
        yield
    finally:
        _meanwhile.reset(token)


class Notices:
    """Numba compiles in one thread at a time, so this needs no lock."""

    def __init__(self) -> None:
        self._told_of_wait = self._told_of_cache = self._saving_required = False
        self._under_way = 0

    @contextmanager
    def compiling(self, name: str) -> Iterator[None]:
        if message := _meanwhile.get():
            _meanwhile.set(None)
            _log.info("%s", message)
        if not self._told_of_wait:
            self._tell_of_wait()
        self._under_way += 1
        try:
            _log.debug("Compiling %s", name, extra={"compiling": self._under_way})
            yield
        finally:
            self._under_way -= 1
            _log.debug("Done with %s", name, extra={"compiling": self._under_way})

    @contextmanager
    def saving_required(self) -> Iterator[None]:
        """In this block, code that cannot be saved is an `Error`, and not just worth a note."""
        self._saving_required = True
        try:
            yield
        finally:
            self._saving_required = False

    def not_saved(self, error: OSError) -> None:
        problem = (
            f"compiled code cannot be saved in {error.filename}: {error.strerror}; "
            "set NUMBA_CACHE_DIR to a writable folder with room"
        )
        if self._saving_required:
            raise Error(problem)
        if not self._told_of_cache:
            self._told_of_cache = True
            _log.info("Each run will compile again, since %s.", problem)

    def _tell_of_wait(self) -> None:
        try:
            writable_folder()
        except OSError as error:
            self.not_saved(error)
            _log.info(_WAIT)
        else:
            _log.info("%s Later runs skip this.", _WAIT)
        self._told_of_wait = True


notices = Notices()
