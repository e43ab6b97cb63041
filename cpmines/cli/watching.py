"""Noticing when files are saved.

This polls by name. The system's notices of changes, as from watchfiles, are tied to a folder: they
cannot start on one that is missing, and they stop when it is replaced or a link leads elsewhere.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from time import sleep

_POLL_SECONDS = 0.1


def saves(names: Sequence[str]) -> Iterator[str]:
    """Each name at once, and again whenever its file has changed and then kept still.

    Editors write in pieces, or remove the file for a moment; neither is a save.
    """
    handled = {name: _stamp(name) for name in names}
    seen = dict(handled)
    yield from names
    while True:
        sleep(_POLL_SECONDS)
        for name in handled:
            stamp, before = _stamp(name), seen[name]
            seen[name] = stamp
            if stamp and stamp == before != handled[name]:
                handled[name] = stamp
                yield name


def _stamp(name: str) -> tuple[int, ...] | None:
    try:
        status = Path(name).stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
