"""Exit statuses. A command returns one, or raises an error that stands for one."""

from enum import IntEnum

from cpmines.cli import terminal
from cpmines.cli.remedies import error_text
from cpmines.errors import DoubtfulPicture, Error, InconsistentBoard, LimitReached
from cpmines.support.interrupts import EXIT_STATUS


class Status(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = EXIT_STATUS
    PIPE_CLOSED = 141


def report(error: Error) -> Status:
    """Tell the user of an error, and give its status."""
    terminal.error(error_text(error))
    if isinstance(error, DoubtfulPicture):
        terminal.quote(error.text)
    if isinstance(error, InconsistentBoard):
        return Status.NO
    return Status.LIMIT if isinstance(error, LimitReached) else Status.BAD_INPUT
