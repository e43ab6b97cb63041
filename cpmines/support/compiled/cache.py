"""Machine code on disk. Whatever is wrong with a file or a folder costs only a compile.

Numba's own cache hands damaged code to LLVM, which crashes, and it ends the job when a write fails.
Here each file starts with a checksum. So a file that is still being written is refused too, and
there is no index to keep in step.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from numba import config
from platformdirs import user_cache_path

from cpmines.support.compiled.fingerprint import short_hash

_PACKAGE = Path(__file__).parents[2]
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_MOST_VERSIONS = 4  # Of one kernel. Each set of argument types counts as a version.
_PATIENCE_SECONDS = 60  # Another process that takes longer over one kernel may be suspended.


def folders() -> list[Path]:
    """All are read, and the first that is writable is written."""
    ours = f"cpmines-{short_hash(str(_PACKAGE))}"  # Two installations must not evict each other.
    if config.CACHE_DIR:
        return [Path(config.CACHE_DIR) / ours]
    found = [_PACKAGE / "__pycache__"]
    with suppress(RuntimeError):  # The user has no home, as in some containers.
        found.append(user_cache_path("cpmines", appauthor=False) / ours)
    return found


def writable_folder() -> Path:
    """If there is none, it raises an `OSError` that names the last."""
    *preferred, last = folders()
    for folder in preferred:
        with suppress(OSError):
            return _tried(folder)
    return _tried(last)


def _tried(folder: Path) -> Path:
    # Where Windows denies access, `tempfile` goes on trying other names for hours.
    probe = folder / f"{os.getpid()}.tmp"
    with _blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        probe.touch()
        probe.unlink(missing_ok=True)
    return folder


@contextmanager
def _blaming(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename = str(folder)
        raise


class Entry:
    """The file of one version of a kernel."""

    def __init__(self, kernel: str, version: str) -> None:
        self._kernel = kernel
        self._name = f"{kernel}-{version}.nbc"

    def read(self) -> bytes | None:
        for folder in folders():
            with suppress(OSError):
                stored = (folder / self._name).read_bytes()
                checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == self._checksum(content):
                    return content
        return None

    def write(self, content: bytes) -> None:
        """Raises an `OSError` that names the folder."""
        file = writable_folder() / self._name
        self._evict_from(file.parent)
        with _blaming(file.parent):
            with suppress(OSError):
                file.chmod(0o644)  # A damaged file may be read-only, which Windows cannot remove.
            file.unlink(missing_ok=True)
            try:
                file.write_bytes(self._checksum(content) + content)
            except OSError:
                file.unlink(missing_ok=True)  # A full disk needs the room.
                raise

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Wait for any process that is compiling this kernel. With no lock, both compile it."""
        with ExitStack() as held:
            with suppress(OSError, NotImplementedError):
                # A singleton is re-entrant, for a kernel that calls itself with other types.
                file = writable_folder() / f"{self._kernel}.lock"
                held.enter_context(FileLock(file, _PATIENCE_SECONDS, is_singleton=True))
            yield

    def _checksum(self, content: bytes) -> bytes:
        return hashlib.sha256(self._name.encode() + content).digest()

    def _evict_from(self, folder: Path) -> None:
        """Remove the oldest versions, to leave room for one more."""
        with suppress(OSError):
            versions = folder.glob(f"{self._kernel}-*.nbc")
            for file in sorted(versions, key=os.path.getmtime, reverse=True)[_MOST_VERSIONS - 1 :]:
                file.unlink()
