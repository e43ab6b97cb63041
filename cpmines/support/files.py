"""Writing a file whole or not at all."""

import os
import shutil
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from cpmines.errors import InputError
from cpmines.support.interrupts import on_interrupt

_RENAME_TRIES = 20
_RENAME_PAUSE_SECONDS = 0.05


def write_whole(path: str | os.PathLike[str], content: str | bytes | Iterable[bytes]) -> None:
    """Replace the file in one step, so that a failure leaves the old one as it was.

    A pipe, a device or a descriptor such as /dev/stdout is written to, and never replaced.
    """
    content = content.encode() if isinstance(content, str) else content
    data, target = [content] if isinstance(content, bytes) else content, Path(path)
    if sys.stdout:
        sys.stdout.flush()  # The file may be standard output by another name.
    try:
        if (descriptor := redirection_to(target)) is not None:
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.writelines(data)
        elif target.exists() and not target.is_file():
            with target.open("wb") as stream:
                stream.writelines(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", os.fspath(path)) from None


def redirection_to(path: Path) -> int | None:
    """The descriptor that a name such as /dev/stdout stands for, if it is open on a file."""
    while path.is_file():
        if path.parent.resolve() == Path("/dev/fd").resolve():
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _replace(target: Path, data: Iterable[bytes]) -> None:
    # boltons' `atomic_save` will not do: it leaves its draft behind when the disk is full, goes
    # over a read-only file, and loses the owner and group.
    draft = target.with_name(f".cpmines-{os.urandom(6).hex()}.tmp")
    replaces = target.exists()
    mode = 0o600 if replaces else 0o666  # The old file may be private, so the draft starts so.
    try:
        with on_interrupt(draft.unlink):
            with (
                open(draft, "xb", opener=partial(os.open, mode=mode)) as stream,
                on_interrupt(partial(os.close, stream.fileno())),  # Windows removes no open file.
            ):
                stream.writelines(data)
            if replaces:
                target.open("ab").close()  # A rename would go straight over a read-only file.
                _copy_permissions(target, draft)
            _rename(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while either file is open, as it is for a moment in an editor or scanner."""
    for _ in range(_RENAME_TRIES - 1 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(_RENAME_PAUSE_SECONDS)
    draft.replace(target)


def _copy_permissions(source: Path, target: Path) -> None:
    if sys.platform != "win32":
        with suppress(PermissionError):  # The group first, as only root may set the owner.
            os.chown(target, -1, source.stat().st_gid)
            os.chown(target, source.stat().st_uid, -1)
    shutil.copymode(source, target)
