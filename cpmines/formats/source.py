"""Getting the text of a file, however it was saved."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cpmines.errors import InputError

STANDARD_INPUT = "-"
MAX_BYTES = 200_000_000  # Room for the largest board as UTF-16 with separators.
_CHUNK_BYTES = 1 << 24
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def name_of(path: str | os.PathLike[str]) -> str:
    """What messages call the input."""
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


@contextmanager
def naming(name: str | None) -> Iterator[None]:
    """Put this name on every `InputError` that has none."""
    try:
        yield
    except InputError as error:
        error.source = error.source or name
        raise


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The content of a file, or of standard input for `-`."""
    with naming(name_of(path)):
        try:
            if path == STANDARD_INPUT:
                return _read_capped(sys.stdin.buffer) if sys.stdin else b""
            if path == "":  # Which `Path` takes for the current folder.
                raise FileNotFoundError
            if Path(path).is_dir():
                raise InputError("this is a folder, not a file")
            _check_length(Path(path).stat().st_size)
            with Path(path).open("rb") as file:
                return _read_capped(file)
        except FileNotFoundError:
            raise InputError("no such file") from None
        except OSError as error:
            if error.errno == errno.EINVAL and error.filename:  # On Windows, a name such as *.txt.
                raise InputError("no such file") from None
            raise InputError(f"cannot read it: {error.strerror}") from None


def decode(data: bytes | str) -> str:
    """Text without a byte order mark, with "\\n" for every line ending. Refuses a binary file."""
    text = data if isinstance(data, str) else _characters(data)
    if "\0" in text:
        raise InputError("this is a binary file, not text")
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # Ctrl-Z ends a DOS file.
    for ending in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        if ending[0] in text:
            text = text.replace(ending, "\n")
    if not text or text.isspace():
        raise InputError("it is empty")
    return text


def error_at(cause: str, text: str, position: int) -> InputError:
    """An error with the line and column of a position in a whole text."""
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    return InputError(cause, line=line, column=column)


def _characters(data: bytes) -> str:
    import chardet  # It is slow to load, and a .mine file as programs write it is not decoded.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace")


def _read_capped(stream: BinaryIO) -> bytes:
    """Read in chunks, since a pipe does not say how long it is."""
    chunks, length = [], 0
    while chunk := stream.read(_CHUNK_BYTES):
        chunks.append(chunk)
        length += len(chunk)
        _check_length(length)
        if stream.isatty():  # Reading on would ask for a second Ctrl-D.
            break
    return b"".join(chunks)


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise InputError(f"it is past the limit of {MAX_BYTES // 10**6} MB")
