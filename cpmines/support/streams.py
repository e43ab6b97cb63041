"""The standard streams of the command, made to behave alike on every system."""

import errno
import io
import os
import sys
from typing import TextIO


def prepare_streams() -> None:
    """Call it first: a file that is opened earlier would take the number of a closed stream."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Any file name, in any encoding.
            if not stream.isatty():
                stream.reconfigure(newline="\n")  # So that `> F` gives the bytes of `--output F`.


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def discard(*streams: TextIO) -> None:
    """Drop what a failed stream still holds, or Python would try to write it again as it exits."""
    for stream in streams:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
